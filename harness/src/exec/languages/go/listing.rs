//! The other files that a Go file is built from, as `go list` gives them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use crate::model::command::Command;
use crate::suite::FileList;
use crate::system::{files, walk};

pub const FIELDS: &str = "-json=Dir,Standard,DepOnly,Module,CgoFiles,EmbedPatterns,EmbedFiles";
const MODULE_FILES: [&str; 5] = ["go.mod", "go.sum", "go.work", "go.work.sum", "vendor/modules.txt"];
/// The endings of the files, other than Go's own, that a package may be compiled from.
const NATIVE_ENDINGS: [&str; 12] = ["c", "cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "m", "s", "S", "syso"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Package {
    dir: PathBuf,
    standard: bool,
    /// It is false for the program's own file.
    dep_only: bool,
    module: Option<Module>,
    cgo_files: Vec<PathBuf>,
    embed_patterns: Vec<String>,
    embed_files: Vec<PathBuf>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct Module {
    version: Option<String>,
    /// A vendored module has none.
    dir: Option<PathBuf>,
    go_mod: Option<PathBuf>,
    replace: Option<Box<Module>>,
}

/// Lists what `binary` was built from. Go is asked once after each build, and its answer is kept
/// beside the binary. A new import shows as a change to a file that is listed already.
/// Go runs in the folder `here`, and `known` are listed whatever it says.
pub fn files_read(ask: Command, here: PathBuf, binary: &Path, known: Vec<PathBuf>) -> FileList {
    let (binary, answer) = (binary.to_owned(), binary.with_file_name("packages.json"));
    Box::new(move || {
        let written = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
        let packages = || -> Result<Vec<Package>> {
            if written(&answer) <= written(&binary) {
                files::replace(&answer, &ask.output()?)?;
            }
            Ok(serde_json::Deserializer::from_slice(&fs::read(&answer)?).into_iter().collect::<Result<_, _>>()?)
        };
        let mut read = match binary.exists().then(packages) {
            Some(Ok(packages)) => packages.iter().flat_map(Package::files).collect(),
            // If Go cannot say, any file may matter.
            Some(Err(_)) => walk::files_below(&here),
            None => Vec::new(),
        };
        read.extend(here.ancestors().flat_map(|folder| MODULE_FILES.map(|name| folder.join(name))));
        read.extend(known.iter().cloned());
        read
    })
}

impl Package {
    /// The folder is read now, so that a file that was added after the build counts too.
    fn files(&self) -> Vec<PathBuf> {
        let module = self.module.as_ref().map(|module| module.replace.as_deref().unwrap_or(module));
        // A downloaded module never changes, and go.mod names its version.
        if self.standard || module.is_some_and(|module| module.version.is_some() && module.dir.is_some()) {
            return Vec::new();
        }
        let is_source = |path: &PathBuf| match path.extension().and_then(|ending| ending.to_str()) {
            Some("go") => self.dep_only,
            Some(ending) => NATIVE_ENDINGS.contains(&ending) && (self.dep_only || !self.cgo_files.is_empty()),
            None => false,
        };
        let beside = fs::read_dir(&self.dir).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<PathBuf> = beside.filter(is_source).collect();
        files.extend(self.embed_files.iter().map(|file| self.dir.join(file)));
        for pattern in &self.embed_patterns {
            files.extend(
                walk::files_matching(&self.dir, Path::new(pattern.trim_start_matches("all:"))).unwrap_or_default(),
            );
        }
        files.extend(module.and_then(|module| module.go_mod.clone()));
        files
    }
}
