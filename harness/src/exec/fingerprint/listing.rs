//! The names of the files in a suite's folder, apart from those that are ignored, cases, or conform's own.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use crate::model::command::Command;
use crate::suite::Suite;
use crate::suite::cases::Whereabouts;
use crate::system::{files, walk};

pub fn files(suite: &Suite) -> Vec<PathBuf> {
    // A suite that a repository around it ignores, as a home folder's may, follows only its own rules.
    let is_in_git = suite.root.ancestors().any(|folder| folder.join(".git").exists())
        && walker(&suite.root, true).max_depth(Some(1)).build().flatten().any(|entry| entry.path() == manifest(suite));
    let entries = walker(&suite.root, is_in_git).build().flatten();
    let found = entries.filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    without_cases_and_output(suite, found.map(DirEntry::into_path).collect())
}

/// The same for the files that Git tracks, if the manifest is among them.
pub fn tracked_files(suite: &Suite) -> Option<Vec<PathBuf>> {
    let words = ["git", "ls-files", "-z", "--recurse-submodules"].map(str::to_owned).into();
    let folder = suite.root.clone().into();
    let names = Command { words, folder, env: Default::default(), unset: Vec::new(), stack: None }.output().ok()?;
    let tracked: Vec<_> = names.split(|&byte| byte == 0).map(|name| suite.root.join(OsStr::from_bytes(name))).collect();
    tracked.contains(&manifest(suite)).then(|| without_cases_and_output(suite, tracked))
}

/// The manifest, as the lists spell it.
pub fn manifest(suite: &Suite) -> PathBuf {
    suite.root.join(suite.manifest.file_name().unwrap_or_default())
}

fn walker(root: &Path, is_in_git: bool) -> WalkBuilder {
    let mut walker = WalkBuilder::new(root);
    walker.standard_filters(false).git_ignore(true).follow_links(true).filter_entry(|entry| !is_scratch(entry));
    walker.require_git(is_in_git).parents(is_in_git).git_exclude(is_in_git).git_global(is_in_git);
    walker
}

/// What Git, conform, a build tool or an editor keeps for itself.
fn is_scratch(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    [".git", ".conform", "__pycache__", ".DS_Store"].contains(&&*name)
        || [files::DRAFT_PREFIX, ".#"].iter().any(|start| name.starts_with(start))
        || ["~", ".swp"].iter().any(|end| name.ends_with(end))
        || (entry.file_type().is_some_and(|kind| kind.is_dir()) && entry.path().join("CACHEDIR.TAG").exists())
}

fn without_cases_and_output(suite: &Suite, mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let vectors = walk::files_matching(&suite.vectors, "*.json".as_ref()).unwrap_or_default();
    let in_place = Whereabouts::of(suite).files().into_iter().map(|(path, _)| path);
    let root = walk::resolved(&suite.root);
    let respell = |path: PathBuf| {
        let path = std::path::absolute(&path).unwrap_or(path);
        path.strip_prefix(&root).map_or_else(|_| path.clone(), |rest| suite.root.join(rest))
    };
    let cases: HashSet<PathBuf> = in_place.chain(vectors).chain([suite.baseline.clone()]).map(respell).collect();
    // `conform run > log` writes to a file in the folder all the while.
    let streams = [rustix::fs::fstat(std::io::stdout()), rustix::fs::fstat(std::io::stderr())];
    let is_file = |stream: &rustix::fs::Stat| rustix::fs::FileType::from_raw_mode(stream.st_mode).is_file();
    #[allow(clippy::unnecessary_cast, reason = "the type of `st_dev` differs between systems")]
    let logs: Vec<_> =
        streams.into_iter().flatten().filter(is_file).map(|log| (log.st_dev as u64, log.st_ino)).collect();
    let is_log =
        |path: &Path| logs.iter().any(|log| path.metadata().is_ok_and(|file| (file.dev(), file.ino()) == *log));
    paths.retain(|path| !cases.contains(path) && !is_log(path));
    paths
}
