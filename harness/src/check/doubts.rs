//! Makes sure that a failure is not the reference's doing.
//!
//! Where a case has no stored answer, a port fails if it differs from what the reference has just said.
//! That shows nothing if the reference prints a random id, or if only its warm start said so. So the
//! reference is asked again about each such case, in a real process.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use anyhow::Result;

use super::plan::Lane;
use super::reference::Reference;
use super::session::Session;
use super::tally::Tally;
use crate::exec::executor::Mode;
use crate::model::case::Case;
use crate::model::outcome::Outcome;
use crate::model::record::Problem;
use crate::model::text::quoted;

/// Takes back each failure on a case that the reference now answers otherwise, and returns a problem for
/// each task with such a case. With `was_imitated`, the first answers came from a warm start, which is
/// then what is at fault. With `asks_fresh`, one case of each task also gets a fresh process, as a
/// worker may give one random answer for as long as it lives.
pub fn ask_again(
    session: &Session,
    lanes: &[Lane],
    tallies: &mut [Tally],
    (was_imitated, asks_fresh): (bool, bool),
) -> Result<Vec<Problem>> {
    let mut by_task: BTreeMap<&str, BTreeMap<&str, &Case>> = BTreeMap::new();
    for (lane, tally) in lanes.iter().zip(&*tallies) {
        let wrong = tally.unexcused().filter(|(_, failure)| failure.kind.is_mismatch());
        for case in wrong.map(|(index, _)| lane.cases[index]).filter(|case| case.is_answered_now) {
            by_task.entry(lane.task).or_default().insert(&case.id, case);
        }
    }
    let by_task: Vec<(&str, Vec<&Case>)> =
        by_task.into_iter().map(|(task, cases)| (task, cases.into_values().collect())).collect();
    let changed = session.threads.map(&by_task, |(task, cases)| changed_answers(session, task, cases, asks_fresh))?;
    let mut problems = Vec::new();
    for ((task, _), (ids, example)) in by_task.iter().zip(changed) {
        let Some((case, outcome)) = example else { continue };
        for (lane, tally) in lanes.iter().zip(&mut *tallies).filter(|(lane, _)| lane.task == *task) {
            let doubted =
                tally.unexcused().map(|(index, _)| index).filter(|&index| ids.contains(&*lane.cases[index].id));
            doubted.collect::<Vec<_>>().into_iter().for_each(|index| tally.forget(index));
        }
        let reference = session.suite.reference()?;
        match reference.warm.as_deref().filter(|_| was_imitated) {
            Some(warm) => warm.turn_off(),
            None => problems.push(two_answers(reference.name(), task, &session.input(task, case)?, case, &outcome)),
        }
    }
    Ok(problems)
}

/// The ids of the cases whose answers cannot be trusted, and one of them with its second answer.
type Changed<'c> = (HashSet<&'c str>, Option<(&'c Case, Outcome)>);

fn changed_answers<'c>(session: &Session, task: &str, cases: &[&'c Case], asks_fresh: bool) -> Result<Changed<'c>> {
    let (reference, mut changed) = (Reference::of(session, task, Mode::Real)?, Changed::default());
    // A busy machine can make a second try run out of time, which is no second answer.
    let differs = |case, outcome: &Outcome| {
        Ok::<_, anyhow::Error>(!outcome.timed_out() && session.judge(task, case, outcome)?.is_some())
    };
    reference.ask_all(cases, |index, outcome| {
        if differs(cases[index], &outcome)? {
            changed.0.insert(&cases[index].id);
            changed.1.get_or_insert((cases[index], outcome));
        }
        Ok(())
    })?;
    if asks_fresh && reference.target.uses_a_worker() {
        let outcome = reference.in_mode(Mode::Fresh).ask(cases[0], Duration::MAX)?;
        if outcome.answered() && differs(cases[0], &outcome)? {
            return Ok((cases.iter().map(|case| &*case.id).collect(), Some((cases[0], outcome))));
        }
    }
    Ok(changed)
}

/// `case` has the first answer.
pub fn two_answers(reference: &str, task: &str, input: &[u8], case: &Case, second: &Outcome) -> Problem {
    Problem::failure(format!(
        "the reference, {reference}, gives two answers to one input of {task}, so no port is judged by them\n\
         input: {}\nfirst: {} and exited with code {}\nthen: {}",
        quoted(input, 300),
        case.stdout.inline().map_or("a long output".to_owned(), |stdout| quoted(stdout, 300)),
        case.exit,
        second.describe()
    ))
}
