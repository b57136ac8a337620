//! The contents of files, as hashes that are kept between runs so that an unchanged file is not read again.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::key;
use crate::model::hash;
use crate::suite::Suite;
use crate::system::files;
use crate::system::reports::is_report;

/// The clock by which files are dated may be this far behind.
const CLOCK_LAG: Duration = Duration::from_millis(20);
/// Some file systems date files this coarsely, so a younger file could change and keep its date.
const COARSEST_DATE: Duration = Duration::from_secs(2);

/// What changes whenever a file does.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The kernel sets this at every write. Unlike the modification time, it cannot be set back.
    pub changed: SystemTime,
    bytes: u64,
    inode: u64,
}

impl State {
    /// There is none for anything but a regular file.
    pub fn of(path: &Path) -> Option<Self> {
        let found = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let changed = SystemTime::UNIX_EPOCH + Duration::new(found.ctime().max(0) as u64, found.ctime_nsec() as u32);
        Some(Self { changed, bytes: found.len(), inode: found.ino() })
    }

    pub fn is_since(&self, moment: SystemTime) -> bool {
        self.changed + CLOCK_LAG >= moment
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub state: State,
    /// It is empty if the file cannot be read.
    pub sha256: String,
    is_report: bool,
}

impl Contents {
    pub fn of(path: &Path, state: State) -> Self {
        let is_report = is_report(path);
        let sha256 = if is_report { String::new() } else { hash::of_file(path).unwrap_or_default() };
        Self { state, sha256, is_report }
    }
}

pub fn states(paths: Vec<PathBuf>) -> BTreeMap<PathBuf, State> {
    paths.into_iter().filter_map(|path| State::of(&path).map(|state| (path, state))).collect()
}

/// The contents of those of the files that are not conform's reports.
pub fn read(suite: &Suite, states: BTreeMap<PathBuf, State>) -> BTreeMap<PathBuf, Contents> {
    let cache = suite.state("files").ok().map(|folder| folder.join("hashes"));
    let load = || serde_json::from_slice(&fs::read(cache.as_ref()?).ok()?).ok();
    let known: BTreeMap<String, Contents> = load().unwrap_or_default();
    let settled = SystemTime::now() - COARSEST_DATE;
    let read = |(path, state): (PathBuf, State)| {
        let old = known.get(&key(&path)).filter(|old| old.state == state).cloned();
        let contents = old.unwrap_or_else(|| Contents::of(&path, state));
        (path, contents)
    };
    let mut all: BTreeMap<PathBuf, Contents> = states.into_iter().map(read).collect();
    let to_keep = all.iter().filter(|(_, contents)| contents.state.changed < settled);
    let to_keep: BTreeMap<String, Contents> = to_keep.map(|(path, contents)| (key(path), contents.clone())).collect();
    if let Some(cache) = cache.filter(|_| to_keep != known)
        && let Ok(bytes) = serde_json::to_vec(&to_keep)
    {
        // Without the cache, the next run is only slower.
        let _ = files::replace(&cache, &bytes);
    }
    all.retain(|_, contents| !contents.is_report);
    all
}
