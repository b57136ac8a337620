//! Chooses how many requests to send ahead, from how quickly the earlier ones were answered.
//!
//! A worker may hold its replies back until it runs out of requests, so a thousand cases of 25 ms
//! each can look like a hang. No verdict depends on these figures: a wrong one only costs time.

use std::time::Duration;

use crate::exec::process::Request;

/// A longer pipeline saves little, and is more to send again after a fault.
const LONGEST: usize = 256;
const GROWTH: usize = 4;

#[derive(Default)]
pub struct Pace {
    /// The number of requests that were last answered together, and their time in all.
    last: (usize, Duration),
    slowest: Duration,
}

impl Pace {
    pub fn note(&mut self, answered: usize, time: Duration) {
        self.last = (answered, time);
        self.slowest = self.slowest.max(time / answered.max(1) as u32);
    }

    /// How many of `requests` should take a quarter of their time limit. They all have the same
    /// limit, or one could pass its own while the worker is awaited on another.
    pub fn window(&self, requests: &[Request]) -> usize {
        let (answered, time) = self.last;
        let limit = requests[0].limits.time;
        let fitting = (answered as f64 * limit.div_duration_f64(time * 4)) as usize;
        let most = fitting.min(answered * GROWTH).clamp(1, LONGEST);
        requests.iter().take(most).take_while(|request| request.limits.time == limit).count()
    }

    /// The request with a time limit that is short, but enough for a case like those so far.
    pub fn probe<'a>(&self, request: &Request<'a>) -> Request<'a> {
        let mut probe = request.clone();
        probe.limits.time = request.limits.time.min(request.limits.time / 8 + self.slowest * 2);
        probe
    }
}
