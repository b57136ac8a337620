//! Keeps the verdicts of a warm start equal to those of fresh processes. Each failure is run again
//! in a fresh process, and so are the examples and a sample of the other passes. The fresh result is
//! the one that counts.

use std::ops::{ControlFlow, Range};

use anyhow::Result;

use super::{Running, jobs};
use crate::exec::executor::{Conclusion, Mode};
use crate::model::case::tag;
use crate::model::outcome::Outcome;
use crate::model::verdict::Kind;
use crate::suite::WarmStart;

/// A case with this much input and output may come near a limit, which only a fresh process measures truly.
const TOO_LARGE: u64 = 64 << 10;

/// How a case failed, with the fingerprint of the answer; nothing if it passed.
type Judged = Option<(Kind, u64)>;

impl Running<'_> {
    pub(super) fn run_warm(&self, warm: &WarmStart, range: Range<usize>) -> Result<()> {
        let lane = self.lane;
        let cases = &lane.cases[range.clone()];
        if jobs::bytes(cases[0]) >= TOO_LARGE {
            return self.run_cases(Mode::Fresh, range);
        }
        let mut next = range.start;
        while next < range.end && self.wants(next) && !warm.has_disagreed() {
            let (mut doubts, mut result, start) = (Vec::new(), Ok(true), next);
            self.session.batch(
                lane.target(Mode::Real),
                &lane.cases[start..range.end],
                &|_| false,
                &mut |at, conclusion| {
                    next = start + at + 1;
                    result = self.enter_or_doubt(warm, start + at, conclusion, &mut doubts);
                    if matches!(result, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                },
            )?;
            result?;
            // A batch holds a share of the machine, and a fresh process may need all of it, so these come after.
            doubts.into_iter().try_for_each(|(index, judged)| self.settle(warm, index, judged))?;
        }
        Ok(())
    }

    /// Tells whether the batch should go on.
    fn enter_or_doubt(
        &self,
        warm: &WarmStart,
        index: usize,
        conclusion: Conclusion,
        doubts: &mut Vec<(usize, Judged)>,
    ) -> Result<bool> {
        let judged = self.judged(index, &conclusion.outcome)?;
        // An outcome with no exit code comes from a fresh process already, as all do once the warm start is off.
        let is_warm = conclusion.outcome.answered() && warm.is_on();
        let is_doubted = match judged {
            Some(_) => self.policy.repeats_warm_failures && conclusion.outcome.answered(),
            None => is_warm && (warm.samples_next_pass() || self.lane.cases[index].has_tag(tag::EXAMPLE)),
        };
        if is_doubted {
            doubts.push((index, judged));
        } else {
            self.enter(index, judged.map(|(kind, _)| kind), conclusion);
        }
        Ok(self.wants(index + 1) && !(self.policy.stops_early && judged.is_some()))
    }

    fn judged(&self, index: usize, outcome: &Outcome) -> Result<Judged> {
        let (lane, case) = (self.lane, self.lane.cases[index]);
        Ok(self.session.judge(lane.task, case, outcome)?.map(|kind| (kind, lane.comparison.fingerprint(case, outcome))))
    }

    fn settle(&self, warm: &WarmStart, index: usize, when_warm: Judged) -> Result<()> {
        if warm.has_disagreed() || (when_warm.is_some() && !self.wants(index)) {
            return Ok(());
        }
        self.session.outcomes(self.lane.target(Mode::Fresh), &self.lane.cases[index..=index], |_, outcome| {
            let when_fresh = self.judged(index, &outcome)?;
            if when_fresh != when_warm {
                warm.note_disagreement();
            }
            self.enter(index, when_fresh.map(|(kind, _)| kind), Conclusion { outcome, is_workers_fault: false });
            Ok(true)
        })
    }
}
