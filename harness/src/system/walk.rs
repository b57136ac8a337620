//! Finds files by folder and by glob.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use globset::{Glob, GlobBuilder};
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
    let file = resolved(file);
    pathdiff::diff_paths(&file, resolved(folder)).unwrap_or(file)
}

/// A folder that tools fill, and that holds nothing that a person wrote.
fn is_cache(path: &Path) -> bool {
    let by_name = [".git", ".conform", "__pycache__"].iter().any(|name| path.ends_with(name));
    by_name || path.join("CACHEDIR.TAG").exists()
}

/// What editors, archivers, version control and conform itself leave lying about.
pub fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    [".git", ".conform", ".DS_Store", "__MACOSX"].iter().any(|known| name == known.as_bytes())
        || ["._", ".#", ".conform-"].iter().any(|start| name.starts_with(start.as_bytes()))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// A pipe or a device.
    Special,
    /// A broken link, or a folder that cannot be listed. Any files may be hidden behind it.
    Unreadable,
}

/// `start` and all that lies below it, in name order, but for what `is_skipped`. Links are followed.
pub fn entries(
    start: &Path,
    depth: usize,
    is_skipped: fn(&Path, Kind) -> bool,
) -> impl Iterator<Item = (PathBuf, Kind)> + use<> {
    let kind = |entry: &DirEntry| match entry.file_type() {
        found if found.is_dir() => Kind::Folder,
        found if found.is_file() => Kind::File,
        _ => Kind::Special,
    };
    let walk = WalkDir::new(start).follow_links(true).max_depth(depth).sort_by_file_name().into_iter();
    let start = start.to_owned();
    walk.filter_entry(move |entry| entry.depth() == 0 || !is_skipped(entry.path(), kind(entry))).filter_map(
        move |entry| {
            match entry {
                Ok(entry) => Some((entry.path().to_owned(), kind(&entry))),
                // The files behind a link to a folder above have been seen already.
                Err(error) if error.loop_ancestor().is_some() => None,
                Err(error) => Some(error.path().unwrap_or(&start))
                    .filter(|path| path.symlink_metadata().is_ok() && !is_skipped(path, Kind::Unreadable))
                    .map(|path| (path.to_owned(), Kind::Unreadable)),
            }
        },
    )
}

/// The complaint about an entry that is neither a file nor a folder.
pub fn cannot_read(path: &Path, kind: Kind) -> anyhow::Error {
    let what = match kind {
        Kind::Unreadable if path.is_symlink() && !path.exists() => "is a broken link",
        Kind::Unreadable => "cannot be read",
        _ => "is not a regular file",
    };
    anyhow::anyhow!("{} {what}", path.display())
}

fn skip_caches(path: &Path, kind: Kind) -> bool {
    kind == Kind::Folder && is_cache(path)
}

fn only_files(entries: impl IntoIterator<Item = (PathBuf, Kind)>) -> impl Iterator<Item = PathBuf> {
    entries.into_iter().filter(|(_, kind)| *kind == Kind::File).map(|(path, _)| path)
}

/// The file at `path`, or all the files in that folder and below it, in name order.
pub fn files_below(path: &Path) -> Vec<PathBuf> {
    only_files(entries(path, usize::MAX, skip_caches)).collect()
}

/// The folder at the start of a glob that holds no wildcard, and the rest of the glob.
pub fn split_glob(glob: &Path) -> (PathBuf, PathBuf) {
    let plain = glob.iter().take_while(|part| !part.to_string_lossy().contains(['*', '?', '[', '{'])).count();
    (glob.iter().take(plain).collect(), glob.iter().skip(plain).collect())
}

fn compile(glob: &Path) -> Result<Glob> {
    let text = glob.to_string_lossy();
    GlobBuilder::new(&text).literal_separator(true).build().with_context(|| format!("`{text}` is not a valid glob"))
}

/// What a search has found.
#[derive(Default)]
struct Matches {
    /// With whatever is unreadable and could hide a match.
    entries: BTreeMap<PathBuf, Kind>,
    /// A file that would match if its ending were in lower case.
    misnamed: Option<PathBuf>,
}

fn search(folder: &Path, glob: &Path, is_skipped: fn(&Path, Kind) -> bool) -> Result<Matches> {
    let ((start, rest), mut found) = (split_glob(glob), Matches::default());
    if folder.join(glob).exists() || rest.as_os_str().is_empty() {
        found.entries.extend(entries(&folder.join(glob), usize::MAX, is_skipped));
        return Ok(found);
    }
    let (start, matcher) = (folder.join(start), compile(&rest)?.compile_matcher());
    let on_the_way =
        rest.ancestors().filter_map(|part| Some(compile(part).ok()?.compile_matcher())).collect::<Vec<_>>();
    let depth = if rest.to_string_lossy().contains("**") { usize::MAX } else { rest.iter().count() };
    for (path, kind) in entries(&start, depth, is_skipped) {
        let below = path.strip_prefix(&start)?;
        let is_match = path != start && matcher.is_match(below);
        if is_match && kind == Kind::Folder {
            found.entries.extend(entries(&path, usize::MAX, is_skipped));
        } else if is_match || (kind == Kind::Unreadable && on_the_way.iter().any(|part| part.is_match(below))) {
            found.entries.insert(path, kind);
        } else if below.extension().is_some_and(|end| matcher.is_match(below.with_extension(end.to_ascii_lowercase())))
        {
            found.misnamed.get_or_insert(path);
        }
    }
    Ok(found)
}

/// The files that a path or a glob, relative to `folder`, stands for. A folder stands for its files.
/// In a glob, `*` stays within one name and `**` spans folders.
pub fn files_matching(folder: &Path, glob: &Path) -> Result<Vec<PathBuf>> {
    Ok(only_files(search(folder, glob, skip_caches)?.entries).collect())
}

/// The same without litter, for files of cases, of which none may be missed. Whatever could hide one is an error.
pub fn every_file_matching(folder: &Path, glob: &Path) -> Result<Vec<PathBuf>> {
    let Matches { entries, misnamed } = search(folder, glob, |path, kind| is_litter(path) || skip_caches(path, kind))?;
    if let Some((path, kind)) = entries.iter().find(|(_, kind)| !matches!(kind, Kind::File | Kind::Folder)) {
        return Err(cannot_read(path, *kind));
    } else if let Some(path) = misnamed {
        bail!("{} would not be read, as its name only nearly fits `{}`: rename it", path.display(), glob.display());
    }
    Ok(only_files(entries).collect())
}

/// A function that tells what stands for `slot`, within one name, in a path that `glob` has found.
pub fn slot_reader(folder: &Path, glob: &str, slot: &str) -> Result<impl Fn(&Path) -> Option<String> + use<>> {
    // A glob's regular expression holds this word as it is.
    const STAND_IN: &str = "0slot0of0conform0";
    let (start, rest) = split_glob(glob.as_ref());
    let pattern = compile(rest.to_string_lossy().replace(slot, STAND_IN).as_ref())?;
    let (start, pattern) =
        (folder.join(start), regex::bytes::Regex::new(&pattern.regex().replace(STAND_IN, "([^/]+?)"))?);
    Ok(move |path: &Path| {
        let mut ancestors = path.strip_prefix(&start).ok()?.ancestors();
        let found = ancestors.find_map(|part| pattern.captures(part.as_os_str().as_encoded_bytes()))?;
        Some(String::from_utf8_lossy(found.iter().skip(1).flatten().next()?.as_bytes()).into_owned())
    })
}

/// When each file in a folder, or one folder further down, was last written. Paths are relative to it.
pub fn modification_times(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    const MOST_FILES: usize = 5000;
    let time =
        |path: PathBuf| Some((path.strip_prefix(folder).ok()?.to_owned(), path.metadata().ok()?.modified().ok()?));
    only_files(entries(folder, 2, skip_caches)).take(MOST_FILES).filter_map(time).collect()
}
