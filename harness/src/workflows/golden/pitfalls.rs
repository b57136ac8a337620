//! Runs the suite's wrong solutions over the vectors, which must catch every one.

use anyhow::Result;

use crate::check::plan::Lane;
use crate::check::runner::{self, Policy};
use crate::check::session::Session;
use crate::check::tally::Tally;
use crate::model::case::tag;
use crate::model::verdict::Verdict;
use crate::suite::cases::TaskCases;

/// How one pitfall fares on one of its tasks.
pub struct Catch<'a> {
    pub pitfall: &'a str,
    pub task: &'a str,
    pub cases: usize,
    pub caught: usize,
    /// It answered no case at all, so failing them shows nothing about the vectors.
    pub broken: bool,
}

/// Only valid cases count, and no `slow` one: an everyday run has to catch the bug.
pub fn count_catches<'a>(session: &Session<'a>, tasks: &'a [TaskCases]) -> Result<Vec<Catch<'a>>> {
    let mut lanes = Vec::new();
    for program in &session.suite.pitfalls {
        for file in tasks.iter().filter(|file| program.has(&file.task)) {
            session.builder.ready_helper(program)?;
            let cases = file.cases.iter().filter(|case| case.exit == 0 && !case.has_tag(tag::SLOW)).collect();
            lanes.push(Lane::new(session.suite, program, &file.task, cases));
        }
    }
    // A pitfall may crash on most cases. If that ended its task, the counts would depend on which cases ran first.
    let policy = Policy { confirms: false, outlasts_crashes: true, ..Policy::STORED };
    let mut tallies: Vec<Tally> = lanes.iter().map(Tally::new).collect();
    let errors = runner::run(session, lanes.iter().zip(&mut tallies).collect(), policy);
    errors.into_iter().next().map_or(Ok(()), Err)?;
    crate::system::interrupt::check()?;
    let catches = lanes.iter().zip(tallies).map(|(lane, tally)| Catch {
        pitfall: lane.program.name(),
        task: lane.task,
        cases: lane.cases.len(),
        caught: tally.failures.len(),
        broken: !lane.cases.is_empty() && tally.count(Verdict::Pass) + tally.count(Verdict::Mismatch) == 0,
    });
    Ok(catches.collect())
}
