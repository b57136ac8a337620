//! Files, locks and signals. Nothing here knows a suite.

pub mod files;
pub mod format;
pub mod interrupt;
pub mod lock;
pub mod openings;
pub mod reports;
pub mod walk;
