//! The tasks and cases of a suite that may have no vector files yet.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::{Depth, Passed, generator, renew};
use crate::check::reference;
use crate::check::session::Session;
use crate::model::case::tag;
use crate::model::text;
use crate::suite::baseline::Baseline;
use crate::suite::cases::{self, TaskCases};

/// Every task that has a file or that the generator lists, and those that the generator lists.
pub fn all_tasks(session: &Session) -> Result<(Vec<String>, HashSet<String>)> {
    let generated = generator::tasks(session)?;
    let mut all = [cases::task_names(session.suite)?, generated.clone()].concat();
    all.sort();
    all.dedup();
    ensure!(!all.is_empty(), "there is no task: add a [generator], or use `conform vectors import`");
    Ok((all, generated.into_iter().collect()))
}

/// The cases of `task`, all with answers. If the suite has none for it, they are made now, in memory, without the `slow` ones.
pub fn cases_of(session: &Session, task: &str) -> Result<TaskCases> {
    if cases::task_names(session.suite)?.iter().any(|name| name == task) {
        let mut own = cases::of_task(session.suite, task)?;
        return reference::require_answers(session, task, &mut own.cases).map(|()| own);
    }
    let (all, generated) = all_tasks(session)?;
    ensure!(
        all.iter().any(|name| name == task),
        "no task is named `{task}`; {}",
        text::nearest(task, all.iter().map(String::as_str))
    );
    let mut renewal = renew(session, task, &generated, None, Depth::Quick, &Baseline::default(), &Passed::default())?;
    if let Some(dispute) = renewal.disputes.pop() {
        anyhow::bail!(dispute.0);
    }
    renewal.new.cases.retain(|case| !case.has_tag(tag::SLOW));
    Ok(TaskCases { task: task.to_owned(), cases: renewal.new.cases, skipped: Vec::new() })
}
