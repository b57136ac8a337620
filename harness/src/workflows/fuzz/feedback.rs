//! Decides when each program's coverage is measured, and gives a task's source the inputs and words that this finds.
//!
//! Each case that a program runs earns it some work for coverage, and it is measured again once it has earned what
//! the last search cost. So feedback takes half of the time at most, and less once it stops finding lines.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::source::Source;
use super::tracker::{self, Tracker, Tried};
use super::words;
use crate::check::session::Session;
use crate::exec::coverage::Coverage;
use crate::exec::executor::Target;
use crate::input::dictionary::Shelf;
use crate::input::literals::Literals;
use crate::suite::Program;
use crate::system::interrupt;

/// Each search that finds nothing doubles the wait for the next, up to this many times its cost. A task with a
/// generator always waits that long, as most of its inputs owe nothing to the corpus.
const LONGEST_WAIT: usize = 8;
/// What a case earns in a program that has a warm start, and so runs in about a millisecond.
const EARNED_WHEN_WARM: usize = 20;

/// One program on one task.
struct Subject<'a> {
    /// Its place among the programs, and that of its task among the sources.
    program: usize,
    source: usize,
    task: &'a str,
    tracker: Option<Tracker<'a>>,
    has_failed: bool,
    /// The number of the task's cases at its last search, and the number at which the next is due.
    last: usize,
    due: usize,
    wait: usize,
    /// The files whose words have been taken, with the shelf that they went to.
    read: BTreeSet<(Shelf, PathBuf)>,
}

/// What one turn of a subject has brought.
#[derive(Default)]
struct Harvest {
    inputs: Vec<Tried>,
    words: Vec<(Shelf, Literals)>,
}

pub struct Feedback<'a> {
    session: &'a Session<'a>,
    programs: &'a [&'a Program],
    /// Without this, coverage only tells once which files the words come from.
    is_on: bool,
    subjects: Vec<Mutex<Subject<'a>>>,
    source_words: Vec<OnceLock<Literals>>,
    time_taken: Duration,
    /// For each program, why it gives no coverage, if it does not.
    lacks: Vec<Option<String>>,
    /// The lines that have run, in all programs together.
    pub lines: usize,
}

impl<'a> Feedback<'a> {
    pub fn new(session: &'a Session<'a>, programs: &'a [&'a Program], is_on: bool) -> Self {
        let (source_words, lacks) = programs.iter().map(|_| Default::default()).unzip();
        let (subjects, time_taken) = Default::default();
        Self { session, programs, is_on, subjects, source_words, time_taken, lacks, lines: 0 }
    }

    /// Fills the dictionaries, and learns which lines the first inputs reach.
    pub fn start(&mut self, sources: &[Mutex<Source<'a>>]) -> Result<()> {
        for (place, source) in sources.iter().enumerate() {
            let mut source = source.lock().unwrap();
            for (number, program) in self.programs.iter().enumerate() {
                if !(program.has(source.task) && source.makes_mutants) {
                    continue;
                }
                let is_offered = Coverage::is_offered(program);
                if source.is_generated || !is_offered {
                    self.add_source_words(number, &mut source);
                }
                if !is_offered {
                    self.lacks[number] = Some("the manifest gives neither `source` nor `coverage`".to_owned());
                    continue;
                }
                // A generator's task must first earn its first measurement, and an instrumented build with it.
                let wait = if source.is_generated { LONGEST_WAIT } else { 1 };
                let first_cost = usize::from(source.is_generated) * 4 * tracker::cost_of_a_process(program);
                self.subjects.push(Mutex::new(Subject {
                    program: number,
                    source: place,
                    task: source.task,
                    tracker: None,
                    has_failed: false,
                    last: 0,
                    due: first_cost * wait / earned_by_a_case(program),
                    wait,
                    read: BTreeSet::new(),
                }));
            }
        }
        self.measure(sources, None)
    }

    /// Measures the programs that are due. A run with a deadline cannot be repeated anyway, so there the clock
    /// also holds feedback to half of the time since `started`.
    pub fn after_batch(
        &mut self,
        sources: &[Mutex<Source<'a>>],
        started: Instant,
        deadline: Option<Instant>,
    ) -> Result<()> {
        let now = Instant::now();
        if self.is_on && deadline.is_none_or(|deadline| now < deadline && self.time_taken * 2 <= now - started) {
            self.measure(sources, deadline)?;
            self.time_taken += now.elapsed();
        }
        Ok(())
    }

    /// Each program that gives no coverage, with the reason.
    pub fn lacks(&self) -> Vec<(String, String)> {
        let lacks = self.programs.iter().zip(&self.lacks).filter(|_| self.is_on);
        lacks.filter_map(|(program, why)| Some((program.name().to_owned(), why.clone()?))).collect()
    }

    fn measure(&mut self, sources: &[Mutex<Source<'a>>], deadline: Option<Instant>) -> Result<()> {
        let is_due = |subject: &&Mutex<Subject>| {
            let subject = subject.lock().unwrap();
            !subject.has_failed && sources[subject.source].lock().unwrap().observed >= subject.due
        };
        let due: Vec<&Mutex<Subject>> = self.subjects.iter().filter(is_due).collect();
        if due.is_empty() {
            return Ok(());
        }
        let harvests = self.session.threads.map(&due, |subject| {
            let mut subject = subject.lock().unwrap();
            let (program, source) = (self.programs[subject.program], &sources[subject.source]);
            Ok(subject.take_turn(self.session, program, source, deadline))
        })?;
        interrupt::check()?;
        for (subject, harvest) in due.into_iter().zip(harvests) {
            let mut subject = subject.lock().unwrap();
            let mut source = sources[subject.source].lock().unwrap();
            match harvest {
                Ok(Harvest { inputs, words }) => {
                    words.iter().for_each(|(shelf, literals)| source.dictionary.add_literals(*shelf, literals));
                    inputs.into_iter().for_each(|tried| source.keep(tried));
                }
                Err(error) => {
                    subject.has_failed = true;
                    self.lacks[subject.program] = Some(format!("{error:#}"));
                    self.add_source_words(subject.program, &mut source);
                }
            }
        }
        let mut lines = HashSet::new();
        for subject in self.subjects.iter().map(|subject| subject.lock().unwrap()) {
            lines.extend(
                subject.tracker.iter().flat_map(|tracker| &tracker.reached).map(|&line| (subject.program, line)),
            );
        }
        self.lines = lines.len();
        Ok(())
    }

    /// A program whose sources cannot be listed fails to build, and that is reported.
    fn add_source_words(&self, program: usize, source: &mut Source) {
        let literals =
            self.source_words[program].get_or_init(|| words::of_sources(self.programs[program]).unwrap_or_default());
        source.dictionary.add_literals(Shelf::Code(program), literals);
    }
}

fn earned_by_a_case(program: &Program) -> usize {
    match Target::search(program, "").is_quick() {
        _ if program.serve => 1,
        true => EARNED_WHEN_WARM,
        false => tracker::cost_of_a_process(program) / LONGEST_WAIT,
    }
}

impl<'a> Subject<'a> {
    /// The first turn measures the corpus as it is, and each later one searches the newest inputs.
    fn take_turn(
        &mut self,
        session: &'a Session<'a>,
        program: &Program,
        source: &Mutex<Source>,
        deadline: Option<Instant>,
    ) -> Result<Harvest> {
        let (mut harvest, source) = (Harvest::default(), source.lock().unwrap());
        let (observed, form, is_generated) = (source.observed, source.form, source.is_generated);
        let tracker = match &mut self.tracker {
            None => {
                let known = source.known_inputs();
                drop(source);
                self.tracker.insert(Tracker::start(session, program, (self.task, form), &known)?)
            }
            Some(tracker) => {
                let inputs = source.newest((observed - self.last).min(tracker.most_inputs()));
                drop(source);
                let (spent, began) = (tracker.spent, Instant::now());
                harvest.inputs = tracker.search(inputs, deadline)?;
                let (cost, kept) = (tracker.spent - spent, harvest.inputs.len());
                tracing::debug!(
                    "coverage of {} after {observed} cases kept {kept}, for {cost} in {:.2?}",
                    program.name(),
                    began.elapsed()
                );
                self.wait = if kept == 0 || is_generated { LONGEST_WAIT.min(self.wait * 2) } else { 1 };
                self.due = observed + cost * self.wait / earned_by_a_case(program);
                tracker
            }
        };
        (self.last, self.due) = (observed, self.due.max(observed + 1));
        let only_loaded = &tracker.loaded - &tracker.used;
        for (shelf, files) in [(Shelf::Code(self.program), &tracker.used), (Shelf::Remote, &only_loaded)] {
            let new: Vec<PathBuf> =
                files.iter().filter(|&file| self.read.insert((shelf, file.clone()))).cloned().collect();
            harvest.words.push((shelf, words::of_files(program, &tracker.instrumented.sources, &new)));
        }
        Ok(harvest)
    }
}
