//! Cuts lanes into jobs, which are what the threads share out.

use std::ops::Range;

use super::Policy;
use crate::check::plan::Lane;
use crate::check::tally::Tally;
use crate::model::case::Case;
use crate::model::verdict::Verdict;

/// The most cases that one job pipelines. Short jobs keep all threads busy to the end.
const USUAL_JOB: usize = 512;
/// Each job starts with short pipelines, so a lane's jobs grow to this while each thread still gets several.
const LONGEST_JOB: usize = 4096;
const JOBS_FOR_A_THREAD: usize = 8;
/// The most cases in a job of a run that ends at its first failure, which should be near the first that there is.
const LONGEST_IN_ORDER: usize = 16;
/// The same for a program with a server for each hash seed, which is faster if a job has several cases for each.
const LONGEST_WITH_SEEDS: usize = 256;
const SHORTEST_JOB: usize = 4;
/// A case with this much input and output is a job of its own, which also times it exactly.
const LARGE_CASE: u64 = 8 << 10;

pub struct Job {
    pub lane: usize,
    pub cases: Range<usize>,
}

fn bytes(case: &Case) -> u64 {
    case.stdin.len() + case.stdout.len()
}

fn is_large(case: &Case) -> bool {
    bytes(case) >= LARGE_CASE
}

/// Large cases go last, smallest first: a program that is only slow then passes all that it can
/// before time-outs stop it.
pub fn cut(lanes: &[(&Lane, &mut Tally)], policy: Policy, threads: usize) -> Vec<Job> {
    let (mut jobs, mut large) = (Vec::new(), Vec::new());
    for (number, (lane, tally)) in lanes.iter().enumerate() {
        // A case that the reference could not answer has nothing to be judged by.
        let is_due = |at: usize| lane.cases[at].is_answered() && tally.results[at].verdict == Verdict::NotRun;
        let is_served = lane.target(policy.mode).is_quick();
        let share = lane.cases.len().div_ceil(threads);
        let longest = if policy.stops_early && lane.program.takes_hash_seed {
            (share / 4).clamp(LONGEST_IN_ORDER, LONGEST_WITH_SEEDS)
        } else if policy.stops_early {
            LONGEST_IN_ORDER
        } else {
            (share / JOBS_FOR_A_THREAD).clamp(USUAL_JOB, LONGEST_JOB)
        };
        let length = if is_served { share.clamp(SHORTEST_JOB, longest) } else { 1 };
        let mut start = 0;
        while start < lane.cases.len() {
            if !is_due(start) {
                start += 1;
                continue;
            }
            let small = (start..lane.cases.len())
                .take(length)
                .take_while(|&at| is_due(at) && !is_large(lane.cases[at]))
                .count();
            let job = Job { lane: number, cases: start..start + small.max(1) };
            start = job.cases.end;
            if small == 0 { large.push(job) } else { jobs.push(job) }
        }
    }
    large.sort_by_key(|job| bytes(lanes[job.lane].0.cases[job.cases.start]));
    jobs.extend(large);
    jobs
}

pub enum Work<'a, C> {
    Cases(&'a Job),
    /// A check in a fresh process.
    Check(&'a C),
}

/// The jobs and the checks in one queue, so that no thread waits for the last job while checks remain.
/// Checks are short, and so they come last, to fill the time beside the largest cases. But one start of a
/// program can outlast thousands of small cases, so the first check comes as soon as a job may be done.
pub fn with_checks<'a, C>(jobs: &'a [Job], checks: &'a [C], threads: usize) -> Vec<Work<'a, C>> {
    let (first, later) = jobs.split_at(threads.min(jobs.len()));
    let mut checks = checks.iter().map(Work::Check);
    let start: Vec<_> = first.iter().map(Work::Cases).chain(checks.next()).collect();
    start.into_iter().chain(later.iter().map(Work::Cases)).chain(checks).collect()
}
