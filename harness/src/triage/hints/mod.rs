//! Names the bug. A hint is given only if it fits all the evidence: none is better than a wrong one.

mod numbers;
pub mod pitfalls;
pub mod symptoms;
mod votes;

use std::time::{Duration, Instant};

use anyhow::Result;

use super::divergence::{Explainer, Findings};
use super::groups::Group;
use super::probe::Failing;
use super::signature::Site;
use super::spread;
use crate::exec::executor::Mode;
use crate::exec::process;
use crate::model::case::Case;
use crate::model::comparison::{Form, StdoutRule};
use crate::model::outcome::End;
use crate::model::record::{Hint, Output};
use crate::model::verdict::Kind;
use crate::suite::Program;
use pitfalls::Behaviour;
use symptoms::Sample;

/// A run that was filtered or stopped early has too little evidence. This many more cases are
/// tried, and as many again for each pitfall that still fits, within this time.
const MORE_CASES: usize = 24;
const MORE_TIME: Duration = Duration::from_secs(5);

const FLAKY: &str = "It passed when it was tried again, or when it ran alone. Look for the order of a hash map, a clock, \
                     a random number, or state that is shared between cases.";
const STACK_OVERFLOW: &str = "The recursion goes too deep for the stack. Look for a missing base case, or use a loop.";

const ERROR_WORDING: &str =
    "Both reject the input, in other words. If the words need not match, put rejections = \"exit\" under [compare].";

impl Explainer<'_> {
    pub(super) fn hints(&self, group: &Group, findings: &Findings, outputs: &[Output]) -> Result<Vec<Hint>> {
        let minimal = &group.reproducer.minimal;
        if findings.is_flaky {
            return Ok(vec![Hint::new("flaky", FLAKY)]);
        } else if minimal.kind() == Kind::Crash && self.overflows_stack(minimal)? {
            return Ok(vec![Hint::new("stack-overflow", STACK_OVERFLOW)]);
        } else if !minimal.outcome.answered() || !minimal.case.is_answered() {
            return Ok(Vec::new());
        }
        let camp_of = |name: &str| outputs.iter().find(|one| one.implementation == name).map(|one| one.agreement_group);
        let (own, reference) =
            (self.prober.program.name(), self.prober.session.suite.reference().ok().map(Program::name));
        // If the reference gives this answer too, the vector is as likely to be at fault.
        let sides_with_reference =
            reference.is_some_and(|reference| reference != own && camp_of(reference) == camp_of(own));
        let mut failures: Vec<Failing> =
            [minimal].into_iter().chain(group.samples.iter().map(|one| &**one)).cloned().collect();
        let mut pitfalls = Vec::new();
        if matches!(minimal.kind(), Kind::WrongOutput | Kind::Crash) && minimal.case.exit == 0 {
            if !sides_with_reference {
                pitfalls = self.fitting_pitfalls(group, &failures, findings.is_only_group)?;
            }
            self.test_further(&mut pitfalls, &mut failures)?;
        }
        let named =
            pitfalls.iter().map(|pitfall| Hint::of_pitfall(pitfall.name(), pitfall.why.as_deref().unwrap_or_default()));
        Ok(named.chain(self.symptom(&failures)).chain(self.vote(group, outputs)?).collect())
    }

    /// The hint that fits the outputs of all these failures.
    fn symptom(&self, failures: &[Failing]) -> Option<Hint> {
        let comparison = self.prober.comparison();
        if failures
            .iter()
            .all(|one| one.case.exit != 0 && one.kind().is_mismatch() && comparison.is_rejection(&one.outcome))
        {
            return Some(Hint::new("error-wording", ERROR_WORDING));
        }
        let outputs = failures.iter().map(|one| {
            let (expected, actual) = match one.kind() {
                Kind::WrongOutput if one.checker.is_none() => (one.case.stdout.inline()?, &one.outcome.stdout),
                Kind::WrongStderr => (one.case.stderr.as_deref()?, &one.outcome.stderr),
                _ => return None,
            };
            Some((one.input(), comparison.without_ignored(expected), comparison.without_ignored(actual)))
        });
        let outputs = outputs.collect::<Option<Vec<_>>>()?;
        let samples = outputs.iter().map(|(input, expected, actual)| Sample { input, expected, actual });
        // No setting loosens the comparison of stderr, just as none loosens a checker.
        let of_stderr = (failures[0].kind() == Kind::WrongStderr)
            .then(|| StdoutRule { form: Form::Checker, ..StdoutRule::default() });
        symptoms::hint(&samples.collect::<Vec<_>>(), &of_stderr.unwrap_or(comparison.stdout))
    }

    /// A native program says nothing when its stack overflows. But if it fills whatever stack it is
    /// given, then with half as much its peak memory falls by about that half.
    fn overflows_stack(&self, minimal: &Failing) -> Result<bool> {
        if !matches!(minimal.outcome.end, End::Signal(libc::SIGSEGV | libc::SIGBUS)) {
            return Ok(minimal.signature.site == Site::StackOverflow);
        }
        let request = self.prober.session.request(self.prober.task, &minimal.case)?;
        let mut command = self.prober.target(Mode::Fresh).fresh_command(&request)?;
        let Some((stack, peak)) = process::machine::stack_size(command.stack).zip(minimal.outcome.peak_memory) else {
            return Ok(false);
        };
        command.stack = Some(stack / 2);
        let halved = process::run(&command, &request)?;
        Ok(halved.end == minimal.outcome.end && halved.peak_memory.is_some_and(|lower| lower + stack / 4 < peak))
    }

    fn fitting_pitfalls(&self, group: &Group, failures: &[Failing], is_only_group: bool) -> Result<Vec<&Program>> {
        let pitfalls = pitfalls::of_task(&self.prober);
        let fingerprint = |one: &Failing| self.prober.comparison().fingerprint(&one.case, &one.outcome);
        let mut known: Vec<Behaviour> = failures.iter().map(|one| (&one.case, Some(fingerprint(one)))).collect();
        let behaviours = self.collected.behaviours.iter().filter(|_| !pitfalls.is_empty());
        let own =
            behaviours.filter(|(case, failure)| failure.is_none() || is_only_group || group.ids.contains(&case.id));
        known.extend(own.map(|(case, failure)| (case, *failure)));
        known.extend(group.reproducer.near_misses.iter().map(|case| (case, None)));
        pitfalls::fitting(&self.prober, pitfalls, &known)
    }

    /// Tries the program on cases that the run left out. It drops the pitfalls that they refute, and adds
    /// the failures that are wrong only where the first of the `failures` is.
    fn test_further(&self, pitfalls: &mut Vec<&Program>, failures: &mut Vec<Failing>) -> Result<()> {
        let (prober, unseen): (_, Vec<&Case>) = (&self.prober, self.collected.unseen.iter().collect());
        if unseen.is_empty() || (pitfalls.is_empty() && self.symptom(failures).is_none() && failures.len() > 1) {
            return Ok(());
        }
        let mut chosen: Vec<&Case> = spread(unseen.clone(), MORE_CASES).collect();
        for pitfall in pitfalls.iter() {
            let mut telling = Vec::new();
            pitfalls::behaviours(prober, pitfall, &unseen, |index, behaviour| {
                telling.extend(behaviour.map(|_| unseen[index]));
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
            let outcome = prober.session.ask_within(prober.target(Mode::Search), case, left)?;
            match prober.session.judge(prober.task, case, &outcome)? {
                _ if prober.program.skips(&outcome) => {}
                None => known.push((case, None)),
                Some(kind) if kind == failures[0].kind() => {
                    let fingerprint = prober.comparison().fingerprint(case, &outcome);
                    let failing = prober.observe(prober.session.loaded(prober.task, case)?, outcome, kind)?;
                    let is_wrong_there = failing.signature.places().is_subset(&failures[0].signature.places());
                    failures.extend(is_wrong_there.then(|| failing.clone()));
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
