//! Keeps Python from running the bytecode of an older source.
//!
//! Python trusts a cached module if its source has the same length and the same modification time, to
//! the second. Turning `a + b` into `a - b` within that second, or by a tool that keeps the time, goes unseen.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

const CACHE: &str = "__pycache__";

/// Deletes cached modules that are older than the last write to their sources, beside the Python
/// files among `sources` and in the packages below those. Python makes them again.
pub fn remove_outdated(sources: &[PathBuf]) {
    let scripts = sources.iter().filter(|file| file.extension().is_some_and(|ending| ending == "py"));
    let mut folders: BTreeSet<PathBuf> = scripts.filter_map(|script| script.parent()).map(Path::to_owned).collect();
    // A folder sorts before those below it, so none is visited twice.
    while let Some(folder) = folders.pop_first() {
        for cached in entries(&folder.join(CACHE)).map(|entry| entry.path()) {
            if is_outdated(&cached, &folder) == Some(true) {
                let _ = fs::remove_file(cached);
            }
        }
        let below = entries(&folder).filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.extend(below.map(|entry| entry.path()).filter(|package| package.join(CACHE).is_dir()));
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// `cached` is named as `helper.cpython-311.pyc` is. The time of a file's last change cannot be set back.
fn is_outdated(cached: &Path, folder: &Path) -> Option<bool> {
    let (module, _) = cached.file_name()?.to_str()?.strip_suffix(".pyc")?.split_once('.')?;
    let changed = |file: &Path| file.metadata().ok().map(|found| (found.ctime(), found.ctime_nsec()));
    Some(changed(&folder.join(format!("{module}.py")))? >= changed(cached)?)
}
