//! Finds files by folder and by glob.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use globset::GlobBuilder;
use walkdir::{DirEntry, WalkDir};

/// Whether `path` is `folder` or lies in it, however either is spelled.
pub fn contains(folder: &Path, path: &Path) -> bool {
    folder.canonicalize().is_ok_and(|folder| resolved(path).starts_with(folder))
}

/// The absolute path without links. Of a path that does not exist, the part that does is resolved.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().find_map(resolve).map_or(path.clone(), |found| found.components().collect())
}

/// The path that leads from `folder` to `file`.
pub fn relative_to(folder: &Path, file: &Path) -> PathBuf {
    let (folder, file) = (resolved(folder), resolved(file));
    let shared = folder.iter().zip(&file).take_while(|(ours, theirs)| ours == theirs).count();
    folder.iter().skip(shared).map(|_| "..".as_ref()).chain(file.iter().skip(shared)).collect()
}

/// A folder that tools fill, and that holds nothing that a person wrote.
fn is_cache(entry: &DirEntry) -> bool {
    let by_name = [".git", ".conform", "__pycache__"].iter().any(|name| entry.file_name() == *name);
    entry.depth() > 0 && entry.file_type().is_dir() && (by_name || entry.path().join("CACHEDIR.TAG").exists())
}

fn entries(folder: &Path, depth: usize) -> impl Iterator<Item = DirEntry> {
    let walk = WalkDir::new(folder).follow_links(true).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(|entry| !is_cache(entry)).flatten()
}

/// The file at `path`, or all the files in that folder and below it, in name order.
pub fn files_below(path: &Path) -> Vec<PathBuf> {
    entries(path, usize::MAX).filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect()
}

/// The folder at the start of a glob that holds no wildcard, and the rest of the glob.
pub fn split_glob(glob: &Path) -> (PathBuf, PathBuf) {
    let plain = glob.iter().take_while(|part| !part.to_string_lossy().contains(['*', '?', '[', '{'])).count();
    (glob.iter().take(plain).collect(), glob.iter().skip(plain).collect())
}

/// The files that a path or a glob, relative to `folder`, stands for. A folder stands for its files.
/// In a glob, `*` stays within one name and `**` spans folders.
pub fn files_matching(folder: &Path, glob: &Path) -> Result<Vec<PathBuf>> {
    let (start, rest) = split_glob(glob);
    if folder.join(glob).exists() || rest.as_os_str().is_empty() {
        return Ok(files_below(&folder.join(glob)));
    }
    let text = rest.to_string_lossy();
    let built = GlobBuilder::new(&text).literal_separator(true).build();
    let matcher = built.with_context(|| format!("`{}` is not a valid glob", glob.display()))?.compile_matcher();
    let (start, depth) = (folder.join(start), if text.contains("**") { usize::MAX } else { rest.iter().count() });
    let is_match = |entry: &DirEntry| entry.path().strip_prefix(&start).is_ok_and(|path| matcher.is_match(path));
    let matches = entries(&start, depth).filter(|entry| entry.depth() > 0 && is_match(entry));
    let mut files: Vec<PathBuf> = matches.flat_map(|entry| files_below(entry.path())).collect();
    files.sort();
    files.dedup();
    Ok(files)
}

/// When each file in a folder, or one folder further down, was last written. Paths are relative to it.
pub fn modification_times(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    const MOST_FILES: usize = 5000;
    let time = |entry: DirEntry| {
        Some((entry.path().strip_prefix(folder).ok()?.to_owned(), entry.metadata().ok()?.modified().ok()?))
    };
    entries(folder, 2).filter(|entry| entry.file_type().is_file()).take(MOST_FILES).filter_map(time).collect()
}
