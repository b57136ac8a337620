//! Reads, mutates and shrinks inputs, by pure functions. Nothing here knows a program or a task.

pub mod bounds;
pub mod dictionary;
pub mod edits;
pub mod form;
pub mod literals;
pub mod mutate;
pub mod shrink;
pub mod tokens;
pub mod trim;
pub mod twins;
