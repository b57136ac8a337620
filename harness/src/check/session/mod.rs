//! The parts that one command works with, and the few things that take several of them together.

mod checker;
mod contents;
mod judging;
mod recipes;

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use crate::exec::build::Builder;
use crate::exec::coverage::Coverage;
use crate::exec::events::Listener;
use crate::exec::executor::{Executor, IsWanted, Sink, Target};
use crate::exec::parallel::Threads;
use crate::model::case::Case;
use crate::model::outcome::Outcome;
use crate::suite::Suite;
use recipes::Recipes;

/// Inputs may have to be read from files, so only about this many cases, and bytes, are sent at once.
const CHUNK_CASES: usize = 1024;
const CHUNK_BYTES: u64 = 16 << 20;

pub struct Session<'a> {
    pub suite: &'a Suite,
    pub threads: Threads,
    pub events: Listener,
    pub builder: Builder<'a>,
    pub executor: Executor,
    pub coverage: Coverage,
    recipes: Recipes,
}

/// How a batch of cases is sent.
#[derive(Clone, Copy)]
pub struct Sending<'a> {
    /// Whether the case with this index must share no pipeline with others.
    pub is_sent_singly: &'a dyn Fn(usize) -> bool,
    pub is_wanted: IsWanted<'a>,
    /// The time for a case, if that is less than its limit.
    pub most_time: &'a dyn Fn(&Case) -> Duration,
}

impl Sending<'_> {
    pub const USUAL: Self = Self { is_sent_singly: &|_| false, is_wanted: &|_| true, most_time: &|_| Duration::MAX };
}

impl<'a> Session<'a> {
    pub fn new(suite: &'a Suite, threads: Threads, events: Listener, rebuild: bool) -> Self {
        let builder = Builder::new(suite, Listener::clone(&events), rebuild);
        Self {
            suite,
            threads,
            events,
            builder,
            executor: Executor::default(),
            coverage: Coverage::default(),
            recipes: Recipes::default(),
        }
    }

    /// One try at one case, with no second chance.
    pub fn ask(&self, target: Target, case: &Case) -> Result<Outcome> {
        self.ask_within(target, case, Duration::MAX)
    }

    /// The same, in `time` at most.
    pub fn ask_within(&self, target: Target, case: &Case, time: Duration) -> Result<Outcome> {
        self.executor.try_once(target, &self.request_within(target.task, case, time)?)
    }

    /// Runs the cases as [`Executor::batch`] does.
    pub fn batch(&self, target: Target, cases: &[&Case], sending: Sending, sink: Sink) -> Result<()> {
        let (mut flow, mut start) = (ControlFlow::Continue(()), 0);
        while start < cases.len() && flow.is_continue() {
            let mut bytes = 0;
            let has_room = |case: &&&Case| {
                bytes += case.stdin.len();
                bytes - case.stdin.len() < CHUNK_BYTES
            };
            let chunk = &cases[start..][..cases[start..].iter().take(CHUNK_CASES).take_while(has_room).count()];
            let requests = chunk.iter().map(|case| self.request_within(target.task, case, (sending.most_time)(case)));
            let (requests, singly) = (requests.collect::<Result<Vec<_>>>()?, |at| (sending.is_sent_singly)(start + at));
            self.executor.batch(target, &requests, &singly, sending.is_wanted, &mut |at, conclusion| {
                flow = sink(start + at, conclusion);
                flow
            })?;
            start += chunk.len();
        }
        Ok(())
    }

    /// Gives `take` the outcome of each case, with the case's index, for as long as it returns true.
    pub fn outcomes(
        &self,
        target: Target,
        cases: &[&Case],
        mut take: impl FnMut(usize, Outcome) -> Result<bool>,
    ) -> Result<()> {
        let mut result = Ok(true);
        self.batch(target, cases, Sending::USUAL, &mut |index, conclusion| {
            result = take(index, conclusion.outcome);
            if matches!(result, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        result.map(drop)
    }
}
