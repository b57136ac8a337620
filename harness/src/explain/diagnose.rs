//! Names the bug. A hint is given only if it fits all the evidence: none is better than a wrong one.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Explainer, FailingInput, Group};
use crate::execute::Target;
use crate::judge::{Kind, Symptoms, Verdict};
use crate::plan::{KnownFailures, Lane};
use crate::process::Outcome;
use crate::record::{Divergence, Hint, Output};
use crate::suite::Program;
use crate::vectors::{Case, tag};

const PITFALL: &str = "pitfall:";

/// The most failures, and the most passes, that a pitfall is held against.
const MOST_KNOWN: usize = 2000;
/// A run that was filtered or stopped early has too little evidence. This many more cases are
/// tried, and as many again for each pitfall that still fits, within this time.
const MORE_CASES: usize = 24;
const MORE_TIME: Duration = Duration::from_secs(5);

/// The fingerprint of a wrong answer; nothing for the right one.
type Behaviour = Option<u64>;

/// Up to `most` of the items, evenly spaced.
fn spread<T>(items: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let step = items.len().div_ceil(most).max(1);
    items.into_iter().step_by(step)
}

/// Two mistakes can give the same bytes on one task. If the same implementation has just one of them
/// on another task, that one is meant; otherwise all are named, as alternatives.
pub fn tell_twins_apart(divergences: &mut [Divergence]) {
    let pitfalls = |divergence: &Divergence| -> Vec<(String, String)> {
        let named = divergence.hints.iter().filter(|hint| hint.id.starts_with(PITFALL));
        named.map(|hint| (divergence.implementation.clone(), hint.id.clone())).collect()
    };
    let certain: Vec<_> = divergences.iter().map(pitfalls).filter(|named| named.len() == 1).flatten().collect();
    for divergence in divergences {
        let (likely, unlikely): (Vec<_>, Vec<_>) =
            pitfalls(divergence).into_iter().partition(|one| certain.contains(one));
        if !likely.is_empty() {
            divergence.hints.retain(|hint| unlikely.iter().all(|(_, id)| *id != hint.id));
        }
        for hint in divergence.hints.iter_mut().filter(|hint| hint.id.starts_with(PITFALL)).skip(1) {
            hint.text = format!("Or this, which gives the same bytes here. {}", hint.text);
        }
    }
}

impl Explainer<'_> {
    pub(super) fn diagnose(
        &self,
        group: &Group,
        failing: &FailingInput,
        near_misses: &[Case],
        outputs: &[Output],
    ) -> Result<Vec<Hint>> {
        if !failing.outcome.answered() {
            return Ok(Vec::new());
        }
        if let Some(hint) = self.stale_vector(group, failing, outputs) {
            return Ok(vec![hint]);
        }
        let agreement_group = |name: &str| {
            outputs.iter().find(|output| output.implementation == name).map(|output| output.agreement_group)
        };
        let own = group.lane.program.name();
        if self
            .session
            .suite
            .reference()
            .is_ok_and(|reference| reference.name() != own && agreement_group(reference.name()) == agreement_group(own))
        {
            // It sides with the reference, so the vector is as likely to be at fault.
            return Ok(Vec::new());
        }
        let mut symptoms = group
            .indexes
            .iter()
            .map(|&index| (group.lane.cases[index], &group.tally.failures[&index]))
            .filter(|(_, failure)| failure.has_output)
            .fold(Symptoms::ALL, |all, (case, failure)| all & Symptoms::of(failure.kind, case, &failure.outcome));
        symptoms = symptoms
            & if failing.case.stdout.inline().is_some() {
                Symptoms::of(group.kind, &failing.case, &failing.outcome)
            } else {
                Symptoms::default()
            };
        let mut pitfalls = Vec::new();
        if matches!(group.kind, Kind::WrongOutput | Kind::Crash) && failing.case.exit == 0 {
            pitfalls = self.fitting_pitfalls(group, failing, near_misses)?;
            self.test_further(group, &mut pitfalls, &mut symptoms)?;
        }
        let named = pitfalls.iter().map(|pitfall| Hint {
            id: format!("{PITFALL}{}", pitfall.name()),
            text: pitfall.why.clone().unwrap_or_default(),
        });
        Ok(named.chain(symptoms.best().map(|(id, text)| Hint { id: id.to_owned(), text: text.to_owned() })).collect())
    }

    fn stale_vector(&self, group: &Group, failing: &FailingInput, outputs: &[Output]) -> Option<Hint> {
        let reference = self.session.suite.reference().ok()?;
        let agreement_group = outputs.iter().find(|output| output.implementation == reference.name())?.agreement_group;
        if !self.settings.can_rerun
            || agreement_group == 0
            || outputs.len() < 2
            || outputs.iter().any(|output| output.agreement_group != agreement_group)
        {
            return None;
        }
        let regen = self.settings.invocation.conform(["vectors", "regen", "--task", group.lane.task]);
        let remedy = if failing.case.follows_reference() {
            format!("If they are right, regenerate: {regen}")
        } else {
            format!("If they are right, give this hand-written case \"origin\": \"reference\", and regenerate: {regen}")
        };
        let text =
            format!("The reference and the others all agree, so the vector {} looks stale. {remedy}", failing.case.id);
        Some(Hint { id: "stale-vector".to_owned(), text })
    }

    fn behaviour(&self, task: &str, case: &Case, outcome: &Outcome) -> Result<Behaviour> {
        Ok(self
            .session
            .judge(task, case, outcome)?
            .map(|_| self.session.suite.comparison(task).fingerprint(case, outcome)))
    }

    /// Whether `pitfall` behaves as given on each of the cases. It stops at the first that differs.
    fn fits(&self, pitfall: &Program, task: &str, known: &[(&Case, Behaviour)]) -> Result<bool> {
        let cases: Vec<&Case> = known.iter().map(|(case, _)| *case).collect();
        let mut fits = true;
        self.session.outcomes(Target::served(pitfall, task), &cases, |index, outcome| {
            fits = self.behaviour(task, cases[index], &outcome)? == known[index].1;
            Ok(fits)
        })?;
        Ok(fits)
    }

    /// The pitfalls that give the program's own wrong answers, and pass where it passes.
    fn fitting_pitfalls(&self, group: &Group, failing: &FailingInput, near_misses: &[Case]) -> Result<Vec<&Program>> {
        let (lane, tally) = (group.lane, group.tally);
        let usable = |index: &usize| lane.cases[*index].exit == 0 && !lane.cases[*index].has_tag(tag::SLOW);
        let failed = spread(group.indexes.iter().copied().filter(usable).collect(), MOST_KNOWN);
        let passed = spread(
            (0..lane.cases.len())
                .filter(|&index| tally.results[index].verdict == Verdict::Pass)
                .filter(usable)
                .collect(),
            MOST_KNOWN,
        );
        let known: Vec<_> = failed
            .chain(passed)
            .map(|index| (lane.cases[index], tally.failures.get(&index).map(|failure| failure.fingerprint)))
            .chain(near_misses.iter().map(|case| (case, None)))
            .collect();
        let minimal = [(&failing.case, Some(lane.comparison.fingerprint(&failing.case, &failing.outcome)))];
        let mut fitting = Vec::new();
        for pitfall in self.session.suite.pitfalls.iter().filter(|pitfall| pitfall.has(lane.task)) {
            if self.session.builder.ready_helper(pitfall).is_ok()
                && self.fits(pitfall, lane.task, &minimal)?
                && self.fits(pitfall, lane.task, &known)?
            {
                fitting.push(pitfall);
            }
        }
        Ok(fitting)
    }

    /// Tries the program on cases that the run left out, and drops the hints that they refute.
    fn test_further(&self, group: &Group, pitfalls: &mut Vec<&Program>, symptoms: &mut Symptoms) -> Result<()> {
        let Lane { program, task, .. } = *group.lane;
        if pitfalls.is_empty() && symptoms.best().is_none() {
            return Ok(());
        }
        let unseen = self.unseen(group)?;
        let mut chosen: Vec<&Case> = spread(unseen.clone(), MORE_CASES).collect();
        for pitfall in pitfalls.iter() {
            let mut telling = Vec::new();
            self.session.outcomes(Target::served(pitfall, task), &unseen, |index, outcome| {
                telling.extend(self.behaviour(task, unseen[index], &outcome)?.map(|_| unseen[index]));
                Ok(true)
            })?;
            chosen.extend(spread(telling, MORE_CASES));
        }
        chosen.sort_by_cached_key(|case| (case.size(), case.id.clone()));
        chosen.dedup_by_key(|case| case.id.clone());

        let started = Instant::now();
        let mut known = Vec::new();
        for case in chosen {
            let Some(left) = MORE_TIME.checked_sub(started.elapsed()) else { break };
            let mut request = self.session.request(task, case)?;
            request.limits.time = request.limits.time.min(left);
            let outcome = self.session.executor.try_once(Target::served(program, task), &request)?;
            match self.session.judge(task, case, &outcome)? {
                None => known.push((case, None)),
                Some(kind) if kind == group.kind => {
                    known.push((case, Some(group.lane.comparison.fingerprint(case, &outcome))));
                    *symptoms = *symptoms & Symptoms::of(kind, case, &outcome);
                }
                Some(Kind::Timeout) => break,
                Some(_) => {}
            }
        }
        for pitfall in std::mem::take(pitfalls) {
            if self.fits(pitfall, task, &known)? {
                pitfalls.push(pitfall);
            }
        }
        Ok(())
    }

    /// The task's plain, small, valid cases that the run did not reach.
    fn unseen(&self, group: &Group) -> Result<Vec<&Case>> {
        let none = crate::baseline::Baseline::default();
        let known = KnownFailures::of(group.lane.program, &none)?;
        let reached = group.tally.results.iter().filter(|result| result.verdict != Verdict::NotRun);
        let reached: HashSet<&str> = reached.map(|result| &*result.case).collect();
        let all = self.tasks.iter().filter(|file| file.task == group.lane.task).flat_map(|file| &file.cases);
        let plain = |case: &&Case| {
            case.is_answered()
                && case.exit == 0
                && case.stdin.inline().is_some()
                && !case.has_tag(tag::SLOW)
                && !case.has_tag(tag::LAYOUT)
        };
        let unseen = all
            .filter(plain)
            .filter(|case| !reached.contains(&*case.id) && known.find(group.lane.task, case).is_none());
        Ok(spread(unseen.collect(), MOST_KNOWN).collect())
    }
}
