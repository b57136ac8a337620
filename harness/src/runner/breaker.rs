//! Decides when a program has failed so often in a row that running more would only waste time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::judge::{Kind, Verdict};
use crate::process::Outcome;

/// What one failure adds to a streak. A task stops at [`TASK_LIMIT`].
const TIMEOUT_FROM_THE_START: u32 = 15;
const TIMEOUT_AFTER_ANSWERS: u32 = 10;
const FAULT_FROM_THE_START: u32 = 6;
const FAULT_AFTER_ANSWERS: u32 = 1;
const TASK_LIMIT: u32 = 30;
/// The whole program stops here, which one task alone cannot reach.
/// Crashes do not count: they are quick, and may be one task's.
const PROGRAM_LIMIT: u32 = 45;

#[derive(Default)]
pub struct Streak {
    weight: AtomicU32,
    has_answered: AtomicBool,
    stopped: AtomicBool,
}

impl Streak {
    /// Returns the part of `weight` that fitted under the limit.
    fn add(&self, weight: u32, limit: u32) -> u32 {
        let room = limit.saturating_sub(self.weight.fetch_add(weight, Relaxed));
        if weight >= room {
            self.stopped.store(true, Relaxed);
        }
        weight.min(room)
    }

    fn end(&self) {
        self.weight.store(0, Relaxed);
        self.has_answered.store(true, Relaxed);
    }
}

pub struct Breaker<'a> {
    task: Streak,
    /// Shared by all the tasks of one program.
    program: &'a Streak,
}

impl<'a> Breaker<'a> {
    pub fn new(program: &'a Streak) -> Self {
        Self { task: Streak::default(), program }
    }

    pub fn note(&self, failure: Option<Kind>, outcome: &Outcome) {
        if failure.is_none_or(|kind| kind.verdict() == Verdict::Mismatch) {
            self.task.end();
            self.program.end();
            return;
        }
        let weight = match (outcome.timed_out(), self.task.has_answered.load(Relaxed)) {
            (true, false) => TIMEOUT_FROM_THE_START,
            (true, true) => TIMEOUT_AFTER_ANSWERS,
            (false, false) => FAULT_FROM_THE_START,
            (false, true) => FAULT_AFTER_ANSWERS,
        };
        // With many threads, cases of a task that has stopped are still coming in.
        let weight = self.task.add(weight, TASK_LIMIT);
        if failure != Some(Kind::Crash) {
            self.program.add(weight, PROGRAM_LIMIT);
        }
    }

    pub fn stop(&self) {
        self.task.stopped.store(true, Relaxed);
    }

    pub fn stopped(&self) -> bool {
        self.task.stopped.load(Relaxed) || self.program.stopped.load(Relaxed)
    }
}
