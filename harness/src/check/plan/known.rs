//! The failures that a suite expects: which cases they are, and whether each entry still names one.

use std::collections::HashMap;

use anyhow::Result;

use crate::model::case::Case;
use crate::model::pattern::{Pattern, PatternSet};
use crate::model::record::Problem;
use crate::model::verdict::Kind;
use crate::suite::baseline::{Baseline, Entry};
use crate::suite::cases::Chosen;
use crate::suite::{Program, Role};

/// A case that is expected to fail.
#[derive(Clone, Copy)]
pub struct KnownFailure<'a> {
    pub why: &'a str,
    /// How it fails, if it is in the baseline. An entry in the manifest expects any failure.
    pub pinned: Option<&'a Entry>,
}

impl KnownFailure<'_> {
    /// Whether this is the failure that is expected.
    pub fn covers(&self, kind: Kind, fingerprint: u64) -> bool {
        self.pinned.map_or(kind != Kind::UnexpectedPass, |entry| entry.covers(kind, fingerprint))
    }

    /// Whether the expected failure may be a crash, a time-out or the like.
    pub fn may_give_no_answer(&self) -> bool {
        self.pinned.is_none_or(|entry| !entry.kind.is_mismatch())
    }
}

/// The known failures of one program, from the manifest and from the baseline.
pub struct KnownFailures<'a> {
    program: &'a Program,
    patterns: PatternSet,
    baseline: &'a Baseline,
}

impl<'a> KnownFailures<'a> {
    pub fn of(program: &'a Program, baseline: &'a Baseline) -> Result<Self> {
        let patterns = PatternSet::new(program.known_failures.iter().map(|entry| &entry.case))?;
        Ok(Self { program, patterns, baseline })
    }

    pub fn find(&self, task: &str, case: &Case) -> Option<KnownFailure<'a>> {
        if let Some(first) = self.matching_entries(task, case).into_iter().min() {
            return Some(KnownFailure { why: &self.program.known_failures[first].why, pinned: None });
        }
        let is_in_manifest = self.program.id.role == Role::Implementation;
        let entry = self.baseline.find((self.program.name(), task, &case.id)).filter(|_| is_in_manifest)?;
        Some(KnownFailure { why: entry.why.as_deref().unwrap_or("it is in the baseline"), pinned: Some(entry) })
    }

    /// The known failures among `cases`, by their index.
    pub fn among(&self, task: &str, cases: &[&Case]) -> HashMap<usize, KnownFailure<'a>> {
        cases.iter().enumerate().filter_map(|(index, case)| Some((index, self.find(task, case)?))).collect()
    }

    /// Whether an entry such as `task/*` expects every case of the task to fail, whatever its id.
    pub fn cover_all_of(&self, task: &str) -> bool {
        let [first, second] = ["\u{1}", "\u{2}\u{3}"].map(|id| self.patterns.matching(&format!("{task}/{id}")));
        first.iter().any(|entry| second.contains(entry))
    }

    fn matching_entries(&self, task: &str, case: &Case) -> Vec<usize> {
        if self.patterns.is_empty() { Vec::new() } else { self.patterns.matching(&format!("{task}/{}", case.id)) }
    }

    /// A problem for each entry of the manifest that matches no case. One that could match a task that was not read is let be.
    pub fn unmatched(&self, chosen: &Chosen) -> Vec<Problem> {
        let program = self.program;
        let mut is_matched = vec![false; program.known_failures.len()];
        for own in chosen.tasks.iter().filter(|own| !self.patterns.is_empty() && program.has(&own.task)) {
            for entry in own.cases.iter().flat_map(|case| self.matching_entries(&own.task, case)) {
                is_matched[entry] = true;
            }
        }
        let unread: Vec<&String> = chosen.others.iter().filter(|task| program.has(task)).collect();
        let mut could_match_unread = HashMap::new();
        let mut problems = Vec::new();
        for (entry, _) in program.known_failures.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched) {
            let glob = entry.case.text();
            // A `*` with no slash after it reaches from the task's name into the id.
            let task_part = glob.split_once('/').map_or(if glob.contains('*') { "*" } else { glob }, |(task, _)| task);
            let names_unread = || match task_part.parse::<Pattern>() {
                Ok(pattern) => unread.iter().any(|task| pattern.matches(task)),
                Err(_) => !unread.is_empty(),
            };
            if !*could_match_unread.entry(task_part).or_insert_with(names_unread) {
                problems.push(Problem::failure(format!(
                    "the known failure `{glob}` of {} matches no TASK/ID: correct it or remove it",
                    program.name()
                )));
            }
        }
        problems
    }
}
