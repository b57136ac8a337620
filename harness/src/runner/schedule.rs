//! Cuts lanes into jobs, runs them on all threads, and judges what comes back.

use std::collections::HashMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use anyhow::{Error, Result};

use super::breaker::{Breaker, Streak};
use super::confirm::{self, SecondOpinion};
use super::{Event, Mode, Runner, Tally};
use crate::judge::judge;
use crate::plan::Lane;
use crate::process::interrupt;
use crate::vectors::Case;

/// The most cases that one job pipelines. Jobs are what threads share, so they stay short.
const LONGEST_JOB: usize = 512;
const SHORTEST_JOB: usize = 4;
/// A case with this much input or output is a job of its own, which also times it exactly.
const LARGE_CASE: u64 = 8 << 10;

#[derive(Clone, Copy)]
pub struct Policy {
    pub mode: Mode,
    /// Whether to hold served results against those of fresh processes.
    pub cross_check: bool,
    /// Whether a lane ends at its first failure.
    pub stop_early: bool,
}

impl Policy {
    /// As fast as it goes: for programs that are not the ones on trial.
    pub const PLAIN: Self = Self { mode: Mode::Served, cross_check: false, stop_early: false };
}

struct Job {
    lane: usize,
    cases: Range<usize>,
    /// Whether this is the fresh run of a case that is also served.
    sample: bool,
}

struct Progress<'a> {
    breaker: Breaker<'a>,
    tally: Mutex<Tally>,
    opinions: Mutex<Vec<SecondOpinion>>,
}

impl Runner<'_> {
    /// A tally for each lane, and the harness's own errors, such as an input that cannot be rebuilt.
    /// An error costs only the cases of its job. When interrupted, it returns what it has.
    pub fn run(&self, lanes: &[Lane], policy: Policy) -> (Vec<Tally>, Vec<Error>) {
        (self.notify)(Event::Planned(lanes.iter().map(|lane| lane.cases.len()).sum()));
        let streaks: HashMap<&str, Streak> =
            lanes.iter().map(|lane| (lane.program.name.as_str(), Streak::default())).collect();
        let start = |lane: &Lane| Progress {
            breaker: Breaker::new(&streaks[lane.program.name.as_str()]),
            tally: Mutex::new(Tally::new(lane)),
            opinions: Mutex::default(),
        };
        let progress: Vec<Progress> = lanes.iter().map(start).collect();
        let checked: Vec<_> = lanes.iter().zip(&progress).filter(|(lane, _)| is_cross_checked(lane, policy)).collect();

        let errors = Mutex::new(Vec::new());
        let carry_on = |result: Result<()>| {
            interrupt::check()?;
            errors.lock().unwrap().extend(result.err());
            Ok(())
        };
        let jobs = cut(lanes, policy, self.jobs);
        let _interrupted = self
            .each(&jobs, |job| carry_on(self.work(job, &lanes[job.lane], &progress[job.lane], policy)))
            .and_then(|_| {
                self.each(&checked, |(lane, progress)| {
                    let opinions = std::mem::take(&mut *progress.opinions.lock().unwrap());
                    carry_on(self.confirm(lane, &mut progress.tally.lock().unwrap(), opinions))
                })
            });
        // One cause, such as a broken generator, would otherwise be told once for each job.
        let mut errors: Vec<Error> = errors.into_inner().unwrap();
        errors.sort_by_key(|error| (error.root_cause().to_string(), error.to_string()));
        errors.dedup_by_key(|error| error.root_cause().to_string());
        (progress.into_iter().map(|progress| progress.tally.into_inner().unwrap()).collect(), errors)
    }

    fn work(&self, job: &Job, lane: &Lane, progress: &Progress, policy: Policy) -> Result<()> {
        let cases = &lane.cases[job.cases.clone()];
        let breaker = &progress.breaker;
        if !breaker.stopped() {
            let mode = if job.sample { Mode::Fresh } else { policy.mode };
            self.batch(lane.program, lane.task, cases, mode, &mut |offset, outcome| {
                let index = job.cases.start + offset;
                let failure = judge(cases[offset], &outcome, &self.suite.rejection);
                if lane.excuse(cases[offset]).is_none() && (!job.sample || outcome.timed_out()) {
                    breaker.note(failure, &outcome);
                }
                if job.sample {
                    progress.opinions.lock().unwrap().push(SecondOpinion { index, outcome });
                    return ControlFlow::Continue(());
                }
                let verdict = progress.tally.lock().unwrap().enter(lane, index, failure, outcome);
                if policy.stop_early && !verdict.is_green() {
                    breaker.stop();
                }
                if breaker.stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        (self.notify)(Event::Advanced(if job.sample { 0 } else { cases.len() }));
        Ok(())
    }
}

fn is_served(lane: &Lane, policy: Policy) -> bool {
    lane.program.serve && policy.mode == Mode::Served
}

fn is_cross_checked(lane: &Lane, policy: Policy) -> bool {
    policy.cross_check && is_served(lane, policy)
}

/// Large cases go last, smallest first: a program that is only slow then passes all that it can
/// before time-outs stop it.
fn cut(lanes: &[Lane], policy: Policy, threads: usize) -> Vec<Job> {
    let weight = |case: &Case| case.stdin.len() + case.stdout.len();
    let (mut jobs, mut large) = (Vec::new(), Vec::new());
    for (number, lane) in lanes.iter().enumerate() {
        let job = |cases, sample| Job { lane: number, cases, sample };
        let length = if is_served(lane, policy) {
            lane.cases.len().div_ceil(threads).clamp(SHORTEST_JOB, LONGEST_JOB)
        } else {
            1
        };
        let mut start = 0;
        while start < lane.cases.len() {
            let small = lane.cases[start..].iter().take(length).take_while(|case| weight(case) < LARGE_CASE).count();
            if small == 0 {
                large.push((weight(lane.cases[start]), job(start..start + 1, false)));
            } else {
                jobs.push(job(start..start + small, false));
            }
            start += small.max(1);
        }
        if is_cross_checked(lane, policy) {
            jobs.extend(confirm::samples(lane).map(|index| job(index..index + 1, true)));
        }
    }
    large.sort_by_key(|(weight, _)| *weight);
    jobs.extend(large.into_iter().map(|(_, job)| job));
    jobs
}
