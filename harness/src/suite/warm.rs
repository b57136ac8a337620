//! A program's warm start, and whether it can still be trusted.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::Program;

/// The first pass, and then one in this many, is run in a fresh process too.
const SAMPLE_EVERY: usize = 512;

pub struct WarmStart {
    /// Runs the program once for each request.
    pub server: Program,
    /// What has to be built before the server can start.
    pub build: Option<Program>,
    /// Whether a case runs inside the server, and not in a process of its own.
    pub imitates: bool,
    is_off: AtomicBool,
    has_disagreed: AtomicBool,
    passes: AtomicUsize,
    answers: AtomicUsize,
    faults: AtomicUsize,
}

impl WarmStart {
    pub fn new(server: Program, build: Option<Program>, imitates: bool) -> Self {
        Self {
            server,
            build,
            imitates,
            is_off: false.into(),
            has_disagreed: false.into(),
            passes: 0.into(),
            answers: 0.into(),
            faults: 0.into(),
        }
    }

    pub fn is_on(&self) -> bool {
        !self.is_off.load(Relaxed)
    }

    /// From here on, the program gets fresh processes.
    pub fn turn_off(&self) {
        self.is_off.store(true, Relaxed);
    }

    pub fn note_answer(&self) {
        self.answers.fetch_add(1, Relaxed);
    }

    /// A case that the server does not answer costs two starts, so it has to answer many more than it leaves.
    pub fn note_fault(&self) {
        if self.faults.fetch_add(1, Relaxed) > self.answers.load(Relaxed) / 2 {
            self.turn_off();
        }
    }

    /// A fresh process has given another result, so the earlier warm ones are in doubt too.
    pub fn note_disagreement(&self) {
        self.has_disagreed.store(true, Relaxed);
        self.turn_off();
    }

    pub fn has_disagreed(&self) -> bool {
        self.has_disagreed.load(Relaxed)
    }

    /// Counts a pass, and tells whether it is one of the sample.
    pub fn samples_next_pass(&self) -> bool {
        self.passes.fetch_add(1, Relaxed).is_multiple_of(SAMPLE_EVERY)
    }
}
