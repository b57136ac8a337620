//! Measures the lines that a minimal input runs and its passing twin does not.
//!
//! `1KiB` and `2MiB` have no word in common, and go wrong by different amounts. But each of them leads the port and the
//! reference into the code for binary units, which their twins do not reach.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::probe::Prober;
use super::reproducer::Reproducer;
use crate::exec::coverage::{Coverage, Job, Lines};

/// So many of the smallest inputs are measured, for at most this long in each program.
const MOST_MEASURED: usize = 100;
const BUDGET: Duration = Duration::from_secs(30);

/// The lines in the port, and those in the reference.
pub struct Branch([BTreeSet<(PathBuf, u32)>; 2]);

impl Branch {
    /// Whether it has all the lines of the smaller input's branch, in the same programs.
    pub fn holds(&self, smaller: &Self) -> bool {
        let mut pairs = self.0.iter().zip(&smaller.0);
        smaller.0.iter().any(|lines| !lines.is_empty())
            && pairs.all(|(ours, theirs)| ours.is_superset(theirs) && ours.is_empty() == theirs.is_empty())
    }
}

/// The branch of each reproducer, as far as both programs give their lines. The smallest must come first.
pub fn of(prober: &Prober, all: &[&Reproducer]) -> Vec<Option<Branch>> {
    // A failure whose signature names its bug has no `needs`, and is joined to no other.
    let pair = |one: &&'_ Reproducer| one.needs.is_some() && one.minimal.outcome.answered() && one.twin.is_some();
    let pairs = all.iter().filter(|one| pair(one)).take(MOST_MEASURED);
    let inputs: Vec<&[u8]> =
        pairs.flat_map(|one| one.twin.iter().flat_map(|twin| [&twin.input[..], one.minimal.input()])).collect();
    let measured = measure(prober, &inputs).inspect_err(|why| tracing::debug!("no lines help in grouping: {why}"));
    let branch = |one: &&Reproducer| {
        let new_lines = |lines: &HashMap<&[u8], Lines>| {
            let (failing, twin) = (lines.get(one.minimal.input())?, lines.get(&one.twin.as_ref()?.input[..])?);
            let new = failing.reached().filter(|(file, line)| twin.count(file, *line) == 0);
            Some(new.map(|(file, line)| (file.to_owned(), line)).collect())
        };
        let [port, reference] = measured.as_ref().ok().filter(|_| pair(one))?.each_ref().map(new_lines);
        Some(Branch([port?, reference?]))
    };
    all.iter().map(branch).collect()
}

fn measure<'i>(prober: &Prober, inputs: &[&'i [u8]]) -> Result<[HashMap<&'i [u8], Lines>; 2]> {
    let (session, reference) = (prober.session, prober.session.builder.reference()?);
    anyhow::ensure!(inputs.len() > 2, "fewer than two failures have a twin");
    anyhow::ensure!([prober.program, reference].into_iter().all(Coverage::is_offered), "a program has no coverage");
    let lines_in = |program| {
        let instrumented = session.coverage.of(&session.builder, program)?;
        let job = Job::until(prober.task, session.suite.limits.of(prober.task, &[]), Instant::now() + BUDGET);
        // The first round takes the lines that run only once in a process.
        instrumented.lines_by_input(job, &inputs.repeat(2))
    };
    Ok([lines_in(prober.program)?, lines_in(reference)?])
}
