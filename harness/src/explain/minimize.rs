//! Puts the shrinker to work: the reference says what is valid and right, the failing program is
//! tried against that, and a fresh process confirms the result.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::shrink::{Answer, Stop, shrink};
use super::{Explainer, FailingInput, Group};
use crate::execute::{Mode, Target};
use crate::judge::Kind;
use crate::plan::Lane;
use crate::process::{End, Outcome, interrupt};
use crate::record::Shrinking;
use crate::suite::Program;
use crate::vectors::Case;

const LARGEST_INPUT: usize = 16 << 20;
/// A time-out is shrunk only if the budget can pay for this many of them.
const FEWEST_TRIES: u32 = 12;
const MOST_NEAR_MISSES: usize = 64;

/// What came of shrinking.
#[derive(Default)]
pub(super) struct Search {
    pub smaller: Option<FailingInput>,
    pub account: Shrinking,
    /// The last inputs that the program passed. So close to a failure, they tell bugs apart well.
    pub near_misses: VecDeque<Case>,
}

enum Tried {
    Invalid,
    Passes(Case),
    FailsOtherwise,
    Fails(FailingInput),
}

impl Explainer<'_> {
    pub(super) fn minimize(&self, group: &Group, original: &FailingInput, budget: Duration) -> Result<Search> {
        let mut search = Search::default();
        let Search { smaller, account, near_misses } = &mut search;
        account.from_bytes = original.stdin().len();
        let reference = match self.usable_reference(group, original, budget)? {
            Ok(reference) => reference,
            Err(why) => {
                account.note = Some(format!("not shrunk: {why}"));
                return Ok(search);
            }
        };
        let started = Instant::now();
        let (input, finished) = shrink(original.stdin(), &mut |input| {
            let left = budget.checked_sub(started.elapsed()).ok_or(Stop)?;
            account.tries += 1;
            Ok(match self.try_input(group, original, reference, input, Mode::Served, left).map_err(|_| Stop)? {
                Tried::Invalid => Answer::Invalid,
                Tried::Fails(_) => Answer::Fails,
                Tried::FailsOtherwise => Answer::Passes,
                Tried::Passes(case) => {
                    near_misses.truncate(MOST_NEAR_MISSES - 1);
                    near_misses.push_front(case);
                    Answer::Passes
                }
            })
        });
        interrupt::check()?;
        account.seconds = started.elapsed().as_secs_f64();
        account.note = (!finished).then(|| format!("shrinking stopped at its budget of {budget:.1?}"));
        if input != original.stdin() {
            match self.try_input(group, original, reference, &input, Mode::Fresh, Duration::MAX)? {
                Tried::Fails(failing) => *smaller = Some(failing),
                _ => {
                    account.note = Some("not shrunk: a smaller input did not fail again in a fresh process".to_owned())
                }
            }
        }
        Ok(search)
    }

    /// The reference, or why this failure cannot be shrunk.
    fn usable_reference(
        &self,
        group: &Group,
        original: &FailingInput,
        budget: Duration,
    ) -> Result<Result<&Program, String>> {
        let Lane { program, task, .. } = *group.lane;
        let why = match (&original.outcome.end, self.session.builder.reference()) {
            _ if group.shows_only_when_served() => "the input is not the cause",
            (End::NoStart(_), _) => "the input is not the cause",
            _ if budget.is_zero() => "it is turned off, or the run's time for it is spent",
            (End::Timeout(limit), _) if *limit * FEWEST_TRIES > budget => "each try would take the whole time limit",
            _ if original.stdin().len() > LARGEST_INPUT => "the input is over 16 MiB",
            (_, Err(error)) => return Ok(Err(error.to_string().lines().next().unwrap_or_default().to_owned())),
            (_, Ok(reference)) if reference.id == program.id => "the reference itself is what differs",
            (_, Ok(reference)) if !reference.has(task) => "the reference does not have this task",
            (_, Ok(reference)) => {
                let outcome = self.session.ask(Target::served(reference, task), &original.case)?;
                if self.session.judge(task, &original.case, &outcome)?.is_none() {
                    return Ok(Ok(reference));
                }
                "the reference differs from the vector too"
            }
        };
        Ok(Err(why.to_owned()))
    }

    fn try_input(
        &self,
        group: &Group,
        original: &FailingInput,
        reference: &Program,
        input: &[u8],
        mode: Mode,
        time: Duration,
    ) -> Result<Tried> {
        let Lane { program, task, .. } = *group.lane;
        let comparison = group.lane.comparison;
        let mut case = Case::unanswered(&original.case.id, original.case.tags.clone(), input.into());
        let run = |program, case: &Case, mode, time: Duration| -> Result<Outcome> {
            let mut request = self.session.request(task, case)?;
            request.limits.time = request.limits.time.min(time);
            self.session.executor.try_once(Target { program, task, mode }, &request)
        };
        let right = run(reference, &case, Mode::Served, time)?;
        let crashed = original.case.exit == comparison.rejection.exit && !comparison.is_answer(&right);
        if right.end != End::Exit(original.case.exit) || crashed {
            return Ok(Tried::Invalid);
        }
        case.set_answer(&right);
        case.stderr = original.case.stderr.as_ref().map(|_| right.stderr.as_slice().into());
        let outcome = run(program, &case, mode, if group.kind == Kind::Timeout { Duration::MAX } else { time })?;
        // A worker dies in its own way, but a fresh process must die as the first one did.
        let same_crash =
            group.kind != Kind::Crash || (mode == Mode::Served && program.serve) || outcome.end == original.outcome.end;
        Ok(match self.session.judge(task, &case, &outcome)? {
            None => Tried::Passes(case),
            Some(kind) if kind == group.kind && same_crash => Tried::Fails(FailingInput { case, outcome }),
            Some(_) => Tried::FailsOtherwise,
        })
    }
}
