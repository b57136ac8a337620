//! Turns tallies into divergences: one for each kind of failure, shrunk and diagnosed. It runs
//! programs through `runner`, and hands `record` its data.

mod diagnose;
mod evidence;
mod minimize;
mod reproduce;
mod shrink;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use reproduce::Prompt;

use crate::judge::{Kind, Verdict};
use crate::plan::Lane;
use crate::process::{End, Outcome, interrupt};
use crate::record::Divergence;
use crate::runner::{Event, Runner, Tally};
use crate::suite::Program;
use crate::vectors::{Case, VectorFile};
use minimize::Search;

/// The time for shrinking one divergence, with a program that serves and with one that does not.
const SERVED_BUDGET: Duration = Duration::from_millis(1500);
const FRESH_BUDGET: Duration = Duration::from_secs(10);
/// After this many budgets, a run shrinks no more.
const BUDGETS_IN_A_RUN: u32 = 20;

pub struct Explainer<'a> {
    pub runner: &'a Runner<'a>,
    pub prompt: &'a Prompt,
    /// Replaces both default budgets.
    pub shrink_time: Option<Duration>,
    /// All the cases of the tasks, run or not: more evidence for a diagnosis.
    pub files: &'a [VectorFile],
    /// Whether `conform run` can find the lanes' cases again.
    pub golden: bool,
}

/// The failures of one kind in one lane.
struct Group<'a> {
    lane: &'a Lane<'a>,
    tally: &'a Tally,
    kind: Kind,
    /// The best one to show comes first.
    indexes: Vec<usize>,
}

/// An input that fails, held whole in memory, and what the program did with it.
struct Sample {
    case: Case,
    outcome: Outcome,
}

impl Sample {
    fn stdin(&self) -> &[u8] {
        self.case.stdin.inline().unwrap_or_default()
    }
}

impl Explainer<'_> {
    pub fn explain(&self, lanes: &[Lane], tallies: &[Tally]) -> Result<Vec<Divergence>> {
        let runs = || lanes.iter().zip(tallies);
        let groups = runs().flat_map(|(lane, tally)| {
            tally.groups().into_iter().map(move |(kind, indexes)| Group { lane, tally, kind, indexes })
        });
        let groups: Vec<Group> = groups.collect();
        if !groups.is_empty() && !interrupt::received() {
            // Built now, so that no compiler runs on a shrinking budget. Each divergence tells of a failure.
            let _ = self.runner.reference();
        }
        let started = Instant::now();
        let mut divergences = self.runner.each(&groups, |group| {
            (self.runner.notify)(Event::Explaining(&group.lane.program.name, group.lane.task));
            // A program that hangs on this task is not asked again.
            let responsive = |tally: &Tally| {
                tally.count(Verdict::Timeout) == 0 && tally.count(Verdict::NotRun) < tally.results.len()
            };
            let peers = runs().filter(|(lane, tally)| lane.task == group.lane.task && responsive(tally));
            let budget =
                self.shrink_time.unwrap_or(if group.lane.program.serve { SERVED_BUDGET } else { FRESH_BUDGET });
            let left = budget.saturating_mul(BUDGETS_IN_A_RUN).saturating_sub(started.elapsed());
            match self.study(group, peers.map(|(lane, _)| lane.program).collect(), budget.min(left)) {
                Err(_) if interrupt::received() => Ok(self.describe(group, &group.first())),
                studied => studied,
            }
        })?;
        diagnose::tell_twins_apart(&mut divergences);
        Ok(divergences)
    }

    fn study<'a>(&'a self, group: &Group, mut peers: Vec<&'a Program>, budget: Duration) -> Result<Divergence> {
        interrupt::check()?;
        let Lane { program, task, .. } = *group.lane;
        let mut sample = group.first();
        if group.kind == Kind::UnexpectedPass {
            return Ok(self.describe(group, &sample));
        }
        if let Ok(reference) = self.runner.reference()
            && reference.has(task)
            && !peers.iter().any(|peer| std::ptr::eq(*peer, reference))
        {
            peers.insert(0, reference);
        }
        sample.case.stdin = (*self.runner.input(task, &sample.case)?).into();
        let Search { smaller, account, mut near_misses } = self.minimize(group, &sample, budget)?;
        let mut sample = smaller.unwrap_or(sample);
        let witnesses: Vec<_> = peers.iter().copied().filter(|peer| !std::ptr::eq(*peer, program)).collect();
        if let Some(stdout) = self.runner.expected(task, &sample.case, &witnesses)? {
            sample.case.stdout = (*stdout).into();
        }

        let mut divergence = self.describe(group, &sample);
        divergence.minimal.shrinking = account;
        divergence.outputs = self.outputs(group, &sample, &peers, &divergence.minimal)?;
        divergence.hints = self.diagnose(group, &sample, near_misses.make_contiguous(), &divergence.outputs)?;
        if group.kind == Kind::Timeout {
            divergence.summary += &self.sizes_around_time_limit(group, &sample)?;
        }
        Ok(divergence)
    }
}

impl Group<'_> {
    /// Such a failure may also need the cases before it.
    fn shows_only_when_served(&self, sample: &Sample) -> bool {
        matches!(self.kind, Kind::Unstable | Kind::Protocol) || sample.outcome.end == End::Unflushed
    }

    fn first(&self) -> Sample {
        let index = self.indexes[0];
        Sample { case: self.lane.cases[index].clone(), outcome: self.tally.failures[&index].outcome.clone() }
    }
}
