//! Makes sure that the old programs do not load today's code, which would excuse every failure.
//!
//! There are many ways to do so: an editable install, an absolute path in a script, a link, `PYTHONPATH`.
//! None of them is looked for. Instead the kernel reports each file of today's checkout that is opened
//! while only old programs are at work.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail};
use walkdir::{DirEntry, WalkDir};

use super::Revision;
use crate::exec::languages;
use crate::suite::Program;
use crate::system::openings::Openings;
use crate::system::walk;

/// An editor may open a file just then, so old programs get this many tries to run with none opened.
const TRIES: usize = 3;

pub struct Guard(Openings);

/// An environment holds an interpreter and other people's libraries, which both revisions may share.
fn is_shared(entry: &DirEntry) -> bool {
    entry.file_name() == ".git" || ["pyvenv.cfg", "conda-meta"].iter().any(|mark| entry.path().join(mark).exists())
}

impl Guard {
    pub fn new(revision: &Revision, old_programs: &[&Program]) -> Result<Self> {
        let is_todays = |entry: &DirEntry| {
            entry.file_type().is_dir() && entry.path() != revision.folder && (entry.depth() == 0 || !is_shared(entry))
        };
        let folders = WalkDir::new(&revision.today).into_iter().filter_entry(is_todays).flatten();
        let installed = languages::installed_copies(old_programs, &revision.today, &revision.folder);
        Openings::watch(folders.map(DirEntry::into_path).chain(installed)).map(Self)
    }

    /// conform starts copies of itself, and may lie in the checkout. Git reads its settings at any time.
    fn opened(&self) -> Result<Option<PathBuf>> {
        let own = std::env::current_exe()?;
        self.0.first(|file| *file != own && !file.ends_with(".gitignore") && !file.ends_with(".gitattributes"))
    }

    /// The old builds must neither read today's files, nor write one that today's `programs` run.
    pub fn while_building<T>(
        &self,
        revision: &Revision,
        programs: &[&Program],
        build: impl Fn() -> Result<T>,
    ) -> Result<()> {
        let commands = programs.iter().map(|program| program.with("", []));
        let named =
            commands.flat_map(|run| run.words.iter().map(PathBuf::from).chain(run.locate()).collect::<Vec<_>>());
        let files: Vec<PathBuf> = named.filter(|path| path.is_absolute() && path.is_file()).collect();
        let times = || -> Vec<Option<SystemTime>> {
            files.iter().map(|file| file.metadata().and_then(|found| found.modified()).ok()).collect()
        };
        let before = times();
        self.opened()?;
        let built = build();
        let replaced = before.iter().zip(times()).position(|(before, now)| *before != now);
        let error = match (self.opened()?, replaced) {
            (_, Some(at)) => anyhow!(
                "the build at {} writes {}, which today's program runs: give the build an output inside the checkout",
                revision.name,
                files[at].display()
            ),
            (Some(file), _) => loads_todays_code(revision, "was built", &file),
            (None, None) => return built.map(drop),
        };
        revision.discard_builds();
        Err(error)
    }

    /// What `work` gives in a try during which none of today's files is opened. `start_over` ends the
    /// old workers, which may have loaded such a file.
    pub fn while_running<T>(
        &self,
        revision: &Revision,
        work: impl Fn() -> Result<T>,
        start_over: impl Fn() -> Result<()>,
    ) -> Result<T> {
        for tries in 1.. {
            self.opened()?;
            let result = work();
            match self.opened()? {
                None => return result,
                Some(file) if tries == TRIES => bail!(loads_todays_code(revision, "ran", &file)),
                Some(_) => start_over()?,
            }
        }
        unreachable!("the last try returns")
    }
}

fn loads_todays_code(revision: &Revision, doing: &str, file: &Path) -> anyhow::Error {
    anyhow!(
        "today's {} was opened while the suite {doing} at {}. An old program that loads today's code would excuse \
         every failure: look for an absolute path, or for a package that is installed from this checkout",
        walk::relative_to(&revision.today, file).display(),
        revision.name
    )
}
