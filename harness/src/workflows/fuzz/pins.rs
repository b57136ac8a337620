//! What fuzzing does to the baseline: it pins minimal inputs, and drops the pins that no longer hold.

use std::collections::HashSet;

use crate::check::excuses::{self, is_pinned_input};
use crate::model::record::Problem;
use crate::model::text;
use crate::model::verdict::Verdict;
use crate::suite::baseline::{Baseline, Changes, Entry};
use crate::triage::Reproduced;
use crate::workflows::pipeline::Finished;

/// An implementation, a task and an input.
#[derive(PartialEq, Eq, Hash)]
pub struct Place(String, String, Vec<u8>);

impl Place {
    pub fn of(entry: &Entry) -> Self {
        Self(entry.implementation.clone(), entry.task.clone(), entry.stdin.as_deref().unwrap_or_default().to_vec())
    }
}

/// The pinned inputs that have passed, or that have failed in another way.
pub fn stale(lanes: &[Finished]) -> HashSet<Place> {
    let mut places = HashSet::new();
    for (lane, tally) in lanes {
        for (case, result) in lane.cases.iter().zip(&tally.results).filter(|(case, _)| is_pinned_input(case)) {
            if !matches!(result.verdict, Verdict::KnownFailure | Verdict::NotRun) {
                let input = case.stdin.inline().unwrap_or_default().to_vec();
                places.insert(Place(lane.program.name().to_owned(), lane.task.to_owned(), input));
            }
        }
    }
    places
}

pub fn warning(entry: &Entry) -> Problem {
    let (Entry { implementation, task, .. }, input) = (entry, entry.stdin.as_deref().unwrap_or_default());
    Problem::warning(format!(
        "{implementation} / {task} no longer fails on {} as the baseline says: run with --update-baseline",
        text::quoted(input, 60)
    ))
}

/// A failure that a fresh process does not repeat cannot be pinned.
pub fn pin_all(reproduced: &[Reproduced], baseline: &Baseline, changes: &mut Changes) {
    for one in reproduced {
        if let Some((kind, fingerprint)) = one.outcome {
            excuses::pin(
                Entry::new(&one.implementation, &one.task, "", kind, fingerprint),
                &one.input,
                baseline,
                changes,
            );
        }
    }
}
