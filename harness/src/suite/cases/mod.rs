//! The one source of cases. Whatever runs, lists or exports a suite's cases reads them here,
//! whether they are in vector files or lie where a `[[cases]]` table says.

mod contents;
mod documents;
mod files;
mod formats;
mod in_place;
mod only;
mod reader;
mod scope;
mod template;

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

pub use in_place::{Whereabouts, read as in_place};

use crate::model::case::Case;
use crate::model::pattern::Pattern;
use crate::model::text;
use crate::suite::Suite;
use crate::suite::vectors;
use crate::suite::vectors::VectorFile;
use crate::system::interrupt;
use in_place::{Answer, Found};

pub struct TaskCases {
    pub task: String,
    pub cases: Vec<Case>,
    /// Those that a table's `skip` leaves out. They have only an id and tags.
    pub skipped: Vec<Case>,
}

/// The cases of the chosen tasks. No file of another task is opened.
pub struct Chosen {
    pub tasks: Vec<TaskCases>,
    /// The names of the tasks that were not chosen.
    pub others: Vec<String>,
}

/// The tasks that have cases now, in name order. Later calls of [`of_task`] read the files that this one has found.
pub fn task_names(suite: &Suite) -> Result<Vec<String>> {
    let mut names = BTreeSet::from_iter(vectors::task_names(&suite.vectors)?);
    for entry in &suite.in_place {
        names.extend(in_place::tasks_of(suite, entry)?);
    }
    Ok(names.into_iter().collect())
}

/// The cases of one task; none if the suite has none for it.
pub fn of_task(suite: &Suite, task: &str) -> Result<TaskCases> {
    interrupt::check()?;
    let mut cases = VectorFile::read_or_empty(&suite.vectors, task)?.cases;
    let found = in_place(suite, task, &cases)?;
    cases.extend(found.cases);
    suite.input.check(task, &cases)?;
    Ok(TaskCases { cases, ..found })
}

/// The names among `known` that `patterns` pick, and then the others. No pattern picks them all.
pub fn pick_tasks(known: Vec<String>, patterns: &[Pattern]) -> Result<(Vec<String>, Vec<String>)> {
    if let Some(unused) = patterns.iter().find(|pattern| !known.iter().any(|name| pattern.matches(name))) {
        let nearest = text::nearest(unused.text(), known.iter().map(String::as_str));
        bail!("no task matches `{}`; {nearest}", unused.text());
    }
    Ok(known.into_iter().partition(|name| patterns.is_empty() || patterns.iter().any(|pattern| pattern.matches(name))))
}

impl Chosen {
    pub fn read(suite: &Suite, patterns: &[Pattern]) -> Result<Self> {
        let names = task_names(suite)?;
        ensure!(
            !names.is_empty(),
            "no vectors in {}: make them with `conform vectors regen` or `conform vectors import`, or add a [[cases]] table",
            suite.vectors.display()
        );
        let (chosen, others) = pick_tasks(names, patterns)?;
        Ok(Self { tasks: chosen.iter().map(|task| of_task(suite, task)).collect::<Result<_>>()?, others })
    }

    /// The names of all the suite's tasks, chosen or not.
    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        self.tasks.iter().map(|cases| cases.task.as_str()).chain(self.others.iter().map(String::as_str))
    }

    pub fn count(&self) -> usize {
        self.tasks.iter().map(|task| task.cases.len()).sum()
    }
}
