//! What `--watch` needs besides a run: `files` tells which results a file affects, `changes` notices
//! saves, `writers` tells them from the programs' own output, and `board` keeps the results that still stand.

mod board;
mod changes;
mod files;
mod writers;

pub use board::Board;
pub use changes::Watcher;
pub use files::{Listing, Reach, listing};
