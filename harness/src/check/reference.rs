//! The one place that asks the reference. Runs, fuzzing, shrinking, regeneration and `--since` all come here.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::session::{Sending, Session};
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, Data, tag};
use crate::model::outcome::Outcome;

/// A mutant may ask for endless work, with a count of 2^63, say. The reference gets this long for one.
const TIME_FOR_A_MUTANT: Duration = Duration::from_secs(2);
/// A reference that hangs is given no more of a batch after this many time-outs.
const MOST_TIMEOUTS: usize = 2;
/// A longer answer is held by its hash, where the comparison allows it.
const LONGEST_HELD: usize = 1 << 20;

/// The built reference, on one task.
#[derive(Clone, Copy)]
pub struct Reference<'a> {
    session: &'a Session<'a>,
    pub target: Target<'a>,
    /// After this it is given no more cases.
    pub deadline: Option<Instant>,
}

/// A case that the reference neither answered nor rejected, by its index and with what the reference did.
pub type Unanswered = (usize, Outcome);

impl<'a> Reference<'a> {
    pub fn of(session: &'a Session<'a>, task: &'a str, mode: Mode) -> Result<Self> {
        let program = session.builder.reference()?;
        ensure!(program.has(task), "the reference does not have the task {task}");
        Ok(Self { session, target: Target { program, task, mode }, deadline: None })
    }

    pub fn in_mode(self, mode: Mode) -> Self {
        Self { target: Target { mode, ..self.target }, ..self }
    }

    /// One try at one case, which may take `time` at most.
    pub fn ask(&self, case: &Case, time: Duration) -> Result<Outcome> {
        self.session.ask_within(self.target, case, time)
    }

    /// Gives `take` the outcome of each case, with the case's index. A worker gets the mutants last, as only cases
    /// with one time limit can share a pipeline. The last cases get no outcome if the reference keeps hanging, or if
    /// the deadline passes.
    pub fn ask_all(&self, cases: &[&Case], mut take: impl FnMut(usize, Outcome) -> Result<()>) -> Result<()> {
        let (mut timeouts, mut result) = (0, Ok(()));
        let is_wanted = |is_in_doubt| is_in_doubt || self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let most_time = |case: &Case| if case.has_tag(tag::MUTATED) { TIME_FOR_A_MUTANT } else { Duration::MAX };
        let sending = Sending { is_wanted: &is_wanted, most_time: &most_time, ..Sending::USUAL };
        let mut order: Vec<usize> = (0..cases.len()).collect();
        order.sort_by_cached_key(|&at| self.target.uses_a_worker() && cases[at].has_tag(tag::MUTATED));
        let cases: Vec<&Case> = order.iter().map(|&at| cases[at]).collect();
        self.session.batch(self.target, &cases, sending, &mut |index, conclusion| {
            timeouts += usize::from(conclusion.outcome.timed_out());
            result = take(order[index], conclusion.outcome);
            let goes_on = result.is_ok() && timeouts < MOST_TIMEOUTS;
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        result
    }

    /// Whether it has given no answer, and had the right to: it skipped the case, or rejected one that may be rejected.
    pub fn declines(&self, case: &Case, outcome: &Outcome) -> bool {
        self.target.program.skips(outcome)
            || self.session.suite.comparison(self.target.task).is_allowed_rejection(case, outcome)
    }

    /// The case with the answer in `outcome`, if the reference succeeded or rejected it.
    pub fn answered(&self, case: &Case, outcome: &Outcome) -> Option<Case> {
        let is_answer = self.session.suite.comparison(self.target.task).is_answer(outcome);
        (is_answer && !self.declines(case, outcome)).then(|| {
            let mut case = case.clone();
            case.set_answer(outcome);
            case.set_tag(tag::INVALID, case.exit != 0);
            case
        })
    }
}

/// Gives an answer to each of the `selected` cases of each task that has none, and returns for each
/// task the cases that the reference failed on.
pub fn fill_in_answers(
    session: &Session,
    tasks: &mut [(&str, &mut [Case], &[usize])],
    mode: Mode,
    deadline: Option<Instant>,
) -> Result<Vec<Vec<Unanswered>>> {
    // With few tasks, the cases of each are cut up so that every thread has a share.
    let (mut shares, cuts) = (Vec::new(), session.threads.count().div_ceil(tasks.len().max(1)));
    for (number, (_, cases, selected)) in tasks.iter().enumerate() {
        let open: Vec<usize> = selected.iter().copied().filter(|&at| !cases[at].is_answered()).collect();
        shares.extend(open.chunks(open.len().div_ceil(cuts).max(1)).map(|share| (number, share.to_vec())));
    }
    let replies = session.threads.map(&shares, |(number, share)| {
        let (task, cases, _) = &tasks[*number];
        let (reference, mut replies) = (Reference { deadline, ..Reference::of(session, task, mode)? }, Vec::new());
        reference.ask_all(&share.iter().map(|&at| &cases[at]).collect::<Vec<_>>(), |place, outcome| {
            let mut answered = reference.answered(&cases[share[place]], &outcome);
            if outcome.stdout.len() > LONGEST_HELD && session.suite.comparison(task).is_exact() {
                answered.iter_mut().for_each(|case| case.stdout = Data::hashed(&outcome.stdout));
            }
            replies.push((share[place], answered.ok_or_else(|| outcome.abridged())));
            Ok(())
        })?;
        Ok(replies)
    })?;
    let mut failed = vec![Vec::new(); tasks.len()];
    for ((number, _), replies) in shares.iter().zip(replies) {
        for (at, reply) in replies {
            match reply {
                Ok(case) => tasks[*number].1[at] = Case { is_answered_now: true, ..case },
                Err(outcome) => failed[*number].push((at, outcome)),
            }
        }
    }
    Ok(failed)
}

/// The same for all the cases of a task, where one that the reference cannot answer is an error.
pub fn require_answers(session: &Session, task: &str, cases: &mut [Case]) -> Result<()> {
    let all: Vec<usize> = (0..cases.len()).collect();
    match fill_in_answers(session, &mut [(task, cases, &all)], Mode::Real, None)?[0].first() {
        Some((at, outcome)) => bail!(no_answer(task, &cases[*at], outcome)),
        None => Ok(()),
    }
}

/// The complaint about a case that the reference should have answered.
pub fn no_answer(task: &str, case: &Case, outcome: &Outcome) -> String {
    format!("the reference neither answered nor rejected {task}/{}: it printed {}", case.id, outcome.describe())
}
