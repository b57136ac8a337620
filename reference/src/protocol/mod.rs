//! How bytes reach a solver and how its answer leaves: the input grammar and the errors.

mod outcome;
mod reader;
mod rejection;

pub use outcome::{Failure, Outcome, line};
pub use reader::{BOM, MAX_INPUT, Reader, RowLimits, describe_range, parse};
pub use rejection::{Field, Parsed, Rejection, Wanted, quote};
