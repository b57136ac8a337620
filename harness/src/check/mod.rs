//! Decides verdicts: which cases run, what the right answers are, and which failures are excused. It
//! knows nothing of grouping.

pub mod confirm;
pub mod doubts;
pub mod excuses;
pub mod plan;
pub mod reference;
pub mod runner;
pub mod session;
pub mod tally;
