//! The data that all other parts share, and pure functions of it. Nothing here does I/O.

pub mod case;
pub mod command;
pub mod comparison;
pub mod decimal;
pub mod diff;
pub mod hash;
pub mod json;
pub mod limits;
pub mod names;
pub mod outcome;
pub mod pattern;
pub mod record;
pub mod sets;
pub mod text;
pub mod verdict;
pub mod version;
