//! Makes the inputs of golden and fuzz cases. The answers are the reference's job, and are asked for by the harness.

mod cases;
mod choose;
mod crossover;
mod invalid;
mod layouts;
mod margins;
mod numbers;
mod oracle_fuzz;
mod per_task;
mod recipe;
mod rows;
mod seeds;
mod shape;
mod traits;

#[cfg(test)]
pub use cases::Stdin;
pub use cases::{Case, Cases, Tag};
pub use recipe::{Piece, Recipe};
pub use shape::Shape;

use crate::random::Random;
use crate::tasks::Task;

pub const DEFAULT_SEED: &str = "42";

/// The inputs that are particular to a task. Its examples, odd layouts and bad inputs are added for it.
trait Inputs {
    fn golden(&self, cases: &mut Cases);

    /// Adds a batch of valid cases, which costs the slowest language about a tenth of a second.
    fn fuzz(&self, cases: &mut Cases);

    /// The costliest valid input whose sizes are the largest allowed, divided by `divisor` and rounded up.
    fn worst(&self, divisor: usize, random: &mut Random) -> Recipe;
}

pub fn golden(task: &'static Task, seed: &str) -> Vec<Case> {
    let mut cases = Cases::new(task, seed);
    cases.add_examples();
    per_task::inputs(task).golden(&mut cases);
    layouts::add(&mut cases);
    invalid::add(&mut cases);
    cases.finish()
}

pub fn fuzz(task: &'static Task, seed: &str) -> Vec<Case> {
    let mut cases = Cases::new(task, seed);
    per_task::inputs(task).fuzz(&mut cases);
    cases.finish().into_iter().map(Case::inlined).collect()
}

/// With a divisor of 1, this is the golden case `max`.
pub fn worst(task: &'static Task, divisor: usize) -> Vec<u8> {
    per_task::inputs(task).worst(divisor, &mut Cases::new(task, DEFAULT_SEED).generator("max")).bytes()
}
