//! The files that a run depends on, and which results a change to each would outdate.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::exec::build;
use crate::suite::cases::Whereabouts;
use crate::suite::{Program, Role, Suite};
use crate::system::{files, walk};

/// A larger file is not searched for the names of folders, since that is done at every look.
const LARGEST_SCRIPT: ByteSize = ByteSize::kib(256);

/// The results of one program, of one task, or of both. With neither, it is all results.
#[derive(Clone, Default, PartialEq)]
pub struct Reach {
    pub program: Option<String>,
    pub task: Option<String>,
}

pub type Listing = BTreeMap<PathBuf, Vec<Reach>>;

/// The files as they are now. It is made again and again, so that new files are found.
pub fn listing(suite: &Suite, under_test: &[&Program]) -> Listing {
    let mut files = Listing::new();
    let mut add = |path: PathBuf, program: Option<&Program>, task: Option<String>| {
        let reach = Reach { program: program.map(|program| program.name().to_owned()), task };
        files.entry(path.components().collect()).or_default().push(reach);
    };
    add(suite.manifest.clone(), None, None);
    add(suite.baseline.clone(), None, None);
    for path in walk::files_matching(&suite.vectors, "*.json".as_ref()).unwrap_or_default() {
        let task = path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        add(path, None, task);
    }
    Whereabouts::of(suite).files().into_iter().for_each(|(path, task)| add(path, None, task));

    let is_under_test = |program: &Program| under_test.iter().any(|one| one.id == program.id);
    let judges = suite.checkers.iter().chain(suite.reference().ok().filter(|one| !is_under_test(one)));
    let programs: Vec<_> = under_test.iter().copied().chain(judges).map(|one| (one, files_of(one))).collect();
    let owned: HashSet<&PathBuf> = programs.iter().flat_map(|(_, own)| own.iter().map(|(path, _)| path)).collect();
    for (program, own) in &programs {
        let reach = is_under_test(program).then_some(*program);
        own.iter().for_each(|(path, task)| add(path.clone(), reach, task.clone()));
        if program.sources.is_empty() || program.source.is_some() || program.id.role == Role::Solution {
            let imports = possible_imports(own.iter().map(|(path, _)| path.as_path()));
            imports.into_iter().filter(|path| !owned.contains(path)).for_each(|path| add(path, reach, None));
        }
    }
    files
}

/// Where no `sources` say what a script imports, it may be any file like it in its folder, or in a
/// folder there whose name it holds, as `from lib.shapes import area` holds `lib`.
fn possible_imports<'a>(scripts: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let mut globs = HashSet::new();
    for script in scripts {
        let Some((folder, ending)) = script.parent().zip(script.extension().and_then(OsStr::to_str)) else { continue };
        globs.insert((folder.to_owned(), format!("*.{ending}")));
        let text = files::read_text(script, LARGEST_SCRIPT).unwrap_or_default();
        let words: HashSet<&str> = text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).collect();
        let named = words.into_iter().filter(|word| !word.is_empty()).map(|word| folder.join(word));
        globs.extend(named.filter(|path| path.is_dir()).map(|package| (package, format!("**/*.{ending}"))));
    }
    globs.iter().flat_map(|(folder, glob)| walk::files_matching(folder, glob.as_ref()).unwrap_or_default()).collect()
}

/// Whether a program is built from files that nothing names.
pub fn is_unwatchable(program: &Program) -> bool {
    program.build.is_some() && program.sources.is_empty() && program.files_read_by_build.is_none()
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
