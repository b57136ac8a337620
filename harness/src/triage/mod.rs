//! Turns failures into divergences. `causes` sorts them by cause and shrinks one of each, `hints`
//! names the bug, and `evidence` puts all that is known of a cause into the record's form.

pub mod causes;
mod evidence;
mod hints;
mod lanes;
mod reproduce;
mod study;

use std::time::Duration;

pub use lanes::explain;
pub use reproduce::Invocation;
pub use study::{Study, finish};

use crate::exec::executor::{Mode, Target};
use crate::suite::Program;

/// The time for shrinking one input, with a program that has a worker and with one that has none.
const SERVED_BUDGET: Duration = Duration::from_millis(1500);
const FRESH_BUDGET: Duration = Duration::from_secs(10);

pub struct Settings {
    pub invocation: Invocation,
    /// Replaces both default budgets.
    pub shrink_time: Option<Duration>,
    /// Whether `conform run` can find the failing cases again.
    pub can_rerun: bool,
}

impl Settings {
    /// The time for shrinking one input of `program`, which the `reference` has to answer too.
    pub fn budget(&self, program: &Program, reference: Option<&Program>) -> Duration {
        let serves = |program| Target { program, task: "", mode: Mode::Real }.uses_a_worker();
        self.shrink_time.unwrap_or(if serves(program) && reference.is_none_or(serves) {
            SERVED_BUDGET
        } else {
            FRESH_BUDGET
        })
    }
}

/// Up to `most` of the items, evenly spaced.
fn spread<T>(items: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let step = items.len().div_ceil(most).max(1);
    items.into_iter().step_by(step)
}
