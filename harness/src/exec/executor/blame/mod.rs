//! Decides what to try next with a batch of cases, and whose fault a failure is. It starts no
//! process: [`Blame::next_step`] says what to do, and the caller tells it what came of that.
//!
//! A program that dies, hangs or breaks the protocol gives no answer. That is a *fault*, and it may
//! not be the fault of the case that was next in line:
//!
//! - Replies can be lost in a buffer. Say cases 1 to 5 are sent together, the worker answers 1 and 2
//!   into its buffer, and dies on 3. We see no reply at all. So the unanswered cases are sent again,
//!   one at a time, until one repeats the fault.
//!   After a silence each gets only a short *probe*, and one that fails it then gets its whole time
//!   limit, once. So a hang costs about two limits.
//! - A worker can wear out. One that dies on every fourth request dies on a harmless case. So a case
//!   is blamed only if it also fails as the first request of a new worker.
//! - A busy machine can cause a time-out. So that case is tried again while nothing else runs.
//!
//! A fault that no case repeats belongs to the worker. If it was a hang, the machine is the other
//! suspect, so a new worker is first given the same requests again, alone, to see if it hangs too.
//! It gets the time that those cases took one at a time, since they may only have been slow together.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::history::History;
use crate::model::outcome::{End, Outcome};

const FINISHED_ALONE: &str = "ran out of time at first, and finished when tried again alone";
const GREW_TOO_LARGE: &str = "its worker passed the memory limit, though no single case does";

/// What the caller should do next. `alone` means while no other program runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Send these cases to one worker without waiting for replies.
    Pipeline(Range<usize>),
    /// Run one case with a short time limit, to see whether it is the one that hung.
    Probe(usize),
    /// Run one case, and wait for it.
    Single { case: usize, new_worker: bool, alone: bool },
    /// Alone, give a new worker the requests of `history` and then these cases, which took `own_time`.
    Replay { history: Arc<History>, cases: Range<usize>, own_time: Duration },
}

/// A try that gave no answer.
#[derive(Debug)]
pub struct Fault {
    pub outcome: Outcome,
    /// What the worker had answered before. It is empty for a new worker and for a fresh process.
    pub history: Arc<History>,
}

/// The last word on one case.
#[derive(Debug)]
pub struct Conclusion {
    pub outcome: Outcome,
    /// Whether `outcome` is a fault of the worker, which this case does not cause by itself.
    pub is_workers_fault: bool,
}

/// A fault that struck one of `cases`, and that none of them has repeated so far.
struct Unexplained {
    fault: Fault,
    cases: Range<usize>,
    /// The answer to the first of the cases, held back as that case may have to report the fault.
    first_answer: Option<Outcome>,
    /// The time that the cases have taken one at a time.
    own_time: Duration,
}

pub struct Blame<'a> {
    total: usize,
    /// Whether a case must not share a pipeline with others.
    is_sent_singly: &'a dyn Fn(usize) -> bool,
    /// The first case that has no answer yet.
    next: usize,
    may_pipeline: bool,
    /// The fault of a pipeline, while its cases are sent again one at a time.
    of_pipeline: Option<Unexplained>,
    /// The fault of the first try at case `next`, while it waits for its second.
    of_first_try: Option<Fault>,
    /// Whether case `next` did not answer its probe in time, which is no fault.
    is_suspect: bool,
    /// Hangs that no case repeated, which wait for a replay.
    to_replay: Vec<Unexplained>,
    concluded: Vec<(usize, Conclusion)>,
}

impl<'a> Blame<'a> {
    pub fn new(total: usize, may_pipeline: bool, is_sent_singly: &'a dyn Fn(usize) -> bool) -> Self {
        let (of_pipeline, of_first_try, to_replay, concluded) = (None, None, Vec::new(), Vec::new());
        Self {
            total,
            is_sent_singly,
            next: 0,
            is_suspect: false,
            may_pipeline,
            of_pipeline,
            of_first_try,
            to_replay,
            concluded,
        }
    }

    /// `hangs` tells that the program's last try timed out even alone. Each further try may then cost
    /// a whole time limit, so it gets neither a pipeline nor a try alone until it answers again.
    /// `window` gives the most cases to send together, from a given one on.
    pub fn next_step(&self, hangs: bool, window: impl Fn(usize) -> usize) -> Option<Step> {
        if let Some(Unexplained { fault, cases, own_time, .. }) = self.to_replay.last() {
            return Some(Step::Replay {
                history: Arc::clone(&fault.history),
                cases: cases.clone(),
                own_time: *own_time,
            });
        }
        let case = Some(self.next).filter(|&case| case < self.total)?;
        if self.is_suspect {
            return Some(Step::Single { case, new_worker: true, alone: !hangs });
        }
        if let Some(fault) = &self.of_first_try {
            return Some(Step::Single { case, new_worker: true, alone: fault.outcome.timed_out() && !hangs });
        }
        if let Some(pipeline) = &self.of_pipeline {
            let single = Step::Single { case, new_worker: pipeline.cases.start == case, alone: false };
            return Some(if pipeline.fault.outcome.timed_out() { Step::Probe(case) } else { single });
        }
        if self.may_pipeline && !hangs {
            let most = case + window(case);
            let end = (case..most).find(|&later| (self.is_sent_singly)(later)).unwrap_or(most);
            if end > case + 1 {
                return Some(Step::Pipeline(case..end));
            }
        }
        Some(Step::Single { case, new_worker: false, alone: false })
    }

    /// The pipeline of `cases` gave `answered` replies, which the caller has passed on, and then maybe a fault.
    pub fn after_pipeline(&mut self, cases: Range<usize>, answered: usize, fault: Option<Fault>) {
        self.next = cases.start + answered;
        if let Some(fault) = fault {
            self.may_pipeline = false;
            self.of_pipeline =
                Some(Unexplained { fault, cases: self.next..cases.end, first_answer: None, own_time: Duration::ZERO });
        }
    }

    pub fn after_probe(&mut self, result: Result<Outcome, Fault>) {
        match result {
            Err(fault) if fault.outcome.timed_out() => self.is_suspect = true,
            result => self.after_single(result, false),
        }
    }

    /// `could_be_load` tells that a time-out in this try may be the machine's doing.
    pub fn after_single(&mut self, result: Result<Outcome, Fault>, could_be_load: bool) {
        let case = self.next;
        self.is_suspect = false;
        if let (Ok(answer), Some(pipeline)) = (&result, &mut self.of_pipeline) {
            pipeline.own_time += answer.time;
        }
        match (result, self.of_first_try.take()) {
            (Ok(answer), None) => self.accept(case, answer),
            (Ok(answer), Some(fault)) => {
                self.settle(Unexplained {
                    fault,
                    cases: case..case + 1,
                    own_time: answer.time,
                    first_answer: Some(answer),
                });
            }
            (Err(fault), None) if !fault.history.is_empty() || (fault.outcome.timed_out() && could_be_load) => {
                self.of_first_try = Some(fault);
                return;
            }
            (Err(fault), _) => self.report_fault(case, fault.outcome, false),
        }
        self.next += 1;
        if let Some(pipeline) = self.of_pipeline.take_if(|pipeline| pipeline.cases.end == self.next) {
            self.settle(pipeline);
        }
    }

    pub fn after_replay(&mut self, failed_again: bool) {
        let Some(Unexplained { fault, cases, first_answer, own_time }) = self.to_replay.pop() else { return };
        match first_answer {
            // The cases' own time accounts for the silence, so there is nothing to warn of.
            Some(answer) if !failed_again && own_time >= fault.outcome.time => self.accept(cases.start, answer),
            Some(answer) if !failed_again => self.accept(cases.start, answer.with_warning(FINISHED_ALONE)),
            _ => self.report_fault(cases.start, fault.outcome, true),
        }
    }

    /// Whether there has been a fault that is not yet anyone's.
    pub fn is_in_doubt(&self) -> bool {
        self.of_pipeline.is_some() || self.of_first_try.is_some() || !self.to_replay.is_empty()
    }

    /// The cases that have been decided since the last call, each with its index.
    pub fn take_conclusions(&mut self) -> Vec<(usize, Conclusion)> {
        std::mem::take(&mut self.concluded)
    }

    fn accept(&mut self, case: usize, answer: Outcome) {
        match &mut self.of_pipeline {
            Some(pipeline) if pipeline.cases.start == case => pipeline.first_answer = Some(answer),
            _ => self.concluded.push((case, Conclusion { outcome: answer, is_workers_fault: false })),
        }
    }

    /// Any fault that is reported also explains the fault of the pipeline that came before it.
    fn report_fault(&mut self, case: usize, outcome: Outcome, is_workers_fault: bool) {
        if let Some(Unexplained { cases, first_answer: Some(answer), .. }) = self.of_pipeline.take() {
            self.accept(cases.start, answer);
        }
        self.concluded.push((case, Conclusion { outcome, is_workers_fault }));
    }

    /// Decides on a fault that none of its cases repeated.
    fn settle(&mut self, unexplained: Unexplained) {
        let Unexplained { fault, cases, first_answer, own_time } = unexplained;
        let had_other_requests = cases.len() > 1 || !fault.history.is_empty();
        match first_answer {
            _ if fault.outcome.timed_out() && had_other_requests => {
                self.to_replay.push(Unexplained { fault, cases, first_answer, own_time });
            }
            Some(answer) if fault.outcome.timed_out() => self.accept(cases.start, answer.with_warning(FINISHED_ALONE)),
            Some(answer) if matches!(fault.outcome.end, End::MemoryLimit(_)) => {
                self.accept(cases.start, answer.with_warning(GREW_TOO_LARGE));
            }
            _ => self.report_fault(cases.start, fault.outcome, true),
        }
    }
}

#[cfg(test)]
mod tests;
