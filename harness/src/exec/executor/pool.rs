//! Keeps workers that are waiting for more requests, and sees that each ends as the protocol asks.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::history::History;
use crate::exec::process::Worker;
use crate::model::command::Command;
use crate::suite::ProgramId;

/// Beyond this many, the worker that has waited longest is ended: a suite may have dozens of pitfalls,
/// and a Python file has a server for each of 16 hash seeds.
const MOST_WAITING: usize = 96;

/// A worker, and what is known of it.
pub struct Pooled {
    pub program: ProgramId,
    pub command: Command,
    pub worker: Worker,
    pub history: History,
    /// How long it may take to end: the longest time limit of its requests.
    pub time_limit: Duration,
}

/// A worker that did not end quietly when its input ended.
pub struct BadEnding {
    pub program: ProgramId,
    /// What it did, such as "exited with code 1".
    pub what: String,
}

#[derive(Default)]
pub struct Pool {
    waiting: Mutex<Vec<Pooled>>,
    bad_endings: Mutex<Vec<BadEnding>>,
}

impl Pool {
    pub fn take(&self, program: &ProgramId, command: &Command) -> Option<Pooled> {
        let mut waiting = self.waiting.lock().unwrap();
        let at = waiting.iter().rposition(|pooled| pooled.program == *program && pooled.command == *command)?;
        Some(waiting.remove(at))
    }

    pub fn put(&self, pooled: Pooled) -> Result<()> {
        let mut waiting = self.waiting.lock().unwrap();
        waiting.push(pooled);
        let surplus = (waiting.len() > MOST_WAITING).then(|| waiting.remove(0));
        drop(waiting);
        surplus.map_or(Ok(()), |pooled| self.end(pooled))
    }

    /// Ends every worker, and returns the bad endings since the last call.
    pub fn end_all(&self) -> Result<Vec<BadEnding>> {
        let mut all = std::mem::take(&mut *self.waiting.lock().unwrap());
        // All are told first, so that they shut down side by side.
        all.iter_mut().for_each(|pooled| pooled.worker.close_input());
        all.into_iter().try_for_each(|pooled| self.end(pooled))?;
        Ok(std::mem::take(&mut *self.bad_endings.lock().unwrap()))
    }

    fn end(&self, Pooled { program, worker, time_limit, .. }: Pooled) -> Result<()> {
        if let Some(what) = worker.finish(time_limit)? {
            self.bad_endings.lock().unwrap().push(BadEnding { program, what });
        }
        Ok(())
    }
}
