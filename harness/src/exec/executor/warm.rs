//! Runs requests through a program's warm start. A request that the server does not answer goes to
//! a fresh process, so a fault of the server is never taken for the program's.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use std::{slice, thread};

use anyhow::{Context, Result};

use super::pool::Pooled;
use super::{Conclusion, Executor, IsWanted, Mode, Sink, Target, single};
use crate::exec::process::{Input, Request};
use crate::model::command::Command;
use crate::model::outcome::Outcome;
use crate::suite::{HashSeed, WarmServer, WarmStart};

/// The hash seed is chosen by this much of an input.
const SEEDING_BYTES: usize = 64 << 10;
/// Requests are asked out of turn only while each answer is within both of these.
const LIGHT_TIME: Duration = Duration::from_millis(20);
const LIGHT_OUTPUT: usize = 64 << 10;

impl Target<'_> {
    /// The command that answers `request` in a fresh process.
    pub fn fresh_command(self, request: &Request) -> Result<Command> {
        let mut command = self.program.for_task(self.task);
        command.words.splice(..0, self.seed_prefix(request)?);
        Ok(command)
    }

    /// The words, such as `env PYTHONHASHSEED=7`, that give the program its hash seed for `request`.
    /// They also work before `conform exec`. Most programs have none.
    pub fn seed_prefix(self, request: &Request) -> Result<Vec<String>> {
        // A program's own PATH need not lead to `env`.
        let env = if self.program.env.contains_key("PATH") { "/usr/bin/env" } else { "env" };
        let prefix = |seed| vec![env.to_owned(), format!("{}={seed}", HashSeed::VARIABLE)];
        Ok(self.hash_seed(request)?.map(prefix).unwrap_or_default())
    }

    fn hash_seed(self, request: &Request) -> Result<Option<HashSeed>> {
        if !self.program.takes_hash_seed {
            return Ok(None);
        }
        let mut start = Vec::new();
        match &request.input {
            Input::Bytes(bytes) => start.extend(&bytes[..bytes.len().min(SEEDING_BYTES)]),
            Input::File { path, .. } => {
                let read = File::open(path).and_then(|file| file.take(SEEDING_BYTES as u64).read_to_end(&mut start));
                read.with_context(|| format!("cannot read {}", path.display()))?;
            }
        }
        Ok(Some(HashSeed::of(&start)))
    }
}

type Answer = Result<Outcome, Unanswered>;

/// A request that a server left to a fresh process.
struct Unanswered {
    timed_out: bool,
}

impl Unanswered {
    /// Each further hang of the server's own would cost a whole time limit.
    fn compare_with_fresh(&self, warm: &WarmStart, fresh: &Outcome) {
        if self.timed_out && !fresh.timed_out() {
            warm.turn_off();
        }
    }
}

/// The answers to a batch, which are held here until their turn.
struct Answers {
    held: Vec<Option<Answer>>,
    seeds: Vec<Option<HashSeed>>,
    may_run_ahead: bool,
}

impl Executor {
    pub(super) fn try_warm(&self, target: Target, warm: &WarmStart, request: &Request) -> Result<Outcome> {
        self.ask_server(target, warm, request, target.hash_seed(request)?)?.or_else(|unanswered| {
            let outcome = self.try_once(Target { mode: Mode::Fresh, ..target }, request)?;
            unanswered.compare_with_fresh(warm, &outcome);
            Ok(outcome)
        })
    }

    pub(super) fn batch_warm(
        &self,
        target: Target,
        warm: &WarmStart,
        requests: &[Request],
        is_wanted: IsWanted,
        sink: Sink,
    ) -> Result<()> {
        let fresh = Target { mode: Mode::Fresh, ..target };
        let mut answers = Answers {
            held: requests.iter().map(|_| None).collect(),
            seeds: requests.iter().map(|request| target.hash_seed(request)).collect::<Result<_>>()?,
            may_run_ahead: target.program.takes_hash_seed,
        };
        for (done, request) in requests.iter().enumerate() {
            if !warm.is_on() {
                return self.batch(fresh, &requests[done..], &|_| false, is_wanted, &mut |at, conclusion| {
                    sink(done + at, conclusion)
                });
            }
            let mut flow = ControlFlow::Continue(());
            match self.answer(target, warm, (requests, done), &mut answers)? {
                Ok(outcome) => flow = sink(done, Conclusion { outcome, is_workers_fault: false }),
                Err(unanswered) => self.batch(
                    fresh,
                    slice::from_ref(request),
                    &|_| false,
                    &|_| is_wanted(true),
                    &mut |_, conclusion| {
                        unanswered.compare_with_fresh(warm, &conclusion.outcome);
                        flow = sink(done, conclusion);
                        flow
                    },
                )?,
            }
            if flow.is_break() || !is_wanted(false) {
                break;
            }
        }
        Ok(())
    }

    /// The answer to the request that is due. A server forks faster when it has just done so, as its memory is then in
    /// the processor's cache. So a server that no other thread uses gets all the requests with its seed in a row.
    fn answer(
        &self,
        target: Target,
        warm: &WarmStart,
        (requests, due): (&[Request], usize),
        Answers { held, seeds, may_run_ahead }: &mut Answers,
    ) -> Result<Answer> {
        loop {
            if let Some(answer) = held[due].take() {
                return Ok(answer);
            }
            if !*may_run_ahead {
                return self.ask_server(target, warm, &requests[due], seeds[due]);
            }
            let open = || (due..requests.len()).filter(|&at| held[at].is_none());
            let first = open().find(|&at| !warm.server(seeds[at]).is_in_use()).unwrap_or(due);
            for at in open().filter(|&at| seeds[at] == seeds[first]).collect::<Vec<_>>() {
                let answer = held[at].insert(self.ask_server(target, warm, &requests[at], seeds[at])?);
                *may_run_ahead &= answer
                    .as_ref()
                    .is_ok_and(|one| one.time <= LIGHT_TIME && one.stdout.len() + one.stderr.len() <= LIGHT_OUTPUT);
                if !*may_run_ahead {
                    break;
                }
            }
        }
    }

    /// The server's answer, unless the request needs a fresh process.
    fn ask_server(
        &self,
        target: Target,
        warm: &WarmStart,
        request: &Request,
        seed: Option<HashSeed>,
    ) -> Result<Answer> {
        if request.through_pipe {
            return Ok(Err(Unanswered { timed_out: false }));
        }
        let server = warm.server(seed);
        // Only the server that forks knows a case's peak memory, so it is told the limit with the task.
        let task =
            if warm.imitates { target.task.to_owned() } else { format!("{}:{}", request.limits.memory, target.task) };
        let served = Target::real(&server.program, &task);
        let mut worker = if warm.imitates { self.waiting_worker(served) } else { self.shared_worker(server, served) };
        let (_in_use, is_new) = (server.mark_in_use(), worker.is_none());
        let result = {
            let _shared = self.machine.read().unwrap();
            let started = Instant::now();
            single(served, &mut worker, request)?.map(|outcome| (outcome, started.elapsed()))
        };
        worker.map_or(Ok(()), |worker| self.pool.put(worker))?;
        let answer =
            result.map_err(|fault| Unanswered { timed_out: fault.outcome.timed_out() }).and_then(|(outcome, time)| {
                if is_new {
                    warm.note_start(time);
                }
                // A fork skips the start of its process, so it cannot vouch for a case that comes near the limit.
                let is_in_time = outcome.time + warm.start_time() <= request.limits.time / 2;
                (is_in_time || target.mode == Mode::Search).then_some(outcome).ok_or(Unanswered { timed_out: false })
            });
        warm.note_request(answer.is_ok());
        Ok(answer)
    }

    /// With a server for each hash seed, a set for each thread would cost more starts than a short run
    /// can repay. So a thread waits for a server that is in use, unless its case proves slow.
    fn shared_worker(&self, server: &WarmServer, served: Target) -> Option<Pooled> {
        const PAUSE: Duration = Duration::from_micros(200);
        const PATIENCE: Duration = Duration::from_millis(250);
        let started = Instant::now();
        loop {
            let may_come_back = server.is_in_use() && started.elapsed() < PATIENCE;
            let worker = self.waiting_worker(served);
            if worker.is_some() || !may_come_back {
                return worker;
            }
            thread::sleep(PAUSE);
        }
    }
}
