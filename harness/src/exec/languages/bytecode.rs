//! Keeps Python from running the bytecode of an older source.
//!
//! Python trusts a cached module if its source has the same length and the same modification time, to
//! the second. Turning `a + b` into `a - b` within that second, or by a tool that keeps the time, goes unseen.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::model::command::Command;

const CACHE: &str = "__pycache__";

/// Deletes the cached modules that may be older than their sources, wherever `run` is likely to
/// import from. Python makes them again.
///
/// A script may lie in a home folder, so the search does not enter every folder below it. It enters
/// those that have a cache, and those that the code names: `import lib.deep.part` leads through
/// `lib`, which has no cache if it holds only folders.
pub fn remove_outdated(run: &Command, sources: &[PathBuf]) {
    let folder = Path::new(&run.folder);
    let files = sources.iter().cloned().chain(run.words.iter().map(|word| folder.join(word)));
    let scripts = files.filter(|file| file.extension().is_some_and(|ending| ending == "py"));

    let mut search = Search::default();
    // Python imports from beside the file that a link leads to.
    for script in scripts.filter_map(|script| script.canonicalize().ok()) {
        search.learn_names(&fs::read(&script).unwrap_or_default());
        search.to_visit.extend(script.parent().map(Path::to_owned));
    }
    if let Some(option) = run.words.windows(2).find(|pair| pair[0] == "-m") {
        search.learn_names(option[1].as_bytes());
        search.to_visit.push(folder.to_owned());
    }
    let python_path = run.env.get("PYTHONPATH").into_iter().flat_map(std::env::split_paths);
    search.to_visit.extend(python_path.map(|entry| folder.join(entry)));
    search.run();
}

#[derive(Default)]
struct Search {
    to_visit: Vec<PathBuf>,
    visited: HashSet<PathBuf>,
    /// Folders below the visited ones. A module that is read later may still name one.
    passed_over: Vec<PathBuf>,
    /// Every word of the code that has been read.
    names: HashSet<OsString>,
}

impl Search {
    fn run(mut self) {
        while !self.to_visit.is_empty() {
            for folder in std::mem::take(&mut self.to_visit).iter().filter_map(|folder| folder.canonicalize().ok()) {
                if self.visited.insert(folder.clone()) {
                    self.visit(&folder);
                }
            }
            let is_named = |folder: &PathBuf| folder.file_name().is_some_and(|name| self.names.contains(name));
            self.to_visit.extend(self.passed_over.extract_if(.., |folder| is_named(folder)));
        }
    }

    fn visit(&mut self, folder: &Path) {
        for cached in entries(&folder.join(CACHE)) {
            let Some(source) = source_of(&cached, folder) else { continue };
            self.learn_names(&fs::read(&source).unwrap_or_default());
            if may_be_outdated(&cached, &source) {
                let _ = fs::remove_file(cached);
            }
        }
        for below in entries(folder).filter(|path| path.is_dir()) {
            let list = if below.join(CACHE).is_dir() { &mut self.to_visit } else { &mut self.passed_over };
            list.push(below);
        }
    }

    fn learn_names(&mut self, code: &[u8]) {
        let code = String::from_utf8_lossy(code);
        self.names.extend(code.split(|c: char| !c.is_alphanumeric() && c != '_').map(OsString::from));
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// `cached` is named as `helper.cpython-311.pyc` is.
fn source_of(cached: &Path, folder: &Path) -> Option<PathBuf> {
    let (module, _) = cached.file_name()?.to_str()?.strip_suffix(".pyc")?.split_once('.')?;
    Some(folder.join(format!("{module}.py"))).filter(|source| source.is_file())
}

/// This goes by the time of a file's last change, which cannot be set back. Bytecode written just
/// after that change is not trusted either, since Python may have read the source just before it.
fn may_be_outdated(cached: &Path, source: &Path) -> bool {
    let changed = |file: &Path| file.metadata().ok().map(|found| found.ctime());
    changed(source).zip(changed(cached)).is_some_and(|(source, cached)| source + 1 >= cached)
}
