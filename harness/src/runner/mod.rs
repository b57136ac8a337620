//! Takes programs through cases and gives back verdicts. It talks to `process` below it, tells of
//! its progress by [`Event`]s, and never prints.

mod breaker;
mod build;
mod cache;
mod confirm;
mod executor;
mod lane;
mod parallel;
mod schedule;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;

pub use executor::Mode;
pub use lane::{Tally, fingerprint};
pub use schedule::Policy;

use crate::judge::without_trailing_space;
use crate::process::{Outcome, Request};
use crate::suite::{Program, Suite};
use crate::vectors::{Case, Data};
use build::Builder;
use cache::Cache;
use executor::Executor;

pub enum Event<'a> {
    /// A program's build has begun.
    Building(&'a str),
    /// This many more cases will be run.
    Planned(usize),
    /// This many more have been.
    Advanced(usize),
    /// The failures of a program and a task are being looked into.
    Explaining(&'a str, &'a str),
}

pub type Listener = Arc<dyn Fn(Event) + Send + Sync>;

pub struct Runner<'a> {
    pub suite: &'a Suite,
    pub jobs: usize,
    pub notify: Listener,
    /// Whether every program's stdout loses its trailing space before anything looks at it.
    pub trims: bool,
    builder: Builder<'a>,
    cache: Cache<'a>,
    executor: Executor,
}

impl<'a> Runner<'a> {
    pub fn new(suite: &'a Suite, jobs: usize, notify: Listener) -> Self {
        let builder = Builder::new(suite, Arc::clone(&notify));
        Self { suite, jobs, notify, trims: false, builder, cache: Cache::new(suite), executor: Executor::default() }
    }

    /// Builds `program` if it needs it, and checks that it can be started.
    pub fn ready(&self, program: &Program) -> Result<()> {
        self.builder.ready(program)
    }

    /// The same for a generator, an oracle or the like, which the reference's build may be what makes.
    pub fn ready_tool(&self, program: &Program) -> Result<()> {
        self.builder.ready_tool(program)
    }

    /// The reference, built.
    pub fn reference(&self) -> Result<&'a Program> {
        let reference = self.suite.reference()?;
        self.ready(reference).map(|()| reference)
    }

    /// Applies `work` to the items on `jobs` threads. Results keep the items' order.
    pub fn each<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> Result<R> + Sync) -> Result<Vec<R>> {
        parallel::map(self.jobs, items, work)
    }

    /// The hash of the input that the generator makes from `recipe`.
    pub fn cook(&self, task: &str, recipe: &str) -> Result<Data> {
        self.cache.cook(&self.builder, task, recipe)
    }

    pub fn input<'c>(&self, task: &str, case: &'c Case) -> Result<Cow<'c, [u8]>> {
        Ok(self.request(task, case)?.input.load()?)
    }

    pub fn request<'c>(&self, task: &str, case: &'c Case) -> Result<Request<'c>> {
        Ok(Request {
            input: self.cache.input(&self.builder, task, case)?,
            limits: self.suite.limits.of(task, &case.tags),
            stderr_wanted: case.stderr.as_ref().map_or(0, |stderr| stderr.len()),
        })
    }

    /// One try at one request, with no second chance.
    pub fn attempt(&self, program: &Program, task: &str, request: &Request, mode: Mode) -> Result<Outcome> {
        self.executor.attempt(program, task, request, mode).map(|outcome| self.trimmed(outcome))
    }

    /// What a program makes of one case, in the quickest way that it offers.
    pub fn ask(&self, program: &Program, task: &str, case: &Case) -> Result<Outcome> {
        self.attempt(program, task, &self.request(task, case)?, Mode::Served)
    }

    /// Gives `sink` the outcome of each case, with the case's index, until it breaks.
    pub fn batch(
        &self,
        program: &Program,
        task: &str,
        cases: &[&Case],
        mode: Mode,
        sink: &mut dyn FnMut(usize, Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let requests = cases.iter().map(|case| self.request(task, case)).collect::<Result<Vec<_>>>()?;
        self.executor.batch(program, task, &requests, mode, &mut |index, outcome| sink(index, self.trimmed(outcome)))
    }

    fn trimmed(&self, outcome: Outcome) -> Outcome {
        if self.trims { Outcome { stdout: without_trailing_space(&outcome.stdout), ..outcome } } else { outcome }
    }

    /// The stdout that `case` expects. If it is stored by hash, the first of the reference and the
    /// `witnesses` that prints it supplies it; there may be none.
    pub fn expected<'c>(&self, task: &str, case: &'c Case, witnesses: &[&Program]) -> Result<Option<Cow<'c, [u8]>>> {
        if let Some(bytes) = case.stdout.inline() {
            return Ok(Some(bytes.into()));
        }
        for program in self.reference().iter().chain(witnesses).filter(|program| program.has(task)) {
            let stdout = self.ask(program, task, case)?.stdout;
            if case.stdout.matches(&stdout) {
                return Ok(Some(stdout.into()));
            }
        }
        Ok(None)
    }
}
