//! Which cases a command line selects. A filter that matches nothing is an error.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::model::case::Case;
use crate::model::pattern::Pattern;
use crate::model::text;
use crate::suite::cases::TaskCases;

#[derive(Default)]
pub struct Filter {
    /// Matched against `ID` and `TASK/ID`. A case needs to match one, if there are any.
    pub cases: Vec<Pattern>,
    /// A case needs one of them, if there are any.
    pub tags: Vec<String>,
    /// A case with one of these is left out, unless `tags` asks for it.
    pub skipped_tags: Vec<&'static str>,
}

fn names(pattern: &Pattern, task: &str, case: &Case) -> bool {
    pattern.matches(&case.id) || pattern.matches(&format!("{task}/{}", case.id))
}

impl Filter {
    pub(super) fn matches(&self, task: &str, case: &Case) -> bool {
        (self.cases.is_empty() || self.cases.iter().any(|pattern| names(pattern, task, case)))
            && (self.tags.is_empty() || self.tags.iter().any(|tag| case.has_tag(tag)))
    }

    /// The tag for which the case is left out, if there is one.
    pub(super) fn skips(&self, case: &Case) -> Option<&'static str> {
        self.skipped_tags.iter().copied().find(|tag| case.has_tag(tag) && !self.tags.iter().any(|asked| asked == tag))
    }

    /// Fails, with the nearest name, unless every task has cases, every part of the filter matches
    /// one, and some case is selected.
    pub(super) fn check(&self, tasks: &[TaskCases]) -> Result<()> {
        if let Some(empty) = tasks.iter().find(|task| task.cases.is_empty() && task.skipped.is_empty()) {
            bail!(
                "the task `{}` has no case, so nothing would be judged on it: add one or remove the task",
                empty.task
            );
        }
        let kept = || tasks.iter().flat_map(|own| own.cases.iter().map(|case| (own.task.as_str(), case)));
        let all =
            || kept().chain(tasks.iter().flat_map(|own| own.skipped.iter().map(|case| (own.task.as_str(), case))));
        if let Some(unused) = self.cases.iter().find(|pattern| !all().any(|(task, case)| names(pattern, task, case))) {
            let id = unused.text().rsplit('/').next().unwrap_or_default();
            bail!("no case matches `{}`; {}", unused.text(), text::nearest(id, all().map(|(_, case)| &*case.id)));
        }
        if let Some(unused) = self.tags.iter().find(|tag| !all().any(|(_, case)| case.has_tag(tag))) {
            let known: BTreeSet<&str> = all().flat_map(|(_, case)| case.tags.iter().map(|tag| &**tag)).collect();
            bail!("no case is tagged `{unused}`; {}", text::nearest(unused, known));
        }
        let skips = || kept().filter(|(task, case)| self.matches(task, case)).map(|(_, case)| self.skips(case));
        match skips().next() {
            None if all().any(|(task, case)| self.matches(task, case)) => {
                bail!("no case is selected: those that match are marked by `skip`")
            }
            None => bail!("no case is selected: none passes all the filters together"),
            Some(Some(tag)) if skips().all(|skip| skip.is_some()) => {
                bail!("no case is selected: those that match are tagged `{tag}`; add --{tag}")
            }
            Some(_) => Ok(()),
        }
    }
}
