//! How the stages of a run tell of their progress, without printing.

use std::sync::Arc;

pub enum Event<'a> {
    /// The install of a program's dependencies, from this file, has begun.
    Installing(&'a str, &'a str),
    /// A program's build has begun.
    Building(&'a str),
    /// This many more cases will be run.
    Planned(usize),
    /// This many more have been.
    Advanced(usize),
    /// The failures of a program and a task are being looked into.
    Explaining(&'a str, &'a str),
}

pub type Listener = Arc<dyn Fn(Event) + Send + Sync>;
