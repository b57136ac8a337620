//! Gets an outcome for each request, and makes sure that a failure is blamed on the right one.
//! It keeps idle workers for reuse.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::slice;
use std::sync::{Mutex, RwLock};

use anyhow::{Context, Result};

use crate::process::{self, Command, End, Outcome, Request, Worker};
use crate::suite::Program;

const RETRIED_ALONE: &str = "ran out of time at first, and finished when tried again alone";
const GREW_TOO_LARGE: &str = "its worker passed the memory limit, though no single case does";

/// Beyond this many, the longest idle worker is ended: a suite may have dozens of pitfalls.
const MOST_IDLE: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Through `--serve`, if the program offers it.
    Served,
    Fresh,
}

#[derive(Default)]
pub struct Executor {
    idle: Mutex<Vec<(Command, Worker)>>,
    /// Every try holds this for reading. Holding it for writing is running alone.
    machine: RwLock<()>,
    /// The programs whose last try timed out even alone. Their next time-out gets no second try.
    hanging: Mutex<HashSet<String>>,
}

type Sink<'a> = &'a mut dyn FnMut(usize, Outcome) -> ControlFlow<()>;

impl Executor {
    pub fn attempt(&self, program: &Program, task: &str, request: &Request, mode: Mode) -> Result<Outcome> {
        let _shared = self.machine.read().unwrap();
        self.try_once(program, task, request, mode)
    }

    pub fn batch(&self, program: &Program, task: &str, requests: &[Request], mode: Mode, sink: Sink) -> Result<()> {
        let mut answered = 0;
        // A pipeline that hangs costs a time limit and blames no one, so a program first has to answer again.
        while answered < requests.len() && self.hangs(program) {
            if sink(answered, self.try_fairly(program, task, &requests[answered], mode)?).is_break() {
                return Ok(());
            }
            answered += 1;
        }
        let mut suspicion = None;
        if mode == Mode::Served && program.serve && requests.len() - answered > 1 {
            let _shared = self.machine.read().unwrap();
            let idle = self.take_idle(program, task);
            suspicion = self.serve(program, task, idle, &requests[answered..], &mut |reply| {
                answered += 1;
                sink(answered - 1, reply)
            })?;
            if suspicion.is_none() {
                return Ok(());
            }
        }
        self.one_at_a_time(program, task, &requests[answered..], mode, suspicion, &mut |index, outcome| {
            sink(answered + index, outcome)
        })
    }

    /// A worker may buffer its replies, so its failure, the `suspicion`, may belong to any request
    /// that it left unanswered. If none repeats it, the first of them has to carry it.
    fn one_at_a_time(
        &self,
        program: &Program,
        task: &str,
        requests: &[Request],
        mode: Mode,
        mut suspicion: Option<Outcome>,
        sink: Sink,
    ) -> Result<()> {
        let mut first = None;
        for (index, request) in requests.iter().enumerate() {
            let outcome = match &suspicion {
                Some(failure) if index == 0 && failure.timed_out() => {
                    match self.try_alone(program, task, request, mode)? {
                        Some(outcome) => outcome,
                        None => self.attempt(program, task, request, mode)?,
                    }
                }
                _ => self.try_fairly(program, task, request, mode)?,
            };
            if !outcome.answered() {
                suspicion = None;
                if first.take().is_some_and(|first| sink(0, first).is_break()) {
                    return Ok(());
                }
            }
            if index == 0 && suspicion.is_some() {
                first = Some(outcome);
            } else if sink(index, outcome).is_break() {
                break;
            }
        }
        if let (Some(first), Some(failure)) = (first, suspicion) {
            let _ = sink(0, unrepeated(failure, first));
        }
        Ok(())
    }

    /// One try, and another with the machine to itself if the first runs out of time.
    fn try_fairly(&self, program: &Program, task: &str, request: &Request, mode: Mode) -> Result<Outcome> {
        let outcome = self.attempt(program, task, request, mode)?;
        if !outcome.timed_out() {
            self.hanging.lock().unwrap().remove(&program.name);
            return Ok(outcome);
        }
        Ok(match self.try_alone(program, task, request, mode)? {
            Some(again) if again.answered() => Outcome { warning: Some(RETRIED_ALONE), ..again },
            again => again.unwrap_or(outcome),
        })
    }

    fn hangs(&self, program: &Program) -> bool {
        self.hanging.lock().unwrap().contains(&program.name)
    }

    fn try_alone(&self, program: &Program, task: &str, request: &Request, mode: Mode) -> Result<Option<Outcome>> {
        if self.hangs(program) {
            return Ok(None);
        }
        let _alone = self.machine.write().unwrap();
        if self.hangs(program) {
            return Ok(None);
        }
        let outcome = self.try_once(program, task, request, mode)?;
        if outcome.timed_out() {
            self.hanging.lock().unwrap().insert(program.name.clone());
        }
        Ok(Some(outcome))
    }

    fn try_once(&self, program: &Program, task: &str, request: &Request, mode: Mode) -> Result<Outcome> {
        if mode == Mode::Fresh || !program.serve {
            return process::run(&program.for_task(task), request);
        }
        let serve_one = |idle| {
            let mut reply = None;
            let failure = self.serve(program, task, idle, slice::from_ref(request), &mut |outcome| {
                reply = Some(outcome);
                ControlFlow::Continue(())
            })?;
            failure.or(reply).context("a worker neither replied nor failed")
        };
        let idle = self.take_idle(program, task);
        let is_used = idle.is_some();
        let outcome = serve_one(idle)?;
        if !is_used || !matches!(outcome.end, End::MemoryLimit(_)) {
            return Ok(outcome);
        }
        // The memory may be left over from earlier cases, which may have had a higher limit.
        let again = serve_one(None)?;
        Ok(if again.answered() { unrepeated(outcome, again) } else { again })
    }

    fn take_idle(&self, program: &Program, task: &str) -> Option<Worker> {
        let command = program.for_serving(task);
        let mut idle = self.idle.lock().unwrap();
        idle.iter().rposition(|(known, _)| *known == command).map(|at| idle.remove(at).1)
    }

    /// Sends the requests to the `reused` worker, or else to a new one.
    fn serve(
        &self,
        program: &Program,
        task: &str,
        reused: Option<Worker>,
        requests: &[Request],
        on_reply: &mut dyn FnMut(Outcome) -> ControlFlow<()>,
    ) -> Result<Option<Outcome>> {
        let command = program.for_serving(task);
        let mut worker = match reused.map_or_else(|| Worker::start(&command), |worker| Ok(Ok(worker)))? {
            Ok(worker) => worker,
            Err(end) => return Ok(Some(Outcome::new(end, Vec::new(), Vec::new()))),
        };
        let failure = worker.exchange(task, requests, on_reply)?;
        if worker.in_step() {
            let mut idle = self.idle.lock().unwrap();
            if idle.len() >= MOST_IDLE {
                idle.remove(0);
            }
            idle.push((command, worker));
        }
        Ok(failure)
    }
}

/// The outcome of a request that was answered alone, after its worker had met with `failure`.
fn unrepeated(failure: Outcome, answer: Outcome) -> Outcome {
    match failure.end {
        _ if failure.timed_out() => Outcome { warning: Some(RETRIED_ALONE), ..answer },
        End::MemoryLimit(_) => Outcome { warning: Some(GREW_TOO_LARGE), ..answer },
        End::Protocol(_) => failure,
        ref end => {
            let what =
                format!("its worker {end} at or after this case, but not when the cases were sent one at a time");
            Outcome { end: End::Unstable(what), ..failure }
        }
    }
}
