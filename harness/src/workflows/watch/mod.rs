//! What `--watch` needs besides a run: `files` tells which results a file affects, `changes` notices
//! saves, and `board` keeps the results that still stand.

mod board;
mod changes;
mod files;

pub use board::Board;
pub use changes::Watcher;
pub use files::{Listing, Reach, is_unwatchable, listing};
