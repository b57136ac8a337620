//! Runs the cases of lanes on all threads, and enters each verdict in its lane's tally.

mod breaker;
mod jobs;

use std::collections::{HashMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Instant;

use anyhow::{Error, Result};

use super::confirm;
use super::plan::Lane;
use super::session::{Sending, Session};
use super::tally::{Failure, Tally};
use crate::exec::events::Event;
use crate::exec::executor::{Conclusion, Mode};
use crate::model::verdict::{Kind, Verdict};
use crate::system::interrupt;
use breaker::{Breaker, Streak};
use jobs::{Job, Work};

#[derive(Clone, Copy)]
pub struct Policy {
    pub mode: Mode,
    /// Whether the cases are a suite's or a user's. Only a real process can pass one of those.
    pub is_stored: bool,
    /// Whether served results are checked against those of fresh processes.
    pub confirms: bool,
    /// Whether a lane ends at its first failure.
    pub stops_early: bool,
    /// Whether a task goes on however many cases in a row crash.
    pub outlasts_crashes: bool,
    /// After this, no more cases are begun.
    pub deadline: Option<Instant>,
}

impl Policy {
    pub const STORED: Self = Self {
        mode: Mode::Real,
        is_stored: true,
        confirms: true,
        stops_early: false,
        outlasts_crashes: false,
        deadline: None,
    };
}

/// Made-up inputs are endless, and each hang costs whole time limits. This many end a program's task.
pub const MOST_HANGS_WHEN_FUZZING: usize = 3;

/// A lane while it runs.
struct Running<'a> {
    session: &'a Session<'a>,
    lane: &'a Lane<'a>,
    policy: Policy,
    breaker: Breaker<'a>,
    tally: Mutex<Tally>,
    /// The served cases that have had a fresh process too.
    checked: Mutex<HashSet<usize>>,
    /// What fresh processes did with cases while others were still being served.
    ahead: Mutex<HashMap<usize, confirm::Fresh>>,
    /// Whether one of those has failed or printed much. No more are then run early, as all are held in memory.
    holds_enough: AtomicBool,
    /// If the lane ends at its first failure, the index of the earliest one so far.
    last_wanted: AtomicUsize,
    hangs: AtomicUsize,
    /// Whether a case of any lane has timed out. Past the deadline only the first hang is still proved.
    has_any_hung: &'a AtomicBool,
}

/// Runs the cases that have no result yet. It returns the harness's own errors, such as an input that cannot be
/// rebuilt, each of which costs only the cases of its job. When interrupted, it keeps what it has.
pub fn run(session: &Session, mut lanes: Vec<(&Lane, &mut Tally)>, policy: Policy) -> Vec<Error> {
    let warm: Vec<_> = lanes.iter().map(|(lane, _)| lane.target(policy.mode).warm_start()).collect();
    let mut errors = run_once(session, &mut lanes, policy);
    let mut again = Vec::new();
    for ((lane, tally), warm) in lanes.into_iter().zip(warm).filter_map(|(lane, warm)| Some((lane, warm?))) {
        if warm.imitates && policy.is_stored && !tally.is_red() {
            again.push((lane, tally));
        } else if tally.count(Verdict::Unstable) > 0 {
            // The forks have disagreed with a fresh process, so none of their results stands.
            warm.turn_off();
            *tally = Tally::new(lane);
            again.push((lane, tally));
        }
    }
    errors.extend(run_once(session, &mut again, Policy { mode: Mode::Real, ..policy }));
    errors
}

fn run_once(session: &Session, lanes: &mut [(&Lane, &mut Tally)], policy: Policy) -> Vec<Error> {
    let jobs = jobs::cut(lanes, policy, session.threads.count());
    (session.events)(Event::Planned(jobs.iter().map(|job| job.cases.len()).sum()));
    let streaks: HashMap<_, Streak> = lanes.iter().map(|(lane, _)| (&lane.program.id, Streak::default())).collect();
    let has_any_hung = AtomicBool::new(false);
    let running: Vec<Running> = lanes
        .iter_mut()
        .map(|(lane, tally)| Running {
            session,
            lane,
            policy,
            breaker: Breaker::new(&streaks[&lane.program.id]),
            tally: Mutex::new(std::mem::take(tally)),
            checked: Mutex::default(),
            ahead: Mutex::default(),
            holds_enough: false.into(),
            last_wanted: usize::MAX.into(),
            hangs: 0.into(),
            has_any_hung: &has_any_hung,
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
        let checks = spot_checks(&running);
        threads.map(&jobs::with_checks(&jobs, &checks, threads.count()), |work| match *work {
            Work::Cases(job) => note_error(running[job.lane].work(job)),
            Work::Check(&(one, index)) => note_error(one.check_ahead(index)),
        })?;
        // A warm start may have been turned off in the meantime.
        let checks: Vec<_> = checks.into_iter().filter(|(one, _)| one.needs_confirming()).collect();
        threads.map(&checks, |(one, index)| note_error(one.spot_check(*index)))?;
        let served: Vec<&Running> = running.iter().filter(|one| one.needs_confirming()).collect();
        threads.map(&served.iter().filter(|one| !one.is_late()).collect::<Vec<_>>(), |one| {
            note_error(confirm::repeat_failures(session, one.lane, &one.tally, &one.checked.lock().unwrap()))
        })
    };
    let stopped_by = run_all().err().filter(|_| !interrupt::received());
    let tallies: Vec<Tally> = running.into_iter().map(Running::into_tally).collect();
    lanes.iter_mut().zip(tallies).for_each(|((_, slot), tally)| **slot = tally);
    // One cause, such as a broken generator, would otherwise be told once for each job.
    let mut errors: Vec<Error> = errors.into_inner().unwrap().into_iter().chain(stopped_by).collect();
    errors.sort_by_cached_key(|error| (error.root_cause().to_string(), error.to_string()));
    errors.dedup_by_key(|error| error.root_cause().to_string());
    errors
}

/// The served cases that get a fresh process whatever their result, each as its lane and its index there.
fn spot_checks<'a>(running: &'a [Running<'a>]) -> Vec<(&'a Running<'a>, usize)> {
    // Fuzzing shows that a program's stand-alone mode works on its first task only.
    let mut seen = HashSet::new();
    let served = running.iter().filter(|one| one.needs_confirming());
    let checked = served.filter(|one| seen.insert(&one.lane.program.id) || one.policy.is_stored);
    checked.flat_map(|one| confirm::spot_checks(one.lane).into_iter().map(move |at| (one, at))).collect()
}

impl Running<'_> {
    fn work(&self, job: &Job) -> Result<()> {
        if self.lane.target(self.policy.mode).imitates() {
            self.search(job.cases.clone())?;
        } else {
            self.run_cases(job.cases.clone(), false)?;
        }
        (self.session.events)(Event::Advanced(job.cases.len()));
        Ok(())
    }

    fn needs_confirming(&self) -> bool {
        let target = self.lane.target(self.policy.mode);
        self.policy.confirms && target.is_quick() && !target.imitates()
    }

    fn is_late(&self) -> bool {
        self.policy.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn has_given_up(&self) -> bool {
        self.breaker.has_given_up() || (!self.policy.is_stored && self.hangs.load(Relaxed) >= MOST_HANGS_WHEN_FUZZING)
    }

    /// Whether this case is still to be run. One before a failure is, so that the first failure is the same in every run.
    fn wants(&self, index: usize) -> bool {
        !self.has_given_up() && index <= self.last_wanted.load(Relaxed)
    }

    /// Other threads may have run past the first failure, and what they found is left out.
    fn into_tally(self) -> Tally {
        let was_given_up = self.has_given_up();
        let mut tally = self.tally.into_inner().unwrap();
        (self.last_wanted.into_inner().saturating_add(1)..tally.results.len()).for_each(|index| tally.forget(index));
        tally.was_given_up = was_given_up;
        tally
    }

    /// Runs the cases in `mode`, and gives `take` how each fails, for as long as it returns true. A case that
    /// `is_suspected` of failing is run even past the deadline.
    fn judge_each(
        &self,
        (mode, is_suspected): (Mode, bool),
        range: Range<usize>,
        mut take: impl FnMut(usize, Option<Kind>, Conclusion) -> bool,
    ) -> Result<()> {
        let (lane, start, mut result) = (self.lane, range.start, Ok(true));
        let sending = Sending {
            // If a pipeline that holds such a case failed, there would be no telling whether the case did
            // it, which is excused, or the worker, which is not.
            is_sent_singly: &|at| lane.excuses(start + at).iter().any(|excuse| excuse.may_cover_a_fault()),
            is_wanted: &|is_in_doubt| {
                !self.is_late() || ((is_in_doubt || is_suspected) && !self.has_any_hung.load(Relaxed))
            },
            ..Sending::USUAL
        };
        self.session.batch(lane.target(mode), &lane.cases[range], sending, &mut |at, conclusion| {
            let judged = self.session.judge(lane.task, lane.cases[start + at], &conclusion.outcome);
            let is_skip = lane.program.skips(&conclusion.outcome) && !conclusion.is_workers_fault;
            result = judged
                .map(|kind| take(start + at, kind.filter(|_| !is_skip), conclusion) && self.wants(start + at + 1));
            if matches!(result, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        result.map(drop)
    }

    fn run_cases(&self, range: Range<usize>, is_suspected: bool) -> Result<()> {
        let mode = if self.policy.mode == Mode::Fresh { Mode::Fresh } else { Mode::Real };
        if !self.wants(range.start) {
            return Ok(());
        }
        self.judge_each((mode, is_suspected), range, |index, kind, conclusion| {
            self.enter(index, kind, conclusion);
            true
        })
    }

    /// Looks for failures with a warm start that imitates a process, and has a real process decide each.
    fn search(&self, range: Range<usize>) -> Result<()> {
        let mut suspects = Vec::new();
        if self.wants(range.start) {
            self.judge_each((Mode::Search, false), range, |index, kind, conclusion| {
                match kind {
                    // An outcome with no exit code has come from a real process already.
                    Some(_) if !conclusion.outcome.answered() => {
                        // The report on a time-out gives the largest case that passed.
                        suspects.extend(index.checked_sub(1).filter(|_| self.policy.stops_early));
                        self.enter(index, kind, conclusion);
                    }
                    Some(_) => suspects.push(index),
                    None if self.policy.is_stored => {}
                    None => self.enter(index, None, conclusion),
                }
                true
            })?;
        }
        suspects.into_iter().try_for_each(|index| {
            let is_first = !self.tally.lock().unwrap().is_red();
            self.run_cases(index..index + 1, is_first)
        })
    }

    fn enter(&self, index: usize, kind: Option<Kind>, Conclusion { outcome, is_workers_fault }: Conclusion) {
        let (lane, timed_out) = (self.lane, outcome.timed_out());
        let verdict = if let Some(kind) = kind {
            let failure = Failure::new(lane, index, kind, outcome);
            let failure = if is_workers_fault { of_worker(failure) } else { failure };
            self.tally.lock().unwrap().enter_failure(lane, index, failure)
        } else {
            self.tally.lock().unwrap().enter_pass(lane, index, outcome)
        };
        if timed_out {
            self.has_any_hung.store(true, Relaxed);
            self.hangs.fetch_add(usize::from(verdict != Verdict::KnownFailure), Relaxed);
        }
        if is_workers_fault && timed_out {
            // Finding each further hang would cost several time limits, and show nothing new.
            self.breaker.give_up_program();
        } else if verdict != Verdict::KnownFailure && !(self.policy.outlasts_crashes && kind == Some(Kind::Crash)) {
            self.breaker.note(kind, timed_out);
        }
        if self.policy.stops_early && !verdict.is_green() {
            self.last_wanted.fetch_min(index, Relaxed);
        }
    }

    /// Gives a case its fresh process early, if the program seems sound. The result counts only in
    /// [`Self::spot_check`], once all cases are served, so no verdict depends on when it came.
    fn check_ahead(&self, index: usize) -> Result<()> {
        const MUCH_OUTPUT: usize = 4 << 10;
        if self.holds_enough.load(Relaxed) {
            return Ok(());
        }
        let seems_sound =
            self.breaker.was_answered() && !self.has_any_hung.load(Relaxed) && !self.tally.lock().unwrap().is_red();
        if seems_sound
            && self.policy.is_stored
            && self.wants(index)
            && !self.is_late()
            && self.lane.cases[index].is_answered()
        {
            let fresh = confirm::fresh(self.session, self.lane.target(Mode::Fresh), self.lane.cases[index])?;
            self.has_any_hung.fetch_or(fresh.0.timed_out(), Relaxed);
            let printed = fresh.0.stdout.len() + fresh.0.stderr.len();
            self.holds_enough.fetch_or(fresh.1.is_some() || printed > MUCH_OUTPUT, Relaxed);
            self.ahead.lock().unwrap().insert(index, fresh);
        }
        Ok(())
    }

    fn spot_check(&self, index: usize) -> Result<()> {
        if !self.wants(index) || self.is_late() {
            return Ok(());
        }
        self.checked.lock().unwrap().insert(index);
        // One time-out makes the run red, and the stand-alone mode may hang on every case.
        let ahead = self.ahead.lock().unwrap().remove(&index);
        if confirm::run_fresh(self.session, self.lane, &self.tally, index, ahead)? {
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
