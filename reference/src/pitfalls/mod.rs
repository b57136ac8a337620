//! Named wrong solutions. The golden cases must catch each one on every task that it lists.
//!
//! The harness names a pitfall in a hint only if its outputs equal the failing program's. So each pitfall gives exactly
//! the answers that the real mistake would, in every task that the mistake affects. None may panic.

mod choices;
mod formulas;
mod overflows;
mod recurrences;
mod seeded;
mod stones;
mod wrong_ends;

use crate::program::{Method, Program};
use crate::protocol::{Parsed, Rejection, quote};

pub struct Pitfall {
    pub name: &'static str,
    /// The mistake and its fix.
    pub why: &'static str,
    /// One for each task on which the mistake shows.
    pub methods: fn() -> Vec<Method>,
}

impl Pitfall {
    /// A whole solution with this one mistake: it is right on the tasks that the pitfall does not list.
    pub fn program(&self) -> Program {
        Program::replacing((self.methods)())
    }

    pub fn tasks(&self) -> Vec<&'static str> {
        (self.methods)().iter().map(|method| method.task.name).collect()
    }
}

pub fn all() -> impl Iterator<Item = &'static Pitfall> {
    [recurrences::ALL, choices::ALL, formulas::ALL, overflows::ALL, stones::ALL, seeded::ALL].into_iter().flatten()
}

pub fn find(name: &str) -> Parsed<&'static Pitfall> {
    let pitfall = all().find(|pitfall| pitfall.name == name);
    pitfall.ok_or_else(|| Rejection::new("pitfall", "a name from gamedp manifest", quote(name.as_bytes())))
}

/// Drops the methods for the tasks where a mistake never shows, or shows in another way.
fn except(tasks: &[&str], mut methods: Vec<Method>) -> Vec<Method> {
    methods.retain(|method| !tasks.contains(&method.task.name));
    methods
}

fn concat(mut some: Vec<Method>, others: impl IntoIterator<Item = Method>) -> Vec<Method> {
    some.extend(others);
    some
}
