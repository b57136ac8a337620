//! Paths with `{id}` and `{task}` in them, and the files that fit.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;

use crate::system::walk::{self, Kind};

pub struct Template {
    /// As the manifest has it.
    pub text: String,
    /// The folder in which the search starts: all that comes before the first slot.
    start: PathBuf,
    /// The rest, cut into slots and the text between them.
    pieces: Vec<Piece>,
}

#[derive(Clone, PartialEq)]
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

impl Template {
    /// With `task`, that name takes the place of `{task}`.
    pub fn new(root: &Path, template: &str, task: Option<&str>) -> Self {
        let text = template.to_owned();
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
        Self { text, start: tidy(&root.join(start)), pieces }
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

    fn rest<'p>(&self, path: &'p Path) -> Option<&'p [u8]> {
        path.strip_prefix(&self.start).ok().map(|rest| rest.as_os_str().as_bytes())
    }

    pub fn fit(&self, path: &Path) -> Option<Slots> {
        fit(&self.pieces, self.rest(path)?, &Slots::default())
    }

    /// Whether the path would fit but for its letter case, or for a space or a `.txt` at its end.
    pub fn nearly_fits(&self, path: &Path) -> bool {
        let lower = |piece: &Piece| match piece {
            Piece::Text(text) => Piece::Text(text.to_ascii_lowercase()),
            slot => slot.clone(),
        };
        let pieces: Vec<Piece> = self.pieces.iter().map(lower).collect();
        let rest = self.rest(path).unwrap_or_default().trim_ascii_end().to_ascii_lowercase();
        [Some(&rest[..]), rest.strip_suffix(b".txt")]
            .into_iter()
            .flatten()
            .any(|rest| fit(&pieces, rest, &Slots::default()).is_some())
    }

    /// Whether a file that fits could lie somewhere in `folder`.
    pub fn could_lie_in(&self, folder: &Path) -> bool {
        self.start.starts_with(folder)
            || self.rest(folder).is_some_and(|rest| starts(&self.pieces, &[rest, b"/"].concat()))
    }

    /// The same file by way of the template's own folder, which links may give another name.
    pub fn respell(&self, path: &Path) -> Option<PathBuf> {
        let folder = walk::resolved(path.parent()?);
        Some(self.start.join(folder.strip_prefix(self.start.canonicalize().ok()?).ok()?).join(path.file_name()?))
    }

    /// The files below its folder, and an error for whatever could hide one that fits. Links are followed.
    pub fn candidates(&self) -> impl Iterator<Item = Result<PathBuf>> {
        walk::entries(&self.start, usize::MAX, |path, _| walk::is_litter(path)).filter_map(|(path, kind)| match kind {
            Kind::File => Some(Ok(path)),
            Kind::Folder => None,
            _ if self.fit(&path).is_some() || (kind == Kind::Unreadable && self.could_lie_in(&path)) => {
                Some(Err(walk::cannot_read(&path, kind)))
            }
            _ => None,
        })
    }
}

/// Whether a path that fits `pieces` can start with `rest`, which is empty or ends in a slash.
fn starts(pieces: &[Piece], rest: &[u8]) -> bool {
    match pieces {
        [] => false,
        [Piece::Id, ..] => true,
        [Piece::Text(text), later @ ..] => {
            text.as_bytes().starts_with(rest)
                || rest.strip_prefix(text.as_bytes()).is_some_and(|rest| starts(later, rest))
        }
        [Piece::Task, later @ ..] => {
            (0..rest.len()).take_while(|&at| rest[at] != b'/').any(|last| starts(later, &rest[last + 1..]))
        }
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
