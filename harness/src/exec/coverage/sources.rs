//! From the file names that tools and traces give to a program's source files and their text.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use bytesize::ByteSize;

use super::Lines;
use crate::exec::build;
use crate::exec::languages;
use crate::model::text;
use crate::suite::Program;
use crate::system::{files, walk};

const LARGEST_FILE: ByteSize = ByteSize::mib(16);
/// The folders of code that comes with a compiler.
const RUNTIME_FOLDERS: [&str; 5] = ["/rustc/", "/lib/rustlib/", "/usr/include/", "/lib/gcc/", "/include/c++/"];

pub struct Sources {
    folder: PathBuf,
    /// The files that the program is built from. Those that conform has made come last.
    listed: Vec<PathBuf>,
    /// Those that its build command names.
    compiled: Vec<PathBuf>,
    skipped: Vec<PathBuf>,
    found: Mutex<HashMap<PathBuf, Arc<Source>>>,
}

pub struct Source {
    /// It is absolute, unless the file was not found, as for a jar without sources.
    pub path: PathBuf,
    pub lines: Vec<String>,
    /// Whether it was asked for by the name of a copy.
    pub is_of_a_copy: bool,
    /// The lines from this one on are not the user's.
    end: u32,
}

impl Source {
    /// Whether the line belongs to the code under test, and not to the adapter or the runtime.
    pub fn counts(&self, line: u32) -> bool {
        line < self.end
    }

    pub fn text(&self, line: u32) -> Option<&str> {
        self.lines.get((line as usize).checked_sub(1)?).map(String::as_str)
    }
}

impl Sources {
    pub fn of(program: &Program) -> Result<Self> {
        let resolved = |file: &PathBuf| walk::resolved(&program.folder.join(file));
        let mut listed: Vec<PathBuf> = build::source_files(program)?.iter().map(resolved).collect();
        listed.retain(|file| file.is_file());
        listed.sort_by_key(|file| is_in_state(file));
        let named = program.build.iter().flat_map(|build| &build.0).map(|word| resolved(&word.into()));
        let compiled = named.filter(|file| file.is_file()).collect();
        let skipped = program.coverage_skip.iter().map(resolved).collect();
        Ok(Self { folder: program.folder.clone(), listed, compiled, skipped, found: Mutex::default() })
    }

    /// The source that `name` stands for. The name may be a copy's, or only the end of a path.
    pub fn find(&self, name: &Path) -> Arc<Source> {
        let mut found = self.found.lock().unwrap();
        Arc::clone(found.entry(name.to_owned()).or_insert_with(|| Arc::new(self.load(name))))
    }

    /// Whether the program is built from this file, or has it in its folder.
    pub fn is_own(&self, file: &Path) -> bool {
        self.listed.iter().any(|own| own == file)
            || (file.is_absolute() && file.is_file() && walk::contains(&self.folder, file))
    }

    fn load(&self, name: &Path) -> Source {
        let in_folder = Some(walk::resolved(&self.folder.join(name))).filter(|file| file.is_file());
        let listed = || self.listed.iter().find(|file| file.ends_with(name)).cloned();
        // Java names a file by its package, wherever it lies. Another port may have one of that name.
        let compiled = self.compiled.iter().find(|file| file.file_name() == name.file_name() && name.is_relative());
        let path = match name.extension().is_some_and(|ending| ending == "java") {
            true => compiled.filter(|file| is_of_package(file, name)).cloned().or_else(listed).or(in_folder),
            false => in_folder.or_else(listed),
        };
        let text = path.as_deref().and_then(read).unwrap_or_default();
        let original = path.as_ref().and_then(|path| self.original(path, &text));
        let (is_of_a_copy, path) = (original.is_some(), original.or(path).unwrap_or(name.to_owned()));
        let is_foreign = RUNTIME_FOLDERS.iter().any(|folder| path.to_string_lossy().contains(folder))
            || path.to_string_lossy().contains("/.conform/support/")
            || self.skipped.iter().any(|skipped| path.starts_with(skipped));
        let end = if is_foreign { 0 } else { languages::adapter_start(&text).unwrap_or(u32::MAX) };
        Source { path, lines: text.lines().map(str::to_owned).collect(), is_of_a_copy, end }
    }

    /// The source of which `file` is a copy: one with the same text, and the same name unless conform made the copy.
    fn original(&self, file: &Path, text: &str) -> Option<PathBuf> {
        let own = self.listed.iter().filter(|source| !is_in_state(source));
        if text.is_empty() || own.clone().any(|source| source == file) {
            return None;
        }
        let is_named_alike = |source: &&PathBuf| {
            source.file_name() == file.file_name() || (is_in_state(file) && source.extension() == file.extension())
        };
        let shared = |source: &&PathBuf| source.iter().rev().zip(file.iter().rev()).take_while(|(a, b)| a == b).count();
        own.filter(is_named_alike).filter(|source| read(source).as_deref() == Some(text)).max_by_key(shared).cloned()
    }

    /// A tool's lines, under the names of their sources and without those that do not count.
    pub(super) fn translate(&self, raw: Lines, only_code: bool) -> Lines {
        let mut lines = Lines::default();
        for (name, mut counts) in raw.0 {
            let source = self.find(&name);
            counts.retain(|&line, _| source.counts(line) && (!only_code || source.text(line).is_none_or(is_code)));
            if !counts.is_empty() {
                lines.add(source.path.clone(), counts);
            }
        }
        lines
    }
}

/// How reports name a source: from the current folder, if it lies in that or in the suite's `root`.
pub fn shown(root: &Path, file: &Path) -> String {
    let here = Path::new(".");
    let is_near = file.is_absolute() && (walk::contains(root, file) || walk::contains(here, file));
    if is_near { walk::relative_to(here, file) } else { file.to_owned() }.display().to_string()
}

/// Whether the Java file declares the package that `name` lies in.
fn is_of_package(file: &Path, name: &Path) -> bool {
    let text = read(file).unwrap_or_default();
    let declared = text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    Some(Path::new(&declared.unwrap_or_default().trim().replace('.', "/"))) == name.parent()
}

fn is_in_state(file: &Path) -> bool {
    file.iter().any(|part| part == ".conform")
}

fn read(file: &Path) -> Option<String> {
    let bytes = files::read(file, LARGEST_FILE).ok()?;
    Some(text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into_owned()))
}

/// Whether a line holds more than brackets or a comment. Tools that count blocks give those lines counts too.
pub fn is_code(line: &str) -> bool {
    let line = line.trim();
    let is_comment = line == "*" || ["//", "/*", "* ", "*/"].iter().any(|start| line.starts_with(start));
    !is_comment && !["", "else"].contains(&line.trim_matches(|c| "{}()[];, ".contains(c)))
}
