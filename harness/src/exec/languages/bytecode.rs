//! Keeps Python from running the bytecode of an older source.
//!
//! Python trusts a cached module if its source has the same length and the same modification time, to
//! the second. Turning `a + b` into `a - b` within that second, or by a tool that keeps the time, goes unseen.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::exec::fingerprint::nearby::Search;
use crate::model::command::Command;

/// The modules that `run` may import from anywhere: those near its scripts, and along its `PYTHONPATH`.
pub fn modules_near(run: &Command, sources: Vec<PathBuf>) -> Vec<PathBuf> {
    let folder = Path::new(&run.folder);
    let mut search = Search::default();
    let files = sources.into_iter().chain(run.words.iter().map(|word| folder.join(word)));
    let scripts: Vec<PathBuf> = files.filter(|file| is_python(file)).collect();
    scripts.iter().for_each(|script| search.add_script(script));
    let module = run.words.windows(2).find(|pair| pair[0] == "-m").map(|pair| &pair[1]);
    if let Some(module) = module {
        search.add_code(module, "py");
        search.add_folder(folder);
    }
    if module.is_some() || !scripts.is_empty() {
        let python_path = run.env.get("PYTHONPATH").map(Into::into).or_else(|| std::env::var_os("PYTHONPATH"));
        python_path.iter().flat_map(std::env::split_paths).for_each(|entry| search.add_folder(&folder.join(entry)));
    }
    search.files()
}

/// Deletes the cached modules, in the folders of `files`, that may be older than their sources. Python makes them again.
pub fn remove_outdated(files: &[PathBuf]) {
    let folders: HashSet<&Path> =
        files.iter().filter(|file| is_python(file)).filter_map(|file| file.parent()).collect();
    for folder in folders {
        for cached in fs::read_dir(folder.join("__pycache__")).into_iter().flatten().flatten().map(|entry| entry.path())
        {
            if source_of(&cached, folder).is_some_and(|source| may_be_outdated(&cached, &source)) {
                let _ = fs::remove_file(cached);
            }
        }
    }
}

fn is_python(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == "py")
}

/// `cached` is named as `helper.cpython-311.pyc` is.
fn source_of(cached: &Path, folder: &Path) -> Option<PathBuf> {
    let (module, _) = cached.file_name()?.to_str()?.strip_suffix(".pyc")?.split_once('.')?;
    Some(folder.join(format!("{module}.py")))
}

/// This goes by the time of a file's last change, which cannot be set back. Bytecode written just
/// after that change is not trusted either, since Python may have read the source just before it.
fn may_be_outdated(cached: &Path, source: &Path) -> bool {
    let changed = |file: &Path| file.metadata().ok().map(|found| found.ctime());
    changed(source).zip(changed(cached)).is_some_and(|(source, cached)| source + 1 >= cached)
}
