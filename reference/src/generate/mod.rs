//! Makes the inputs of golden and fuzz cases. The answers are the reference's job, and are asked for by the harness.

mod cases;
mod invalid;
mod layouts;
mod numbers;
mod recipe;
mod rows;
mod shape;

#[cfg(test)]
pub use cases::Stdin;
pub use cases::{Case, Cases, Tag};
pub use invalid::size_limit_cases;
pub use numbers::{NOTABLE_SEEDS, Numbers};
pub use recipe::{Piece, Recipe};
pub use rows::{Draft, Rows};
pub use shape::Shape;

use crate::random::Random;
use crate::tasks::Task;

pub const DEFAULT_SEED: &str = "42";

/// What a task says about its own inputs. Its examples, layouts and malformed inputs need no describing.
pub trait Inputs: Sync {
    fn golden(&self, cases: &mut Cases);

    /// Adds a batch of valid cases, which costs the slowest language about a tenth of a second.
    fn fuzz(&self, cases: &mut Cases);

    /// The costliest valid input whose sizes are the largest allowed over `divisor`, rounded up.
    fn worst(&self, divisor: usize, random: &mut Random) -> Recipe;
}

pub fn golden(task: &'static Task, seed: &str) -> Vec<Case> {
    let mut cases = Cases::new(task, seed);
    cases.add_examples();
    task.inputs.golden(&mut cases);
    layouts::add(&mut cases);
    invalid::add(&mut cases);
    cases.finish()
}

pub fn fuzz(task: &'static Task, seed: &str) -> Vec<Case> {
    let mut cases = Cases::new(task, seed);
    task.inputs.fuzz(&mut cases);
    cases.finish().into_iter().map(Case::inlined).collect()
}

/// With a divisor of 1, this is the golden case `max`.
pub fn worst(task: &'static Task, divisor: usize) -> Vec<u8> {
    task.inputs.worst(divisor, &mut Cases::new(task, DEFAULT_SEED).generator("max")).bytes()
}
