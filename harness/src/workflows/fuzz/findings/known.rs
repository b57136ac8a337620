//! The causes that a suite has accepted: learning them from the baseline, noticing where the program
//! no longer does what the baseline pins, and accepting more.

use anyhow::Result;

use super::{Findings, nearby};
use crate::check::plan::KnownFailures;
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, Tags};
use crate::model::record::Problem;
use crate::model::verdict::{Kind, Verdict};
use crate::model::{hash, text};
use crate::suite::baseline::{Baseline, Changes, Entry};
use crate::triage::causes::{Cause, Failing, Specimen, Tried};

/// How many of the suite's own known failures are looked into, to learn their causes.
const MOST_KNOWN_CASES: usize = 200;

/// Where the program no longer does what the baseline pins.
#[derive(Default)]
pub struct Departures {
    /// Wrong answers that look like a known cause's, but are not the ones that were accepted.
    pub causes: Vec<Cause>,
    /// What would bring the baseline up to date.
    changes: Changes,
}

impl Findings<'_> {
    /// What the program does with an input now, beside the reference; or, if it is the reference, by itself.
    fn retry(&self, input: &[u8]) -> Result<Option<Failing>> {
        let prober = self.sorter.prober;
        let case = Case::unanswered("known-cause", Tags::default(), input.into());
        let right = prober.session.ask(Target::real(prober.session.builder.reference()?, prober.task), &case)?;
        let (is_answer, kind) = (prober.comparison().is_answer(&right), Kind::of_fault(&right.end));
        if prober.reference().is_err() {
            return (!is_answer).then(|| prober.observe(&case, right, kind)).transpose();
        }
        let mut source = Failing::bare(case, right.clone(), kind);
        source.case.set_answer(&right);
        Ok(if let Tried::Fails(failing) = prober.try_input(&source, input, Mode::Real, None)? {
            Some(*failing)
        } else {
            None
        })
    }

    /// Learns the causes that the suite has accepted: those in the baseline, and those of its own known failures.
    pub fn learn_known(&mut self, baseline: &Baseline, seeds: &[Case]) -> Result<()> {
        let prober = self.sorter.prober;
        let (mut known, mut departed) = (Vec::new(), Vec::new());
        let is_ours = |entry: &&Entry| entry.implementation == prober.program.name() && entry.task == prober.task;
        for entry in baseline.causes.iter().filter(is_ours) {
            let input = entry.stdin.as_deref().unwrap_or_default();
            match self.retry(input)? {
                Some(minimal) if entry.covers(minimal.kind, prober.fingerprint(&minimal)) => {
                    if let Some(failing) = nearby::first_departure(&prober, &minimal, &entry.nearby)? {
                        departed.push((entry, minimal.clone(), failing));
                    }
                    known.extend(self.sorter.learn(minimal)?);
                }
                Some(minimal) => {
                    self.departures.changes.remove(entry);
                    departed.push((entry, minimal.clone(), minimal));
                }
                None => {
                    self.departures.changes.remove(entry);
                    self.warn_of(entry, input, "has been fixed");
                }
            }
        }
        let accepted = KnownFailures::of(prober.program, baseline)?;
        for (case, expected) in
            seeds.iter().filter_map(|case| Some((case, accepted.find(prober.task, case)?))).take(MOST_KNOWN_CASES)
        {
            let failing = case.stdin.load()?.map(|input| self.retry(&input)).transpose()?.flatten();
            if let Some(failing) = failing.filter(|one| expected.covers(one.kind, prober.fingerprint(one))) {
                known.extend(self.sorter.sort(&failing, "")?);
            }
        }
        known.into_iter().for_each(|at| self.sorter.causes[at].is_known = true);
        departed.into_iter().try_for_each(|(entry, minimal, failing)| self.add_departure(entry, &minimal, failing))
    }

    /// Enters a failure on one of `entry`'s inputs that is not the failure pinned there. `minimal` is
    /// what the program now does with the entry's minimal input.
    fn add_departure(&mut self, entry: &Entry, minimal: &Failing, failing: Failing) -> Result<()> {
        self.warn_of(entry, failing.stdin(), "fails in another way now");
        let looks_known = self.sorter.sort(&failing, "")?.iter().all(|&at| self.sorter.causes[at].is_known);
        // A minimal input that now shows a new cause gives way to that cause's own entry.
        if looks_known || failing.stdin() != minimal.stdin() {
            let inputs = entry.nearby.keys().map(|input| input.clone().into_bytes());
            let pinned_again = self.entry_for(&entry.case, minimal, inputs.collect())?;
            self.departures.changes.set(pinned_again);
        }
        if !looks_known {
            return self.add(&failing);
        }
        // Shrinking would lead to the known cause's own minimal input, which shows nothing new.
        self.count(failing.kind.verdict(), 1);
        let (id, sign) = (failing.case.id.clone(), failing.signs[0].clone());
        let why = format!("the baseline pins another answer to this input, under the known cause {}", entry.case);
        let cause = Cause::unexamined(Specimen::unshrunk(failing, sign, &why), vec![id]);
        // The entries of one cause would all tell of the same change.
        let is_told = self.departures.causes.iter().any(|told| told.shown().key() == cause.shown().key());
        self.departures.causes.extend((!is_told).then_some(cause));
        Ok(())
    }

    fn warn_of(&mut self, entry: &Entry, input: &[u8], what: &str) {
        let Entry { implementation, task, case, .. } = entry;
        let input = text::quoted(input, 60);
        self.warnings.push(Problem::warning(format!(
            "the known cause {case} of {implementation} / {task}, on {input}, {what}: run with --update-baseline"
        )));
    }

    fn entry_for(&self, id: &str, minimal: &Failing, nearby_inputs: Vec<Vec<u8>>) -> Result<Entry> {
        let prober = self.sorter.prober;
        let entry = Entry::new(prober.program.name(), prober.task, id, minimal.kind, prober.fingerprint(minimal));
        Ok(Entry {
            stdin: Some(minimal.stdin().into()),
            nearby: nearby::pin(&prober, minimal, nearby_inputs)?,
            ..entry
        })
    }

    /// Makes the new causes known ones, with an entry for each of their triggers. A flaky one cannot be pinned.
    pub fn accept(&mut self, changes: &mut Changes) -> Result<()> {
        changes.extend(std::mem::take(&mut self.departures).changes);
        self.warnings.clear();
        let is_accepted = |cause: &Cause| !cause.is_known && !cause.is_flaky && cause.count > 0;
        for cause in self.sorter.causes.iter().filter(|cause| is_accepted(cause)) {
            for specimen @ Specimen { minimal, .. } in &cause.specimens {
                let id = hash::short([specimen.key().as_bytes(), minimal.stdin()].concat());
                changes.set(self.entry_for(&id[..10], minimal, nearby::inputs(cause, specimen))?);
            }
        }
        self.sorter.causes.iter_mut().for_each(|cause| cause.is_known |= is_accepted(cause));
        if self.new_count() == 0 {
            let failed = self.counts.iter().filter(|(verdict, _)| !verdict.is_green()).map(|(_, cases)| cases).sum();
            self.counts.retain(|verdict, _| verdict.is_green());
            self.count(Verdict::KnownFailure, failed);
        }
        Ok(())
    }
}
