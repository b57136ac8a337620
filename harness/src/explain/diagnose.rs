//! Names the bug. A hint is given only if it fits all the evidence: none is better than a wrong one.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Explainer, Group, Sample};
use crate::judge::{Kind, Symptoms, Verdict, judge};
use crate::plan::Lane;
use crate::process::Outcome;
use crate::record::{Divergence, Hint, Output};
use crate::runner::{Mode, fingerprint};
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
        sample: &Sample,
        near_misses: &[Case],
        outputs: &[Output],
    ) -> Result<Vec<Hint>> {
        if !sample.outcome.answered() {
            return Ok(Vec::new());
        }
        if let Some(hint) = self.stale_vector(group, sample, outputs) {
            return Ok(vec![hint]);
        }
        let camp = |name: &str| outputs.iter().find(|output| output.implementation == name).map(|output| output.camp);
        let own = &group.lane.program.name;
        if self
            .runner
            .suite
            .reference()
            .is_ok_and(|reference| reference.name != *own && camp(&reference.name) == camp(own))
        {
            // It sides with the reference, so the vector is as likely to be at fault.
            return Ok(Vec::new());
        }
        let mut symptoms =
            group.indexes.iter().fold(Symptoms::ALL, |all, index| all & group.tally.failures[index].symptoms);
        symptoms = symptoms
            & if sample.case.stdout.inline().is_some() {
                Symptoms::of(group.kind, &sample.case, &sample.outcome)
            } else {
                Symptoms::default()
            };
        let mut pitfalls = Vec::new();
        if matches!(group.kind, Kind::WrongOutput | Kind::Crash) && sample.case.exit == 0 {
            pitfalls = self.fitting_pitfalls(group, sample, near_misses)?;
            self.test_further(group, &mut pitfalls, &mut symptoms)?;
        }
        let named = pitfalls.iter().map(|pitfall| Hint {
            id: format!("{PITFALL}{}", pitfall.name),
            text: pitfall.why.clone().unwrap_or_default(),
        });
        Ok(named.chain(symptoms.best().map(|(id, text)| Hint { id: id.to_owned(), text: text.to_owned() })).collect())
    }

    fn stale_vector(&self, group: &Group, sample: &Sample, outputs: &[Output]) -> Option<Hint> {
        let reference = self.runner.suite.reference().ok()?;
        let camp = outputs.iter().find(|output| output.implementation == reference.name)?.camp;
        if !self.golden || camp == 0 || outputs.len() < 2 || outputs.iter().any(|output| output.camp != camp) {
            return None;
        }
        let regen = self.prompt.conform(["vectors", "regen", "--task", group.lane.task]);
        let remedy = if sample.case.follows_reference() {
            format!("If they are right, regenerate: {regen}")
        } else {
            format!("If they are right, give this hand-written case \"origin\": \"reference\", and regenerate: {regen}")
        };
        let text =
            format!("The reference and the others all agree, so the vector {} looks stale. {remedy}", sample.case.id);
        Some(Hint { id: "stale-vector".to_owned(), text })
    }

    fn behaviour(&self, case: &Case, outcome: &Outcome) -> Behaviour {
        judge(case, outcome, &self.runner.suite.rejection).map(|_| fingerprint(outcome))
    }

    /// Whether `pitfall` behaves as given on each of the cases. It stops at the first that differs.
    fn fits(&self, pitfall: &Program, task: &str, known: &[(&Case, Behaviour)]) -> Result<bool> {
        let cases: Vec<&Case> = known.iter().map(|(case, _)| *case).collect();
        let mut fits = true;
        self.runner.batch(pitfall, task, &cases, Mode::Served, &mut |index, outcome| {
            fits = self.behaviour(cases[index], &outcome) == known[index].1;
            if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(fits)
    }

    /// The pitfalls that give the program's own wrong answers, and pass where it passes.
    fn fitting_pitfalls(&self, group: &Group, sample: &Sample, near_misses: &[Case]) -> Result<Vec<&Program>> {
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
        let minimal = [(&sample.case, Some(fingerprint(&sample.outcome)))];
        let mut fitting = Vec::new();
        for pitfall in self.runner.suite.pitfalls.iter().filter(|pitfall| pitfall.has(lane.task)) {
            if self.runner.ready_tool(pitfall).is_ok()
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
        let unseen = self.unseen(group);
        let mut chosen: Vec<&Case> = spread(unseen.clone(), MORE_CASES).collect();
        for pitfall in pitfalls.iter() {
            let mut telling = Vec::new();
            self.runner.batch(pitfall, task, &unseen, Mode::Served, &mut |index, outcome| {
                telling.extend(self.behaviour(unseen[index], &outcome).map(|_| unseen[index]));
                ControlFlow::Continue(())
            })?;
            chosen.extend(spread(telling, MORE_CASES));
        }
        chosen.sort_by_cached_key(|case| (case.size(), case.id.clone()));
        chosen.dedup_by_key(|case| case.id.clone());

        let started = Instant::now();
        let mut known = Vec::new();
        for case in chosen {
            let Some(left) = MORE_TIME.checked_sub(started.elapsed()) else { break };
            let mut request = self.runner.request(task, case)?;
            request.limits.time = request.limits.time.min(left);
            let outcome = self.runner.attempt(program, task, &request, Mode::Served)?;
            match judge(case, &outcome, &self.runner.suite.rejection) {
                None => known.push((case, None)),
                Some(kind) if kind == group.kind => {
                    known.push((case, Some(fingerprint(&outcome))));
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
    fn unseen(&self, group: &Group) -> Vec<&Case> {
        let reached = group.tally.results.iter().filter(|result| result.verdict != Verdict::NotRun);
        let reached: HashSet<&str> = reached.map(|result| &*result.case).collect();
        let all = self.files.iter().filter(|file| file.task == group.lane.task).flat_map(|file| &file.cases);
        let plain = |case: &&Case| {
            case.exit == 0 && case.stdin.inline().is_some() && !case.has_tag(tag::SLOW) && !case.has_tag(tag::LAYOUT)
        };
        let unseen = all.filter(plain).filter(|case| !reached.contains(&*case.id) && group.lane.excuse(case).is_none());
        spread(unseen.collect(), MOST_KNOWN).collect()
    }
}
