//! Gets an outcome for each request to a program. `blame` decides what to try, `pool` keeps the
//! workers, and this file carries the tries out. It does not know what a right answer is.

mod blame;
mod history;
mod pace;
mod pool;
mod warm;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::slice;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use anyhow::{Context, Result};

pub use blame::Conclusion;
pub use pool::BadEnding;

use crate::exec::process::{self, Request, Worker};
use crate::model::outcome::Outcome;
use crate::suite::{Program, ProgramId, WarmStart};
use blame::{Blame, Fault, Step};
use history::History;
use pace::Pace;
use pool::{Pool, Pooled};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// A process for each case.
    Fresh,
    /// The quickest way in which a real process answers: a worker, a fork, or else a process for each case.
    Real,
    /// The same, or a warm start that only imitates a process. It may find a failure, and decides no verdict.
    Search,
}

/// One program on one task, and how it is to be run.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub program: &'a Program,
    pub task: &'a str,
    pub mode: Mode,
}

impl<'a> Target<'a> {
    pub fn real(program: &'a Program, task: &'a str) -> Self {
        Self { program, task, mode: Mode::Real }
    }

    pub fn fresh(program: &'a Program, task: &'a str) -> Self {
        Self { program, task, mode: Mode::Fresh }
    }

    pub fn search(program: &'a Program, task: &'a str) -> Self {
        Self { program, task, mode: Mode::Search }
    }

    /// Whether the program's own serve loop is used.
    pub fn uses_a_worker(self) -> bool {
        self.mode != Mode::Fresh && self.program.serve
    }

    pub fn warm_start(self) -> Option<&'a WarmStart> {
        let is_allowed = |warm: &WarmStart| self.mode == Mode::Search || (self.mode == Mode::Real && !warm.imitates);
        self.program.warm.as_deref().filter(|warm| is_allowed(warm) && warm.is_on())
    }

    /// Whether its outcomes come from an imitation of a process.
    pub fn imitates(self) -> bool {
        self.warm_start().is_some_and(|warm| warm.imitates)
    }

    /// Whether a case costs much less than a start of the program.
    pub fn is_quick(self) -> bool {
        self.uses_a_worker() || self.warm_start().is_some()
    }
}

/// Receives the conclusion on each request, with the request's index, until it breaks.
pub type Sink<'a> = &'a mut dyn FnMut(usize, Conclusion) -> ControlFlow<()>;

/// Says whether a batch goes on. It is told whether a try has given no answer, and no case has been blamed for that yet.
pub type IsWanted<'a> = &'a dyn Fn(bool) -> bool;

#[derive(Default)]
pub struct Executor {
    pool: Pool,
    /// Every try holds this for reading. To hold it for writing is to run alone.
    machine: RwLock<()>,
    /// The programs whose last try timed out even alone.
    hanging: Mutex<HashSet<ProgramId>>,
}

impl Executor {
    /// One try at one request, with no second chance.
    pub fn try_once(&self, target: Target, request: &Request) -> Result<Outcome> {
        if let Some(warm) = target.warm_start() {
            return self.try_warm(target, warm, request);
        }
        let mut worker = self.waiting_worker(target);
        let _shared = self.machine.read().unwrap();
        let result = single(target, &mut worker, request)?;
        worker.map_or(Ok(()), |worker| self.pool.put(worker))?;
        Ok(result.unwrap_or_else(|fault| fault.outcome))
    }

    /// Runs the requests, tries again whatever is in doubt, and gives `sink` one conclusion for each.
    /// Those for which `is_sent_singly` holds share no pipeline with others.
    /// No try starts once `is_wanted` is false. Requests that are still undecided
    /// then get no conclusion.
    pub fn batch(
        &self,
        target: Target,
        requests: &[Request],
        is_sent_singly: &dyn Fn(usize) -> bool,
        is_wanted: IsWanted,
        sink: Sink,
    ) -> Result<()> {
        if !is_wanted(false) {
            return Ok(());
        }
        if let Some(warm) = target.warm_start() {
            return self.batch_warm(target, warm, requests, is_wanted, sink);
        }
        let mut blame = Blame::new(requests.len(), target.uses_a_worker(), is_sent_singly);
        let mut pace = Pace::default();
        let mut worker = self.waiting_worker(target);
        let mut flow = ControlFlow::Continue(());
        while flow.is_continue()
            && let Some(step) = blame.next_step(self.hangs(target), |case| pace.window(&requests[case..]))
            && is_wanted(blame.is_in_doubt())
        {
            let alone = matches!(step, Step::Single { alone: true, .. } | Step::Replay { .. });
            let shared = (!alone).then(|| self.machine.read().unwrap());
            let exclusive = alone.then(|| self.machine.write().unwrap());
            if !is_wanted(blame.is_in_doubt()) {
                break;
            }
            match step {
                Step::Pipeline(cases) => {
                    let (mut answered, mut time) = (0, Duration::ZERO);
                    let fault = exchange(target, &mut worker, &requests[cases.clone()], &mut |outcome| {
                        time += outcome.time;
                        flow = sink(cases.start + answered, Conclusion { outcome, is_workers_fault: false });
                        answered += 1;
                        flow
                    })?;
                    pace.note(answered, time);
                    blame.after_pipeline(cases, answered, fault);
                }
                Step::Probe(case) => {
                    let result = single(target, &mut worker, &pace.probe(&requests[case]))?;
                    result.iter().for_each(|answer| pace.note(1, answer.time));
                    blame.after_probe(result);
                }
                Step::Single { case, new_worker, .. } => {
                    worker.take_if(|_| new_worker).map_or(Ok(()), |used| self.pool.put(used))?;
                    let result = single(target, &mut worker, &requests[case])?;
                    result.iter().for_each(|answer| pace.note(1, answer.time));
                    let timed_out = result.as_ref().is_err_and(|fault| fault.outcome.timed_out());
                    self.note_hang(target, timed_out, alone);
                    blame.after_single(result, !alone && !self.hangs(target));
                }
                Step::Replay { history, cases, own_time } => {
                    blame.after_replay(fails_again(target, &history, &requests[cases], own_time)?);
                }
            }
            drop((shared, exclusive));
            let mut concluded = blame.take_conclusions().into_iter();
            if flow.is_continue() {
                flow = concluded.try_for_each(|(index, conclusion)| sink(index, conclusion));
            }
        }
        worker.map_or(Ok(()), |worker| self.pool.put(worker))
    }

    /// Ends the input of every worker, and returns those that did not then end quietly.
    pub fn end_workers(&self) -> Result<Vec<BadEnding>> {
        self.pool.end_all()
    }

    fn waiting_worker(&self, target: Target) -> Option<Pooled> {
        let Target { program, task, .. } = target;
        target.uses_a_worker().then(|| self.pool.take(&program.id, &program.for_serving(task))).flatten()
    }

    fn hangs(&self, target: Target) -> bool {
        self.hanging.lock().unwrap().contains(&target.program.id)
    }

    fn note_hang(&self, target: Target, timed_out: bool, alone: bool) {
        let mut hanging = self.hanging.lock().unwrap();
        if !timed_out {
            hanging.remove(&target.program.id);
        } else if alone {
            hanging.insert(target.program.id.clone());
        }
    }
}

/// Runs one request, in a fresh process or on `worker`, which is started if there is none.
fn single(target: Target, worker: &mut Option<Pooled>, request: &Request) -> Result<Result<Outcome, Fault>> {
    if !target.uses_a_worker() {
        let outcome = process::run(&target.fresh_command(request)?, request)?;
        return Ok(if outcome.answered() { Ok(outcome) } else { Err(Fault { outcome, history: Arc::default() }) });
    }
    let mut reply = None;
    let fault = exchange(target, worker, slice::from_ref(request), &mut |outcome| {
        reply = Some(outcome);
        ControlFlow::Continue(())
    })?;
    fault.map(Err).or(reply.map(Ok)).context("a worker neither replied nor failed")
}

/// Sends the requests to the worker in `slot`, or to a new one. It is left there if it can take more.
fn exchange(
    Target { program, task, .. }: Target,
    slot: &mut Option<Pooled>,
    requests: &[Request],
    on_reply: &mut dyn FnMut(Outcome) -> ControlFlow<()>,
) -> Result<Option<Fault>> {
    let time_limit = requests.last().map(|request| request.limits.time).unwrap_or_default();
    let mut pooled = match slot.take() {
        Some(pooled) => pooled,
        None => {
            let command = program.for_serving(task);
            match Worker::start(&command)? {
                Ok(worker) => {
                    Pooled { program: program.id.clone(), command, worker, history: History::default(), time_limit }
                }
                Err(end) => return Ok(Some(Fault { outcome: end.into(), history: Arc::default() })),
            }
        }
    };
    let (mut answered, mut time) = (0, Duration::ZERO);
    let failure = pooled.worker.exchange(task, requests, &mut |reply| {
        answered += 1;
        time += reply.time;
        on_reply(reply)
    })?;
    pooled.history.extend(task, &requests[..answered], time);
    // Shrinking cuts the limits of its requests short, and that must not hurry the worker's ending.
    pooled.time_limit = pooled.time_limit.max(time_limit);
    if let Some(outcome) = failure {
        return Ok(Some(Fault { outcome, history: pooled.history.into() }));
    }
    *slot = pooled.worker.can_take_more().then_some(pooled);
    Ok(None)
}

/// Whether a new worker fails when it is given the requests of `history` and then `requests`. Their
/// replies may all come at once, so twice the time that they are known to take is added to the limit.
fn fails_again(target: Target, history: &History, requests: &[Request], own_time: Duration) -> Result<bool> {
    let mut worker = None;
    for (task, mut requests, time) in history.requests().chain([(target.task, requests.to_vec(), own_time)]) {
        for request in &mut requests {
            request.limits.time += time * 2;
        }
        if exchange(Target { task, ..target }, &mut worker, &requests, &mut |_| ControlFlow::Continue(()))?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
