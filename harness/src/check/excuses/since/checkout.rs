//! Copies a Git revision into the user's cache, without touching the working tree or the repository.
//!
//! The copy lies outside the working tree, because Node, Cargo and Go look for packages in the folders
//! above a program, and would find today's there.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::model::command::Command;
use crate::model::hash;
use crate::suite::Program;
use crate::system::{files, lock, walk};

/// How many revisions of one repository are kept, with their builds.
const MOST_KEPT: usize = 3;
/// These settings could leave files out, or write into the repository.
const NEUTRAL: [&str; 4] =
    ["core.sparseCheckout=false", "core.splitIndex=false", "core.fsmonitor=false", "core.hooksPath=/dev/null"];

fn git(repository: &Path, arguments: &[&str]) -> Command {
    let settings = NEUTRAL.into_iter().flat_map(|setting| ["-c", setting]);
    let words = ["git"].into_iter().chain(settings).chain(arguments.iter().copied()).map(str::to_owned);
    Program { folder: repository.to_owned(), ..Program::default() }.command(words.collect())
}

fn first_line(command: &Command) -> Result<String> {
    Ok(String::from_utf8(command.output()?)?.trim_end_matches('\n').to_owned())
}

/// The top of the working tree that holds `folder`.
pub fn top_of(folder: &Path) -> Option<PathBuf> {
    first_line(&git(folder, &["rev-parse", "--show-toplevel"])).ok().map(|top| walk::resolved(top.as_ref()))
}

/// The folder that holds the revision, and a lease that keeps it there.
pub fn cached(repository: &Path, revision: &str) -> Result<(PathBuf, File)> {
    let find =
        git(repository, &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{tree}}")]);
    let tree = first_line(&find).ok().with_context(|| {
        format!(
            "--since {revision} is neither a revision of this repository nor a folder that holds this suite. In a \
             shallow clone, fetch it first: git fetch --depth=1 origin COMMIT"
        )
    })?;
    let cache = dirs::cache_dir().context("there is no folder for caches: set XDG_CACHE_HOME")?;
    let cache = cache.join("conform/since").join(hash::short(repository.as_os_str().as_encoded_bytes()));
    fs::create_dir_all(&cache).with_context(|| files::cannot_write(&cache))?;
    let (_turn, folder) = (lock::folder(&cache)?, walk::resolved(&cache.join(&tree)));
    if !folder.exists() {
        let draft = tempfile::tempdir_in(&cache)?;
        write_tree(repository, &tree, &draft.path().join("tree"), &draft.path().join("index"))?;
        fs::rename(draft.path().join("tree"), &folder).with_context(|| files::cannot_write(&folder))?;
    }
    let lease = File::open(&folder)?;
    lease.lock_shared()?;
    lease.set_modified(SystemTime::now())?;
    remove_oldest(&cache)?;
    Ok((folder, lease))
}

/// Unlike `git archive`, this gives the files as a checkout would. A submodule comes too, if its repository is here.
fn write_tree(repository: &Path, tree: &str, into: &Path, index: &Path) -> Result<()> {
    let with_own_index = |arguments: &[&str]| {
        let mut command = git(repository, arguments);
        command.env.insert("GIT_INDEX_FILE".to_owned(), index.to_string_lossy().into_owned());
        command.output()
    };
    fs::create_dir_all(into)?;
    with_own_index(&["read-tree", tree])?;
    with_own_index(&["checkout-index", "--all", &format!("--prefix={}/", into.display())])?;
    let listing = with_own_index(&["ls-files", "--stage", "-z"])?;
    for entry in String::from_utf8_lossy(&listing).split('\0').filter_map(|entry| entry.strip_prefix("160000 ")) {
        let (commit, path) = entry.split_once(" 0\t").context("Git listed a submodule in an unknown form")?;
        if repository.join(path).join(".git").exists() {
            fs::remove_file(index).ok();
            write_tree(&repository.join(path), commit, &into.join(path), index)
                .with_context(|| format!("the submodule {path} lacks the commit {commit}: fetch it there"))?;
        }
    }
    Ok(())
}

fn remove_oldest(cache: &Path) -> Result<()> {
    let mut folders: Vec<PathBuf> = fs::read_dir(cache)?.flatten().map(|entry| entry.path()).collect();
    folders.sort_by_cached_key(|folder| std::cmp::Reverse(folder.metadata().and_then(|found| found.modified()).ok()));
    for folder in folders.iter().skip(MOST_KEPT) {
        if File::open(folder).is_ok_and(|unused| unused.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(folder);
        }
    }
    Ok(())
}
