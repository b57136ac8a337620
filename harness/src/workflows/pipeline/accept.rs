//! `--update-baseline`: makes a run's failures known ones.

use crate::check::plan::Lane;
use crate::check::runner::Tally;
use crate::model::verdict::{Kind, Verdict};
use crate::suite::baseline::{Baseline, Changes, Entry};

/// Returns the changes to the baseline, and gives the tallies the verdicts that they would have with them.
///
/// A case that was not run keeps its entry. A fault of the serve loop belongs to no case and cannot
/// be accepted, so it stays red.
pub fn failures(lanes: &[Lane], tallies: &mut [Tally], baseline: &Baseline) -> Changes {
    let mut changes = Changes::default();
    for (lane, Tally { results, failures, .. }) in lanes.iter().zip(tallies) {
        failures.retain(|&index, failure| {
            let (name, id, result) = (lane.program.name(), &*lane.cases[index].id, &mut results[index]);
            let old = baseline.find((name, lane.task, id));
            if lane.known_failure(index).is_some_and(|known| known.pinned.is_none()) {
                // The manifest speaks for this case.
                old.into_iter().for_each(|old| changes.remove(old));
            } else if failure.kind == Kind::UnexpectedPass {
                old.into_iter().for_each(|old| changes.remove(old));
                (result.verdict, result.note) = (Verdict::Pass, None);
                return false;
            } else if failure.while_serving.is_none() && failure.kind != Kind::Protocol {
                let mut entry = Entry::new(name, lane.task, id, failure.kind, failure.fingerprint);
                // An entry that still fits may have been loosened on purpose.
                if let Some(old) = old.filter(|old| old.covers(failure.kind, failure.fingerprint)) {
                    entry.output.clone_from(&old.output);
                }
                changes.set(entry);
                (result.verdict, result.note) =
                    (Verdict::KnownFailure, old.and_then(|old| old.why.as_deref()).map(Box::from));
            }
            true
        });
    }
    changes
}
