//! Keeps a file that the programs themselves write, such as a log, from starting run after run.
//!
//! The system does not tell who wrote a file. But a program's file changes during every run, and
//! a person's does not. A file that the manifest names is always taken for a person's.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Listing, Reach};

/// A file that has changed during this many runs in a row is the programs' own.
const RUNS: u32 = 2;
/// The same for one that a whole run has left alone. It is more saves than anyone makes without a
/// pause, and only stops a program that begins to write a file which was there before.
const RUNS_FOR_A_PERSONS: u32 = 50;

#[derive(Default)]
pub struct Writers {
    of_persons: HashSet<PathBuf>,
    of_programs: HashSet<PathBuf>,
    runs_in_a_row: HashMap<PathBuf, u32>,
}

fn is_named(reach: &[Reach]) -> bool {
    reach.iter().any(|reach| reach.is_named)
}

impl Writers {
    /// Whether a change to the file drops a run at once. Any other waits for the run's end, since a
    /// build or a program may be writing it.
    pub fn is_a_persons(&self, path: &Path, reach: &[Reach]) -> bool {
        is_named(reach) || self.of_persons.contains(path)
    }

    pub fn is_a_programs(&self, path: &Path) -> bool {
        self.of_programs.contains(path)
    }

    /// Notes files that a whole run has left alone.
    pub fn note_still<'a>(&mut self, paths: impl Iterator<Item = &'a PathBuf>) {
        for path in paths {
            self.runs_in_a_row.remove(path);
            if !self.of_programs.contains(path) {
                self.of_persons.insert(path.clone());
            }
        }
    }

    /// Takes the programs' own files out of those that changed during a run, and returns them.
    pub fn take_programs_own(&mut self, changes: &mut Listing) -> Vec<PathBuf> {
        let mut own = Vec::new();
        for path in changes.iter().filter(|(_, reach)| !is_named(reach)).map(|(path, _)| path) {
            let runs = self.runs_in_a_row.entry(path.clone()).or_default();
            *runs += 1;
            if *runs >= if self.of_persons.contains(path) { RUNS_FOR_A_PERSONS } else { RUNS } {
                self.of_persons.remove(path);
                self.of_programs.insert(path.clone());
                own.push(path.clone());
            }
        }
        changes.retain(|path, _| !own.contains(path));
        own
    }
}
