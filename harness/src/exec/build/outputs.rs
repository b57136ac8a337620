//! What a build leaves behind, as far as that can be told: the files and folders that `run` names.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::model::hash;
use crate::suite::{Program, ProgramId, Suite};
use crate::system::walk;

/// A file's length and modification time; nothing if it is missing.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct FileState(Option<(u64, i64, i64)>);

impl FileState {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().ok().map(|file| (file.len(), file.mtime(), file.mtime_nsec())))
    }
}

/// Lets a deleted or replaced binary be noticed, and built again.
#[derive(Serialize, Deserialize)]
pub struct Outputs(BTreeMap<String, FileState>);

impl Outputs {
    pub fn of(program: &Program, tasks: &[String]) -> Self {
        let files = files_named_by_run(program, tasks).into_iter();
        Self(files.map(|file| (file.to_string_lossy().into_owned(), FileState::of(&file))).collect())
    }

    pub fn are_unchanged(&self) -> bool {
        self.0.iter().all(|(path, state)| FileState::of(Path::new(path)) == *state)
    }

    pub fn include(&self, file: &Path) -> bool {
        self.0.contains_key(&*file.to_string_lossy())
    }
}

/// Each word of `run` as a path, whether or not there is such a file.
fn paths_named_by_run(program: &Program, tasks: &[String]) -> HashSet<PathBuf> {
    let tasks = tasks.iter().map(String::as_str).chain(tasks.is_empty().then_some("{task}"));
    let words = tasks.flat_map(|task| program.with(task, []).words);
    words.map(|word| program.folder.join(word).components().collect()).collect()
}

/// A folder stands for the files in it, unless it holds the whole suite, as `-cp .` does.
fn files_named_by_run(program: &Program, tasks: &[String]) -> Vec<PathBuf> {
    let paths = paths_named_by_run(program, tasks).into_iter().filter(|path| !walk::contains(path, &program.folder));
    paths.flat_map(|path| if path.is_dir() { walk::files_below(&path) } else { vec![path] }).collect()
}

/// Notices when the build of one program overwrites what another one runs, as when both use `./a.out`.
pub struct Claims {
    /// The programs whose `run` names a path that a program with another build names too.
    rivals: HashSet<ProgramId>,
    /// Their builds take turns, so that it is clear which one wrote a file.
    turn: Mutex<()>,
    /// The hash of each such program's files, as its own build left them.
    claimed: Mutex<HashMap<ProgramId, HashMap<PathBuf, String>>>,
    conflicts: Mutex<HashMap<ProgramId, String>>,
}

impl Claims {
    pub fn new(suite: &Suite) -> Self {
        let mut users: HashMap<PathBuf, Vec<&Program>> = HashMap::new();
        let (mut rivals, mut conflicts) = (HashSet::new(), HashMap::new());
        // What conform builds from one source file has a folder of its own.
        let built: Vec<&Program> = suite
            .programs()
            .filter(|program| program.build.is_some() && program.files_read_by_build.is_none())
            .collect();
        for &program in &built {
            // A bare first word is looked for on PATH, and is no output.
            let on_path = program.folder.join(&program.run.0[0]);
            let paths = paths_named_by_run(program, &[]).into_iter();
            for path in paths.filter(|path| *path != on_path || program.run.0[0].contains('/')) {
                users.entry(path).or_default().push(program);
            }
        }
        let build_of = |program: &Program| (program.build.clone(), program.env.clone());
        for sharing in users.values().filter(|all| all.iter().any(|one| build_of(one) != build_of(all[0]))) {
            rivals.extend(sharing.iter().map(|program| program.id.clone()));
        }
        // `java Main` names no file, but two programs that are started alike cannot both be what runs.
        let mut by_command = HashMap::new();
        for program in built.into_iter().filter(|program| program.tasks.is_none()) {
            let first: &Program = by_command.entry((&program.run.0, &program.env)).or_insert(program);
            if first.build != program.build {
                let what = format!("the command `{}`", program.with("{task}", []));
                conflicts.extend(conflict(&first.id, &program.id, &what));
            }
        }
        Self { rivals, turn: Mutex::default(), claimed: Mutex::default(), conflicts: conflicts.into() }
    }

    pub fn take_turn(&self, program: &Program) -> Option<MutexGuard<'_, ()>> {
        self.rivals.contains(&program.id).then(|| self.turn.lock().unwrap())
    }

    /// Notes the files of `program`, which is now built, and whose files its build has changed.
    pub fn claim(&self, program: &Program, tasks: &[String]) {
        if !self.rivals.contains(&program.id) {
            return;
        }
        let files = files_named_by_run(program, tasks).into_iter();
        let own: HashMap<_, _> = files.filter_map(|file| Some((file.clone(), hash::of_file(&file).ok()?))).collect();
        let mut claimed = self.claimed.lock().unwrap();
        for (other, files) in claimed.iter() {
            if let Some((file, _)) = files.iter().find(|(file, then)| own.get(*file).is_some_and(|now| now != *then)) {
                let name = file.strip_prefix(&program.folder).unwrap_or(file).display().to_string();
                self.conflicts.lock().unwrap().extend(conflict(other, &program.id, &name));
            }
        }
        claimed.insert(program.id.clone(), own);
    }

    pub fn check(&self, program: &Program) -> Result<()> {
        match self.conflicts.lock().unwrap().get(&program.id) {
            Some(message) => bail!("{message}"),
            None => Ok(()),
        }
    }
}

fn conflict(first: &ProgramId, second: &ProgramId, what: &str) -> [(ProgramId, String); 2] {
    let message = format!(
        "{} and {} have different builds but both run {what}, so one would be judged by the other's binary: \
         give each its own output",
        first.name, second.name
    );
    [(first.clone(), message.clone()), (second.clone(), message)]
}
