//! Turns tallies into divergences: one for each kind of failure, shrunk and diagnosed. It runs
//! programs through `session`, and hands `record` its data.

mod diagnose;
mod evidence;
mod minimize;
mod reproduce;
mod shrink;

use std::time::{Duration, Instant};

use std::collections::HashMap;

use anyhow::{Error, Result};

pub use reproduce::Invocation;

use crate::cases::TaskCases;
use crate::events::Event;
use crate::judge::{Kind, Verdict};
use crate::plan::Lane;
use crate::process::{Outcome, interrupt};
use crate::record::Divergence;
use crate::runner::{Failure, Tally};
use crate::session::Session;
use crate::suite::Program;
use crate::vectors::Case;
use minimize::Search;

/// The time for shrinking one divergence, with a program that serves and with one that does not.
const SERVED_BUDGET: Duration = Duration::from_millis(1500);
const FRESH_BUDGET: Duration = Duration::from_secs(10);
/// After this many budgets, a run shrinks no more.
const BUDGETS_IN_A_RUN: u32 = 20;

pub struct Settings {
    pub invocation: Invocation,
    /// Replaces both default budgets.
    pub shrink_time: Option<Duration>,
    /// Whether `conform run` can find the lanes' cases again.
    pub can_rerun: bool,
}

pub struct Explainer<'a> {
    session: &'a Session<'a>,
    settings: &'a Settings,
    /// All the cases of the tasks, run or not: more evidence for a diagnosis.
    tasks: &'a [TaskCases],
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
struct FailingInput {
    case: Case,
    outcome: Outcome,
}

impl FailingInput {
    fn stdin(&self) -> &[u8] {
        self.case.stdin.inline().unwrap_or_default()
    }
}

impl<'a> Explainer<'a> {
    pub fn new(session: &'a Session<'a>, settings: &'a Settings, tasks: &'a [TaskCases]) -> Self {
        Self { session, settings, tasks }
    }

    /// The divergences, and the errors that kept some of them from being studied in full.
    pub fn explain(&self, lanes: &[Lane], tallies: &[Tally]) -> (Vec<Divergence>, Vec<Error>) {
        let runs = || lanes.iter().zip(tallies);
        let groups = runs().flat_map(|(lane, tally)| {
            tally.by_kind(lane, false).into_iter().map(move |(kind, indexes)| Group { lane, tally, kind, indexes })
        });
        let groups: Vec<Group> = groups.collect();
        if !groups.is_empty() && !interrupt::received() {
            // Built now, so that no compiler runs on a shrinking budget. Each divergence tells of a failure.
            let _ = self.session.builder.reference();
        }
        // A program that hangs on a task is not asked about it again.
        let responds =
            |tally: &Tally| tally.count(Verdict::Timeout) == 0 && tally.count(Verdict::NotRun) < tally.results.len();
        let mut peers: HashMap<&str, Vec<&Program>> = HashMap::new();
        for (lane, _) in runs().filter(|(_, tally)| !groups.is_empty() && responds(tally)) {
            peers.entry(lane.task).or_default().push(lane.program);
        }
        let started = Instant::now();
        let studied = self.session.threads.map(&groups, |group| {
            (self.session.events)(Event::Explaining(group.lane.program.name(), group.lane.task));
            let usual = if group.lane.program.serve { SERVED_BUDGET } else { FRESH_BUDGET };
            let budget = self.settings.shrink_time.unwrap_or(usual);
            let left = budget.saturating_mul(BUDGETS_IN_A_RUN).saturating_sub(started.elapsed());
            Ok(self.study(group, peers.get(group.lane.task).cloned().unwrap_or_default(), budget.min(left)))
        });
        let (mut errors, mut divergences) = (Vec::new(), Vec::new());
        let mut studied = studied.map_err(|error| errors.push(error)).unwrap_or_default().into_iter();
        for group in &groups {
            let found = studied.next().and_then(|result| result.map_err(|error| errors.push(error)).ok());
            divergences.push(found.unwrap_or_else(|| self.describe(group, &group.first())));
        }
        diagnose::tell_twins_apart(&mut divergences);
        (divergences, errors)
    }

    fn study(&self, group: &Group, mut peers: Vec<&'a Program>, budget: Duration) -> Result<Divergence> {
        interrupt::check()?;
        let Lane { program, task, .. } = *group.lane;
        let mut failing = group.first();
        if group.kind == Kind::UnexpectedPass {
            return Ok(self.describe(group, &failing));
        }
        if let Ok(reference) = self.session.builder.reference()
            && reference.has(task)
            && !peers.iter().any(|peer| peer.id == reference.id)
        {
            peers.insert(0, reference);
        }
        failing.case.stdin = (*self.session.input(task, &failing.case)?).into();
        let Search { smaller, account, mut near_misses } = self.minimize(group, &failing, budget)?;
        let mut failing = smaller.unwrap_or(failing);
        let others: Vec<_> = peers.iter().copied().filter(|peer| peer.id != program.id).collect();
        if let Some(stdout) = self.session.expected(task, &failing.case, &others)? {
            failing.case.stdout = (*stdout).into();
        }

        let mut divergence = self.describe(group, &failing);
        divergence.minimal.shrinking = account;
        divergence.outputs = self.outputs(group, &failing, &peers, &divergence.minimal)?;
        divergence.hints = self.diagnose(group, &failing, near_misses.make_contiguous(), &divergence.outputs)?;
        if group.kind == Kind::Timeout {
            divergence.summary += &self.sizes_around_time_limit(group, &failing)?;
        }
        Ok(divergence)
    }
}

impl Group<'_> {
    fn failure(&self) -> &Failure {
        &self.tally.failures[&self.indexes[0]]
    }

    /// Such a failure may also need the cases before it.
    fn shows_only_when_served(&self) -> bool {
        self.kind == Kind::Protocol || self.failure().while_serving.is_some()
    }

    fn first(&self) -> FailingInput {
        FailingInput { case: self.lane.cases[self.indexes[0]].clone(), outcome: self.failure().outcome.clone() }
    }
}
