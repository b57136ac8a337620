//! The one answer to "which files may affect a program?", for rebuilds, `--watch` and the merging of shards.
//!
//! It is every file in the suite's folder that is not ignored, not a case, not conform's own and not
//! as a build left it. `listing` walks the folder, `hashes` reads the files, and `made` remembers
//! what builds wrote. A file from the command line lies in no suite, and `nearby` serves for it.

mod hashes;
mod listing;
mod made;
pub mod nearby;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

pub use hashes::State;
pub use listing::files as listed_files;

use crate::model::hash;
use crate::suite::Suite;
use crate::system::walk;
use hashes::Contents;
use made::Made;

/// The files that may affect a program now.
pub fn files(suite: &Suite) -> BTreeMap<PathBuf, Contents> {
    files_among(suite, listing::files(suite))
}

fn files_among(suite: &Suite, listed: Vec<PathBuf>) -> BTreeMap<PathBuf, Contents> {
    hashes::read(suite, Made::read(suite).without(hashes::states(listed)))
}

/// A hash that is the same in any two checkouts of one commit. Where Git knows the suite, only the
/// files that it tracks count, since a machine may have logs and downloads lying about.
pub fn of_checkout(suite: &Suite) -> String {
    let files = listing::tracked_files(suite).map(|tracked| hashes::read(suite, hashes::states(tracked)));
    hash_of(suite, files.unwrap_or_else(|| self::files(suite)).iter())
}

fn hash_of<'a>(suite: &Suite, files: impl Iterator<Item = (&'a PathBuf, &'a Contents)>) -> String {
    let line = |(path, contents): (&PathBuf, &Contents)| {
        format!("{:?} {}\n", path.strip_prefix(&suite.root).unwrap_or(path), contents.sha256)
    };
    hash::short(files.map(line).collect::<String>())
}

/// The files that may affect a build. They are listed once, before any build of a run, so that what
/// one build is still writing is never taken for the input of another.
pub struct Inputs {
    files: BTreeMap<PathBuf, Contents>,
    /// The files that a stamp covers in another way: the manifest, and each program's `sources`.
    covered: HashSet<PathBuf>,
    /// The files that have been written to during one build already.
    rewritten: HashSet<PathBuf>,
    pub changes: Changes,
}

/// How often a file that counts has been written to, and how often that changed its contents.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    pub writes: usize,
    pub edits: usize,
}

impl Inputs {
    /// `listed` is what [`listed_files`] has given.
    pub fn of(suite: &Suite, listed: Vec<PathBuf>) -> Self {
        let entries = suite.programs().flat_map(|program| program.sources.iter().map(|entry| (&program.folder, entry)));
        let sources = entries.flat_map(|(folder, entry)| walk::files_matching(folder, entry).unwrap_or_default());
        let covered = sources.chain([listing::manifest(suite)]).collect();
        Self { files: files_among(suite, listed), covered, rewritten: HashSet::new(), changes: Changes::default() }
    }

    /// Leaves out what the builds of another run have made in the meantime.
    pub fn hash(&mut self, suite: &Suite) -> String {
        let made = Made::read(suite);
        self.files.retain(|path, _| !made.holds(path));
        hash_of(suite, self.files.iter().filter(|(path, _)| !self.covered.contains(*path)))
    }

    /// Sorts out what has changed during a build that began at `started`. A new file is the build's.
    /// One that was there before may have been saved by a person, so it is the build's only once a
    /// second build has written it too.
    pub fn note_build(&mut self, suite: &Suite, started: SystemTime) -> Result<()> {
        let mut written = hashes::states(listing::files(suite));
        let gone =
            self.files.keys().filter(|path| !written.contains_key(*path) && !self.covered.contains(*path)).count();
        self.files.retain(|path, _| written.contains_key(path));
        self.changes.writes += gone;
        self.changes.edits += gone;
        written.retain(|path, now| match self.files.get_mut(path) {
            None => now.is_since(started),
            Some(old) if old.state == *now => false,
            Some(old) => {
                let new = Contents::of(path, *now);
                if !self.covered.contains(path) {
                    self.changes.writes += 1;
                    self.changes.edits += usize::from(new.sha256 != old.sha256);
                }
                *old = new;
                !self.rewritten.insert(path.clone())
            }
        });
        Made::add(suite, written)
    }
}

/// Paths are kept as text, which does no harm to one that is not UTF-8: its [`State`] tells it from any other.
fn key(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
