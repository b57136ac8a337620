//! Takes lanes through `execute` and `judge` on all threads, and gives back a tally for each.

mod breaker;
mod confirm;
mod jobs;
mod tally;
mod warm;

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Error, Result};

pub use tally::{Failure, Tally};

use crate::check::plan::{KnownFailure, Lane};
use crate::check::session::Session;
use crate::exec::events::Event;
use crate::exec::executor::{Conclusion, Mode};
use crate::model::verdict::Kind;
use crate::system::interrupt;
use breaker::{Breaker, Streak};
use jobs::Job;

#[derive(Clone, Copy)]
pub struct Policy {
    pub mode: Mode,
    /// Whether served results are checked against those of fresh processes.
    pub confirms: bool,
    /// Whether passes are checked in that way on each of a program's tasks, and not only on its first.
    pub spot_checks_every_task: bool,
    /// Whether a lane ends at its first failure.
    pub stops_early: bool,
    /// Whether a task goes on however many cases in a row crash.
    pub outlasts_crashes: bool,
    /// Whether each failure of a warm start is run again in a fresh process. If not, that is left to the caller.
    pub repeats_warm_failures: bool,
}

impl Policy {
    /// As fast as it goes: for programs that are not the ones under test.
    pub const UNCONFIRMED: Self = Self {
        mode: Mode::Real,
        confirms: false,
        spot_checks_every_task: true,
        stops_early: false,
        outlasts_crashes: false,
        repeats_warm_failures: true,
    };
    pub const CONFIRMED: Self = Self { confirms: true, ..Self::UNCONFIRMED };
}

/// A lane while it runs.
struct Running<'a> {
    session: &'a Session<'a>,
    lane: &'a Lane<'a>,
    policy: Policy,
    breaker: Breaker<'a>,
    tally: Mutex<Tally>,
    /// The served cases that have had a fresh process too.
    checked: Mutex<HashSet<usize>>,
    /// If the lane ends at its first failure, the index of the earliest one so far.
    last_wanted: AtomicUsize,
}

/// A tally for each lane, and the harness's own errors, such as an input that cannot be rebuilt.
/// An error costs only the cases of its job. When interrupted, it returns what it has.
pub fn run(session: &Session, lanes: &[&Lane], policy: Policy) -> (Vec<Tally>, Vec<Error>) {
    let warm: Vec<_> = lanes.iter().map(|lane| lane.target(policy.mode).warm_start()).collect();
    let (mut tallies, mut errors) = run_once(session, lanes, policy);
    // Once a warm start has disagreed with a fresh process, none of its results stands.
    let doubted: Vec<usize> =
        (0..lanes.len()).filter(|&at| warm[at].is_some_and(|warm| warm.has_disagreed())).collect();
    if !doubted.is_empty() {
        let (again, more_errors) = run_once(session, &doubted.iter().map(|&at| lanes[at]).collect::<Vec<_>>(), policy);
        doubted.into_iter().zip(again).for_each(|(at, tally)| tallies[at] = tally);
        errors.extend(more_errors);
    }
    (tallies, errors)
}

fn run_once(session: &Session, lanes: &[&Lane], policy: Policy) -> (Vec<Tally>, Vec<Error>) {
    (session.events)(Event::Planned(lanes.iter().map(|lane| lane.cases.len()).sum()));
    let streaks: HashMap<_, Streak> = lanes.iter().map(|lane| (&lane.program.id, Streak::default())).collect();
    let running: Vec<Running> = lanes
        .iter()
        .map(|lane| {
            let breaker = Breaker::new(&streaks[&lane.program.id]);
            Running {
                session,
                lane,
                policy,
                breaker,
                tally: Mutex::new(Tally::new(lane)),
                checked: Mutex::default(),
                last_wanted: usize::MAX.into(),
            }
        })
        .collect();

    let errors = Mutex::new(Vec::new());
    let note_error = |result: Result<()>| {
        interrupt::check()?;
        errors.lock().unwrap().extend(result.err());
        Ok(())
    };
    let run_all = || {
        let threads = session.threads;
        threads.map(&jobs::cut(lanes, policy, threads.count()), |job| note_error(running[job.lane].work(job)))?;
        let served = running.iter().filter(|one| policy.confirms && one.lane.target(policy.mode).uses_a_worker());
        let served: Vec<&Running> = served.collect();
        let mut seen = HashSet::new();
        let checked = served.iter().filter(|one| seen.insert(&one.lane.program.id) || policy.spot_checks_every_task);
        let checks = checked.flat_map(|one| confirm::spot_checks(one.lane).into_iter().map(move |at| (one, at)));
        threads.map(&checks.collect::<Vec<_>>(), |(one, index)| note_error(one.spot_check(*index)))?;
        threads.map(&served, |one| {
            note_error(confirm::repeat_failures(session, one.lane, &one.tally, &one.checked.lock().unwrap()))
        })
    };
    let stopped_by = run_all().err().filter(|_| !interrupt::received());

    // One cause, such as a broken generator, would otherwise be told once for each job.
    let mut errors: Vec<Error> = errors.into_inner().unwrap().into_iter().chain(stopped_by).collect();
    errors.sort_by_cached_key(|error| (error.root_cause().to_string(), error.to_string()));
    errors.dedup_by_key(|error| error.root_cause().to_string());
    (running.into_iter().map(Running::into_tally).collect(), errors)
}

impl Running<'_> {
    fn work(&self, job: &Job) -> Result<()> {
        match self.lane.target(self.policy.mode).warm_start() {
            Some(warm) => self.run_warm(warm, job.cases.clone())?,
            None => self.run_cases(self.policy.mode, job.cases.clone())?,
        }
        (self.session.events)(Event::Advanced(job.cases.len()));
        Ok(())
    }

    /// Whether this case is still to be run. One before a failure is, so that the first failure is the same in every run.
    fn wants(&self, index: usize) -> bool {
        !self.breaker.has_given_up() && index <= self.last_wanted.load(Relaxed)
    }

    /// Other threads may have run past the first failure, and what they found is left out.
    fn into_tally(self) -> Tally {
        let mut tally = self.tally.into_inner().unwrap();
        tally.forget_after(self.last_wanted.into_inner());
        tally
    }

    fn run_cases(&self, mode: Mode, range: Range<usize>) -> Result<()> {
        let (lane, start) = (self.lane, range.start);
        let mut result = Ok(());
        // If a pipeline that holds such a case failed, there would be no telling whether the case did
        // it, which is excused, or the worker, which is not.
        let may_fail_hard = |at| lane.known_failure(start + at).is_some_and(|known| known.may_give_no_answer());
        if self.wants(start) {
            let cases = &lane.cases[range];
            self.session.batch(lane.target(mode), cases, &may_fail_hard, &mut |at, conclusion| {
                let judged = self.session.judge(lane.task, cases[at], &conclusion.outcome);
                result = judged.map(|kind| self.enter(start + at, kind, conclusion));
                let goes_on = result.is_ok() && self.wants(start + at + 1);
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        result
    }

    fn enter(&self, index: usize, kind: Option<Kind>, Conclusion { outcome, is_workers_fault }: Conclusion) {
        let lane = self.lane;
        if is_workers_fault && outcome.timed_out() {
            // Finding each further hang would cost several time limits, and show nothing new.
            self.breaker.give_up_program();
        } else if !self.is_expected(index, kind) {
            self.breaker.note(kind, &outcome);
        }
        let verdict = if let Some(kind) = kind {
            let failure = Failure::new(lane, index, kind, outcome);
            let failure = if is_workers_fault { of_worker(failure) } else { failure };
            self.tally.lock().unwrap().enter_failure(lane, index, failure)
        } else {
            self.tally.lock().unwrap().enter_pass(lane, index, outcome)
        };
        if self.policy.stops_early && !verdict.is_green() {
            self.last_wanted.fetch_min(index, Relaxed);
        }
    }

    /// Such failures are no reason to give up.
    fn is_expected(&self, index: usize, kind: Option<Kind>) -> bool {
        let is_known = |known: &KnownFailure| known.pinned.is_none_or(|entry| Some(entry.kind) == kind);
        self.lane.known_failure(index).is_some_and(is_known)
            || (self.policy.outlasts_crashes && kind == Some(Kind::Crash))
    }

    fn spot_check(&self, index: usize) -> Result<()> {
        if !self.wants(index) {
            return Ok(());
        }
        self.checked.lock().unwrap().insert(index);
        // One time-out makes the run red, and the stand-alone mode may hang on every case.
        if confirm::run_fresh(self.session, self.lane, &self.tally, index)? {
            self.breaker.give_up_program();
        }
        Ok(())
    }
}

/// Turns a failure into one that is reported as the worker's.
fn of_worker(failure: Failure) -> Failure {
    let end = &failure.outcome.end;
    if failure.kind == Kind::Protocol {
        return Failure { while_serving: Some(end.to_string()), ..failure };
    }
    let what = format!("had a worker that {end} at or after this case, though a new worker answers the case");
    Failure { kind: Kind::Unstable, while_serving: Some(what), ..failure }
}
