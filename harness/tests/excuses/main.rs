//! The three excuses are exact: a pin, a rule and `--since` each cover what they say, and nothing beside it.

#[path = "../support/mod.rs"]
mod support;

mod number;
mod pins;
mod reference;
mod rules;
mod second_bug;
mod since;
