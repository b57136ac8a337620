//! The files that a run depends on, and which results a change to each would outdate.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::exec::build;
use crate::exec::fingerprint::{self, nearby};
use crate::suite::cases::Whereabouts;
use crate::suite::{Program, Role, Suite};
use crate::system::reports::is_report;
use crate::system::walk;

/// What is known of a file. Only one that holds cases leaves any results standing, since any
/// program may import any other.
#[derive(Clone, Default, PartialEq)]
pub struct Reach {
    /// The program that it belongs to, whose results are the likeliest to change.
    pub program: Option<String>,
    /// The task that it is for.
    pub task: Option<String>,
    /// Whether the manifest or the command line names it.
    pub is_named: bool,
}

impl Reach {
    pub fn named(program: Option<&Program>, task: Option<String>) -> Self {
        Self { program: program.map(|program| program.name().to_owned()), task, is_named: true }
    }

    pub fn outdates(&self, task: &str) -> bool {
        self.program.is_some() || self.task.as_ref().is_none_or(|own| own == task)
    }
}

pub type Listing = BTreeMap<PathBuf, Vec<Reach>>;

/// The files as they are now. It is made again and again, so that new files are found.
pub fn listing(suite: &Suite, under_test: &[&Program]) -> Listing {
    let mut files = Listing::new();
    let mut add = |path: PathBuf, reach: Reach| files.entry(path.components().collect()).or_default().push(reach);
    add(suite.manifest.clone(), Reach::named(None, None));
    add(suite.baseline.clone(), Reach::named(None, None));
    for path in walk::files_matching(&suite.vectors, "*.json".as_ref()).unwrap_or_default() {
        let task = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        add(path, Reach::named(None, task));
    }
    Whereabouts::of(suite).files().into_iter().for_each(|(path, task)| add(path, Reach::named(None, task)));

    let programs: Vec<&Program> =
        under_test.iter().copied().chain(&suite.checkers).chain(suite.reference().ok()).collect();
    if programs.iter().any(|program| program.id.role != Role::Solution) {
        fingerprint::files(suite).into_keys().for_each(|path| add(path, Reach::default()));
    }
    for program in programs {
        let mut search = nearby::Search::default();
        for (path, task) in files_of(program) {
            if program.id.role == Role::Solution || !walk::contains(&suite.root, &path) {
                search.add_script(&path);
            }
            add(path, Reach::named(Some(program), task));
        }
        let imports = search.files().into_iter().filter(|path| !is_report(path));
        imports.for_each(|path| add(path, Reach::default()));
    }
    files
}

/// A program's own files, each with its task if it serves only one. What its build writes is left out.
fn files_of(program: &Program) -> Vec<(PathBuf, Option<String>)> {
    let here = |word: &String| program.folder.join(word).components().collect::<PathBuf>();
    let mut files: Vec<_> =
        build::source_files(program).unwrap_or_default().into_iter().map(|path| (path, None)).collect();
    let build = program.build.iter().flat_map(|build| &build.0);
    files.extend(build.map(here).filter(|path| path.is_file()).map(|path| (path, None)));
    if program.build.is_none() {
        for (before, after) in
            program.run.0.iter().filter_map(|word| word.split_once("{task}")).filter(|parts| *parts != ("", ""))
        {
            for path in walk::files_matching(&program.folder, format!("{before}*{after}").as_ref()).unwrap_or_default()
            {
                let path: PathBuf = path.components().collect();
                let name = path.strip_prefix(&program.folder).unwrap_or(&path).to_string_lossy().into_owned();
                let task = name.strip_prefix(before.trim_start_matches("./")).and_then(|rest| rest.strip_suffix(after));
                files.push((path, task.map(str::to_owned)));
            }
        }
    } else if program.files_read_by_build.is_none() {
        let outputs: Vec<PathBuf> =
            program.run.0.iter().map(here).filter(|path| !program.folder.starts_with(path)).collect();
        let is_listed = |path: &Path| program.sources.iter().any(|entry| program.folder.join(entry) == path);
        files.retain(|(path, _)| !outputs.iter().any(|output| path.starts_with(output) && !is_listed(output)));
    }
    files.retain(|(path, _)| !path.strip_prefix(&program.folder).unwrap_or(path).iter().any(|part| part == ".conform"));
    files
}
