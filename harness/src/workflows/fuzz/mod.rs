//! `fuzz` and `compare`: takes batch after batch of new inputs through the pipeline, until the time or
//! the cases are spent. A batch is dropped once it has run, so memory stays flat.

mod corpus;
mod feedback;
mod novelty;
mod pins;
mod rations;
mod source;
mod store;
mod tracker;
mod words;

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::pipeline::{self, Finished, Order, Part, Pipeline, Silence, Treatment};
use crate::check::runner::{MOST_HANGS_WHEN_FUZZING, Policy};
use crate::check::session::Session;
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, tag};
use crate::model::record::{Outline, Problem, Record, Status, TaskOutline};
use crate::model::text::count;
use crate::model::verdict::{Kind, Verdict};
use crate::suite::Program;
use crate::suite::baseline::Changes;
use crate::suite::cases::TaskCases;
use crate::system::interrupt;
use crate::triage::Reproduced;
use feedback::Feedback;
use rations::Rations;
use source::{Failures, Source};
use store::Store;

/// The mutants in a batch, if every program is quick to ask, and if one needs a process for each case.
const QUICK_BATCH: usize = 256;
const SLOW_BATCH: usize = 32;

/// What to fuzz, and for how long.
pub struct Fuzzing<'a> {
    /// Its first program is the reference.
    pub order: Order<'a>,
    /// Each task's own cases, and whether the generator makes more for it.
    pub tasks: Vec<(TaskCases, bool)>,
    pub seed: u64,
    pub cases: Option<usize>,
    pub time: Option<Duration>,
    pub fail_fast: bool,
    /// Whether inputs that the reference does not answer with exit code 0 are dropped.
    pub valid_only: bool,
    /// Whether the programs are plain files that no suite vouches for. Their cases are then run
    /// before they are mutated, and the reference may crash on a mutant, as it need not check its input.
    pub is_informal: bool,
    /// Whether inputs that reach new lines are kept.
    pub has_feedback: bool,
}

/// The figures of a run so far.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The inputs that the reference was given, and of those the ones that it accepted.
    pub made: usize,
    pub accepted: usize,
    /// Those that no other program was given, as the reference did not accept them.
    pub dropped: usize,
    /// The lines that have run, in all programs together.
    pub lines: usize,
    /// The inputs that earlier runs have left in the corpus.
    pub inherited: usize,
    /// The failures so far, counted by their look. They become divergences when they are shrunk, at the end.
    pub sorts_of_failure: usize,
    pub seconds: f64,
}

pub struct Fuzzed {
    pub record: Record,
    pub totals: Totals,
    /// The minimal input of each divergence.
    pub reproduced: Vec<Reproduced>,
    /// What pins them, and drops the pins that no longer hold.
    pub changes: Changes,
    /// Each program that gave no coverage, with the reason.
    pub without_coverage: Vec<(String, String)>,
}

struct Campaign<'a> {
    session: &'a Session<'a>,
    fuzzing: &'a Fuzzing<'a>,
    pipeline: Pipeline<'a>,
    sources: Vec<Mutex<Source<'a>>>,
    feedback: Feedback<'a>,
    /// The file of each source's corpus, if those last between runs.
    stores: Vec<Store>,
    totals: Totals,
    /// How often each program has hung on each task, where nothing excused it.
    hangs: HashMap<(String, String), usize>,
    has_failed: bool,
    /// Only a run against the clock has them, as they depend on it.
    rations: Option<Rations>,
}

/// `on_batch` is told the figures after each batch.
pub fn run(session: &Session, fuzzing: &Fuzzing, on_batch: &mut dyn FnMut(Totals)) -> Result<Fuzzed> {
    let Fuzzing { order, tasks, .. } = fuzzing;
    session.builder.reference()?;
    let outline =
        Outline { impls: order.impls.iter().map(|one| one.name().to_owned()).collect(), ..Outline::default() };
    let names: Vec<&str> = tasks.iter().map(|(own, _)| own.task.as_str()).collect();
    let pipeline =
        Pipeline::start(session, order, (&order.impls, &names), Record::new(outline, order.problems.clone()))?;
    let sources = session.threads.map(tasks, |(own, is_generated)| {
        Source::new(session.suite, own, *is_generated, fuzzing.valid_only).map(Mutex::new)
    })?;
    let feedback = Feedback::new(session, &order.impls, fuzzing.has_feedback);
    // Files from the command line may be other programs the next time.
    let lasting = names.iter().filter(|_| fuzzing.has_feedback && !fuzzing.is_informal);
    let stores = lasting.map(|task| Store::of(session.suite, task)).collect::<Result<_>>()?;
    let (totals, hangs) = (Totals::default(), HashMap::new());
    let mut campaign = Campaign {
        session,
        fuzzing,
        pipeline,
        sources,
        feedback,
        stores,
        totals,
        hangs,
        has_failed: false,
        rations: None,
    };
    let mut changes = Changes::default();
    let ended = campaign.begin(&mut changes).and_then(|()| campaign.rounds(on_batch));
    pipeline::note_errors(&mut campaign.pipeline.record, ended.err());
    campaign.save_corpora();
    let without_coverage = campaign.feedback.lacks();
    let (totals, (mut record, _, reproduced)) = (campaign.totals, campaign.pipeline.finish());
    pins::pin_all(&reproduced, &order.baseline, &mut changes);
    outline_tasks(session, fuzzing, &mut record);
    ensure!(
        totals.accepted > 0 || record.status() != Status::Green,
        "the reference accepted none of {}, so nothing was compared but rejections",
        count(totals.made, "input")
    );
    Ok(Fuzzed { record, totals, reproduced, changes, without_coverage })
}

impl<'a> Campaign<'a> {
    /// The reference, and the other programs that are still being fuzzed on the task.
    fn programs(&self, task: &str) -> Vec<&'a Program> {
        let (reference, others) = self.fuzzing.order.impls.split_at(1);
        let is_fuzzed = |program: &&&Program| {
            let hangs = self.hangs.get(&(program.name().to_owned(), task.to_owned())).copied().unwrap_or(0);
            program.has(task)
                && hangs < MOST_HANGS_WHEN_FUZZING
                && !self.pipeline.excuses[&program.id].cover_all_of(task)
        };
        reference.iter().chain(others.iter().filter(is_fuzzed)).copied().collect()
    }

    /// Runs what is known before any input is made up: the pinned inputs, and a user's samples.
    fn begin(&mut self, changes: &mut Changes) -> Result<()> {
        let (session, Fuzzing { order, tasks, is_informal, .. }) = (self.session, self.fuzzing);
        for (own, _) in tasks {
            self.pipeline.triage.learn_form(&own.task, &own.cases);
            for excuses in self.pipeline.excuses.values_mut() {
                excuses.extend_to_inputs(session, &own.task, &own.cases)?;
            }
        }
        let known = |(own, _): &(TaskCases, bool)| match is_informal {
            true => own.cases.clone(),
            false => crate::check::excuses::pinned_inputs(&order.baseline, &order.impls, &own.task),
        };
        let policy = Policy { outlasts_crashes: true, confirms: *is_informal, ..Policy::STORED };
        let mut stale = Default::default();
        self.judge(tasks.iter().map(known).collect(), policy, |lanes| stale = pins::stale(lanes))?;
        for entry in order.baseline.causes.iter().filter(|entry| stale.contains(&pins::Place::of(entry))) {
            changes.remove(entry);
            self.pipeline.record.problems.extend((!order.updates_baseline).then(|| pins::warning(entry)));
        }
        if !is_informal {
            self.totals = Totals::default();
        }
        self.load_corpora();
        self.feedback.start(&self.sources)
    }

    fn load_corpora(&mut self) {
        for (store, source) in self.stores.iter().zip(&self.sources) {
            let mut source = source.lock().unwrap();
            match store.load() {
                Ok(inputs) => inputs.into_iter().for_each(|tried| source.keep(tried)),
                Err(error) => self.pipeline.record.problems.push(Problem::warning(format!("{error:#}"))),
            }
            self.totals.inherited += source.covering().count();
        }
    }

    fn save_corpora(&mut self) {
        for (store, source) in self.stores.iter().zip(&self.sources) {
            if let Err(error) = store.save(source.lock().unwrap().covering()) {
                self.pipeline.record.problems.push(Problem::warning(format!("the corpus was not saved: {error:#}")));
            }
        }
    }

    fn rounds(&mut self, on_batch: &mut dyn FnMut(Totals)) -> Result<()> {
        let (session, fuzzing, started) = (self.session, self.fuzzing, Instant::now());
        let deadline = fuzzing.time.map(|time| started + time);
        self.rations = deadline.map(|_| Rations::start());
        for round in 0.. {
            let left = fuzzing.cases.unwrap_or(usize::MAX).saturating_sub(self.totals.made);
            let is_late = round > 0 && deadline.is_some_and(|deadline| Instant::now() >= deadline);
            let has_work = fuzzing.tasks.iter().any(|(own, _)| self.programs(&own.task).len() > 1);
            let has_error =
                self.pipeline.doubts_reference || self.pipeline.record.problems.iter().any(Problem::is_error);
            if left == 0 || is_late || !has_work || has_error || (fuzzing.fail_fast && self.has_failed) {
                break;
            }
            if round > 0 {
                self.feedback.after_batch(&self.sources, started, deadline)?;
            }
            // Each failure of the first batch costs a fresh process, so that batch is small too.
            let is_quick =
                round > 0 && fuzzing.order.impls.iter().all(|program| Target::search(program, "").is_quick());
            let next = |source: &Mutex<Source>| {
                source.lock().unwrap().next_batch(
                    session,
                    (fuzzing.seed, round),
                    if is_quick { QUICK_BATCH } else { SLOW_BATCH },
                )
            };
            let mut batches = session.threads.map(&self.sources, next)?;
            source::trim(&mut batches, left);
            for ((own, _), batch) in
                fuzzing.tasks.iter().zip(&batches).filter(|((_, is_generated), _)| *is_generated && round == 0)
            {
                self.pipeline.triage.learn_form(&own.task, batch);
                if fuzzing.valid_only {
                    self.pipeline.triage.keep_within(&own.task, batch);
                }
            }
            // Every task should get its first batch, however short the time, so that gets one time limit more.
            let grace = if round == 0 { session.suite.limits.of("", &[]).time } else { Duration::ZERO };
            let policy = Policy {
                mode: Mode::Search,
                is_stored: false,
                // Fresh processes are slow, so served results are checked against them only at the start.
                confirms: round == 0,
                stops_early: false,
                outlasts_crashes: true,
                deadline: deadline.map(|deadline| deadline + grace),
            };
            self.judge(batches, policy, |_| {})?;
            interrupt::check()?;
            self.totals.seconds = started.elapsed().as_secs_f64();
            self.totals.sorts_of_failure = self.pipeline.triage.sorts_of_failure();
            self.totals.lines = self.feedback.lines;
            on_batch(self.totals);
        }
        Ok(())
    }

    /// Takes some cases of each task through the pipeline, and lets the corpora learn from them.
    fn judge(&mut self, mut batches: Vec<Vec<Case>>, policy: Policy, observe: impl FnOnce(&[Finished])) -> Result<()> {
        let Fuzzing { tasks, valid_only, is_informal, .. } = self.fuzzing;
        let parts = tasks.iter().zip(&mut batches).filter(|(_, cases)| !cases.is_empty());
        let mut parts: Vec<Part> = parts
            .map(|((own, _), cases)| Part {
                task: &own.task,
                selected: (0..cases.len()).collect(),
                cases,
                programs: self.programs(&own.task),
            })
            .collect();
        let (given_up_on, too_slow) = (Mutex::new(0), Mutex::new(Vec::new()));
        let silence = &|case: &Case, kind| {
            *given_up_on.lock().unwrap() += 1;
            too_slow.lock().unwrap().extend((kind == Kind::Timeout).then(|| case.clone()));
            let has_no_duty = case.has_tag(tag::MUTATED) && (*valid_only || *is_informal || kind != Kind::Crash);
            if has_no_duty { Silence::Drop } else { Silence::Failure }
        };
        let valid_only = *valid_only && !policy.is_stored;
        // Rations go by a likeness, so they hold nothing back until the run is red.
        let rations = self.rations.as_ref().filter(|_| self.has_failed);
        let is_dropped = &|task: &str, case: &Case| {
            valid_only && case.exit != 0 || rations.is_some_and(|rations| rations.is_used_up(task, case))
        };
        let mut slow = Vec::new();
        let mut failed: HashMap<(String, String), Failures> = HashMap::new();
        self.pipeline.judge(&mut parts, Treatment { policy, is_fuzzing: true, is_dropped, silence }, |lanes| {
            for (lane, tally) in lanes {
                self.has_failed |= tally.is_red();
                let is_reference = lane.program.id == self.fuzzing.order.impls[0].id;
                *given_up_on.lock().unwrap() += if is_reference { tally.count(Verdict::Skipped) } else { 0 };
                let hangs = tally.unexcused().filter(|(_, failure)| failure.outcome.timed_out()).count();
                *self.hangs.entry((lane.program.name().to_owned(), lane.task.to_owned())).or_default() += hangs;
                for (index, time) in self.rations.iter().flat_map(|_| rations::slow_cases(tally)) {
                    let case = lane.cases[index];
                    slow.extend((case.exit != 0).then(|| (lane.task.to_owned(), case.clone(), time)));
                }
                for (&index, failure) in &tally.failures {
                    let way = novelty::way_to_fail(lane, lane.cases[index], failure);
                    let failures = failed.entry((lane.task.to_owned(), lane.cases[index].id.to_string())).or_default();
                    failures.ways.push(way);
                    failures.is_costly |= !failure.outcome.answered();
                }
            }
            observe(lanes);
        })?;
        let unanswered = given_up_on.into_inner().unwrap();
        (self.totals.made, self.totals.dropped) = (self.totals.made + unanswered, self.totals.dropped + unanswered);
        for (source, cases) in self.sources.iter().zip(&batches) {
            let mut source = source.lock().unwrap();
            let is_own = |slow: &&Case| cases.iter().any(|case| case.id == slow.id && case.stdin == slow.stdin);
            too_slow.lock().unwrap().iter().filter(is_own).for_each(|_| source.note_timeout());
            for (index, case) in cases.iter().enumerate().filter(|(_, case)| case.is_answered()) {
                self.totals.made += 1;
                self.totals.accepted += usize::from(case.exit == 0);
                let was_dropped = is_dropped(source.task, case);
                self.totals.dropped += usize::from(was_dropped);
                let mut failures = failed.remove(&(source.task.to_owned(), case.id.to_string())).unwrap_or_default();
                failures.is_costly |=
                    was_dropped && !valid_only || slow.iter().any(|(_, one, _)| one.stdin == case.stdin);
                source.observe(index, case, &failures);
            }
        }
        self.rations.iter_mut().for_each(|rations| rations.charge(slow.drain(..)));
        Ok(())
    }
}

/// Says how many cases each task had. A program that got none of a task has not been shown to be right on it.
fn outline_tasks(session: &Session, Fuzzing { order, tasks, cases, .. }: &Fuzzing, record: &mut Record) {
    for TaskCases { task, .. } in tasks.iter().map(|(own, _)| own) {
        let count_of = |program: &Program| {
            let own =
                record.results.iter().filter(|(cell, _)| cell.task == *task && cell.implementation == program.name());
            own.map(|(_, result)| result.count as usize).sum::<usize>()
        };
        let is_untried =
            |program: &&&Program| program.has(task) && count_of(program) == 0 && program.known_failures.is_empty();
        let untried =
            order.impls[1..].iter().find(is_untried).filter(|_| cases.is_none() && record.status() == Status::Green);
        let (cases, comparison) = (count_of(order.impls[0]), session.suite.comparison(task).describe());
        record.problems.extend(
            untried.map(|program| {
                Problem::error(format!("{} was given no input of {task}: raise --time", program.name()))
            }),
        );
        record.plan.tasks.push(TaskOutline { name: task.clone(), cases, sha256: None, comparison });
    }
}
