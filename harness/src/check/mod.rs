//! Decides verdicts: which cases run, what the right answers are, and which failures are excused. It knows nothing of grouping.

pub mod plan;
pub mod runner;
pub mod session;
