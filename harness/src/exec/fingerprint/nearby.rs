//! What a script may import, where its folder cannot be walked: it may be a home folder.
//!
//! The search starts in the script's folder, and follows each word of the code that names a file or a
//! folder. `import lib.deep.part` leads into `lib` and `deep`, and then on to what `part.py` names.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::system::files;

const LARGEST_SCRIPT: ByteSize = ByteSize::mib(4);
/// The modules that are loaded by their folder's name.
const UNNAMED: [&str; 3] = ["__init__", "__main__", "index"];

#[derive(Default)]
pub struct Search {
    folders: HashSet<PathBuf>,
    /// What lies in those folders and has not been named. A module that is read later may still name it.
    passed_over: Vec<PathBuf>,
    named: Vec<PathBuf>,
    names: HashSet<OsString>,
    endings: HashSet<OsString>,
}

impl Search {
    pub fn add_script(&mut self, script: &Path) {
        // A script imports from beside the file that a link leads to.
        let Ok(script) = script.canonicalize() else { return };
        let code = files::read(&script, LARGEST_SCRIPT).unwrap_or_default();
        let code = String::from_utf8_lossy(&code);
        self.add_code(&code, script.extension().unwrap_or_default());
        let levels_up = (1..).take_while(|&levels| code.contains(&"../".repeat(levels))).count();
        script.ancestors().skip(1).take(1 + levels_up).for_each(|folder| self.add_folder(folder));
    }

    /// Adds code in the language of the files with this ending.
    pub fn add_code(&mut self, code: &str, ending: impl Into<OsString>) {
        let words = code.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        self.names.extend(words.chain(UNNAMED).map(OsString::from));
        self.endings.insert(ending.into());
    }

    pub fn add_folder(&mut self, folder: &Path) {
        if let Ok(folder) = folder.canonicalize()
            && self.folders.insert(folder.clone())
        {
            self.passed_over.extend(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }

    /// The files in the folders that were reached which are named, or are in the same language.
    pub fn files(mut self) -> Vec<PathBuf> {
        self.follow_names();
        self.passed_over.iter().filter(|path| self.is_code(path)).chain(&self.named).cloned().collect()
    }

    /// The files that are named, and are in the same language.
    pub fn named_scripts(mut self) -> Vec<PathBuf> {
        self.follow_names();
        self.named.iter().filter(|path| self.is_code(path)).cloned().collect()
    }

    fn follow_names(&mut self) {
        loop {
            let is_named = |path: &mut PathBuf| path.file_stem().is_some_and(|stem| self.names.contains(stem));
            let named: Vec<PathBuf> = self.passed_over.extract_if(.., is_named).collect();
            if named.is_empty() {
                break;
            }
            for path in named {
                if path.is_dir() {
                    self.add_folder(&path);
                    continue;
                }
                if self.is_code(&path) {
                    self.add_script(&path);
                }
                self.named.push(path);
            }
        }
    }

    fn is_code(&self, path: &Path) -> bool {
        path.extension().is_some_and(|ending| self.endings.contains(ending)) && path.is_file()
    }
}
