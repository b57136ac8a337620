//! How one set of cases differs from another, told for a reviewer. It is a pure function of both.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::{answer_of, describe_data};
use crate::model::case::{Case, Data};
use crate::model::diff;
use crate::model::text::{count, plain};

const MOST_IDS: usize = 8;
const MOST_DIFFS: usize = 5;

#[derive(Default)]
pub struct Changes<'a> {
    added: Vec<&'a Case>,
    removed: Vec<&'a Case>,
    /// The same id with another input.
    new_input: Vec<&'a Case>,
    /// The same input and answer with other tags, origin or form of storage.
    relabelled: Vec<&'a Case>,
    /// Old and new case, for an input that is the same, whatever its id.
    new_answer: Vec<(&'a Case, &'a Case)>,
}

impl<'a> Changes<'a> {
    pub fn between(old: &'a [Case], new: &'a [Case]) -> Self {
        let by_id: HashMap<&str, &Case> = old.iter().map(|case| (&*case.id, case)).collect();
        let by_input: HashMap<&Data, &Case> = old.iter().map(|case| (&case.stdin, case)).collect();
        let kept: HashSet<&str> = new.iter().map(|case| &*case.id).collect();
        let mut changes =
            Self { removed: old.iter().filter(|case| !kept.contains(&*case.id)).collect(), ..Self::default() };
        for case in new {
            let namesake = by_id.get(&*case.id).copied();
            let same = namesake.filter(|old| old.stdin.same(&case.stdin));
            let overruled = same.or(by_input.get(&case.stdin).copied()).filter(|old| !old.has_answer_of(case));
            changes.new_answer.extend(overruled.map(|old| (old, case)));
            match (namesake, same) {
                (None, _) => changes.added.push(case),
                (_, None) => changes.new_input.push(case),
                (_, Some(old)) if old != case && overruled.is_none() => changes.relabelled.push(case),
                _ => {}
            }
        }
        changes
    }

    fn lists(&self) -> [(&str, Vec<&Case>); 5] {
        [
            ("added", self.added.clone()),
            ("removed", self.removed.clone()),
            ("with a new input", self.new_input.clone()),
            ("relabelled", self.relabelled.clone()),
            ("with a CHANGED ANSWER", self.new_answer.iter().map(|(_, new)| *new).collect()),
        ]
    }

    pub fn is_empty(&self) -> bool {
        self.lists().iter().all(|(_, cases)| cases.is_empty())
    }

    /// Indented lines, ready to print.
    pub fn render(&self) -> String {
        let mut out = String::new();
        for (what, cases) in self.lists().iter().filter(|(_, cases)| !cases.is_empty()) {
            let ids: Vec<String> = cases.iter().take(MOST_IDS).map(|case| plain(&*case.id)).collect();
            let more = if cases.len() > MOST_IDS { ", ..." } else { "" };
            let _ = writeln!(out, "  {} {what}: {}{more}", count(cases.len(), "case"), ids.join(", "));
        }
        for (old, new) in self.new_answer.iter().take(MOST_DIFFS) {
            let _ = writeln!(
                out,
                "  the answer changed for an unchanged input, in {}\n    input | {}",
                plain(&*new.id),
                describe_data(&new.stdin)
            );
            let mut lines = match (old.stdout.inline(), new.stdout.inline()) {
                (Some(was), Some(now)) if old.exit == new.exit => diff::lines(was, now, ["was  ", "now  "]),
                _ => Vec::new(),
            };
            if lines.is_empty() {
                lines = vec![format!("was   | {}", answer_of(old)), format!("now   | {}", answer_of(new))];
            }
            out.extend(lines.iter().map(|line| format!("    {line}\n")));
        }
        out
    }
}
