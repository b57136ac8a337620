//! Checks on the solvers' answers. Each oracle prints a task's exact output, or declines.

mod brute_force;
mod rules;
mod second;

use clap::ValueEnum;

use crate::program::Program;
use crate::protocol::Failure;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Oracle {
    /// Plays out every game by the literal rules, on small inputs
    Rules,
    /// Uses another method than the task's solver does, on inputs of any size
    Second,
}

impl Oracle {
    pub fn program(self) -> Program {
        Program::only(match self {
            Oracle::Rules => rules::methods(),
            Oracle::Second => second::methods(),
        })
    }
}

/// Declines an input that would take too long.
fn at_most(limit: usize, size: usize) -> Result<(), Failure> {
    if size <= limit { Ok(()) } else { Err(Failure::Declined) }
}
