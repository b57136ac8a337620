//! What `run`, `check` and `fuzz` share: from a plan to a record.

use std::time::Instant;

use anyhow::Result;

use crate::explain::Explainer;
use crate::plan::Plan;
use crate::process::interrupt;
use crate::record::{Cell, Problem, Record, Severity};
use crate::runner::{Policy, Tally};
use crate::suite::{Program, Time};

#[derive(clap::Args)]
pub struct Budget {
    /// Time for shrinking one divergence [default: 1.5s, or 10s for a program that does not serve]
    #[arg(long, value_name = "TIME", conflicts_with = "no_shrink")]
    shrink_time: Option<Time>,
    /// Report the smallest failing case as it is
    #[arg(long)]
    no_shrink: bool,
}

impl Budget {
    pub fn time(&self) -> Option<std::time::Duration> {
        if self.no_shrink { Some(std::time::Duration::ZERO) } else { self.shrink_time.map(|time| time.0) }
    }
}

/// Builds the plan's programs, runs those that built, and explains what failed.
pub fn hold(
    explainer: &Explainer,
    plan: Plan,
    policy: Policy,
    problems: Vec<Problem>,
    started: Instant,
) -> Result<Record> {
    let runner = explainer.runner;
    let mut record = Record::new(plan.outline, problems);
    let mut programs: Vec<&Program> = plan.lanes.iter().map(|lane| lane.program).collect();
    programs.dedup_by_key(|program| &program.name);
    let mut broken = Vec::new();
    for (program, built) in programs.iter().zip(runner.each(&programs, |program| Ok(runner.ready(program)))?) {
        if let Err(error) = built {
            broken.push(&program.name);
            record.problems.extend(
                (!interrupt::received()).then(|| Problem { severity: Severity::Error, text: format!("{error:#}") }),
            );
        }
    }
    let order: Vec<&String> = programs.iter().map(|program| &program.name).collect();
    let (unbuilt, lanes): (Vec<_>, Vec<_>) =
        plan.lanes.into_iter().partition(|lane| broken.contains(&&lane.program.name));

    let (tallies, setbacks) = runner.run(&lanes, policy);
    record
        .problems
        .extend(setbacks.iter().map(|error| Problem { severity: Severity::Error, text: format!("{error:#}") }));
    record.divergences = explainer.explain(&lanes, &tallies)?;

    for (lane, tally) in lanes.iter().zip(tallies).chain(unbuilt.iter().map(|lane| (lane, Tally::new(lane)))) {
        record.results.cells.push(Cell {
            implementation: lane.program.name.clone(),
            task: lane.task.to_owned(),
            results: tally.results,
        });
    }
    record.results.cells.sort_by_key(|cell| order.iter().position(|name| **name == cell.implementation));
    record.interrupted = interrupt::received();
    record.seconds = started.elapsed().as_secs_f64();
    Ok(record)
}
