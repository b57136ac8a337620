//! `--update-baseline`: turns failures into pins.

use anyhow::Result;

use super::{Excuse, Reason, is_pinned_input};
use crate::check::plan::Lane;
use crate::check::session::Session;
use crate::check::tally::Tally;
use crate::model::hash;
use crate::model::verdict::{Kind, Verdict};
use crate::suite::baseline::{Baseline, Changes, Entry};

/// Pins the lane's failures, drops the pins that no longer hold, and gives the tally the verdicts that it
/// would have with these changes. A case that was not run keeps its pin. A fault of a worker belongs to
/// no input, so it stays red.
pub fn update_baseline(
    session: &Session,
    (lane, tally): (&Lane, &mut Tally),
    baseline: &Baseline,
    changes: &mut Changes,
) -> Result<()> {
    let (name, task) = (lane.program.name(), lane.task);
    for (index, &case) in lane.cases.iter().enumerate() {
        let expectation = lane.expectations.get(&index);
        let is_its_own = |excuse: &Excuse<'_>| matches!(excuse, Excuse::Pin(entry) if entry.stdin.is_some());
        let old: Vec<&Entry> = if is_pinned_input(case) {
            let own = expectation.iter().flat_map(|one| &one.excuses).filter(|excuse| is_its_own(excuse));
            own.filter_map(|excuse| if let Excuse::Pin(entry) = excuse { Some(*entry) } else { None }).collect()
        } else {
            baseline.find((name, task, &case.id)).into_iter().collect()
        };
        let is_named_by_a_rule = expectation.is_some_and(|one| matches!(one.must_fail, Some(Excuse::Rule(..))));
        let failure = tally.failures.get(&index);
        if tally.results[index].verdict == Verdict::NotRun || failure.is_some_and(|one| one.account().is_some()) {
            continue;
        }
        old.iter().for_each(|entry| changes.remove(entry));
        let Some(failure) = failure.filter(|_| !is_named_by_a_rule) else { continue };
        if failure.kind == Kind::UnexpectedPass {
            tally.failures.remove(&index);
            (tally.results[index].verdict, tally.results[index].note) = (Verdict::Pass, None);
        } else if !matches!(failure.excused, Some(Reason::Rule(_))) {
            let input = session.input(task, case)?;
            let new = Entry::new(name, task, &case.id, failure.kind, failure.fingerprint);
            // An entry that still fits may have been loosened on purpose.
            let fitting =
                old.iter().find(|old| failure.excused.is_some() && old.covers(failure.kind, failure.fingerprint));
            match fitting {
                Some(&fitting) => changes.set(fitting.clone()),
                None if is_pinned_input(case) => pin(new, &input, baseline, changes),
                None => changes.set(Entry { input: Some(hash::short(&input)), ..new }),
            }
            tally.excuse(index, Reason::Pin, old.first().map_or("it is in the baseline", |old| Excuse::Pin(old).why()));
        }
    }
    Ok(())
}

/// Pins an input that is no case of the suite, in the place of any pin that it has.
pub fn pin(failure: Entry, input: &[u8], baseline: &Baseline, changes: &mut Changes) {
    let is_its_own = |old: &&Entry| {
        (&old.implementation, &old.task) == (&failure.implementation, &failure.task)
            && old.stdin.as_deref() == Some(input)
    };
    let old = baseline.causes.iter().find(is_its_own);
    let (case, nearby) =
        old.map_or((Entry::name_for(input), Default::default()), |old| (old.case.clone(), old.nearby.clone()));
    changes.set(Entry { case, nearby, stdin: Some(input.into()), ..failure });
}
