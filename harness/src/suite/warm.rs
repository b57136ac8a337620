//! A program's warm start, and whether it can still be trusted.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use super::Program;
use crate::model::hash;

/// One of the seeds that Python's hashes get. The seed orders a set of strings, so a program that
/// prints one could be lucky on every case if all had the same.
#[derive(Clone, Copy, PartialEq)]
pub struct HashSeed(usize);

impl HashSeed {
    pub const VARIABLE: &str = "PYTHONHASHSEED";
    const COUNT: usize = 16;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn of(input: &[u8]) -> Self {
        Self(hash::number(input) as usize % Self::COUNT)
    }
}

impl fmt::Display for HashSeed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Runs the program once for each request.
pub struct WarmServer {
    pub program: Program,
    users: Arc<()>,
}

impl WarmServer {
    /// The server counts as in use until the result is dropped.
    pub fn mark_in_use(&self) -> Arc<()> {
        Arc::clone(&self.users)
    }

    pub fn is_in_use(&self) -> bool {
        Arc::strong_count(&self.users) > 1
    }
}

pub struct WarmStart {
    /// One for each hash seed if the program takes one, and otherwise just one.
    servers: Vec<WarmServer>,
    /// What has to be built before the server can start.
    pub build: Option<Program>,
    /// Whether a case runs inside the server, and not in a process of its own.
    pub imitates: bool,
    is_off: AtomicBool,
    answers: AtomicUsize,
    faults: AtomicUsize,
    start_microseconds: AtomicU64,
}

impl WarmStart {
    pub fn new(servers: Vec<Program>, build: Option<Program>, imitates: bool) -> Self {
        Self {
            servers: servers.into_iter().map(|program| WarmServer { program, users: Arc::default() }).collect(),
            build,
            imitates,
            is_off: false.into(),
            answers: 0.into(),
            faults: 0.into(),
            start_microseconds: u64::MAX.into(),
        }
    }

    pub fn server(&self, seed: Option<HashSeed>) -> &WarmServer {
        &self.servers[seed.map_or(0, |seed| seed.0)]
    }

    pub fn is_on(&self) -> bool {
        !self.is_off.load(Relaxed)
    }

    /// From here on, the program gets fresh processes.
    pub fn turn_off(&self) {
        self.is_off.store(true, Relaxed);
    }

    /// A case that the server does not answer costs two starts, so it has to answer many more than it leaves.
    pub fn note_request(&self, is_answered: bool) {
        if is_answered {
            self.answers.fetch_add(1, Relaxed);
        } else if self.faults.fetch_add(1, Relaxed) > self.answers.load(Relaxed) / 2 {
            self.turn_off();
        }
    }

    /// Notes how long a server took to start and give its first answer.
    pub fn note_start(&self, time: Duration) {
        self.start_microseconds.fetch_min(time.as_micros() as u64, Relaxed);
    }

    /// The least of those times. A fresh process has less to do before the program's own work begins.
    pub fn start_time(&self) -> Duration {
        Duration::from_micros(self.start_microseconds.load(Relaxed))
    }
}
