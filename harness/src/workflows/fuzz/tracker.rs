//! Finds the inputs that reach new lines in one program, on one task, and trims them.
//!
//! A coverage tool tells the lines of a whole batch for the price of one process. Most batches reach nothing new,
//! and that is the end of them. Otherwise the batch is sorted by length and halved until each new line has the
//! shortest input that reaches it. Trimming is the same search among shorter forms of those inputs.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::check::reference;
use crate::check::session::Session;
use crate::exec::coverage::{Instrumented, Job, Lines};
use crate::exec::executor::Mode;
use crate::exec::process::Input;
use crate::input::form::Form;
use crate::input::trim;
use crate::model::case::{Case, Tags, tag};
use crate::suite::Program;

// Work is counted and not timed, so that a seed repeats a run. The unit is one small case in a program that serves.
const COST_IN_A_BATCH: usize = 2;
const COST_ON_ITS_OWN: usize = 12;
/// One search stops halving and trimming after the cost of this many processes.
const MOST_PROCESSES: usize = 32;
const MOST_TRIMS_OF_AN_INPUT: usize = 24;
const TRIMMING_PASSES: usize = 2;

/// What it costs to start an instrumented process and to read its lines. A command that writes LCOV itself is a
/// script, which mostly starts a build tool and a converter too.
pub fn cost_of_a_process(program: &Program) -> usize {
    let words = &program.coverage.as_ref().unwrap_or(&program.run).0;
    let starts =
        |name: &str| words.iter().any(|word| word.rsplit('/').next().is_some_and(|file| file.starts_with(name)));
    let costs = [("java", 16_000), ("{lcov}", 4000), ("python", 2000), ("node", 2000)];
    costs.into_iter().find(|(name, _)| starts(name)).map_or(500, |(_, cost)| cost)
}

/// A hash of a file's name and a line's number.
pub type Line = u64;

/// An input that the programs have been given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tried {
    pub is_rejected: bool,
    pub input: Vec<u8>,
}

/// An input, and the new lines that it was the first to reach.
type Find = (Tried, HashSet<Line>);

pub struct Tracker<'a> {
    session: &'a Session<'a>,
    pub instrumented: Arc<Instrumented>,
    job: Job<'a>,
    form: Form,
    process_cost: usize,
    /// All the work that it has done, and the figure at which the present search must stop.
    pub spent: usize,
    limit: usize,
    pub reached: HashSet<Line>,
    /// The files of which a line has run, and of those the ones whose lines run because of an input.
    pub loaded: BTreeSet<PathBuf>,
    pub used: BTreeSet<PathBuf>,
}

fn line(place: (&Path, u32)) -> Line {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((place.0.as_os_str(), place.1))
}

fn as_inputs(inputs: &[Tried]) -> Vec<Input<'_>> {
    inputs.iter().map(|tried| tried.input.as_slice().into()).collect()
}

impl<'a> Tracker<'a> {
    /// The lines that the `samples` reach are not new.
    pub fn start(
        session: &'a Session<'a>,
        program: &Program,
        (task, form): (&'a str, Form),
        samples: &[Tried],
    ) -> Result<Self> {
        let mut tracker = Self {
            session,
            instrumented: session.coverage.of(&session.builder, program)?,
            job: Job { task, limits: session.suite.limits.of(task, &[]), deadline: None, wants_unreached: false },
            form,
            process_cost: cost_of_a_process(program),
            spent: 0,
            limit: 0,
            reached: HashSet::new(),
            loaded: BTreeSet::new(),
            used: BTreeSet::new(),
        };
        let samples = &samples[..samples.len().min(tracker.most_inputs())];
        tracker.reached = tracker.lines(samples)?;
        if tracker.instrumented.tells_inputs_apart() {
            tracker.lines_of_each(&samples[..samples.len().min(MOST_PROCESSES)])?;
        }
        Ok(tracker)
    }

    /// How many inputs one search can look at.
    pub fn most_inputs(&self) -> usize {
        if self.instrumented.serves() { usize::MAX } else { MOST_PROCESSES / 4 }
    }

    /// Those of the inputs that reach new lines, trimmed.
    pub fn search(&mut self, mut inputs: Vec<Tried>, deadline: Option<Instant>) -> Result<Vec<Tried>> {
        self.job.deadline = deadline;
        let new = &self.lines(&inputs)? - &self.reached;
        self.limit = self.spent + MOST_PROCESSES * self.process_cost;
        let mut finds = self.first_to_reach(in_order(&mut inputs), new)?;
        for _ in 0..TRIMMING_PASSES {
            if finds.is_empty() || self.spent >= self.limit {
                break;
            }
            let wanted = finds.iter().flat_map(|(_, lines)| lines).copied().collect();
            let mut candidates = self.trimmed(&finds)?;
            let shorter = self.first_to_reach(in_order(&mut candidates), wanted)?;
            let passed_on: HashSet<Line> = shorter.iter().flat_map(|(_, lines)| lines).copied().collect();
            finds.iter_mut().for_each(|(_, lines)| lines.retain(|line| !passed_on.contains(line)));
            finds.retain(|(_, lines)| !lines.is_empty());
            finds.extend(shorter);
        }
        self.reached.extend(finds.iter().flat_map(|(_, lines)| lines));
        Ok(finds.into_iter().map(|(tried, _)| tried).collect())
    }

    /// The inputs of the finds, and the shorter forms of each that the reference accepts or rejects as it does that input.
    fn trimmed(&mut self, finds: &[Find]) -> Result<Vec<Tried>> {
        let (task, tags): (_, Tags) = (self.job.task, [tag::MUTATED.into()].into());
        let mut candidates = Vec::new();
        for (Tried { is_rejected, input }, _) in finds {
            let shorter = trim::shorter(input, self.form).into_iter();
            let allowed = shorter.filter(|input| self.session.suite.input.allows(task, input));
            candidates
                .extend(allowed.take(MOST_TRIMS_OF_AN_INPUT).map(|input| Tried { is_rejected: *is_rejected, input }));
        }
        candidates.truncate(self.most_inputs());
        let case = |tried: &Tried| Case::unanswered("trimmed", tags.clone(), tried.input.as_slice().into());
        let (mut cases, all): (Vec<Case>, Vec<usize>) = candidates.iter().map(case).zip(0..).unzip();
        reference::fill_in_answers(self.session, &mut [(task, &mut cases, &all)], Mode::Search, self.job.deadline)?;
        let alike = candidates
            .into_iter()
            .zip(cases)
            .filter(|(tried, case)| case.is_answered() && tried.is_rejected == (case.exit != 0));
        Ok(alike.map(|(tried, _)| tried).chain(finds.iter().map(|(tried, _)| tried.clone())).collect())
    }

    /// Gives each `wanted` line to the first of the inputs that reaches it. Between them they must reach them all. Lines
    /// that are left when the work is spent stay new, and a later batch finds them again.
    fn first_to_reach(&mut self, inputs: &[Tried], mut wanted: HashSet<Line>) -> Result<Vec<Find>> {
        let is_late = self.job.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if wanted.is_empty() || inputs.is_empty() || is_late {
            return Ok(Vec::new());
        } else if let [only] = inputs {
            return Ok(vec![(only.clone(), wanted)]);
        } else if self.spent >= self.limit {
            return Ok(Vec::new());
        } else if self.instrumented.tells_inputs_apart() && inputs.len() * COST_ON_ITS_OWN <= 4 * self.process_cost {
            let take = |lines: Lines| lines.reached().filter_map(|place| wanted.take(&line(place))).collect();
            let finds = inputs.iter().cloned().zip(self.lines_of_each(inputs)?.into_iter().map(take));
            return Ok(finds.filter(|(_, lines): &Find| !lines.is_empty()).collect());
        }
        let (early, late) = inputs.split_at(inputs.len() / 2);
        let reached_early = self.lines(early)?;
        let mut finds = self.first_to_reach(early, &wanted & &reached_early)?;
        finds.extend(self.first_to_reach(late, &wanted - &reached_early)?);
        Ok(finds)
    }

    fn lines(&mut self, inputs: &[Tried]) -> Result<HashSet<Line>> {
        self.spent += match self.instrumented.serves() {
            true => self.process_cost + inputs.len() * COST_IN_A_BATCH,
            false => self.process_cost * inputs.len(),
        };
        let lines = self.instrumented.lines(self.job, &as_inputs(inputs))?.lines;
        let files = if self.instrumented.tells_inputs_apart() { &mut self.loaded } else { &mut self.used };
        files.extend(lines.files().map(Path::to_owned));
        Ok(lines.reached().map(line).collect())
    }

    fn lines_of_each(&mut self, inputs: &[Tried]) -> Result<Vec<Lines>> {
        self.spent += self.process_cost + inputs.len() * COST_ON_ITS_OWN;
        let each = self.instrumented.lines_of_each(self.job, &as_inputs(inputs))?;
        let files: BTreeSet<&Path> = each.iter().flat_map(Lines::files).collect();
        self.used.extend(files.into_iter().map(Path::to_owned));
        Ok(each)
    }
}

/// Accepted inputs come first, as their mutants get further, and then short ones.
fn in_order(inputs: &mut Vec<Tried>) -> &[Tried] {
    inputs.sort_by(|one, other| {
        (one.is_rejected, one.input.len(), one).cmp(&(other.is_rejected, other.input.len(), other))
    });
    inputs.dedup();
    inputs
}
