//! Paths with `{id}` and `{task}` in them, and the files that fit.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

pub struct Template {
    /// The folder in which the search starts: all that comes before the first slot.
    start: PathBuf,
    /// The rest, cut into slots and the text between them.
    pieces: Vec<Piece>,
}

#[derive(PartialEq)]
enum Piece {
    Text(String),
    /// It may span folders.
    Id,
    /// It stays within one name.
    Task,
}

/// What stood in a path's slots.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slots {
    pub task: Vec<u8>,
    pub id: Vec<u8>,
}

/// The path without `.` and `..`, whether or not it exists.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy
}

/// What editors, archivers and version control leave lying about.
fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_bytes();
    let is_known = [".git", ".conform", ".DS_Store", "__MACOSX"].iter().any(|known| name == known.as_bytes());
    entry.depth() > 0 && (is_known || name.starts_with(b"._") || name.starts_with(b".#"))
}

impl Template {
    /// With `task`, that name takes the place of `{task}`.
    pub fn new(root: &Path, template: &str, task: Option<&str>) -> Self {
        let template = task.map_or(template.to_owned(), |task| template.replace("{task}", task));
        let first_slot =
            ["{id}", "{task}"].iter().filter_map(|slot| template.find(slot)).min().unwrap_or(template.len());
        let (start, rest) = template.split_at(template[..first_slot].rfind('/').map_or(0, |slash| slash + 1));
        let mut pieces = Vec::new();
        for (number, part) in rest.split("{id}").enumerate() {
            pieces.extend((number > 0).then_some(Piece::Id));
            for (number, text) in part.split("{task}").enumerate() {
                pieces.extend((number > 0).then_some(Piece::Task));
                pieces.push(Piece::Text(text.to_owned()));
            }
        }
        Self { start: tidy(&root.join(start)), pieces }
    }

    /// How much of a path it fixes. A file that fits two templates belongs to the one that fixes more.
    pub fn fixed_length(&self) -> usize {
        self.path(&Slots::default()).as_os_str().len()
    }

    pub fn path(&self, slots: &Slots) -> PathBuf {
        let filled = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => text.as_bytes(),
            Piece::Id => &slots.id,
            Piece::Task => &slots.task,
        });
        let rest = filled.collect::<Vec<_>>().concat();
        self.start.join(OsStr::from_bytes(rest.strip_prefix(b"/").unwrap_or(&rest)))
    }

    pub fn fit(&self, path: &Path) -> Option<Slots> {
        let rest = path.as_os_str().as_bytes().strip_prefix(self.start.as_os_str().as_bytes())?.strip_prefix(b"/")?;
        fit(&self.pieces, rest, &Slots::default())
    }

    /// The files that fit, each with its length, in no order. Links are followed.
    pub fn files(&self) -> Result<Vec<(Slots, PathBuf, u64)>> {
        let mut found = Vec::new();
        let walk = WalkDir::new(&self.start).follow_links(true).into_iter().filter_entry(|entry| !is_litter(entry));
        for entry in walk.filter(|_| self.start.exists()) {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                // The files behind a link to a folder above have been seen already.
                Err(error) if error.loop_ancestor().is_some() => continue,
                // A broken link matters only if it is named as a case is.
                Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                    Some(path) => path.to_owned(),
                    None => return Err(error).context(format!("cannot list {}", self.start.display())),
                },
            };
            if let Some(slots) = self.fit(&path) {
                let file = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
                ensure!(file.is_file(), "{} is not a regular file", path.display());
                found.push((slots, path, file.len()));
            }
        }
        Ok(found)
    }
}

/// Fits `rest` to `pieces`. A slot that `slots` has filled already must have the same contents again.
fn fit(pieces: &[Piece], rest: &[u8], slots: &Slots) -> Option<Slots> {
    let Some((piece, later)) = pieces.split_first() else { return rest.is_empty().then(|| slots.clone()) };
    let known = match piece {
        Piece::Text(text) => return fit(later, rest.strip_prefix(text.as_bytes())?, slots),
        Piece::Id => &slots.id,
        Piece::Task => &slots.task,
    };
    if !known.is_empty() {
        return fit(later, rest.strip_prefix(known.as_slice())?, slots);
    }
    let longest = rest.iter().position(|&byte| byte == b'/' && *piece == Piece::Task).unwrap_or(rest.len());
    let next_text = if let Some(Piece::Text(text)) = later.first() { text.as_bytes() } else { b"" };
    (1..=longest).filter(|&length| rest[length..].starts_with(next_text)).find_map(|length| {
        let mut slots = slots.clone();
        *(if *piece == Piece::Id { &mut slots.id } else { &mut slots.task }) = rest[..length].to_vec();
        fit(later, &rest[length..], &slots)
    })
}
