//! Runs requests through a program's warm start. A request that the server does not answer goes to
//! a fresh process, so a fault of the server is never taken for the program's.

use std::ops::ControlFlow;

use anyhow::Result;

use super::{Conclusion, Executor, Sink, Target, exchange, single};
use crate::exec::process::Request;
use crate::model::command::Command;
use crate::model::outcome::Outcome;
use crate::suite::WarmStart;

impl Target<'_> {
    /// The command that answers `request` in a fresh process.
    pub fn fresh_command(self, _request: &Request) -> Result<Command> {
        Ok(self.program.for_task(self.task))
    }
}

impl Executor {
    pub(super) fn try_warm(&self, target: Target, warm: &WarmStart, request: &Request) -> Result<Outcome> {
        let server = Target::real(&warm.server, target.task);
        let mut worker = self.waiting_worker(server);
        let result = {
            let _shared = self.machine.read().unwrap();
            single(server, &mut worker, request)?
        };
        worker.map_or(Ok(()), |worker| self.pool.put(worker))?;
        result.inspect(|_| warm.note_answer()).or_else(|fault| {
            let fresh = self.try_once(Target::fresh(target.program, target.task), request)?;
            note_fault(warm, &fault.outcome, &fresh);
            Ok(fresh)
        })
    }

    pub(super) fn batch_warm(&self, target: Target, warm: &WarmStart, requests: &[Request], sink: Sink) -> Result<()> {
        let (server, fresh) = (Target::real(&warm.server, target.task), Target::fresh(target.program, target.task));
        let (mut done, mut flow) = (0, ControlFlow::Continue(()));
        while done < requests.len() && flow.is_continue() {
            if !warm.is_on() {
                return self
                    .batch(fresh, &requests[done..], &|_| false, &mut |at, conclusion| sink(done + at, conclusion));
            }
            let mut worker = self.waiting_worker(server);
            let fault = {
                let _shared = self.machine.read().unwrap();
                exchange(server, &mut worker, &requests[done..], &mut |outcome| {
                    warm.note_answer();
                    flow = sink(done, Conclusion { outcome, is_workers_fault: false });
                    done += 1;
                    flow
                })?
            };
            worker.map_or(Ok(()), |worker| self.pool.put(worker))?;
            if let Some(fault) = fault.filter(|_| done < requests.len() && flow.is_continue()) {
                self.batch(fresh, &requests[done..=done], &|_| false, &mut |_, conclusion| {
                    note_fault(warm, &fault.outcome, &conclusion.outcome);
                    flow = sink(done, conclusion);
                    flow
                })?;
                done += 1;
            }
        }
        Ok(())
    }
}

fn note_fault(warm: &WarmStart, served: &Outcome, fresh: &Outcome) {
    warm.note_fault();
    // Each further hang of the server's own would cost a whole time limit.
    if served.timed_out() && !fresh.timed_out() {
        warm.turn_off();
    }
}
