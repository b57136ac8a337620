//! Finds where two outputs differ, and shows it.

mod lines;
mod position;

pub use lines::lines;
pub use position::{Position, common_prefix, differing_parts, without_common_ends};
