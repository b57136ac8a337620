//! Explains the failures of a finished run, a lane at a time.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use anyhow::{Error, Result};

use super::causes::{Budget, Cause, Failing, Habits, Prober, Sorter, Specimen};
use super::hints::pitfalls::{self, Behaviour};
use super::{Settings, Study, spread};
use crate::check::plan::Lane;
use crate::check::runner::Tally;
use crate::check::session::Session;
use crate::exec::events::Event;
use crate::model::case::{Case, tag};
use crate::model::record::{Divergence, Problem};
use crate::model::verdict::{Kind, Verdict};
use crate::suite::cases::TaskCases;
use crate::system::interrupt;

/// After this many budgets for one input, a run shrinks no more.
const BUDGETS_IN_A_RUN: u32 = 20;
/// The most failures, and the most passes, that a pitfall is held against.
const MOST_BEHAVIOURS: usize = 2000;

type Finished<'a> = (&'a Lane<'a>, &'a Tally);

/// The divergences, and the errors and warnings that say where they were not studied in full.
pub fn explain(
    session: &Session,
    settings: &Settings,
    tasks: &[TaskCases],
    lanes: &[Lane],
    tallies: &[Tally],
) -> (Vec<Divergence>, Vec<Error>, Option<Problem>) {
    let is_red = |(_, tally): &Finished| tally.failures.keys().any(|&index| !tally.results[index].verdict.is_green());
    let red: Vec<Finished> = lanes.iter().zip(tallies).filter(is_red).collect();
    if red.is_empty() {
        return Default::default();
    }
    // It is built now, so that no compiler runs on a shrinking budget. If it fails, each divergence says so.
    let reference = session.builder.reference().ok();
    let mut by_task: HashMap<&str, Vec<Finished>> = HashMap::new();
    lanes.iter().zip(tallies).for_each(|finished| by_task.entry(finished.0.task).or_default().push(finished));
    let cases: HashMap<&str, &[Case]> = tasks.iter().map(|own| (own.task.as_str(), own.cases.as_slice())).collect();

    let started = Instant::now();
    let explain_lane = |&(lane, tally): &Finished| {
        (session.events)(Event::Explaining(lane.program.name(), lane.task));
        let (habits, each) = (Habits::of(cases[lane.task]), settings.budget(lane.program, reference));
        let prober = Prober { session, program: lane.program, task: lane.task, habits: &habits };
        let sorter = Sorter::new(prober, Budget { each, deadline: started + each.saturating_mul(BUDGETS_IN_A_RUN) });
        let mut work = LaneStudy { lane, tally, peers: &by_task[lane.task], sorter, errors: Vec::new() };
        let divergences = work.divergences(settings, cases[lane.task]);
        (divergences, work.errors, work.sorter.was_cut_short)
    };
    let explained = session
        .threads
        .map(&red, |lane| Ok(explain_lane(lane)))
        .unwrap_or_else(|_| red.iter().map(explain_lane).collect());
    let (mut divergences, mut errors, mut was_cut_short) = (Vec::new(), Vec::new(), false);
    for (found, own_errors, own_cut) in explained {
        divergences.extend(found);
        errors.extend(own_errors);
        was_cut_short |= own_cut;
    }
    let warning = "the time for telling causes apart ran out, so some failures were sorted by their looks alone and \
                   may hide other causes: narrow the run, or raise --shrink-time";
    (super::finish(divergences), errors, was_cut_short.then(|| Problem::warning(warning.to_owned())))
}

struct LaneStudy<'a> {
    lane: &'a Lane<'a>,
    tally: &'a Tally,
    /// All the lanes of its task, itself among them.
    peers: &'a [Finished<'a>],
    sorter: Sorter<'a>,
    errors: Vec<Error>,
}

impl<'a> LaneStudy<'a> {
    fn divergences(&mut self, settings: &Settings, all_cases: &[Case]) -> Vec<Divergence> {
        let (lane, tally) = (self.lane, self.tally);
        // A program that hangs on this task is not asked about it again.
        let responds = |tally: &Tally| {
            tally.count(Verdict::NotRun) < tally.results.len()
                && tally.failures.values().all(|failure| failure.kind != Kind::Timeout)
        };
        let reached: HashSet<&str> = tally
            .results
            .iter()
            .filter(|result| result.verdict != Verdict::NotRun)
            .map(|result| &*result.case)
            .collect();
        let is_plain = |case: &&Case| {
            is_usable(case) && case.is_answered() && case.stdin.len() < 8 << 10 && !case.has_tag(tag::LAYOUT)
        };
        let unseen = all_cases.iter().filter(is_plain).filter(|case| !reached.contains(&*case.id));
        let mut study = Study {
            peers: self.peers.iter().filter(|(_, tally)| responds(tally)).map(|(lane, _)| lane.program).collect(),
            results: &tally.results,
            unseen: spread(unseen.collect(), MOST_BEHAVIOURS).collect(),
            ..Study::new(self.sorter.prober, settings)
        };
        let mut divergences = Vec::new();
        for (kind, indexes) in tally.by_kind(lane, false) {
            let (of_serving, own): (Vec<usize>, Vec<usize>) =
                indexes.iter().partition(|&&index| self.account(index).is_some());
            if let Some(account) = of_serving.first().and_then(|&first| self.account(first)) {
                let mut cause = self.unexamined(&of_serving, "the input is not the cause");
                cause.is_flaky = of_serving.iter().take(3).all(|index| tally.failures[index].passes_when_fresh);
                divergences.push(Study { account: Some(account), ..study.clone() }.divergence(cause, &mut self.errors));
            }
            study.behaviours = self.behaviours(&own);
            if let Err(error) = self.sort(kind, &own, &study.behaviours) {
                self.errors.push(error);
                self.sorter.causes = vec![self.unexamined(&own, "explaining it failed")];
            }
            study.is_only_cause = self.sorter.causes.len() == 1;
            let causes = self.sorter.take_causes();
            divergences.extend(causes.into_iter().map(|cause| study.divergence(cause, &mut self.errors)));
        }
        divergences
    }

    /// What happened, if the failure is not the plain result of its input.
    fn account(&self, index: usize) -> Option<String> {
        let failure = &self.tally.failures[&index];
        match (failure.kind, self.lane.known_failure(index)) {
            (Kind::UnexpectedPass, Some(known)) if known.pinned.is_some() => {
                Some("passed, but is in the baseline: drop it with --update-baseline".to_owned())
            }
            (Kind::UnexpectedPass, Some(known)) => {
                Some(format!("passed, but is listed as a known failure ({}): narrow or remove the entry", known.why))
            }
            _ => failure.account(),
        }
    }

    /// One cause for all of `indexes`, made without running anything.
    fn unexamined(&self, indexes: &[usize], why: &str) -> Cause {
        let failure = &self.tally.failures[&indexes[0]];
        let failing = Failing::bare(self.lane.cases[indexes[0]].clone(), failure.outcome.clone(), failure.kind);
        let members = indexes.iter().map(|&index| self.lane.cases[index].id.clone()).collect();
        Cause::unexamined(Specimen::unshrunk(failing.clone(), failing.signs[0].clone(), why), members)
    }

    /// What the program did on these failures and on its passes, for pitfalls to be held against.
    fn behaviours(&self, failed: &[usize]) -> Vec<Behaviour<'a>> {
        let (lane, tally) = (self.lane, self.tally);
        let passed: Vec<usize> =
            (0..lane.cases.len()).filter(|&index| tally.results[index].verdict == Verdict::Pass).collect();
        let some = |indexes: &[usize]| {
            spread(indexes.iter().copied().filter(|&index| is_usable(&lane.cases[index])).collect(), MOST_BEHAVIOURS)
        };
        some(failed)
            .chain(some(&passed))
            .map(|index| (lane.cases[index], tally.failures.get(&index).map(|failure| failure.fingerprint)))
            .collect()
    }

    fn sort(&mut self, kind: Kind, indexes: &[usize], behaviours: &[Behaviour]) -> Result<()> {
        let (prober, Some(&first)) = (self.sorter.prober, indexes.first()) else { return Ok(()) };
        interrupt::check()?;
        let could_be_pitfall = matches!(kind, Kind::WrongOutput | Kind::Crash)
            && indexes.iter().all(|&index| self.lane.cases[index].exit == 0);
        let is_one_bug = matches!(kind, Kind::Timeout | Kind::OutputLimit | Kind::MemoryLimit | Kind::WrongStderr)
            || (could_be_pitfall && !pitfalls::fitting(&prober, pitfalls::of_task(&prober), behaviours)?.is_empty());
        if is_one_bug {
            let cause = self.sorter.add_single_cause(&self.failing(first)?)?;
            for &index in indexes {
                let is_at_hand = self.tally.failures[&index].has_output && self.lane.cases[index].stdin.len() < 8 << 10;
                self.sorter.enter(
                    cause,
                    self.lane.cases[index],
                    is_at_hand.then(|| self.failing(index)).transpose()?.as_ref(),
                );
            }
            return Ok(());
        }
        // Those that are wrong in one place alone go first, as each most likely shows a single bug.
        let mut later = Vec::new();
        for &index in indexes {
            interrupt::check()?;
            let is_costly = !self.tally.failures[&index].has_output
                && (self.sorter.budget.each.is_zero() || Instant::now() > self.sorter.budget.deadline);
            match (!is_costly).then(|| self.failing(index)).transpose()? {
                Some(failing) if failing.signs.len() == 1 => drop(self.sorter.add(&failing, &self.company(index))?),
                _ => later.push((is_costly, index)),
            }
        }
        later.sort_by_key(|(is_costly, _)| *is_costly);
        for (is_costly, index) in later {
            interrupt::check()?;
            if is_costly && !self.sorter.causes.is_empty() {
                self.sorter.was_cut_short |= !self.sorter.budget.each.is_zero();
                self.sorter.enter(0, self.lane.cases[index], None);
            } else {
                self.sorter.add(&self.failing(index)?, &self.company(index))?;
            }
        }
        Ok(())
    }

    fn failing(&self, index: usize) -> Result<Failing> {
        self.sorter.prober.observe_failure(self.lane.cases[index], &self.tally.failures[&index])
    }

    /// The programs that fail the case with the same answer.
    fn company(&self, index: usize) -> String {
        let own = &self.tally.failures[&index];
        let agrees = |(_, tally): &&Finished| {
            tally
                .failures
                .get(&index)
                .is_some_and(|theirs| (theirs.kind, theirs.fingerprint) == (own.kind, own.fingerprint))
        };
        self.peers
            .iter()
            .filter(|_| own.kind.is_mismatch())
            .filter(agrees)
            .map(|(lane, _)| format!("{} ", lane.program.name()))
            .collect()
    }
}

/// Pitfalls are asked only about valid cases that are not slow.
fn is_usable(case: &&Case) -> bool {
    case.exit == 0 && !case.has_tag(tag::SLOW)
}
