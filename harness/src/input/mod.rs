//! Reads, mutates and shrinks inputs, by pure functions. Nothing here knows a program.

pub mod anatomy;
pub mod mutate;
pub mod shrink;
