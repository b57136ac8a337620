//! The flags that choose a comparison on the command line.

use crate::model::comparison::Form;
use crate::suite::{Bound, CompareTable};

#[derive(clap::Args)]
pub struct CompareFlags {
    /// How stdout is compared [default: bytes, unless a manifest says otherwise]
    #[arg(long, value_name = "MODE")]
    compare: Option<Form>,
    /// Let numbers differ by this much, or by this share; outputs are then compared as tokens or json
    #[arg(long, value_name = "E", allow_negative_numbers = true)]
    tolerance: Option<Bound>,
}

impl CompareFlags {
    /// The keys that these flags stand for, where `current` is the form that would hold without them.
    pub fn table(&self, current: Form) -> CompareTable {
        let for_numbers = self.tolerance.filter(|_| current != Form::Json).map(|_| Form::Tokens);
        let stdout = self.compare.or(for_numbers);
        CompareTable { stdout, absolute: self.tolerance, relative: self.tolerance, ..CompareTable::default() }
    }
}
