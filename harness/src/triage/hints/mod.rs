//! Names the bug. A hint is given only if it fits all the evidence: none is better than a wrong one.

mod numbers;
pub mod pitfalls;
pub mod symptoms;
mod votes;

use std::time::{Duration, Instant};

use anyhow::Result;

use super::causes::Cause;
use super::{Study, spread};
use crate::exec::executor::Mode;
use crate::exec::{languages, process};
use crate::model::case::Case;
use crate::model::outcome::End;
use crate::model::record::{Hint, Output};
use crate::model::verdict::Kind;
use crate::suite::Program;
use pitfalls::Behaviour;
use symptoms::Symptoms;

/// A run that was filtered or stopped early has too little evidence. This many more cases are
/// tried, and as many again for each pitfall that still fits, within this time.
const MORE_CASES: usize = 24;
const MORE_TIME: Duration = Duration::from_secs(5);

const FLAKY: &str = "It passed when it was tried again, or when it ran alone. Look for the order of a hash map, a clock, \
                     a random number, or state that is shared between cases.";
const STACK_OVERFLOW: &str = "The recursion goes too deep for the stack. Look for a missing base case, or use a loop.";

impl Study<'_> {
    pub(super) fn hints(&self, cause: &Cause, outputs: &[Output]) -> Result<Vec<Hint>> {
        let minimal = &cause.shown().minimal;
        if cause.is_flaky {
            return Ok(vec![Hint::new("flaky", FLAKY)]);
        } else if minimal.kind == Kind::Crash && self.overflows_stack(cause)? {
            return Ok(vec![Hint::new("stack-overflow", STACK_OVERFLOW)]);
        } else if !minimal.outcome.answered() || !minimal.case.is_answered() {
            return Ok(Vec::new());
        }
        let vote = self.vote(cause, outputs)?;
        let group_of = |name: &str| {
            outputs.iter().find(|output| output.implementation == name).map(|output| output.agreement_group)
        };
        let own = self.prober.program.name();
        let reference = self.prober.session.suite.reference().ok().map(Program::name);
        let sides_with_reference =
            reference.is_some_and(|reference| reference != own && group_of(reference) == group_of(own));

        let mut symptoms = cause.symptoms.and_those_of(minimal, self.prober.comparison());
        let mut pitfalls = Vec::new();
        if matches!(minimal.kind, Kind::WrongOutput | Kind::Crash) && minimal.case.exit == 0 {
            // If the reference gives this answer too, the vector is as likely to be at fault.
            if !sides_with_reference {
                pitfalls = self.fitting_pitfalls(cause)?;
            }
            self.test_further(cause, &mut pitfalls, &mut symptoms)?;
        }
        let named =
            pitfalls.iter().map(|pitfall| Hint::of_pitfall(pitfall.name(), pitfall.why.as_deref().unwrap_or_default()));
        Ok(named.chain(symptoms.hint()).chain(vote).collect())
    }

    /// A native program says nothing when its stack overflows. But if it fills whatever stack it is
    /// given, then with half as much its peak memory falls by about that half.
    fn overflows_stack(&self, cause: &Cause) -> Result<bool> {
        let minimal = &cause.shown().minimal;
        if !matches!(minimal.outcome.end, End::Signal(libc::SIGSEGV | libc::SIGBUS)) {
            return Ok([minimal]
                .into_iter()
                .chain(&cause.samples)
                .all(|failing| languages::tells_of_stack_overflow(&failing.outcome.stderr)));
        }
        let mut command = self.prober.program.for_task(self.prober.task);
        let Some((stack, peak)) = process::machine::stack_size(command.stack).zip(minimal.outcome.peak_memory) else {
            return Ok(false);
        };
        command.stack = Some(stack / 2);
        let halved = process::run(&command, &self.prober.session.request(self.prober.task, &minimal.case)?)?;
        Ok(halved.end == minimal.outcome.end && halved.peak_memory.is_some_and(|lower| lower + stack / 4 < peak))
    }

    fn fitting_pitfalls(&self, cause: &Cause) -> Result<Vec<&Program>> {
        let (specimen, comparison) = (cause.shown(), self.prober.comparison());
        let failures = [&specimen.minimal].into_iter().chain(&cause.samples);
        let mut known: Vec<Behaviour> =
            failures.map(|one| (&one.case, Some(comparison.fingerprint(&one.case, &one.outcome)))).collect();
        known.extend(
            self.behaviours
                .iter()
                .filter(|(case, failure)| failure.is_none() || self.is_only_cause || cause.members.contains(&case.id)),
        );
        known.extend(specimen.near_misses.iter().map(|case| (case, None)));
        pitfalls::fitting(&self.prober, pitfalls::of_task(&self.prober), &known)
    }

    /// Tries the program on cases that the run left out, and drops the hints that they refute.
    fn test_further(&self, cause: &Cause, pitfalls: &mut Vec<&Program>, symptoms: &mut Symptoms) -> Result<()> {
        let (prober, specimen) = (&self.prober, cause.shown());
        if self.unseen.is_empty() || (pitfalls.is_empty() && !symptoms.could_give_a_hint()) {
            return Ok(());
        }
        let mut chosen: Vec<&Case> = spread(self.unseen.clone(), MORE_CASES).collect();
        for pitfall in pitfalls.iter() {
            let mut telling = Vec::new();
            pitfalls::behaviours(prober, pitfall, &self.unseen, |index, behaviour| {
                telling.extend(behaviour.map(|_| self.unseen[index]));
                true
            })?;
            chosen.extend(spread(telling, MORE_CASES));
        }
        chosen.sort_by_cached_key(|case| (case.size(), case.id.clone()));
        chosen.dedup_by_key(|case| case.id.clone());

        let started = Instant::now();
        let mut known = Vec::new();
        for case in chosen {
            let Some(left) = MORE_TIME.checked_sub(started.elapsed()) else { break };
            let mut request = prober.session.request(prober.task, case)?;
            request.limits.time = request.limits.time.min(left);
            let outcome = prober.session.executor.try_once(prober.target(Mode::Real), &request)?;
            match prober.session.judge(prober.task, case, &outcome)? {
                None => known.push((case, None)),
                Some(kind) if kind == specimen.minimal.kind => {
                    let fingerprint = prober.comparison().fingerprint(case, &outcome);
                    let failing = prober.observe(case, outcome, kind)?;
                    // One that is wrong elsewhere, or that lacks the trigger, may be another bug's.
                    if specimen.could_explain(&failing) {
                        *symptoms = symptoms.and_those_of(&failing, prober.comparison());
                    }
                    known.push((case, Some(fingerprint)));
                }
                Some(Kind::Timeout) => break,
                Some(_) => {}
            }
        }
        *pitfalls = pitfalls::fitting(prober, std::mem::take(pitfalls), &known)?;
        Ok(())
    }
}
