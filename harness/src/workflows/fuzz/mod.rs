//! Runs new inputs through the reference and the other programs until the time or the cases are
//! spent, and sorts what fails by cause. A batch is dropped once it has run, so memory stays flat.

mod campaign;
mod findings;
mod pool;
mod source;

use std::time::Duration;

use anyhow::Result;

pub use campaign::{Fuzzed, Totals, run};

use crate::check::session::Session;
use crate::model::case::{Case, Digest, Origin, tag};
use crate::suite::Program;
use crate::suite::baseline::Baseline;
use crate::suite::cases::TaskCases;
use crate::suite::vectors::VectorFile;
use crate::triage::Settings;
use crate::workflows::golden::{self, Dispute, oracles};

/// What to fuzz, and for how long.
pub struct Order<'a> {
    /// The programs to hold against the reference.
    pub suspects: Vec<&'a Program>,
    /// Each task's own cases, and whether the generator makes more for it.
    pub tasks: Vec<(TaskCases, bool)>,
    pub seed: u64,
    pub cases: Option<usize>,
    pub time: Option<Duration>,
    pub fail_fast: bool,
    /// Whether inputs that the reference does not answer with exit code 0 are dropped.
    pub valid_only: bool,
    /// Whether the programs are plain files that no suite vouches for. Their cases are then run
    /// before they are mutated, and the reference may crash on a mutant, as it need not check its input.
    pub is_informal: bool,
    pub baseline: &'a Baseline,
    /// Whether the causes that are found become known ones.
    pub accepts_failures: bool,
    pub explaining: Settings,
}

/// Adds `input` to the task's vectors for good, unless an oracle disputes its answer. Returns its id.
pub fn save(session: &Session, task: &str, input: &[u8]) -> Result<Result<String, Dispute>> {
    let id = format!("regression-{}", &Digest::of(input).sha256[..8]);
    let case = Case {
        origin: Some(Origin::Reference),
        ..Case::unanswered(&id, [tag::REGRESSION.into()].into(), input.into())
    };
    let answered = golden::answer(session, task, &[&case])?;
    let mut disputes = Vec::new();
    oracles::verify(session, task, &answered.iter().collect::<Vec<_>>(), &mut disputes)?;
    if let Some(dispute) = disputes.pop() {
        return Ok(Err(dispute));
    }
    let _lock = golden::lock_vectors(session.suite)?;
    let mut file = VectorFile::read_or_empty(&session.suite.vectors, task)?;
    if !file.cases.iter().any(|known| *known.id == id) {
        file.cases.extend(answered);
        file.draft(&session.suite.vectors)?.commit()?;
    }
    Ok(Ok(id))
}
