//! A run from start to end: plan, build, execute and judge, explain, record.
//!
//! The commands before it read the suite and its cases, and the reports after it are made from the
//! record alone. From the build on, an error costs only its own part of the run: it becomes one of
//! the record's problems, and every verdict that was reached is kept.

mod accept;

use std::collections::HashSet;
use std::time::Instant;

use anyhow::{Error, Result};

use crate::check::plan::{Filter, Lane, Plan};
use crate::check::runner::{self, Policy, Tally};
use crate::check::session::{Session, no_answer};
use crate::model::record::{Cell, Problem, Record, Shard};
use crate::suite::baseline::{Baseline, Changes};
use crate::suite::cases::TaskCases;
use crate::suite::{Program, ProgramId, Suite};
use crate::system::interrupt;
use crate::triage;

/// What to run, and how.
pub struct Order<'a> {
    pub impls: Vec<&'a Program>,
    /// Whether they were asked for by name, so that it is an error if one has none of the tasks.
    pub each_must_run: bool,
    pub filter: Filter,
    pub shard: Option<Shard>,
    pub baseline: Baseline,
    /// Whether today's failures become known ones.
    pub accepts_failures: bool,
    pub policy: Policy,
    pub explaining: triage::Settings,
    /// What is already known to be wrong.
    pub problems: Vec<Problem>,
    pub started: Instant,
}

impl Order<'_> {
    pub fn plan(&self, suite: &Suite, tasks: &[TaskCases]) -> Result<Plan> {
        let plan = Plan::new(suite, &self.impls, tasks, &self.filter, self.shard)?;
        if self.each_must_run {
            plan.check_each_has_a_task(&self.impls)?;
        }
        Ok(plan)
    }
}

/// The record of the run, and what it would change in the baseline if that is to be updated.
pub fn run(session: &Session, tasks: &mut [TaskCases], order: &Order) -> Result<(Record, Changes)> {
    run_part(session, tasks, order, &|_, _| true)
}

/// The same for some of the programs on some of the tasks.
pub fn run_part(
    session: &Session,
    tasks: &mut [TaskCases],
    order: &Order,
    is_in_part: &dyn Fn(&Program, &str) -> bool,
) -> Result<(Record, Changes)> {
    let mut plan = order.plan(session.suite, tasks)?;
    for (own, selected) in tasks.iter().zip(&mut plan.selected) {
        if !order.impls.iter().any(|program| is_in_part(program, &own.task)) {
            selected.clear();
        }
    }
    let mut record = Record::new(plan.outline.clone(), order.problems.clone());
    fill_in_answers(session, tasks, &plan, &mut record);
    let mut lanes = plan.lanes(session.suite, &order.impls, tasks, &order.baseline)?;
    lanes.retain(|lane| is_in_part(lane.program, lane.task));

    let built = build(session, &programs_of(&lanes), &mut record);
    let mut tallies = execute_and_judge(session, &lanes, &built, order.policy, &mut record);
    let changes = if order.accepts_failures {
        accept::failures(&lanes, &mut tallies, &order.baseline)
    } else {
        Changes::default()
    };
    let (divergences, errors, warning) = triage::explain(session, &order.explaining, tasks, &lanes, &tallies);
    record.problems.extend(warning);
    record.divergences = divergences;
    note_errors(&mut record, errors);
    end_workers(session, &built, &mut record);

    enter_results(&mut record, &lanes, tallies);
    Ok((close(record, order.started), changes))
}

/// Has the reference answer the selected cases that state no answer. Those that it cannot are not run.
fn fill_in_answers(session: &Session, tasks: &mut [TaskCases], plan: &Plan, record: &mut Record) {
    for (TaskCases { task, cases }, selected) in tasks.iter_mut().zip(&plan.selected) {
        let error = match session.fill_in_answers(task, cases, selected).as_deref() {
            Ok([]) => continue,
            Ok([(at, outcome)]) => no_answer(task, &cases[*at], outcome),
            Ok([(at, outcome), more @ ..]) => {
                format!("{}\nThe same goes for {} more.", no_answer(task, &cases[*at], outcome), more.len())
            }
            Err(error) => format!("{error:#}"),
        };
        note_errors(record, [Error::msg(error)]);
    }
}

fn programs_of<'a>(lanes: &[Lane<'a>]) -> Vec<&'a Program> {
    lanes.chunk_by(|a, b| a.program.id == b.program.id).map(|own| own[0].program).collect()
}

/// Builds the programs side by side, and returns those that can run.
pub fn build(session: &Session, programs: &[&Program], record: &mut Record) -> HashSet<ProgramId> {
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

/// A tally for each lane. That of a program which is not `built` has every case as not run.
pub fn execute_and_judge(
    session: &Session,
    lanes: &[Lane],
    built: &HashSet<ProgramId>,
    policy: Policy,
    record: &mut Record,
) -> Vec<Tally> {
    let runnable: Vec<&Lane> = lanes.iter().filter(|lane| built.contains(&lane.program.id)).collect();
    let (tallies, errors) = runner::run(session, &runnable, policy);
    note_errors(record, errors);
    let mut tallies = tallies.into_iter();
    let tally_of = |lane: &Lane| built.contains(&lane.program.id).then(|| tallies.next()).flatten();
    lanes.iter().map(tally_of).zip(lanes).map(|(tally, lane)| tally.unwrap_or_else(|| Tally::new(lane))).collect()
}

/// A worker must exit 0 and print nothing more once its input ends. Until then, a line that it
/// printed by mistake may sit unseen in a buffer.
pub fn end_workers(session: &Session, under_test: &HashSet<ProgramId>, record: &mut Record) {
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

pub fn enter_results(record: &mut Record, lanes: &[Lane], tallies: Vec<Tally>) {
    for (lane, tally) in lanes.iter().zip(tallies) {
        let (implementation, task) = (lane.program.name().to_owned(), lane.task.to_owned());
        record.results.cells.push(Cell { implementation, task, results: tally.results });
    }
}

pub fn close(record: Record, started: Instant) -> Record {
    Record { interrupted: interrupt::received(), seconds: started.elapsed().as_secs_f64(), ..record }
}
