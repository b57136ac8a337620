//! Decides when a program has failed so often in a row that running more would only waste time.
//!
//! Only failures that give no answer count, and any answer, even a wrong one, starts the count
//! again. Time-outs are costly, so few are enough. A task that has never been answered is given up
//! sooner than one where the program has shown that it can work.
//!
//! For example, a program that hangs on everything loses its first task after two time-outs. One
//! more, in its next task, makes three in a row, and the whole program is given up.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::verdict::Kind;

/// How many failures in a row give up a task, and how many give up the whole program. The second
/// is higher, and a task that is given up adds no more, so one task alone never ends the others.
struct InARow {
    task: u32,
    program: u32,
}

/// By whether the failure is a time-out, and then by whether the task has been answered before.
const LIMITS: [[InARow; 2]; 2] = [
    [InARow { task: 5, program: 8 }, InARow { task: 30, program: 45 }],
    [InARow { task: 2, program: 3 }, InARow { task: 3, program: 5 }],
];

/// The failures since the last answer, of one task or of a whole program.
#[derive(Default)]
pub struct Streak {
    /// Indexed as [`LIMITS`] is.
    counts: Mutex<[[u32; 2]; 2]>,
    is_counting: AtomicBool,
    is_given_up: AtomicBool,
}

impl Streak {
    fn add(&self, timed_out: usize, was_answered: usize, limit: u32) {
        let count = &mut self.counts.lock().unwrap()[timed_out][was_answered];
        *count += 1;
        self.is_counting.store(true, Relaxed);
        self.is_given_up.fetch_or(*count >= limit, Relaxed);
    }

    fn reset(&self) {
        // This runs for every answer, so the lock is taken only when there is something to reset.
        if self.is_counting.load(Relaxed) {
            self.is_counting.store(false, Relaxed);
            *self.counts.lock().unwrap() = Default::default();
        }
    }
}

pub struct Breaker<'a> {
    task: Streak,
    was_answered: AtomicBool,
    /// Shared by all the tasks of one program.
    program: &'a Streak,
}

impl<'a> Breaker<'a> {
    pub fn new(program: &'a Streak) -> Self {
        Self { task: Streak::default(), was_answered: AtomicBool::new(false), program }
    }

    pub fn note(&self, failure: Option<Kind>, timed_out: bool) {
        if failure.is_none_or(Kind::is_mismatch) {
            // A write for every answer would make the cores pass this flag back and forth.
            if !self.was_answered() {
                self.was_answered.store(true, Relaxed);
            }
            self.task.reset();
            self.program.reset();
        } else if !self.task.is_given_up.load(Relaxed) {
            let [timed_out, was_answered] = [timed_out, self.was_answered()].map(usize::from);
            let limit = &LIMITS[timed_out][was_answered];
            self.task.add(timed_out, was_answered, limit.task);
            // Crashes are quick, and may be one task's alone.
            if failure != Some(Kind::Crash) {
                self.program.add(timed_out, was_answered, limit.program);
            }
        }
    }

    pub fn was_answered(&self) -> bool {
        self.was_answered.load(Relaxed)
    }

    pub fn give_up_program(&self) {
        self.program.is_given_up.store(true, Relaxed);
    }

    pub fn has_given_up(&self) -> bool {
        self.task.is_given_up.load(Relaxed) || self.program.is_given_up.load(Relaxed)
    }
}
