//! From a suite's cases and the filters to the lanes that will run. It starts no process.

mod checks;
mod filter;

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

pub use checks::{check_baseline, check_manifest, stale_entries};
pub use filter::Filter;

use super::excuses::{Excuse, Expectation, is_pinned_input};
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, Data};
use crate::model::comparison::Comparison;
use crate::model::hash;
use crate::model::record::{LeftOut, Outline, Shard, TaskOutline};
use crate::suite::cases::TaskCases;
use crate::suite::{Program, Suite};

/// One program's cases of one task.
pub struct Lane<'a> {
    pub program: &'a Program,
    pub task: &'a str,
    pub comparison: &'a Comparison,
    pub cases: Vec<&'a Case>,
    /// What may excuse a case, by the case's index.
    pub expectations: HashMap<usize, Expectation<'a>>,
}

impl<'a> Lane<'a> {
    /// A lane in which every case is expected to pass.
    pub fn new(suite: &'a Suite, program: &'a Program, task: &'a str, cases: Vec<&'a Case>) -> Self {
        Self { program, task, comparison: suite.comparison(task), cases, expectations: HashMap::new() }
    }

    /// The pins and rules that may excuse the case with this index.
    pub fn excuses(&self, index: usize) -> &[Excuse<'a>] {
        self.expectations.get(&index).map_or(&[], |expectation| &expectation.excuses)
    }

    pub fn must_fail(&self, index: usize) -> Option<Excuse<'a>> {
        self.expectations.get(&index)?.must_fail
    }

    pub fn target(&self, mode: Mode) -> Target<'a> {
        Target { program: self.program, task: self.task, mode }
    }
}

/// Which cases will run.
pub struct Plan {
    pub outline: Outline,
    /// For each task, the indexes of its selected cases in this shard. The first shard has the pinned inputs.
    pub selected: Vec<Vec<usize>>,
}

impl Plan {
    pub fn new(
        suite: &Suite,
        impls: &[&Program],
        tasks: &[TaskCases],
        filter: &Filter,
        shard: Option<Shard>,
    ) -> Result<Self> {
        ensure!(!impls.is_empty(), "the manifest has no implementation: add an [impl.NAME] table");
        filter.check(tasks)?;
        let names = impls.iter().map(|program| program.name().to_owned()).collect();
        let mut plan = Self { outline: Outline { impls: names, shard, ..Outline::default() }, selected: Vec::new() };
        let mut left_out: BTreeMap<String, usize> = BTreeMap::new();
        let mut positions = 0..;
        for TaskCases { task, cases, skipped } in tasks {
            let marked = skipped.iter().filter(|case| filter.matches(task, case)).count();
            *left_out.entry("marked by `skip`".to_owned()).or_default() += marked;
            let mut indexes: Vec<usize> = (0..cases.len()).filter(|&at| filter.matches(task, &cases[at])).collect();
            // Each program has pinned inputs of its own, so they are no part of the outline or of the deal.
            let mut pinned: Vec<usize> = indexes.extract_if(.., |at| is_pinned_input(&cases[*at])).collect();
            pinned.retain(|_| shard.is_none_or(|shard| shard.holds(0)));
            let mut skipped: BTreeMap<&str, usize> = BTreeMap::new();
            indexes.retain(|&at| filter.skips(&cases[at]).map(|tag| *skipped.entry(tag).or_default() += 1).is_none());
            for (tag, count) in skipped {
                *left_out.entry(format!("tagged {tag}; add --{tag} to run them")).or_default() += count;
            }
            if !indexes.is_empty() || (shard.is_none() && !pinned.is_empty()) {
                let sha256 = shard.map(|_| digest(indexes.iter().map(|&at| &cases[at]))).transpose()?;
                plan.outline.tasks.push(TaskOutline {
                    name: task.clone(),
                    cases: indexes.len(),
                    sha256,
                    comparison: suite.comparison(task).describe(),
                });
            }
            // A task that nobody runs takes no turns in the deal, which would make the shards uneven.
            if !impls.iter().any(|program| program.has(task)) {
                let why = "in tasks that no chosen implementation has".to_owned();
                *left_out.entry(why).or_default() += std::mem::take(&mut indexes).len();
            } else if let Some(shard) = shard {
                indexes.retain(|_| positions.next().is_some_and(|position| shard.holds(position)));
            }
            plan.selected.push([indexes, pinned].concat());
        }
        left_out.retain(|_, cases| *cases > 0);
        plan.outline.left_out = left_out.into_iter().map(|(why, cases)| LeftOut { cases, why }).collect();
        let why = if shard.is_some() { "this shard is empty" } else { "no chosen implementation has a chosen task" };
        ensure!(plan.selected.iter().any(|indexes| !indexes.is_empty()), "no case is selected: {why}");
        Ok(plan)
    }

    pub fn check_each_has_a_task(&self, impls: &[&Program]) -> Result<()> {
        for program in impls {
            let has_one = self.outline.tasks.iter().any(|task| program.has(&task.name));
            ensure!(has_one, "no case is selected for {}: it has none of the chosen tasks", program.name());
        }
        Ok(())
    }
}

/// A hash of what the cases say, whatever the layout of their file.
fn digest<'a>(cases: impl Iterator<Item = &'a Case>) -> Result<String> {
    let mut hasher = Sha256::new();
    for case in cases {
        // What lies in a file of its own counts by its contents, and an open answer counts as empty.
        let stored = |data: &Data| match data {
            Data::Inline(_) | Data::Hashed(_) => anyhow::Ok(data.clone()),
            _ => Ok(Data::hashed(&data.load()?.unwrap_or_default())),
        };
        hasher.update(serde_json::to_vec(&Case {
            stdin: stored(&case.stdin)?,
            stdout: stored(&case.stdout)?,
            ..case.clone()
        })?);
    }
    Ok(hash::hex(&hasher.finalize()))
}
