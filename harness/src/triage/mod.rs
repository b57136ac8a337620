//! Turns failures into divergences, one for each bug. Nothing here can change a verdict.
//!
//! `buckets` collects the failures by their `signature`. `search` has some of each bucket shrunk to a
//! `reproducer`, whose `key` says which failures are the same bug. `families` joins the keys that differ only in
//! details, and `groups` gathers the failures of each family. `divergence` then confirms each group's minimal input
//! in a fresh process, and adds the other programs' outputs and the `hints`.

mod branches;
mod buckets;
mod changes;
mod divergence;
mod evidence;
mod families;
mod groups;
mod hints;
mod key;
mod needs;
mod probe;
mod reproduce;
mod reproducer;
mod search;
mod signature;
mod suspects;
mod twin;

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Error, Result};

pub use divergence::Reproduced;
pub use reproduce::Invocation;

use crate::check::excuses::since::Since;
use crate::check::plan::Lane;
use crate::check::session::Session;
use crate::check::tally::Tally;
use crate::exec::events::Event;
use crate::exec::executor::Target;
use crate::input::bounds::Bounds;
use crate::input::form::Form;
use crate::model::case::Case;
use crate::model::record::{self, Divergence, Problem};
use crate::suite::{Program, ProgramId};
use buckets::Collected;
use divergence::Explainer;
use probe::{Inputs, Memory, Prober};
use search::Search;

/// The time for shrinking one input, with a program that has a worker and with one that has none.
const SERVED_BUDGET: Duration = Duration::from_secs(3);
const FRESH_BUDGET: Duration = Duration::from_secs(10);
/// The form of a task's inputs is learned from this many of them.
const FORM_SAMPLES: usize = 200;

pub struct Settings {
    pub invocation: Invocation,
    /// Replaces both default budgets.
    pub shrink_time: Option<Duration>,
    /// Whether `conform run` can find the failing cases again.
    pub can_rerun: bool,
    /// Whether instrumented programs may run, for grouping and for suspects.
    pub wants_lines: bool,
}

/// One program's failures on one task.
struct Subject<'a> {
    program: &'a Program,
    task: String,
    collected: Collected,
    memory: Memory,
}

pub struct Triage<'a> {
    session: &'a Session<'a>,
    settings: &'a Settings,
    subjects: Vec<Subject<'a>>,
    places: HashMap<(ProgramId, String), usize>,
    inputs: HashMap<String, Inputs>,
    errors: Vec<Error>,
}

#[derive(Default)]
pub struct Explained {
    pub divergences: Vec<Divergence>,
    pub reproduced: Vec<Reproduced>,
    /// For each divergence, unless its input is not the plain cause.
    reproducers: Vec<Option<reproducer::Reproducer>>,
    pub problems: Vec<Problem>,
    /// Each has cost only what was still to be found out about one failure.
    pub errors: Vec<Error>,
}

impl<'a> Triage<'a> {
    pub fn new(session: &'a Session<'a>, settings: &'a Settings) -> Self {
        Self {
            session,
            settings,
            subjects: Vec::new(),
            places: HashMap::new(),
            inputs: HashMap::new(),
            errors: Vec::new(),
        }
    }

    /// Learns from some cases of a task whether its inputs are text.
    pub fn learn_form(&mut self, task: &str, cases: &[Case]) {
        let mut valid: Vec<&Case> = cases.iter().filter(|case| case.exit == 0 && case.stdin.len() < 64 << 10).collect();
        valid.sort_by_key(|case| &case.id);
        let samples: Vec<_> = spread(valid, FORM_SAMPLES).filter_map(|case| case.stdin.load().ok().flatten()).collect();
        self.inputs.entry(task.to_owned()).or_default().form = Form::of(samples.iter().map(|sample| &**sample));
    }

    /// Keeps shrinking to inputs that are like these, for a task whose reference may take invalid ones.
    pub fn keep_within(&mut self, task: &str, cases: &[Case]) {
        let bounds = Bounds::of(cases.iter().filter_map(|case| case.stdin.inline()));
        self.inputs.entry(task.to_owned()).or_default().bounds = Some(bounds);
    }

    /// Takes note of a lane's failures. `all` are the cases of its task in this batch.
    pub fn collect(&mut self, program: &'a Program, (lane, tally): (&Lane, &Tally), all: &[Case], are_stored: bool) {
        if tally.is_red() && !self.inputs.contains_key(lane.task) {
            self.learn_form(lane.task, all);
        }
        let place = *self.places.entry((program.id.clone(), lane.task.to_owned())).or_insert(self.subjects.len());
        if place == self.subjects.len() {
            let (collected, memory) = Default::default();
            self.subjects.push(Subject { program, task: lane.task.to_owned(), collected, memory });
        }
        let (Subject { collected, memory, .. }, unknown) = (&mut self.subjects[place], Inputs::default());
        let inputs = self.inputs.get(lane.task).unwrap_or(&unknown);
        let prober = Prober { session: self.session, program, task: lane.task, inputs, since: None, memory };
        self.errors.extend(collected.add(&prober, (lane, tally), all, are_stored).err());
    }

    /// How many sorts of failure have been collected. Shrinking may yet join or split them.
    pub fn sorts_of_failure(&self) -> usize {
        self.subjects.iter().map(|subject| subject.collected.buckets.len() + subject.collected.faults.len()).sum()
    }

    /// The time for shrinking one input of `program`, which the reference has to answer too.
    fn budget(&self, program: &Program) -> Duration {
        let serves = |program| Target::real(program, "").uses_a_worker();
        let is_served = serves(program) && self.session.suite.reference().ok().is_none_or(serves);
        self.settings.shrink_time.unwrap_or(if is_served { SERVED_BUDGET } else { FRESH_BUDGET })
    }

    pub fn explain(mut self, since: Option<&Since>) -> Explained {
        let mut explained = Explained { errors: std::mem::take(&mut self.errors), ..Explained::default() };
        let order = |program: &Program| self.session.suite.impls.iter().position(|one| one.id == program.id);
        self.subjects.sort_by_key(|subject| order(subject.program));
        let is_red =
            |subject: &&Subject| !(subject.collected.buckets.is_empty() && subject.collected.faults.is_empty());
        let explainers: Vec<Explainer> =
            self.subjects.iter().filter(is_red).map(|subject| self.explainer(subject, since)).collect();
        if explainers.is_empty() {
            return explained;
        }
        // It is built now, so that no compiler runs on a shrinking budget. If it fails, each divergence says so.
        let _ = self.session.builder.reference();
        let (searches, warning) = self.search(&explainers, &mut explained.errors);
        explained.problems.extend(warning);
        let work: Vec<_> = explainers.iter().zip(searches.into_iter().map(|own| Mutex::new(Some(own)))).collect();
        let explain_one = |(explainer, own): &(&Explainer, Mutex<Option<Vec<Search>>>)| {
            (self.session.events)(Event::Explaining(explainer.prober.program.name(), explainer.prober.task));
            let searches = own.lock().unwrap().take().unwrap_or_default();
            explainer.explain(groups::of(searches, &explainer.other_ports(), self.settings.wants_lines))
        };
        let parts = self.session.threads.map(&work, |one| Ok(explain_one(one)));
        for part in parts.unwrap_or_else(|_| work.iter().map(explain_one).collect()) {
            explained.divergences.extend(part.divergences);
            explained.reproduced.extend(part.reproduced);
            explained.reproducers.extend(part.reproducers);
            explained.problems.extend(part.problems);
            explained.errors.extend(part.errors);
        }
        hints::pitfalls::tell_twins_apart(&mut explained.divergences);
        explained.divergences = record::link_causes(explained.divergences);
        suspects::add(self.session, &explainers, &mut explained, self.settings.wants_lines);
        explained
    }

    fn explainer<'s>(&'s self, subject: &'s Subject, since: Option<&'s Since<'s>>) -> Explainer<'s> {
        let Subject { program, task, collected, memory } = subject;
        // A stored case must not be shown by an input that the baseline excuses. Fuzzing does show those, so that
        // an update finds the same pins again.
        for (case, ..) in collected.pinned.iter().filter(|_| self.settings.can_rerun) {
            probe::keep_out(memory, case.stdin.inline().unwrap_or_default());
        }
        // A program that hangs on this task is not asked about it again.
        let is_peer = |other: &&Subject| other.task == *task && other.collected.has_run && !other.collected.has_hung;
        Explainer {
            prober: Prober { session: self.session, program, task, inputs: &self.inputs[task], since, memory },
            settings: self.settings,
            budget: self.budget(program),
            collected,
            peers: self.subjects.iter().filter(is_peer).map(|other| other.program).collect(),
        }
    }

    /// Shrinks failures of each explainer's buckets. It returns the searches, and a warning if time ran out.
    fn search<'s>(
        &self,
        explainers: &'s [Explainer<'s>],
        errors: &mut Vec<Error>,
    ) -> (Vec<Vec<Search<'s>>>, Option<Problem>) {
        let threads = self.session.threads;
        let own = threads.map(explainers, |explainer| Ok(explainer.searches()));
        let own: Vec<Result<_>> = own.unwrap_or_else(|_| explainers.iter().map(Explainer::searches).collect());
        let own: Vec<Vec<Search>> = own
            .into_iter()
            .zip(explainers)
            .map(|(searches, explainer)| {
                searches.unwrap_or_else(|error| {
                    errors.push(error);
                    explainer.searches_by_bucket()
                })
            })
            .collect();
        let sizes: Vec<usize> = own.iter().map(Vec::len).collect();
        let mut all: Vec<Search> = own.into_iter().flatten().collect();
        // With shrinking turned off, the search only sorts, and needs no deadline.
        let longest =
            explainers.iter().map(|one| one.budget).max().filter(|budget| !budget.is_zero()).unwrap_or(FRESH_BUDGET);
        errors.extend(search::search_all(&mut all, threads, longest).err());
        let mut all = all.into_iter();
        let warning = "the time for telling bugs apart ran out, so one divergence may hide another: narrow the run, or \
                       raise --shrink-time";
        let is_cut_short = errors.is_empty() && all.as_slice().iter().any(|search| !search.is_done());
        (
            sizes.into_iter().map(|size| all.by_ref().take(size).collect()).collect(),
            is_cut_short.then(|| Problem::warning(warning.to_owned())),
        )
    }
}

/// Up to `most` of the items, evenly spaced.
fn spread<T>(items: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let step = items.len().div_ceil(most).max(1);
    items.into_iter().step_by(step)
}
