//! From a suite, its vectors and the filters to the lanes that will run. It starts no process.

mod filter;

use std::path::Path;

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

pub use filter::{Filter, pick_tasks};

use crate::pattern::Pattern;
use crate::record::{Outline, Problem, Severity, Shard, TaskOutline};
use crate::suite::{Program, Suite};
use crate::text;
use crate::vectors::{self, Case, VectorFile, hex};

/// The vector files of the chosen tasks. No other file is opened.
pub struct Loaded {
    pub files: Vec<VectorFile>,
    /// The tasks that have a file and were not chosen.
    others: Vec<String>,
}

impl Loaded {
    pub fn read(folder: &Path, tasks: &[Pattern]) -> Result<Self> {
        let mut others = vectors::task_names(folder)?;
        ensure!(
            !others.is_empty(),
            "no vectors in {}: make them with `conform vectors regen` or `conform vectors import`",
            folder.display()
        );
        let chosen = pick_tasks(others.clone(), tasks)?;
        others.retain(|name| !chosen.contains(name));
        let files = chosen.iter().map(|task| VectorFile::read(folder, task)).collect::<Result<_>>()?;
        Ok(Self { files, others })
    }

    fn tasks(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.task.as_str()).chain(self.others.iter().map(String::as_str))
    }

    /// Known failures that match no case. One that could match a task that was not read is let be.
    pub fn idle_known_failures(&self, impls: &[&Program]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for program in impls {
            for entry in &program.known_failures {
                let task_part = entry.case.text().split_once('/').map_or(entry.case.text(), |(task, _)| task);
                let unread = task_part.parse::<Pattern>().map_or(!self.others.is_empty(), |part| {
                    let spans_tasks = !entry.case.text().contains('/') && task_part.contains('*');
                    self.others.iter().any(|task| program.has(task) && (spans_tasks || part.matches(task)))
                });
                let mut files = self.files.iter().filter(|file| program.has(&file.task));
                let found = files.any(|file| {
                    file.cases.iter().any(|case| entry.case.matches(&format!("{}/{}", file.task, case.id)))
                });
                if !found && !unread {
                    let text = format!(
                        "the known failure `{}` of {} matches no TASK/ID: correct it or remove it",
                        entry.case.text(),
                        program.name
                    );
                    problems.push(Problem { severity: Severity::Failure, text });
                }
            }
        }
        problems
    }

    /// Task names in the manifest that have no vectors, which are most likely misspelled.
    pub fn unknown_tasks(&self, suite: &Suite) -> Vec<Problem> {
        let listed = suite.impls.iter().flat_map(|program| program.tasks.iter().flatten());
        let listed = listed.filter(|pattern| !self.tasks().any(|task| pattern.matches(task))).map(Pattern::text);
        let limited = suite.limits.tasks().filter(|name| !self.tasks().any(|task| task == *name));
        let warn = |name| Problem {
            severity: Severity::Warning,
            text: format!(
                "the manifest names the task `{name}`, which has no vectors; {}",
                text::nearest(name, self.tasks())
            ),
        };
        listed.chain(limited).map(warn).collect()
    }
}

pub struct Plan<'a> {
    pub outline: Outline,
    pub lanes: Vec<Lane<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(impls: &[&'a Program], files: &'a [VectorFile], filter: &Filter, shard: Option<Shard>) -> Result<Self> {
        ensure!(!impls.is_empty(), "the manifest has no implementation: add an [impl.NAME] table");
        filter.check(files)?;
        let mut outline =
            Outline { impls: impls.iter().map(|program| program.name.clone()).collect(), tasks: Vec::new(), shard };
        let mut selected = Vec::new();
        let mut positions = 0..;
        for file in files {
            let mut cases: Vec<&Case> = file.cases.iter().filter(|case| filter.selects(&file.task, case)).collect();
            if cases.is_empty() {
                continue;
            }
            let sha256 = shard.map(|_| digest(&cases)).transpose()?;
            outline.tasks.push(TaskOutline { name: file.task.clone(), cases: cases.len(), sha256 });
            // A task that nobody runs takes no turns in the deal, which would make it uneven.
            if let Some(shard) = shard.filter(|_| impls.iter().any(|program| program.has(&file.task))) {
                cases.retain(|_| positions.next().is_some_and(|position| shard.holds(position)));
            }
            selected.push((file.task.as_str(), cases));
        }
        let mut lanes = Vec::new();
        for &program in impls {
            let own = selected.iter().filter(|(task, cases)| program.has(task) && !cases.is_empty());
            lanes.extend(own.map(|(task, cases)| Lane { program, task, cases: cases.clone() }));
        }
        let why = if shard.is_some() { "this shard is empty" } else { "no chosen implementation has a chosen task" };
        ensure!(!lanes.is_empty(), "no case is selected: {why}");
        Ok(Self { outline, lanes })
    }
}

/// A hash of what the cases say, whatever the layout of their file.
fn digest(cases: &[&Case]) -> Result<String> {
    let mut hasher = Sha256::new();
    for case in cases {
        hasher.update(serde_json::to_vec(case)?);
    }
    Ok(hex(&hasher.finalize()))
}

/// One program's cases of one task.
pub struct Lane<'a> {
    pub program: &'a Program,
    pub task: &'a str,
    pub cases: Vec<&'a Case>,
}

impl Lane<'_> {
    pub fn excuse(&self, case: &Case) -> Option<&str> {
        self.program.excuse(self.task, &case.id)
    }
}
