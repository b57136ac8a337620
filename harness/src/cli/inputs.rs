//! The files that a command reads, so that no report is written over one of them.

use std::path::{Path, PathBuf};

use crate::exec::build;
use crate::suite::cases::Whereabouts;
use crate::suite::{Program, Suite};
use crate::system::walk;

/// Each path is resolved, and comes with what it is.
#[derive(Default)]
pub struct Inputs {
    files: Vec<(PathBuf, String)>,
    /// These may be whole folders, in which an earlier report may lie too.
    sources: Vec<(PathBuf, String)>,
    vectors: Option<PathBuf>,
    cases: Option<Whereabouts>,
}

impl Inputs {
    pub fn of_suite(suite: &Suite) -> Self {
        let mut inputs = Self {
            vectors: Some(walk::resolved(&suite.vectors)),
            cases: Some(Whereabouts::of(suite)),
            ..Self::default()
        };
        inputs.add_file(&suite.baseline, "the baseline");
        inputs.add_file(&suite.manifest, "the manifest");
        suite.programs().for_each(|program| inputs.add_program(program));
        inputs
    }

    pub fn add_file(&mut self, path: &Path, what: &str) {
        self.files.push((walk::resolved(path), what.to_owned()));
    }

    pub fn add_program(&mut self, program: &Program) {
        let words = program.run.0.iter().chain(program.build.iter().flat_map(|build| &build.0));
        // A word such as `{task}.py` stands for a file for each task.
        let named = words.filter(|word| **word != "{task}").flat_map(|word| match word.contains("{task}") {
            true => walk::files_matching(&program.folder, word.replace("{task}", "*").as_ref()).unwrap_or_default(),
            false => vec![program.folder.join(word)],
        });
        let files = named.filter(|file| file.is_file()).chain(build::source_files(program).unwrap_or_default());
        self.sources.extend(files.map(|file| (walk::resolved(&file), format!("a file of {}", program.name()))));
    }

    /// What would be lost if a report were written to `path`. `is_report` tells that it holds an earlier one.
    pub fn at(&self, path: &Path, is_report: bool) -> Option<&str> {
        if self.cases.as_ref().is_some_and(|cases| cases.holds(path)) {
            return Some("named as the suite's cases are");
        }
        let path = walk::resolved(path);
        if path.parent() == self.vectors.as_deref() && path.extension().is_some_and(|ending| ending == "json") {
            return Some("in the folder of vector files");
        }
        let sources = self.sources.iter().filter(|_| !is_report);
        self.files.iter().chain(sources).find(|(input, _)| *input == path).map(|(_, what)| what.as_str())
    }
}
