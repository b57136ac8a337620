//! The one pipeline, which `run`, `check`, `compare` and `fuzz` all go through.
//!
//! It is started once, which builds the programs. Each batch of cases is then answered, run, judged and
//! excused: a run has one batch, and fuzzing has many. At the end the failures are explained, and all that
//! is known becomes a record. From the build on, an error costs only its own part of the run. It becomes
//! one of the record's problems, and every verdict that was reached is kept.

mod ledger;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::coverage::Survey;
use super::golden::generator;
use crate::check::doubts;
use crate::check::excuses::since::{Revision, Since};
use crate::check::excuses::{self, Excuses};
use crate::check::plan::Lane;
use crate::check::reference::{self, Unanswered};
use crate::check::runner::{self, Policy};
use crate::check::session::Session;
use crate::check::tally::{Failure, Tally};
use crate::exec::executor::{Mode, Target};
use crate::model::case::Case;
use crate::model::record::{Problem, Record};
use crate::model::verdict::{Kind, Verdict};
use crate::suite::baseline::{Baseline, Changes};
use crate::suite::{Program, ProgramId};
use crate::system::interrupt;
use crate::triage::{self, Reproduced, Triage};
use ledger::Ledger;

/// What holds for a whole run.
pub struct Order<'a> {
    pub impls: Vec<&'a Program>,
    pub baseline: Baseline,
    pub since: Option<Revision>,
    /// Whether the failures are to be pinned.
    pub updates_baseline: bool,
    pub explaining: triage::Settings,
    /// Where to write the lines that the inputs reach.
    pub coverage: Option<PathBuf>,
    /// What is already known to be wrong.
    pub problems: Vec<Problem>,
    pub started: Instant,
}

/// One task's share of a batch.
pub struct Part<'c> {
    pub task: &'c str,
    pub cases: &'c mut [Case],
    /// The indexes of the cases to run.
    pub selected: Vec<usize>,
    /// The programs to run them on.
    pub programs: Vec<&'c Program>,
}

/// What is to be done with an input that the reference neither answers nor rejects.
pub enum Silence {
    /// The input is dropped, as the reference had no duty to cope with it.
    Drop,
    /// It is a failure of the reference.
    Failure,
    /// The case cannot be judged, so the run is incomplete.
    Error,
}

/// How a batch is treated.
#[derive(Clone, Copy)]
pub struct Treatment<'a> {
    pub policy: Policy,
    /// Whether the reference's answers are all the work that it does, as they are in fuzzing. Results are
    /// then counted, and not listed.
    pub is_fuzzing: bool,
    /// Whether a case of this task, which has its answer, goes to no other program.
    pub is_dropped: &'a dyn Fn(&str, &Case) -> bool,
    pub silence: &'a dyn Fn(&Case, Kind) -> Silence,
}

/// A lane that has run, and its tally.
pub type Finished<'a> = (&'a Lane<'a>, &'a Tally);

pub struct Pipeline<'a> {
    session: &'a Session<'a>,
    order: &'a Order<'a>,
    built: HashSet<ProgramId>,
    pub excuses: HashMap<ProgramId, Excuses<'a>>,
    since: Option<Since<'a>>,
    pub triage: Triage<'a>,
    survey: Option<Survey<'a>>,
    ledger: Ledger<'a>,
    changes: Changes,
    /// The tasks on which an earlier batch has had a wrong answer.
    failed_tasks: HashSet<String>,
    /// Whether the reference has given two answers to one input, so that more batches would show nothing.
    pub doubts_reference: bool,
    pub record: Record,
}

impl<'a> Pipeline<'a> {
    /// Builds the `programs`, and their old forms if there is a revision to compare with.
    pub fn start(
        session: &'a Session<'a>,
        order: &'a Order<'a>,
        (programs, tasks): (&[&'a Program], &[&str]),
        mut record: Record,
    ) -> Result<Self> {
        let built = build(session, programs, &mut record);
        let excuses = |&program: &&'a Program| Ok((program.id.clone(), Excuses::of(program, &order.baseline)?));
        let since = order.since.as_ref().map(|revision| {
            // It may have been passed over, and must not be built while the old programs are watched.
            let _ = session.builder.reference();
            Since::build(session, revision, (programs, tasks), generator::tasks)
        });
        Ok(Self {
            session,
            order,
            built,
            failed_tasks: HashSet::new(),
            doubts_reference: false,
            excuses: programs.iter().map(excuses).collect::<Result<_>>()?,
            since: since.transpose()?,
            triage: Triage::new(session, &order.explaining),
            survey: order.coverage.as_ref().map(|file| Survey::new(session, programs, file)).transpose()?,
            ledger: Ledger::new(programs),
            changes: Changes::default(),
            record,
        })
    }

    /// Gives each case of the batch its verdicts. `observe` is shown the lanes before they are dropped.
    pub fn judge(&mut self, batch: &mut [Part], treatment: Treatment, observe: impl FnOnce(&[Finished])) -> Result<()> {
        let (session, policy) = (self.session, treatment.policy);
        let mode = if policy.is_stored { Mode::Real } else { Mode::Search };
        let was_imitated = session.suite.reference().is_ok_and(|program| Target { program, task: "", mode }.imitates());
        let mut open: Vec<_> = batch.iter_mut().map(|part| (part.task, &mut *part.cases, &part.selected[..])).collect();
        let unanswered =
            reference::fill_in_answers(session, &mut open, mode, policy.deadline).unwrap_or_else(|error| {
                note_errors(&mut self.record, [error]);
                vec![Vec::new(); batch.len()]
            });
        let (mut lanes, mut tallies) = (Vec::new(), Vec::new());
        for (part, mut unanswered) in batch.iter().zip(unanswered) {
            let declined = self.take_declined(part, &mut unanswered);
            let failures = self.failures_of_reference(part, unanswered, treatment, was_imitated)?;
            for &program in &part.programs {
                let (lane, mut tally) = self.lane(program, part, &failures, treatment)?;
                tally.skip_unanswered(&lane, &declined);
                lanes.push(lane);
                tallies.push(tally);
            }
        }
        if let Err(error) = self.run(&lanes, &mut tallies, policy, was_imitated) {
            note_errors(&mut self.record, [error]);
        }
        for (lane, tally) in lanes.iter().zip(&mut tallies) {
            if self.order.updates_baseline && !treatment.is_fuzzing {
                excuses::update_baseline(session, (lane, tally), &self.order.baseline, &mut self.changes)?;
            }
            let all = batch.iter().find(|part| part.task == lane.task).map_or(&[][..], |part| part.cases);
            self.triage.collect(self.ledger.program(lane), (lane, tally), all, !treatment.is_fuzzing);
            note_errors(&mut self.record, self.survey.as_mut().and_then(|survey| survey.note(lane, tally).err()));
        }
        observe(&lanes.iter().zip(&tallies).collect::<Vec<_>>());
        lanes.iter().zip(tallies).for_each(|(lane, tally)| self.ledger.enter(lane, tally, treatment.is_fuzzing));
        Ok(())
    }

    /// Takes out the cases that the reference has declined, and returns their ids.
    fn take_declined<'c>(&self, part: &'c Part, unanswered: &mut Vec<Unanswered>) -> HashSet<&'c str> {
        let is_declined = |(at, outcome): &mut Unanswered| {
            reference::Reference::of(self.session, part.task, Mode::Real)
                .is_ok_and(|one| one.declines(&part.cases[*at], outcome))
        };
        unanswered.extract_if(.., is_declined).map(|(at, _)| &*part.cases[at].id).collect()
    }

    /// Those of the cases that the reference could not answer which count against it.
    fn failures_of_reference(
        &mut self,
        Part { task, cases, .. }: &Part,
        unanswered: Vec<Unanswered>,
        treatment: Treatment,
        was_imitated: bool,
    ) -> Result<Vec<Unanswered>> {
        let (mut failures, mut errors) = (Vec::new(), Vec::new());
        for (at, mut outcome) in unanswered {
            match (treatment.silence)(&cases[at], Kind::of_fault(&outcome.end)) {
                Silence::Drop => continue,
                Silence::Error => errors.push(reference::no_answer(task, &cases[at], &outcome)),
                Silence::Failure => {
                    if was_imitated && outcome.answered() {
                        outcome =
                            reference::Reference::of(self.session, task, Mode::Real)?.ask(&cases[at], Duration::MAX)?;
                    }
                    failures
                        .extend((!self.session.suite.comparison(task).is_answer(&outcome)).then_some((at, outcome)));
                }
            }
        }
        let more =
            if errors.len() > 1 { format!("\nThe same goes for {} more.", errors.len() - 1) } else { String::new() };
        note_errors(&mut self.record, errors.first().map(|first| Error::msg(format!("{first}{more}"))));
        Ok(failures)
    }

    /// One program's share of a part. What the reference has done with it already is in its tally.
    fn lane<'c>(
        &self,
        program: &'c Program,
        part: &'c Part,
        of_reference: &[Unanswered],
        treatment: Treatment,
    ) -> Result<(Lane<'c>, Tally)>
    where
        'a: 'c,
    {
        let (session, excuses) = (self.session, &self.excuses[&program.id]);
        let is_reference = session.suite.reference().is_ok_and(|reference| reference.id == program.id);
        let is_due = |case: &Case| excuses.include(part.task, case) && !(treatment.is_dropped)(part.task, case);
        let indexes: Vec<usize> = part.selected.iter().copied().filter(|&at| is_due(&part.cases[at])).collect();
        let mut lane =
            Lane::new(session.suite, program, part.task, indexes.iter().map(|&at| &part.cases[at]).collect());
        lane.expectations = excuses.among(session, part.task, &lane.cases, !treatment.is_fuzzing)?;
        let mut tally = Tally::new(&lane);
        for (at, outcome) in of_reference.iter().filter(|_| is_reference) {
            if let Some(index) = indexes.iter().position(|index| index == at) {
                tally.enter_failure(
                    &lane,
                    index,
                    Failure::new(&lane, index, Kind::of_fault(&outcome.end), outcome.clone()),
                );
            }
        }
        for (result, case) in tally.results.iter_mut().zip(&lane.cases).filter(|_| is_reference && treatment.is_fuzzing)
        {
            result.verdict = if case.is_answered() { Verdict::Pass } else { result.verdict };
        }
        Ok((lane, tally))
    }

    /// Runs the lanes, and takes back the failures that are the reference's doing or that are old.
    fn run(&mut self, lanes: &[Lane], tallies: &mut [Tally], policy: Policy, was_imitated: bool) -> Result<()> {
        let mut is_due: Vec<bool> = lanes.iter().map(|lane| self.built.contains(&lane.program.id)).collect();
        while is_due.contains(&true) {
            let due = lanes.iter().zip(&mut *tallies).zip(&is_due).filter(|(_, is_due)| **is_due).map(|(lane, _)| lane);
            note_errors(&mut self.record, runner::run(self.session, due.collect(), policy));
            let is_wrong = |tally: &Tally| tally.unexcused().any(|(_, failure)| failure.kind.is_mismatch());
            let known = self.failed_tasks.len();
            let failed = lanes.iter().zip(&*tallies).filter(|(_, tally)| is_wrong(tally));
            self.failed_tasks.extend(failed.map(|(lane, _)| lane.task.to_owned()));
            let asks_fresh = (policy.confirms || self.failed_tasks.len() > known) && !was_imitated;
            let problems = doubts::ask_again(self.session, lanes, tallies, (was_imitated, asks_fresh))?;
            self.doubts_reference |= !problems.is_empty();
            let is_told = |new: &Problem| {
                self.record.problems.iter().any(|old| old.text.lines().next() == new.text.lines().next())
            };
            let problems: Vec<Problem> = problems.into_iter().filter(|problem| !is_told(problem)).collect();
            self.record.problems.extend(problems);
            let Some(since) = &self.since else { break };
            let were_red: Vec<bool> = tallies.iter().map(Tally::is_red).collect();
            since.excuse(lanes, tallies, policy.mode)?;
            // A program that was given up for failures which prove to be old goes on with its other cases.
            let is_cleared = |lane: &Lane| {
                let mut own = (0..lanes.len()).filter(|&at| lanes[at].program.id == lane.program.id);
                own.any(|at| were_red[at] && !tallies[at].is_red())
            };
            is_due = lanes
                .iter()
                .zip(&*tallies)
                .map(|(lane, own)| own.was_given_up && !own.is_red() && is_cleared(lane))
                .collect();
        }
        Ok(())
    }

    /// Explains the failures. It returns the record, the changes to the baseline, and each divergence's minimal input.
    pub fn finish(self) -> (Record, Changes, Vec<Reproduced>) {
        let Self { session, order, built, since, triage, survey, ledger, changes, mut record, .. } = self;
        let explained = triage.explain(since.as_ref());
        record.divergences = explained.divergences;
        record.problems.extend(explained.problems);
        note_errors(&mut record, explained.errors);
        end_workers(session, &built, &mut record);
        if let Some((reaches, errors)) = survey.map(Survey::finish) {
            record.coverage = reaches;
            note_errors(&mut record, errors);
        }
        ledger.close(&mut record, order.since.as_ref().map(|revision| revision.name.as_str()));
        (close(record, order.started), changes, explained.reproduced)
    }
}

/// Builds the programs side by side, and returns those that can run.
fn build(session: &Session, programs: &[&Program], record: &mut Record) -> HashSet<ProgramId> {
    // One build can spoil another, so each program is asked about again once all have been built.
    let all_tried = session.threads.map(programs, |program| Ok(session.builder.ready(program).is_ok()));
    note_errors(record, all_tried.err());
    let mut built = HashSet::new();
    for program in programs {
        match session.builder.ready(program) {
            Ok(fingerprint) => {
                built.insert(program.id.clone());
                let in_a_shard = fingerprint.filter(|_| record.plan.shard.is_some());
                record.plan.sources.extend(in_a_shard.map(|fingerprint| (program.name().to_owned(), fingerprint)));
            }
            Err(error) => note_errors(record, [error]),
        }
    }
    record.plan.sources.extend(record.plan.shard.map(|_| session.builder.shared_sources()));
    built
}

/// A worker must exit 0 and print nothing more once its input ends. Until then, a line that it
/// printed by mistake may sit unseen in a buffer.
fn end_workers(session: &Session, under_test: &HashSet<ProgramId>, record: &mut Record) {
    match session.executor.end_workers() {
        Ok(endings) => {
            let mut told = HashSet::new();
            for ending in endings.iter().filter(|one| under_test.contains(&one.program) && told.insert(&one.program)) {
                record.problems.push(Problem::failure(format!(
                    "a worker of {} must exit 0 and print nothing more when its input ends, but it {}",
                    ending.program.name, ending.what
                )));
            }
        }
        Err(error) => note_errors(record, [error]),
    }
}

/// After an interrupt every step fails, and the record says so once in its own way.
pub fn note_errors(record: &mut Record, errors: impl IntoIterator<Item = Error>) {
    for problem in errors.into_iter().map(|error| Problem::error(format!("{error:#}"))) {
        if !interrupt::received() && !record.problems.contains(&problem) {
            record.problems.push(problem);
        }
    }
}

pub fn close(record: Record, started: Instant) -> Record {
    Record { interrupted: interrupt::received(), seconds: started.elapsed().as_secs_f64(), ..record }
}
