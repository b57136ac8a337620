//! The tasks and cases of a suite that may have no vector files yet.

use anyhow::{Result, ensure};

use super::{Depth, generator, renew};
use crate::runner::Runner;
use crate::text;
use crate::vectors::{self, VectorFile, tag};

/// Every task that has a file or that the generator lists, and those that the generator lists.
pub fn all_tasks(runner: &Runner) -> Result<(Vec<String>, Vec<String>)> {
    let generated = generator::tasks(runner)?;
    let mut all = [vectors::task_names(&runner.suite.vectors)?, generated.clone()].concat();
    all.sort();
    all.dedup();
    ensure!(!all.is_empty(), "there is no task: add a [generator], or use `conform vectors import`");
    Ok((all, generated))
}

/// The cases of `task`. If it has no file they are made now, in memory, without the `slow` ones.
pub fn cases_of(runner: &Runner, task: &str) -> Result<VectorFile> {
    if vectors::task_names(&runner.suite.vectors)?.iter().any(|name| name == task) {
        return VectorFile::read(&runner.suite.vectors, task);
    }
    let (all, generated) = all_tasks(runner)?;
    ensure!(
        all.iter().any(|name| name == task),
        "no task is named `{task}`; {}",
        text::nearest(task, all.iter().map(String::as_str))
    );
    let mut renewal = renew(runner, task, &generated, None, Depth::Quick)?;
    if let Some(dispute) = renewal.disputes.pop() {
        anyhow::bail!(dispute.0);
    }
    renewal.new.cases.retain(|case| !case.has_tag(tag::SLOW));
    Ok(renewal.new)
}
