//! Finding differences from a few plain inputs: `fuzz`, `compare` and the adapters.

#[path = "../support/mod.rs"]
mod support;

#[path = "../explain/several/ports.rs"]
mod ports;

mod adapters;
mod compare;
mod feedback;
mod generated;
mod input;
mod planted;
mod rations;
