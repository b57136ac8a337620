//! What a solver gives back.

use std::fmt::Display;

use super::Rejection;

/// A task's output, or why there is none.
pub type Outcome = Result<String, Failure>;

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// Two methods that check each other differed. Holds the output, which is still printed.
    Disagreed(String),
    Rejected(Rejection),
    /// An oracle has no method for this task, or none for an input this large.
    Declined,
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        Failure::Rejected(rejection)
    }
}

/// An output of one line.
pub fn line(value: impl Display) -> String {
    format!("{value}\n")
}
