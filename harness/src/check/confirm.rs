//! The one place that confirms a result in a fresh process.
//!
//! A program that serves has two modes, and the served one is only a faster way to ask the other.
//! If a worker prints 5 where a fresh process prints 7, neither result can be trusted, and the case
//! is `unstable`. Fresh processes are slow, so they get only:
//!
//! - a few cases of each task whatever their result, to show that the stand-alone mode works;
//! - the smallest few failures of each kind, to show that they are the program's and not the loop's;
//! - each minimal input that a report shows, or that the baseline is to pin.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::tally::{Failure, Tally};
use crate::check::plan::Lane;
use crate::check::session::Session;
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, tag};
use crate::model::outcome::Outcome;
use crate::model::text;
use crate::model::verdict::{Kind, Verdict};

/// How many failures of each kind are run again. While all of them prove unstable, more are.
const USUAL_REPEATS: usize = 3;
/// If this many in a row prove unstable, the rest are taken to be so too.
const MOST_REPEATS: usize = 20;

const NEVER_FLUSHES: &str =
    "ran out of time while serving, though a fresh process answers: it looks like the worker never flushes";

/// What a fresh process did with a case, and how that fails it.
pub type Fresh = (Outcome, Option<Kind>);

pub fn fresh(session: &Session, target: Target, case: &Case) -> Result<Fresh> {
    let mut concluded = None;
    session.outcomes(Target { mode: Mode::Fresh, ..target }, &[case], |_, outcome| {
        Ok(concluded.replace(outcome).is_none())
    })?;
    let outcome = concluded.context("a fresh process gave no outcome")?;
    let kind = session.judge(target.task, case, &outcome)?.filter(|_| !target.program.skips(&outcome));
    Ok((outcome, kind))
}

/// The cases that get a fresh process even when they pass: the examples, or else the smallest valid
/// case, and one that must be rejected. A known failure would show nothing, so none is chosen.
pub fn spot_checks(lane: &Lane) -> Vec<usize> {
    let candidates = || (0..lane.cases.len()).filter(|&index| lane.excuses(index).is_empty());
    let mut chosen: Vec<usize> = candidates().filter(|&index| lane.cases[index].has_tag(tag::EXAMPLE)).collect();
    let valid = || candidates().filter(|&index| lane.cases[index].exit == 0);
    if chosen.iter().all(|&index| lane.cases[index].exit != 0) {
        // A program that prints nothing at all would pass a case that expects nothing.
        chosen
            .extend(valid().min_by_key(|&index| (lane.cases[index].stdout.len() == 0, lane.cases[index].stdin.len())));
    }
    chosen.extend(candidates().find(|&index| lane.cases[index].exit != 0 && !lane.cases[index].has_tag(tag::EXAMPLE)));
    chosen
}

/// Runs one served case in a fresh process, unless that was done `ahead`, and sets its verdict from both
/// results. Tells whether the fresh process timed out.
pub fn run_fresh(
    session: &Session,
    lane: &Lane,
    tally: &Mutex<Tally>,
    index: usize,
    ahead: Option<Fresh>,
) -> Result<bool> {
    let mut timed_out = false;
    let is_settled = |tally: &Tally| {
        let is_workers = tally.failures.get(&index).is_some_and(|failure| failure.while_serving.is_some());
        is_workers
            || matches!(tally.results[index].verdict, Verdict::NotRun | Verdict::UnexpectedPass)
            || !lane.cases[index].is_answered()
    };
    if !is_settled(&tally.lock().unwrap()) {
        let (outcome, kind) = ahead.map_or_else(|| fresh(session, lane.target(Mode::Fresh), lane.cases[index]), Ok)?;
        timed_out = outcome.timed_out();
        reconcile(lane, &mut tally.lock().unwrap(), index, kind, outcome);
    }
    Ok(timed_out)
}

/// Runs the smallest failures of each kind in fresh processes, apart from those already `checked`.
pub fn repeat_failures(session: &Session, lane: &Lane, tally: &Mutex<Tally>, checked: &HashSet<usize>) -> Result<()> {
    let groups = [false, true].map(|known| tally.lock().unwrap().by_kind(lane, known));
    for (kind, indexes) in groups.into_iter().flatten() {
        let is_unstable = |&index: &usize| tally.lock().unwrap().results[index].verdict == Verdict::Unstable;
        let usual = if kind == Kind::Timeout { 1 } else { USUAL_REPEATS };
        for (place, &index) in indexes.iter().enumerate().filter(|(_, index)| !checked.contains(index)) {
            let tried = &indexes[..place.min(MOST_REPEATS)];
            if kind == Kind::Unstable || (place >= usual && !tried.iter().all(is_unstable)) {
                break;
            } else if place < MOST_REPEATS {
                run_fresh(session, lane, tally, index, None)?;
            } else {
                let what = format!("failed while serving; not repeated, as {MOST_REPEATS} like it all proved unstable");
                mark(lane, &mut tally.lock().unwrap(), index, Kind::Unstable, what, None);
            }
        }
    }
    Ok(())
}

/// Sets the verdict of a served case, given what a fresh process did with it.
fn reconcile(lane: &Lane, tally: &mut Tally, index: usize, fresh_kind: Option<Kind>, fresh: Outcome) {
    if (tally.results[index].verdict == Verdict::Skipped) != lane.program.skips(&fresh) {
        let what = "skipped the case either while serving or in a fresh process, but not both".to_owned();
        return mark(lane, tally, index, Kind::Unstable, what, Some(fresh));
    }
    let served = tally.failures.get(&index);
    let served_kind = served.map(|served| served.kind);
    let fresh_print = fresh_kind.map(|_| lane.comparison.fingerprint(lane.cases[index], &fresh));
    let is_known = tally.results[index].verdict == Verdict::KnownFailure;
    if served_kind == fresh_kind && served.map(|served| served.fingerprint) == fresh_print {
        // The fresh outcome says more: it has the exact time, the peak memory, and only this case's stderr.
        match fresh_kind {
            Some(kind) => _ = tally.enter_failure(lane, index, Failure::new(lane, index, kind, fresh)),
            None if tally.results[index].note.is_some() && fresh.warning.is_none() => {}
            None => _ = tally.enter_pass(lane, index, fresh),
        }
        return;
    }
    let covers = |(kind, print)| lane.excuses(index).iter().any(|excuse| excuse.covers(kind, print));
    if is_known && fresh_kind.zip(fresh_print).is_some_and(covers) {
        return;
    }
    let never_replies = || tally.count(Verdict::Pass) == 0 || tally.count(Verdict::NotRun) > 0;
    let (kind, what) = match served {
        Some(served) if served.kind == Kind::Protocol => (Kind::Protocol, served.outcome.end.to_string()),
        Some(served) if served.kind == Kind::Timeout && fresh.answered() && never_replies() => {
            (Kind::Timeout, NEVER_FLUSHES.to_owned())
        }
        _ => {
            let served = (served_kind, served.filter(|served| served.has_output).map(|served| &served.outcome));
            (Kind::Unstable, instability(served, (fresh_kind, &fresh)))
        }
    };
    mark(lane, tally, index, kind, what, Some(fresh));
    tally
        .failures
        .entry(index)
        .and_modify(|failure| failure.passes_when_fresh = kind == Kind::Unstable && fresh_kind.is_none());
}

/// Enters a failure that is about serving. It keeps the served output if that was wrong, or else the fresh one.
fn mark(lane: &Lane, tally: &mut Tally, index: usize, kind: Kind, what: String, fresh: Option<Outcome>) {
    let served = tally.failures.remove(&index).filter(|served| served.has_output || fresh.is_none());
    if let Some(outcome) = served.map(|served| served.outcome).or(fresh) {
        let failure = Failure { while_serving: Some(what), ..Failure::new(lane, index, kind, outcome) };
        tally.enter_failure(lane, index, failure);
    }
}

/// The account of a case that has one result while serving and another in a fresh process.
pub fn instability(served: (Option<Kind>, Option<&Outcome>), (kind, fresh): (Option<Kind>, &Outcome)) -> String {
    let cause = if kind.is_none() { ": it looks like state is kept between cases" } else { "" };
    format!(
        "{} while serving, but {} in a fresh process{cause}",
        describe(served.0, served.1),
        describe(kind, Some(fresh))
    )
}

fn describe(failure: Option<Kind>, outcome: Option<&Outcome>) -> String {
    match (failure, outcome) {
        (None, _) => "passed".to_owned(),
        (Some(Kind::WrongOutput), Some(outcome)) => format!("printed {}", text::quoted(&outcome.stdout, 30)),
        (Some(kind), Some(outcome)) if kind != Kind::WrongStderr => outcome.end.to_string(),
        (Some(kind), _) => format!("had a {}", kind.verdict()),
    }
}
