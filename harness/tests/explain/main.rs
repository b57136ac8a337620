//! What a person is told when an implementation diverges.

mod planted;
mod reports;
mod several;
#[path = "../support/mod.rs"]
mod support;
mod twins;
