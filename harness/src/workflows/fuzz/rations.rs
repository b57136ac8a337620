//! Keeps slow inputs that the reference rejects from using up a run's time.
//!
//! A port that believes a length field may take a second over an input that the reference rejects at once. That is
//! worth finding, but not a thousand times. Such inputs are told by the reference's message, and those with one
//! message get a small share of the time.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::novelty;
use crate::check::tally::Tally;
use crate::model::case::Case;

/// A case is slow if it takes this many times as long as most of its batch, and longer than `LEAST_SLOW`.
const TIMES_AS_LONG: u32 = 20;
const LEAST_SLOW: Duration = Duration::from_millis(10);
/// The slow cases with one message may take one part in this many of the time so far.
const PARTS: u32 = 20;

pub struct Rations {
    started: Instant,
    /// The time of the slow cases, by their task and their rejection.
    spent: HashMap<(String, u64), Duration>,
    /// It moves only between batches, so that all programs get the same cases.
    share: Duration,
}

impl Rations {
    pub fn start() -> Self {
        Self { started: Instant::now(), spent: HashMap::new(), share: Duration::ZERO }
    }

    pub fn is_used_up(&self, task: &str, case: &Case) -> bool {
        let spent = || self.spent.get(&(task.to_owned(), novelty::rejection(case)));
        case.exit != 0 && !self.spent.is_empty() && spent().is_some_and(|spent| *spent > self.share)
    }

    /// `slow` are the slow rejected cases of a batch that has ended.
    pub fn charge(&mut self, slow: impl IntoIterator<Item = (String, Case, Duration)>) {
        for (task, case, time) in slow {
            *self.spent.entry((task, novelty::rejection(&case))).or_default() += time;
        }
        self.share = self.started.elapsed() / PARTS;
    }
}

/// The places of a lane's slow cases, each with its time.
pub fn slow_cases(tally: &Tally) -> impl Iterator<Item = (usize, Duration)> {
    let times = || tally.results.iter().map(|result| Duration::from_micros(result.micros.into()));
    let mut sorted: Vec<Duration> = times().collect();
    sorted.sort_unstable();
    let limit = sorted.get(sorted.len() / 2).map_or(LEAST_SLOW, |usual| LEAST_SLOW.max(*usual * TIMES_AS_LONG));
    times().enumerate().filter(move |(_, time)| *time > limit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::outcome::{End, Outcome};

    fn answered(exit: u8, message: &str) -> Case {
        let mut case = Case::unanswered("case", Default::default(), b"1"[..].into());
        case.set_answer(&Outcome::new(End::Exit(exit), Vec::new(), message.into()));
        case
    }

    #[test]
    fn only_the_rejections_of_one_task_with_the_slow_ones_message_are_held_back() {
        let mut rations = Rations::start();
        rations.charge([("read".to_owned(), answered(1, "too long by 70"), Duration::from_secs(86_400))]);
        let cases =
            [("read", 1, "too long by 9"), ("read", 1, "bad tag"), ("read", 0, ""), ("write", 1, "too long by 9")];
        let held_back = cases.map(|(task, exit, message)| rations.is_used_up(task, &answered(exit, message)));
        assert_eq!(held_back, [true, false, false, false]);
    }
}
