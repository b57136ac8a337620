//! Runs requests through a program's warm start. A request that the server does not answer goes to
//! a fresh process, so a fault of the server is never taken for the program's.

use std::mem::discriminant;
use std::ops::ControlFlow;

use anyhow::Result;

use super::{Conclusion, Executor, Sink, Target, exchange, single};
use crate::process::{End, Outcome, Request};
use crate::suite::WarmStart;

impl Executor {
    pub(super) fn try_warm(&self, target: Target, warm: &WarmStart, request: &Request) -> Result<Outcome> {
        let server = Target::served(&warm.server, target.task);
        let mut worker = self.waiting_worker(server);
        let result = {
            let _shared = self.machine.read().unwrap();
            single(server, &mut worker, request)?
        };
        worker.map_or(Ok(()), |worker| self.pool.put(worker))?;
        result.or_else(|fault| {
            let fresh = self.try_once(Target::fresh(target.program, target.task), request)?;
            turn_off_unless_alike(warm, &fault.outcome.end, &fresh.end);
            Ok(fresh)
        })
    }

    pub(super) fn batch_warm(&self, target: Target, warm: &WarmStart, requests: &[Request], sink: Sink) -> Result<()> {
        let (server, fresh) = (Target::served(&warm.server, target.task), Target::fresh(target.program, target.task));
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
                    flow = sink(done, Conclusion { outcome, is_workers_fault: false });
                    done += 1;
                    flow
                })?
            };
            worker.map_or(Ok(()), |worker| self.pool.put(worker))?;
            if let Some(fault) = fault.filter(|_| done < requests.len() && flow.is_continue()) {
                self.batch(fresh, &requests[done..=done], &|_| false, &mut |_, conclusion| {
                    turn_off_unless_alike(warm, &fault.outcome.end, &conclusion.outcome.end);
                    flow = sink(done, conclusion);
                    flow
                })?;
                done += 1;
            }
        }
        Ok(())
    }
}

/// A server that ran into the same limit as a fresh process did has done nothing wrong.
fn turn_off_unless_alike(warm: &WarmStart, served: &End, fresh: &End) {
    if matches!(fresh, End::Exit(_)) || discriminant(served) != discriminant(fresh) {
        warm.turn_off();
    }
}
