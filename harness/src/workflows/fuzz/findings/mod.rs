//! What fuzzing has found of one program on one task: its causes, and how many cases it has run.

mod known;
mod nearby;

use std::collections::BTreeMap;

use anyhow::{Error, Result};

use crate::check::runner::Failure;
use crate::exec::executor::Mode;
use crate::model::case::{Case, Data};
use crate::model::record::{CaseResult, Cell, Divergence, Problem};
use crate::model::verdict::{Kind, Verdict};
use crate::suite::Program;
use crate::triage::causes::{Budget, Cause, Failing, Prober, Sorter, Specimen, Tried};
use crate::triage::{Settings, Study};
use known::Departures;

/// How many ids a cause lists.
const MOST_LISTED: usize = 20;

pub struct Findings<'a> {
    pub sorter: Sorter<'a>,
    /// Faults of the serve loop, which belong to no input: one for each kind, with what happened.
    of_serving: BTreeMap<Kind, (Cause, String)>,
    counts: BTreeMap<Verdict, usize>,
    departures: Departures,
    pub warnings: Vec<Problem>,
    /// Set when a failure proves to be a warm start's, so that the rest of its batch cannot be trusted.
    pub has_false_failures: bool,
}

impl<'a> Findings<'a> {
    pub fn new(prober: Prober<'a>, budget: Budget) -> Self {
        let mut sorter = Sorter::new(prober, budget);
        sorter.most_members = MOST_LISTED;
        Self {
            sorter,
            of_serving: BTreeMap::new(),
            counts: BTreeMap::new(),
            departures: Departures::default(),
            warnings: Vec::new(),
            has_false_failures: false,
        }
    }

    pub fn count(&mut self, verdict: Verdict, cases: usize) {
        *self.counts.entry(verdict).or_default() += cases;
    }

    pub fn cases_run(&self) -> usize {
        self.counts.values().sum()
    }

    /// Whether a failure stands without the warm starts that gave it. If it does not, they are turned off.
    fn stands_when_fresh(&self, failing: &Failing) -> Result<bool> {
        let prober = self.sorter.prober;
        let Ok(reference) = prober.reference() else { return Ok(true) };
        let warm: Vec<_> = [prober.program, reference].into_iter().filter_map(|one| one.warm.as_deref()).collect();
        if warm.is_empty()
            || !failing.outcome.answered()
            || matches!(prober.try_input(failing, failing.stdin(), Mode::Fresh, None)?, Tried::Fails(_))
        {
            return Ok(true);
        }
        // If they were off already, the failure may be a fresh process's, and the program flaky.
        let was_on = warm.iter().any(|warm| warm.is_on());
        warm.iter().for_each(|warm| warm.note_disagreement());
        Ok(!was_on)
    }

    pub fn add(&mut self, failing: &Failing) -> Result<()> {
        let causes = self.sorter.sort(failing, "")?;
        if causes.iter().any(|&at| self.sorter.causes[at].count == 0) && !self.stands_when_fresh(failing)? {
            self.has_false_failures = true;
            return Ok(());
        }
        causes.iter().for_each(|&at| self.sorter.enter(at, &failing.case, (causes.len() == 1).then_some(failing)));
        let is_known = causes.iter().all(|&at| self.sorter.causes[at].is_known);
        self.count(if is_known { Verdict::KnownFailure } else { failing.kind.verdict() }, 1);
        Ok(())
    }

    pub fn add_fault_of_serving(&mut self, case: &Case, failure: &Failure, account: String) {
        let failing = Failing::bare(case.clone(), failure.outcome.clone(), failure.kind);
        let specimen = Specimen::unshrunk(failing.clone(), failing.signs[0].clone(), "the input is not the cause");
        let (cause, _) =
            self.of_serving.entry(failure.kind).or_insert((Cause::unexamined(specimen, Vec::new()), account));
        cause.count += 1;
        cause.members.extend((cause.members.len() < MOST_LISTED).then(|| case.id.clone()));
        self.count(failure.kind.verdict(), 1);
    }

    fn new_causes(&self) -> impl Iterator<Item = &Cause> {
        self.sorter.causes.iter().filter(|cause| !cause.is_known && cause.count > 0).chain(&self.departures.causes)
    }

    pub fn new_count(&self) -> usize {
        self.new_causes().count() + self.of_serving.len()
    }

    pub fn known_count(&self) -> usize {
        self.sorter.causes.iter().filter(|cause| cause.is_known && cause.count > 0).count()
    }

    /// The minimal input of each new cause, or the id of a case that has no answer to be saved with.
    pub fn minimal_inputs(&self) -> Vec<Result<Vec<u8>, String>> {
        let input = |minimal: &Failing| {
            if minimal.case.stdout == Data::Unanswered {
                Err(minimal.case.id.to_string())
            } else {
                Ok(minimal.stdin().to_vec())
            }
        };
        self.new_causes().map(|cause| input(&cause.shown().minimal)).collect()
    }

    /// The divergences of the new causes, and the counts as results.
    pub fn report(
        &mut self,
        settings: &Settings,
        peers: Vec<&Program>,
        errors: &mut Vec<Error>,
    ) -> (Vec<Divergence>, Cell) {
        let prober = self.sorter.prober;
        let study = Study { peers, ..Study::new(prober, settings) };
        let causes = self.sorter.take_causes().into_iter().filter(|cause| !cause.is_known);
        let causes = causes.chain(std::mem::take(&mut self.departures.causes));
        let mut divergences: Vec<Divergence> = causes.map(|cause| study.divergence(cause, errors)).collect();
        for (cause, account) in std::mem::take(&mut self.of_serving).into_values() {
            divergences.push(Study { account: Some(account), ..study.clone() }.divergence(cause, errors));
        }
        let result = |(&verdict, &cases): (&Verdict, &usize)| {
            (cases > 0).then(|| CaseResult {
                verdict,
                count: cases.try_into().unwrap_or(u32::MAX),
                ..CaseResult::not_run("*".into())
            })
        };
        let results = self.counts.iter().filter_map(result).collect();
        (divergences, Cell { implementation: prober.program.name().to_owned(), task: prober.task.to_owned(), results })
    }
}
