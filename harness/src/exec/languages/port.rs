//! The one file that a program is given as, by `source` or by `solve`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use bytesize::ByteSize;

use crate::model::text;
use crate::system::files;

pub struct Port<'a> {
    /// The folder whose `.conform` keeps the builds.
    pub root: &'a Path,
    /// The file, as a command in the program's folder names it.
    pub file: &'a str,
    /// The same file, by an absolute path with no links.
    pub source: PathBuf,
    /// A folder for this program's build alone.
    pub build_folder: PathBuf,
    /// Whether it holds only `solve`, so that conform supplies the adapter.
    pub is_solve: bool,
}

impl Port<'_> {
    pub fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(&self.source)
    }

    /// The file or folder of this name beside the port, if there is one.
    pub fn beside(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder().join(name)).filter(|path| path.exists())
    }

    /// Puts a file in the build folder. One that is there already is left alone, as a build may be reading it.
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.build_folder.join(name);
        if !fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            files::replace(&path, text.as_bytes())?;
        }
        Ok(path)
    }
}

/// The text of a source file, however it was saved.
pub fn read_code(path: &Path) -> Result<String> {
    let bytes = files::read(path, ByteSize::mib(16))?;
    Ok(text::decode(bytes.clone()).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()))
}
