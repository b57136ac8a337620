//! `--since`: excuses a failure that an old revision of the suite has too, with the same outcome.
//!
//! Only failing inputs are given to the old programs. A failure is old if the old suite expected the same
//! answer to its input, and the old port did with it just what today's does.

mod checkout;
mod guard;
mod revision;

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub use revision::Revision;

use super::Reason;
use crate::check::plan::Lane;
use crate::check::reference::Reference;
use crate::check::session::Session;
use crate::check::tally::{Failure, Tally};
use crate::exec::executor::{Mode, Target};
use crate::exec::languages::Trace;
use crate::model::case::{Case, Data};
use crate::model::comparison::{Comparison, Rejections};
use crate::model::hash;
use crate::model::outcome::{End, Outcome};
use crate::model::record::Excused;
use crate::model::verdict::{Kind, Verdict};
use crate::suite::{Program, cases};
use guard::Guard;

/// The failing inputs of a lane that are held in memory at once.
const CHUNK: usize = 256;
/// How many ordinary inputs an old program may try, to show that it runs at all.
const MOST_PROBES: usize = 3;

pub struct Since<'a> {
    pub revision: &'a Revision,
    today: &'a Session<'a>,
    old: Session<'a>,
    guard: Guard,
    /// The tasks that the old suite had, each with its stored cases by the hash of their input.
    tasks: HashMap<String, HashMap<String, Case>>,
    /// The old programs that are known to run, each with the task on which it has.
    working: Mutex<HashSet<(String, String)>>,
}

/// Some failures of one lane, with their inputs in memory.
struct Question<'a> {
    lane: usize,
    old_port: Target<'a>,
    indexes: Vec<usize>,
    cases: Vec<Case>,
    /// Inputs that today's port passes.
    probes: Vec<Case>,
}

impl<'a> Since<'a> {
    /// Builds the old form of each of today's `programs`, which are built already. `generated` lists a suite's
    /// tasks that only its generator has.
    pub fn build(
        today: &'a Session<'a>,
        revision: &'a Revision,
        (programs, tasks): (&[&Program], &[&str]),
        generated: fn(&Session) -> Result<Vec<String>>,
    ) -> Result<Self> {
        let (suite, rev) = (&revision.suite, &revision.name);
        let old = Session::new(suite, today.threads, today.events.clone(), false);
        let wanted = programs.iter().filter_map(|program| suite.implementation(program.name()).ok());
        let old_programs: Vec<&Program> = wanted.chain(suite.reference().ok()).collect();
        let guard = Guard::new(revision, &old_programs)?;
        let build = || old.threads.map(&old_programs, |program| old.builder.ready(program));
        guard.while_building(revision, programs, || {
            build().with_context(|| format!("the suite does not build at {rev}, so choose a revision at which it does"))
        })?;
        let read_tasks = || {
            let mut names = cases::task_names(suite)?;
            if tasks.iter().any(|task| !names.iter().any(|name| name == task)) {
                names.extend(generated(&old)?);
            }
            names.retain(|name| tasks.contains(&name.as_str()));
            names.into_iter().map(|task| stored_cases(&old, &task).map(|cases| (task, cases))).collect::<Result<_>>()
        };
        let tasks = read_tasks().with_context(|| format!("cannot read the cases at {rev}"))?;
        Ok(Self { revision, today, old, guard, tasks, working: Mutex::default() })
    }

    /// The old form of a port, if it had this task.
    fn old_port<'t>(&'t self, program: &Program, task: &'t str, mode: Mode) -> Option<Target<'t>> {
        let program = self.old.suite.implementation(program.name()).ok()?;
        (self.tasks.contains_key(task) && program.has(task)).then_some(Target { program, task, mode })
    }

    /// Excuses each failure of the lanes that is old.
    pub fn excuse(&self, lanes: &[Lane], tallies: &mut [Tally], mode: Mode) -> Result<()> {
        let mode = if mode == Mode::Fresh { mode } else { Mode::Real };
        let mut pending = Vec::new();
        for (number, (lane, tally)) in lanes.iter().zip(&*tallies).enumerate() {
            let is_the_inputs = |failure: &Failure| failure.account().is_none() && failure.kind.can_be_excused();
            let failed: Vec<usize> =
                tally.unexcused().filter(|(_, one)| is_the_inputs(one)).map(|(at, _)| at).collect();
            if let Some(old_port) = self.old_port(lane.program, lane.task, mode) {
                pending.extend(failed.chunks(CHUNK).map(|indexes| (number, old_port, indexes.to_vec())));
            }
        }
        let why = Excused::note_since(&self.revision.name);
        for some in pending.chunks(8 * self.old.threads.count()) {
            // Today's files are read now, since any that is opened later is taken for an old program's doing.
            let question = |(lane, old_port, indexes): &(usize, _, Vec<usize>)| {
                let (own, results) = (&lanes[*lane], &tallies[*lane].results);
                let passed = (0..results.len()).filter(|&at| results[at].verdict == Verdict::Pass).take(MOST_PROBES);
                let load = |index: usize| self.today.loaded(own.task, own.cases[index]);
                let (cases, probes) = (indexes.iter().copied().map(load), passed.map(load));
                let (cases, probes) = (cases.collect::<Result<_>>()?, probes.collect::<Result<_>>()?);
                Ok(Question { lane: *lane, old_port: *old_port, indexes: indexes.clone(), cases, probes })
            };
            let questions = some.iter().map(question).collect::<Result<Vec<_>>>()?;
            let ask = || self.old.threads.map(&questions, |question| self.ask(question));
            let start_over = || {
                self.working.lock().unwrap().clear();
                self.old.executor.end_workers().map(drop)
            };
            for (question, replies) in questions.iter().zip(self.guard.while_running(self.revision, ask, start_over)?) {
                let (task, tally) = (question.old_port.task, &mut tallies[question.lane]);
                for ((&index, case), reply) in question.indexes.iter().zip(&question.cases).zip(replies) {
                    let Some((expected, then)) = reply else { continue };
                    let now =
                        tally.failures[&index].with_output(self.today, lanes[question.lane].target(mode), case)?;
                    if self.is_same(task, (case, &now), (&expected, &then))? {
                        tally.excuse(index, Reason::Since, &why);
                    }
                }
            }
        }
        Ok(())
    }

    /// For each case, what the old suite expected and what the old port did, where both are known.
    fn ask(&self, Question { old_port, cases, probes, .. }: &Question) -> Result<Vec<Option<(Case, Outcome)>>> {
        let (task, cases): (_, Vec<&Case>) = (old_port.task, cases.iter().collect());
        let mut expected: Vec<Option<Case>> = cases.iter().map(|case| self.stored(task, case)).collect();
        let open: Vec<usize> = (0..cases.len()).filter(|&at| expected[at].is_none()).collect();
        if let Ok(reference) = Reference::of(&self.old, task, Mode::Real) {
            reference.ask_all(&open.iter().map(|&at| cases[at]).collect::<Vec<_>>(), |place, outcome| {
                expected[open[place]] = Some(answer_or_none(&reference, cases[open[place]], &outcome));
                Ok(())
            })?;
        }
        let mut outcomes = vec![None; cases.len()];
        self.old.outcomes(*old_port, &cases, |index, outcome| Ok(outcomes[index].replace(outcome).is_none()))?;
        self.check_that_it_runs(*old_port, outcomes.iter().flatten(), probes)?;
        // What was skipped then, or rightly rejected, was no failure.
        let was_no_failure = |(case, outcome): &(Case, Outcome)| {
            old_port.program.skips(outcome) || self.old.suite.comparison(task).is_allowed_rejection(case, outcome)
        };
        let pairs = expected.into_iter().zip(outcomes).map(|(expected, outcome)| expected.zip(outcome));
        Ok(pairs.map(|pair| pair.filter(|pair| !was_no_failure(pair))).collect())
    }

    /// A program that lacks a library crashes on everything, and that must not excuse a crash of today's.
    fn check_that_it_runs<'o>(
        &self,
        old_port: Target,
        mut outcomes: impl Iterator<Item = &'o Outcome>,
        probes: &[Case],
    ) -> Result<()> {
        let (name, task) = (old_port.program.name(), old_port.task);
        let (comparison, key) = (self.old.suite.comparison(task), (name.to_owned(), task.to_owned()));
        if !self.working.lock().unwrap().contains(&key) && !outcomes.any(|outcome| comparison.is_answer(outcome)) {
            let mut stored: Vec<&Case> = self.tasks[task].values().collect();
            stored.sort_by_key(|case| (case.stdin.len(), &case.id));
            let mut last = String::new();
            for case in probes.iter().chain(stored.into_iter().take(MOST_PROBES)) {
                let outcome = self.old.ask(old_port, case)?;
                if comparison.is_answer(&outcome) {
                    self.working.lock().unwrap().insert(key);
                    return Ok(());
                }
                last = format!("\nIt {}\n{}", outcome.end, String::from_utf8_lossy(outcome.stderr_tail()));
            }
            bail!(
                "{name} answers no input of {task} at {}. What Git ignores, such as node_modules, is missing there: \
                 install it in the program's `build`, or give --since a folder that has it{last}",
                self.revision.name
            );
        }
        self.working.lock().unwrap().insert(key);
        Ok(())
    }

    /// The old suite's own case with this input, if today's answer is a stored one too.
    fn stored(&self, task: &str, case: &Case) -> Option<Case> {
        let input = case.stdin.inline().filter(|_| !case.is_answered_now && case.is_answered())?;
        self.tasks.get(task)?.get(&hash::of(input)).filter(|old| old.is_answered()).cloned()
    }

    /// Each side is a case with its expected answer, and what the port did with it.
    fn is_same(&self, task: &str, (case, now): (&Case, &Outcome), (old_case, then): (&Case, &Outcome)) -> Result<bool> {
        let expects_the_same = match (case.is_answered(), old_case.is_answered()) {
            (true, true) => self.today.accepts_answer(task, case, old_case)?,
            // The reference is what fails, and it did so then too.
            (now, then) => now == then,
        };
        Ok(expects_the_same && are_the_same(self.today.suite.comparison(task), case, now, then))
    }

    /// What the old form of `program` does with a case, if there is one.
    pub fn outcome(&self, program: &Program, task: &str, case: &Case) -> Result<Option<Outcome>> {
        self.old_port(program, task, Mode::Real).map(|old_port| self.old.ask(old_port, case)).transpose()
    }

    /// Whether a failure on an input that shrinking made up is old. No verdict rests on this.
    pub fn is_old(&self, program: &Program, task: &str, case: &Case, now: &Outcome) -> Result<bool> {
        let (Some(then), Ok(reference)) =
            (self.outcome(program, task, case)?, Reference::of(&self.old, task, Mode::Real))
        else {
            return Ok(false);
        };
        let old_case = || reference.ask(case, Duration::MAX).map(|outcome| answer_or_none(&reference, case, &outcome));
        Ok(are_the_same(self.today.suite.comparison(task), case, now, &then)
            && self.is_same(task, (case, now), (&old_case()?, &then))?)
    }
}

fn answer_or_none(reference: &Reference, case: &Case, outcome: &Outcome) -> Case {
    reference.answered(case, outcome).unwrap_or_else(|| Case { stdout: Data::Unanswered, ..case.clone() })
}

fn stored_cases(old: &Session, task: &str) -> Result<HashMap<String, Case>> {
    let with_hash = |mut case: Case| {
        if let Data::File(file) = &case.stdout {
            case.stdout = file.read()?.as_slice().into();
        }
        match &case.stdin {
            Data::Hashed(digest) => Ok((digest.sha256.clone(), case)),
            other => Ok((hash::of(other.load()?.unwrap_or_default()), case)),
        }
    };
    cases::of_task(old.suite, task)?.cases.into_iter().map(with_hash).collect()
}

/// Two crashes are the same if they end alike and name the same exception. Their traces hold paths and
/// line numbers, which differ between revisions.
fn are_the_same(comparison: &Comparison, case: &Case, now: &Outcome, then: &Outcome) -> bool {
    let is_crash = Kind::of_fault(&now.end) == Kind::Crash && !comparison.is_answer(now);
    let code =
        |outcome: &Outcome| if let End::Quit(code) = outcome.end { End::Exit(code) } else { outcome.end.clone() };
    let words_count = comparison.rejections == Rejections::Bytes && comparison.is_rejection(now);
    comparison.fingerprint(case, now) == comparison.fingerprint(case, then)
        && (!words_count || now.stderr == then.stderr)
        && (!is_crash || (code(now) == code(then) && Trace::of(&now.stderr).name() == Trace::of(&then.stderr).name()))
}
