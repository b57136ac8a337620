//! Reads files as people save them, and replaces files whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use bytesize::ByteSize;
use tempfile::TempPath;

use crate::model::text;

/// The bytes of a file that is no larger than `limit`.
pub fn read(path: &Path, limit: ByteSize) -> Result<Vec<u8>> {
    let cannot_read = || format!("cannot read {}", path.display());
    let too_large = || format!("{} is larger than the limit of {limit}", path.display());
    let file = File::open(path).with_context(cannot_read)?;
    let size = file.metadata().with_context(cannot_read)?.len();
    ensure!(size <= limit.0, too_large());
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit.0 + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= limit.0, too_large());
    Ok(bytes)
}

pub fn read_text(path: &Path, limit: ByteSize) -> Result<String> {
    let bytes = read(path, limit)?;
    // Plain UTF-8 needs no copy, and a file of cases may be large.
    let plain =
        if text::has_mark(&bytes) { Err(bytes) } else { String::from_utf8(bytes).map_err(|error| error.into_bytes()) };
    plain
        .or_else(text::decode)
        .map_err(|line| anyhow!("{}:{line}: not UTF-8 text; save the file as UTF-8", path.display()))
}

/// The first bytes of a file; none if it cannot be read.
pub fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(length).read_to_end(&mut start));
    start
}

/// What the names of drafts start with.
pub const DRAFT_PREFIX: &str = ".conform-draft-";

/// New contents for a path, which stays as it was until [`Draft::commit`]. A draft holds no file
/// open, so there can be thousands at once.
pub struct Draft {
    path: PathBuf,
    temporary: TempPath,
}

impl Draft {
    /// Fails now if `path` could not be written later. Missing folders are made.
    pub fn new(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            ensure!(!path.is_dir(), "it is a folder");
            // A symbolic link is written through, not replaced, even if its target is missing.
            let target = fs::read_link(path).map_or_else(|_| path.to_owned(), |link| path.with_file_name(link));
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(target))?;
            let folder = path.parent().context("it has no folder")?;
            fs::create_dir_all(folder)?;
            let mode = fs::metadata(&path).map_or(0o666, |old| old.permissions().mode() | 0o600);
            let file = tempfile::Builder::new()
                .prefix(DRAFT_PREFIX)
                .permissions(Permissions::from_mode(mode))
                .tempfile_in(folder)?;
            Ok(Self { path, temporary: file.into_temp_path() })
        };
        open().with_context(|| cannot_write(path))
    }

    pub fn fill(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        let fill = || write_buffered(&File::create(&self.temporary)?, write);
        fill().with_context(|| cannot_write(&self.path))?;
        Ok(self)
    }

    /// The file keeps the mode that it had, whatever the umask.
    pub fn commit(self) -> Result<()> {
        if let Ok(old) = fs::metadata(&self.path) {
            fs::set_permissions(&self.temporary, old.permissions()).with_context(|| cannot_write(&self.path))?;
        }
        self.temporary.persist(&self.path).map_err(|failure| failure.error).with_context(|| cannot_write(&self.path))
    }
}

/// Removes the drafts that a killed writer left in `folder`. No other writer may be at work there.
pub fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub fn write_buffered(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut buffered = BufWriter::with_capacity(1 << 16, file);
    write(&mut buffered)?;
    Ok(buffered.flush()?)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    Draft::new(path)?.fill(|out| Ok(out.write_all(bytes)?))?.commit()
}
