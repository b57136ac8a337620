//! How bytes reach a solver and how its answer leaves: the input grammar, the errors and the serve loop.

mod program;
mod reader;
mod rejection;
mod serve;

pub(crate) use program::method;
pub use program::{Failure, Method, Outcome, Program, line};
pub use reader::{BOM, MAX_INPUT, Reader, RowLimits, describe_range, parse};
pub use rejection::{Field, Parsed, Rejection, Wanted, quote};
pub use serve::serve;
