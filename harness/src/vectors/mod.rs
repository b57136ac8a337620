//! Golden vectors: the cases of a task, and the file that holds them. Nothing here starts a process.

mod case;
mod data;
mod file;

pub use case::{Case, Origin, Size, Tags, tag};
pub use data::{Bytes, CaseFile, Data, Digest};
pub use file::{VectorFile, misnamed_files, path_of, task_names};
