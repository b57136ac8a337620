//! The rounds of a fuzzing run. Each takes a batch for every task through the stages of the pipeline.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Order;
use super::findings::Findings;
use super::pool::way_to_fail;
use super::source::{self, Batch, Source, Unanswered};
use crate::check::plan::{KnownFailures, Lane};
use crate::check::runner::{Policy, Tally};
use crate::check::session::Session;
use crate::exec::executor::Target;
use crate::model::case::tag;
use crate::model::record::{Divergence, Outline, Problem, Record, Status, TaskOutline};
use crate::model::text::count;
use crate::model::verdict::{Kind, Verdict};
use crate::suite::baseline::Changes;
use crate::suite::{Program, ProgramId};
use crate::system::interrupt;
use crate::triage;
use crate::triage::causes::{Budget, Habits, Prober};
use crate::workflows::pipeline;

/// The tasks whose batches run together. The clock is looked at between such steps.
const TASKS_IN_A_STEP: usize = 7;
/// The mutants in a batch, if every program has a worker, and if one needs a process for each case.
const QUICK_BATCH: usize = 256;
const SLOW_BATCH: usize = 32;
/// A cause that is not shrunk to the end would not be recognized again, so each gets this many usual budgets.
const BUDGETS_FOR_A_CAUSE: u32 = 3;
/// Sorting the last batch may take this many of those past the end of the time.
const BUDGETS_PAST_THE_END: u32 = 4;

/// The figures of a run so far.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The inputs that the reference was given, and of those the ones that it accepted.
    pub made: usize,
    pub accepted: usize,
    /// Those that no other program was given, as the reference did not accept them.
    pub dropped: usize,
    pub new_causes: usize,
    pub known_causes: usize,
    pub seconds: f64,
}

pub struct Fuzzed {
    pub record: Record,
    pub changes: Changes,
    pub totals: Totals,
    /// One for each new cause.
    pub inputs: Vec<FoundInput>,
}

/// A task with a minimal input, or with the id of a case that the reference could not answer.
type FoundInput = (String, Result<Vec<u8>, String>);

struct Campaign<'a> {
    session: &'a Session<'a>,
    order: &'a Order<'a>,
    started: Instant,
    built: HashSet<ProgramId>,
    sources: Vec<Mutex<Source>>,
    record: Record,
    totals: Totals,
}

/// For each task, the findings of the reference and then those of each suspect that has the task.
type AllFindings<'a> = [Vec<Mutex<Findings<'a>>>];

/// `on_step` is told the figures from time to time.
pub fn run(session: &Session, order: &Order, on_step: &mut dyn FnMut(Totals)) -> Result<Fuzzed> {
    let reference = session.builder.reference()?;
    let programs = [&[reference], &order.suspects[..]].concat();
    let mut record = Record::new(
        Outline { impls: programs.iter().map(|one| one.name().to_owned()).collect(), ..Outline::default() },
        Vec::new(),
    );
    let built = pipeline::build(session, &programs, &mut record);
    let size =
        if programs.iter().all(|program| Target::real(program, "").is_quick()) { QUICK_BATCH } else { SLOW_BATCH };
    let source = |(seeds, is_generated): &(_, bool)| {
        Source::new(seeds, *is_generated, order.valid_only, size, order.is_informal).map(Mutex::new)
    };
    let sources = session.threads.map(&order.tasks, source)?;
    let mut campaign =
        Campaign { session, order, started: Instant::now(), built, sources, record, totals: Totals::default() };

    // What is usual for a task is learned from its first batch, so that has to be answered before all else.
    let first = campaign.answered_round(0)?;
    let habits: Vec<Habits> = (0..first.len()).map(|task| campaign.habits(task, &first[task])).collect();
    let findings = campaign.prepare_findings(&programs, &habits)?;
    let ended = campaign.rounds(first, &findings, on_step);
    pipeline::note_errors(&mut campaign.record, ended.err());
    campaign.finish(&findings, &programs)
}

impl<'a> Campaign<'a> {
    fn task(&self, at: usize) -> &'a str {
        &self.order.tasks[at].0.task
    }

    fn habits(&self, task: usize, batch: &Batch) -> Habits {
        let (seeds, is_generated) = &self.order.tasks[task];
        let mut habits = Habits::of(
            &seeds.cases.iter().filter(|case| case.is_answered()).chain(&batch.cases).cloned().collect::<Vec<_>>(),
        );
        if self.order.valid_only && *is_generated {
            habits.keep_within(&batch.cases);
        }
        habits
    }

    fn prepare_findings<'f>(
        &self,
        programs: &[&'f Program],
        habits: &'f [Habits],
    ) -> Result<Vec<Vec<Mutex<Findings<'f>>>>>
    where
        'a: 'f,
    {
        let (session, order) = (self.session, self.order);
        let mut all = Vec::new();
        for (at, habits) in habits.iter().enumerate() {
            let mut own = Vec::new();
            for (place, &program) in programs.iter().enumerate().filter(|(_, program)| self.built.contains(&program.id))
            {
                // A program that is known to fail all of a task is not fuzzed on it.
                if place == 0
                    || (program.has(self.task(at))
                        && !KnownFailures::of(program, order.baseline)?.cover_all_of(self.task(at)))
                {
                    let each = order.explaining.budget(program, Some(programs[0]))
                        * if order.explaining.shrink_time.is_none() { BUDGETS_FOR_A_CAUSE } else { 1 };
                    let deadline =
                        self.started + order.time.unwrap_or(Duration::from_secs(1 << 30)) + each * BUDGETS_PAST_THE_END;
                    own.push(Mutex::new(Findings::new(
                        Prober { session, program, task: self.task(at), habits },
                        Budget { each, deadline },
                    )));
                }
            }
            all.push(own);
        }
        let flat: Vec<_> = all
            .iter()
            .zip(&order.tasks)
            .flat_map(|(own, (seeds, _))| own.iter().map(move |one| (one, seeds)))
            .collect();
        session
            .threads
            .map(&flat, |(findings, seeds)| findings.lock().unwrap().learn_known(order.baseline, &seeds.cases))?;
        Ok(all)
    }

    /// A batch for each task, with the reference's answers.
    fn answered_round(&self, round: u64) -> Result<Vec<Batch>> {
        let session = self.session;
        let mut batches = session
            .threads
            .map(&self.sources, |source| source.lock().unwrap().next_batch(session, self.order.seed, round))?;
        source::trim(&mut batches, self.order.cases.unwrap_or(usize::MAX) - self.totals.made);
        // With few tasks, a batch is cut up so that every thread has a share.
        let shares = session.threads.count().div_ceil(batches.len());
        let pieces = batches
            .iter()
            .enumerate()
            .flat_map(|(at, batch)| batch.chunks(batch.len().div_ceil(shares).max(1)).map(move |piece| (at, piece)));
        let pieces: Vec<(usize, &[Unanswered])> = pieces.collect();
        let mut answered: Vec<Batch> = batches.iter().map(|_| Batch::default()).collect();
        for (piece, (at, _)) in session
            .threads
            .map(&pieces, |(at, piece)| source::answer(session, self.task(*at), piece))?
            .into_iter()
            .zip(&pieces)
        {
            answered[*at].cases.extend(piece.cases);
            answered[*at].changes.extend(piece.changes);
            answered[*at].failed.extend(piece.failed);
        }
        Ok(answered)
    }

    fn rounds(&mut self, first: Vec<Batch>, findings: &AllFindings, on_step: &mut dyn FnMut(Totals)) -> Result<()> {
        let mut batches = first;
        for round in 1.. {
            let work: Vec<(usize, &Batch)> = batches.iter().enumerate().collect();
            for step in work.chunks(TASKS_IN_A_STEP) {
                // Fresh processes are slow, so served results are checked against them only at the start.
                self.step(
                    step,
                    findings,
                    Policy {
                        confirms: round == 1,
                        spot_checks_every_task: false,
                        outlasts_crashes: true,
                        repeats_warm_failures: false,
                        ..Policy::UNCONFIRMED
                    },
                )?;
                interrupt::check()?;
                let counts = findings
                    .iter()
                    .flatten()
                    .map(|one| one.lock().unwrap())
                    .map(|one| (one.new_count(), one.known_count()));
                (self.totals.new_causes, self.totals.known_causes) =
                    counts.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
                self.totals.seconds = self.started.elapsed().as_secs_f64();
                on_step(self.totals);
                // Every task gets its first batch, however short the time.
                let is_late = self.order.time.is_some_and(|time| self.started.elapsed() >= time);
                let is_last_of_round = step.last().is_some_and(|(at, _)| at + 1 == batches.len());
                let has_failed = self.record.problems.iter().any(Problem::is_error)
                    || (self.order.fail_fast && self.totals.new_causes > 0);
                if has_failed
                    || self.order.cases == Some(self.totals.made)
                    || (is_late && (round > 1 || is_last_of_round))
                {
                    return Ok(());
                }
            }
            batches = self.answered_round(round)?;
        }
        Ok(())
    }

    /// Runs the suspects on these tasks' batches, sorts their failures, and lets the pools learn.
    fn step(&mut self, work: &[(usize, &Batch)], findings: &AllFindings, policy: Policy) -> Result<()> {
        let (session, order) = (self.session, self.order);
        let (mut lanes, mut owners) = (Vec::new(), Vec::new());
        for &(at, batch) in work {
            self.note_reference(batch, &mut findings[at][0].lock().unwrap())?;
            for one in &findings[at][1..] {
                let cases = batch.cases.iter().filter(|case| case.exit == 0 || !order.valid_only).collect();
                lanes.push(Lane::new(session.suite, one.lock().unwrap().sorter.prober.program, self.task(at), cases));
                owners.push((at, one));
            }
        }
        let tallies = pipeline::execute_and_judge(session, &lanes, &self.built, policy, &mut self.record);
        let finished: Vec<_> = lanes.iter().zip(&tallies).zip(&owners).collect();
        let ways = session
            .threads
            .map(&finished, |((lane, tally), (_, one))| sort_failures(lane, tally, &mut one.lock().unwrap()))?;
        for &(at, batch) in work {
            let own: Vec<_> =
                ways.iter().zip(&owners).filter(|(_, (task, _))| *task == at).flat_map(|(ways, _)| ways).collect();
            let pool = &mut self.sources[at].lock().unwrap().pool;
            for (case, change) in batch.cases.iter().zip(&batch.changes).filter(|(case, _)| case.has_tag(tag::MUTATED))
            {
                let failures: Vec<u64> =
                    own.iter().filter(|(id, _)| Arc::ptr_eq(id, &case.id)).map(|(_, way)| *way).collect();
                pool.observe(case, *change, &failures);
            }
        }
        Ok(())
    }

    /// Counts the batch. An input that the reference could not answer is its own failure, unless it
    /// is a mutant that the reference had no duty to cope with.
    fn note_reference(&mut self, batch: &Batch, findings: &mut Findings) -> Result<()> {
        let accepted = batch.cases.iter().filter(|case| case.exit == 0).count();
        let kept = if self.order.valid_only { accepted } else { batch.cases.len() };
        findings.count(Verdict::Pass, kept);
        self.totals.made += batch.cases.len() + batch.failed.len();
        self.totals.accepted += accepted;
        self.totals.dropped += batch.cases.len() - kept;
        for (case, outcome) in &batch.failed {
            let kind = Kind::of_fault(&outcome.end);
            if case.has_tag(tag::MUTATED) && (self.order.valid_only || self.order.is_informal || kind != Kind::Crash) {
                self.totals.dropped += 1;
            } else {
                findings.add(&findings.sorter.prober.observe(case, outcome.clone(), kind)?)?;
            }
        }
        Ok(())
    }

    fn finish(mut self, findings: &AllFindings, programs: &[&Program]) -> Result<Fuzzed> {
        let (session, order) = (self.session, self.order);
        let (mut changes, mut inputs, mut errors) = (Changes::default(), Vec::new(), Vec::new());
        let mut flat: Vec<&Mutex<Findings>> = findings.iter().flatten().collect();
        flat.sort_by_cached_key(|one| {
            programs.iter().position(|program| program.id == one.lock().unwrap().sorter.prober.program.id)
        });
        for one in flat.iter().map(|one| one.lock().unwrap()).collect::<Vec<_>>().iter_mut() {
            let task = one.sorter.prober.task;
            inputs.extend(one.minimal_inputs().into_iter().map(|input| (task.to_owned(), input)));
            if order.accepts_failures && !interrupt::received() {
                errors.extend(one.accept(&mut changes).err());
            }
            self.record.problems.append(&mut one.warnings);
        }
        let reports = session.threads.map(&flat, |one| {
            let (mut one, mut errors) = (one.lock().unwrap(), Vec::new());
            let peers = programs
                .iter()
                .copied()
                .filter(|peer| self.built.contains(&peer.id) && peer.has(one.sorter.prober.task))
                .collect();
            Ok((one.report(&order.explaining, peers, &mut errors), errors))
        })?;
        for ((divergences, cell), own_errors) in reports {
            self.record.divergences.extend(divergences);
            self.record.results.cells.push(cell);
            errors.extend(own_errors);
        }
        let mut record = self.record;
        record.divergences = triage::finish(record.divergences);
        if !order.accepts_failures {
            keep_reported(&mut inputs, &record.divergences);
        }
        pipeline::note_errors(&mut record, errors);
        pipeline::end_workers(session, &self.built, &mut record);
        for ((seeds, _), own) in order.tasks.iter().zip(findings) {
            let cases = own[0].lock().unwrap().cases_run();
            let comparison = session.suite.comparison(&seeds.task).describe();
            record.plan.tasks.push(TaskOutline { name: seeds.task.clone(), cases, sha256: None, comparison });
        }
        let record = pipeline::close(record, self.started);
        ensure!(
            self.totals.accepted > 0 || record.status() != Status::Green,
            "the reference accepted none of {}, so nothing was compared but rejections",
            count(self.totals.made, "input")
        );
        Ok(Fuzzed { record, changes, totals: self.totals, inputs })
    }
}

/// Drops the inputs of the causes that were joined with others, so that there is one for each divergence.
fn keep_reported(inputs: &mut Vec<FoundInput>, divergences: &[Divergence]) {
    let is_shown = |task: &str, input: &[u8]| {
        divergences.iter().any(|one| {
            one.task == task && one.minimal.stdin_bytes == input.len() && input.starts_with(&one.minimal.stdin)
        })
    };
    inputs.retain(|(task, input)| input.as_ref().map_or(true, |input| is_shown(task, input)));
}

/// Enters a lane's results, and returns the id of each failing case with a hash of the way it failed.
fn sort_failures(lane: &Lane, tally: &Tally, findings: &mut Findings) -> Result<Vec<(Arc<str>, u64)>> {
    findings.count(Verdict::Pass, tally.count(Verdict::Pass));
    let mut ways = Vec::new();
    for index in tally.by_kind(lane, false).into_values().flatten() {
        let (case, failure) = (lane.cases[index], &tally.failures[&index]);
        match failure.account() {
            Some(account) => findings.add_fault_of_serving(case, failure, account),
            None => {
                let failing = findings.sorter.prober.observe_failure(case, failure)?;
                ways.push((
                    case.id.clone(),
                    way_to_fail((lane.program.name(), failing.kind, &failing.signs, &failing.symbols)),
                ));
                findings.add(&failing)?;
                if std::mem::take(&mut findings.has_false_failures) {
                    break;
                }
            }
        }
    }
    Ok(ways)
}
