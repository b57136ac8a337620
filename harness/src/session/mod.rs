//! The parts that one command works with, and the few things that take several of them together.

mod contents;
mod recipes;

use std::ops::ControlFlow;

use anyhow::Result;

use crate::build::Builder;
use crate::events::Listener;
use crate::execute::{Executor, Sink, Target};
use crate::judge::Kind;
use crate::parallel::Threads;
use crate::process::{End, Outcome};
use crate::suite::Suite;
use crate::vectors::Case;
use recipes::Recipes;

/// The most cases whose inputs are held at once.
const CHUNK: usize = 1024;

pub struct Session<'a> {
    pub suite: &'a Suite,
    pub threads: Threads,
    pub events: Listener,
    pub builder: Builder<'a>,
    pub executor: Executor,
    recipes: Recipes,
}

impl<'a> Session<'a> {
    pub fn new(suite: &'a Suite, threads: Threads, events: Listener, rebuild: bool) -> Self {
        let builder = Builder::new(suite, Listener::clone(&events), rebuild);
        Self { suite, threads, events, builder, executor: Executor::default(), recipes: Recipes::default() }
    }

    /// One try at one case, with no second chance.
    pub fn ask(&self, target: Target, case: &Case) -> Result<Outcome> {
        self.executor.try_once(target, &self.request(target.task, case)?)
    }

    /// Runs the cases as [`Executor::batch`] does.
    pub fn batch(
        &self,
        target: Target,
        cases: &[&Case],
        is_sent_singly: &dyn Fn(usize) -> bool,
        sink: Sink,
    ) -> Result<()> {
        let mut flow = ControlFlow::Continue(());
        for (start, chunk) in (0..).step_by(CHUNK).zip(cases.chunks(CHUNK)) {
            let requests = chunk.iter().map(|case| self.request(target.task, case)).collect::<Result<Vec<_>>>()?;
            self.executor.batch(target, &requests, &|at| is_sent_singly(start + at), &mut |at, conclusion| {
                flow = sink(start + at, conclusion);
                flow
            })?;
            if flow.is_break() {
                break;
            }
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
        self.batch(target, cases, &|_| false, &mut |index, conclusion| {
            result = take(index, conclusion.outcome);
            if matches!(result, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        result.map(drop)
    }

    /// Whether a program that gave the answer of `other` would pass `case`.
    pub fn accepts_answer(&self, task: &str, case: &Case, other: &Case) -> Result<bool> {
        let stdout = other.stdout.inline().filter(|_| !case.has_answer_of(other));
        let Some(stdout) = stdout else { return Ok(case.has_answer_of(other)) };
        let stderr = other.stderr.as_ref().or(case.stderr.as_ref()).map(|stderr| stderr.to_vec());
        let outcome = Outcome::new(End::Exit(other.exit), stdout.to_vec(), stderr.unwrap_or_default());
        Ok(self.judge(task, case, &outcome)?.is_none())
    }

    /// How `outcome` fails `case` under the task's comparison; nothing if it passes.
    pub fn judge(&self, task: &str, case: &Case, outcome: &Outcome) -> Result<Option<Kind>> {
        let comparison = self.suite.comparison(task);
        comparison.judge(case, outcome, || {
            if case.stdout.matches(&outcome.stdout) || comparison.is_exact() {
                return Ok(case.stdout.matches(&outcome.stdout));
            }
            Ok(comparison.same_stdout(&self.required_stdout(task, case)?, &outcome.stdout))
        })
    }
}
