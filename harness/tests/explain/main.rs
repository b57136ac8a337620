//! What a person is told when an implementation diverges.

mod planted;
mod reports;
#[path = "../support/mod.rs"]
mod support;
