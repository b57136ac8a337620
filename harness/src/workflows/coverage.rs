//! `--coverage`: gives the inputs of a run to the instrumented programs too, and writes the lines as LCOV.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};

use crate::check::plan::Lane;
use crate::check::session::Session;
use crate::check::tally::Tally;
use crate::exec::coverage::{self, Instrumented, Job, Lines, lcov};
use crate::model::case::Case;
use crate::model::limits::Limits;
use crate::model::record::{Gap, Reach};
use crate::model::verdict::Verdict;
use crate::suite::Program;
use crate::system::files;

/// An instrumented program gets this many times a case's time limit.
const SLOWDOWN: u32 = 10;
/// Fuzzing's inputs are measured whenever so many are waiting. Each measurement starts a process.
const MOST_WAITING: usize = 100_000;
const MOST_GAPS: usize = 5;

pub struct Survey<'a> {
    session: &'a Session<'a>,
    file: &'a Path,
    subjects: Vec<Subject<'a>>,
    /// The cases that are still to be measured, by their subject's place and their task.
    waiting: BTreeMap<(usize, String), Vec<Case>>,
}

struct Subject<'a> {
    program: &'a Program,
    /// It becomes an error if a measurement fails.
    instrumented: Result<Arc<Instrumented>>,
    lines: Lines,
    left_out: usize,
}

impl<'a> Survey<'a> {
    pub fn new(session: &'a Session<'a>, programs: &[&'a Program], file: &'a Path) -> Result<Self> {
        let subjects = session.threads.map(programs, |&program| {
            let instrumented = session.coverage.of(&session.builder, program);
            Ok(Subject { program, instrumented, lines: Lines::default(), left_out: 0 })
        })?;
        Ok(Self { session, file, subjects, waiting: BTreeMap::new() })
    }

    /// Takes note of the cases that a lane has run.
    pub fn note(&mut self, lane: &Lane, tally: &Tally) -> Result<()> {
        let Some(at) = self.subjects.iter().position(|one| one.program.id == lane.program.id) else { return Ok(()) };
        let waiting = self.waiting.entry((at, lane.task.to_owned())).or_default();
        for (index, &case) in lane.cases.iter().enumerate() {
            if tally.failures.get(&index).is_some_and(|failure| failure.outcome.timed_out()) {
                self.subjects[at].left_out += 1;
            } else if tally.results[index].verdict != Verdict::NotRun {
                waiting.push(case.clone());
            }
        }
        if self.waiting.values().map(Vec::len).sum::<usize>() > MOST_WAITING { self.measure() } else { Ok(()) }
    }

    fn measure(&mut self) -> Result<()> {
        let waiting: Vec<_> = std::mem::take(&mut self.waiting).into_iter().collect();
        let measured = self.session.threads.map(&waiting, |((at, task), cases)| {
            let Ok(instrumented) = &self.subjects[*at].instrumented else { return Ok(None) };
            let requests = cases.iter().map(|case| self.session.request(task, case)).collect::<Result<Vec<_>>>()?;
            let time = requests.iter().map(|request| request.limits.time).max().unwrap_or_default();
            let limits = Limits { time: time.saturating_mul(SLOWDOWN), ..Limits::TOOL };
            let limits = Limits { memory: self.session.suite.limits.of(task, &[]).memory.saturating_mul(2), ..limits };
            let inputs: Vec<_> = requests.into_iter().map(|request| request.input).collect();
            Ok(Some(instrumented.lines(Job { task, limits, deadline: None, wants_unreached: true }, &inputs)))
        })?;
        for (((at, _), cases), result) in waiting.iter().zip(measured) {
            let subject = &mut self.subjects[*at];
            match result {
                Some(Ok(measured)) => {
                    subject.lines.merge(measured.lines);
                    subject.left_out += cases.len() - measured.inputs;
                }
                Some(Err(error)) => subject.instrumented = Err(error),
                None => {}
            }
        }
        Ok(())
    }

    /// Writes the file. It returns what the summary says of each program, and an error for each that has no lines.
    pub fn finish(mut self) -> (Vec<Reach>, Vec<Error>) {
        if let Err(error) = self.measure() {
            return (Vec::new(), vec![error]);
        }
        let (mut reaches, mut errors, mut text) = (Vec::new(), Vec::new(), String::new());
        for Subject { program, instrumented, mut lines, left_out } in self.subjects {
            let name = program.name();
            match instrumented {
                Err(why) => errors.push(anyhow!("{name} has no coverage: {why}")),
                Ok(_) if lines.files().next().is_none() => {
                    errors.push(anyhow!("{name} has no coverage: no input gave any lines"))
                }
                Ok(_) => {
                    reaches.push(Reach {
                        implementation: name.to_owned(),
                        lines: lines.all().count(),
                        reached: lines.reached().count(),
                        left_out,
                        unreached: largest_gaps(&self.session.suite.root, &lines),
                    });
                    // genhtml stops at a file that it cannot open, such as that of a jar without sources.
                    lines.0.retain(|file, _| file.is_absolute() && file.is_file());
                    text += &lcov::write(name, &lines);
                }
            }
        }
        errors.extend((!reaches.is_empty()).then(|| files::replace(self.file, text.as_bytes()).err()).flatten());
        (reaches, errors)
    }
}

fn largest_gaps(root: &Path, lines: &Lines) -> Vec<Gap> {
    let all: Vec<_> = lines.all().collect();
    let mut gaps: Vec<_> =
        all.chunk_by(|a, b| (a.0, a.2 == 0) == (b.0, b.2 == 0)).filter(|run| run[0].2 == 0).collect();
    gaps.sort_by_key(|run| Reverse(run.len()));
    let gap = |run: &&[(&Path, u32, u64)]| Gap {
        file: coverage::shown(root, run[0].0),
        first: run[0].1,
        last: run[run.len() - 1].1,
        lines: run.len(),
    };
    gaps.iter().take(MOST_GAPS).map(gap).collect()
}
