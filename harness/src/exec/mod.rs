//! Builds and runs programs. Nothing here knows what a right answer is.

pub mod build;
pub mod coverage;
pub mod events;
pub mod executor;
pub mod fingerprint;
pub mod languages;
pub mod parallel;
pub mod process;
