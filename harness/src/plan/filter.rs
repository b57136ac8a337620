//! Which tasks and cases a command line selects. A filter that matches nothing is an error.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use crate::pattern::Pattern;
use crate::text;
use crate::vectors::{Case, VectorFile, tag};

/// The names among `known` that `patterns` pick; all of them if there is no pattern.
pub fn pick_tasks(known: Vec<String>, patterns: &[Pattern]) -> Result<Vec<String>> {
    if let Some(idle) = patterns.iter().find(|pattern| !known.iter().any(|name| pattern.matches(name))) {
        bail!("no task matches `{}`; {}", idle.text(), text::nearest(idle.text(), known.iter().map(String::as_str)));
    }
    Ok(known.into_iter().filter(|name| patterns.is_empty() || patterns.iter().any(|p| p.matches(name))).collect())
}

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
    pub fn selects(&self, task: &str, case: &Case) -> bool {
        self.matches(task, case) && !self.skips(case)
    }

    fn matches(&self, task: &str, case: &Case) -> bool {
        (self.cases.is_empty() || self.cases.iter().any(|pattern| names(pattern, task, case)))
            && (self.tags.is_empty() || self.tags.iter().any(|tag| case.has_tag(tag)))
    }

    fn skips(&self, case: &Case) -> bool {
        self.skipped_tags.iter().any(|skipped| case.has_tag(skipped) && !self.tags.iter().any(|asked| asked == skipped))
    }

    /// Fails, with the nearest name, unless every part of the filter matches and a case is selected.
    pub fn check(&self, files: &[VectorFile]) -> Result<()> {
        let all = || files.iter().flat_map(|file| file.cases.iter().map(|case| (file.task.as_str(), case)));
        if let Some(idle) = self.cases.iter().find(|pattern| !all().any(|(task, case)| names(pattern, task, case))) {
            let id = idle.text().rsplit('/').next().unwrap_or_default();
            bail!("no case matches `{}`; {}", idle.text(), text::nearest(id, all().map(|(_, case)| &*case.id)));
        }
        if let Some(idle) = self.tags.iter().find(|tag| !all().any(|(_, case)| case.has_tag(tag))) {
            let known: BTreeSet<&str> = all().flat_map(|(_, case)| case.tags.iter().map(|tag| &**tag)).collect();
            bail!("no case is tagged `{idle}`; {}", text::nearest(idle, known));
        }
        if all().any(|(task, case)| self.selects(task, case)) {
            return Ok(());
        }
        let Some((_, skipped)) = all().find(|(task, case)| self.matches(task, case)) else {
            ensure!(all().next().is_some(), "no case is selected: the vectors hold none");
            bail!("no case is selected: none passes all the filters together");
        };
        let tag = self.skipped_tags.iter().find(|tag| skipped.has_tag(tag)).unwrap_or(&tag::SLOW);
        bail!("no case is selected: those that match are tagged `{tag}`; add --{tag}")
    }
}
