//! Finds the suite's pitfalls that give a program's own wrong answers, and pass where it passes.

use anyhow::Result;

use crate::exec::executor::Target;
use crate::model::case::Case;
use crate::model::record::{Divergence, Hint};
use crate::suite::Program;
use crate::triage::probe::Prober;

/// A case, and the fingerprint of the program's wrong answer to it; there is none if it passed.
pub type Behaviour<'a> = (&'a Case, Option<u64>);

/// Gives `take` what `pitfall` does with each case, for as long as it returns true.
pub fn behaviours(
    prober: &Prober,
    pitfall: &Program,
    cases: &[&Case],
    mut take: impl FnMut(usize, Option<u64>) -> bool,
) -> Result<()> {
    let Prober { session, task, .. } = *prober;
    session.outcomes(Target::real(pitfall, task), cases, |index, outcome| {
        let failure = session.judge(task, cases[index], &outcome)?;
        Ok(take(index, failure.map(|_| prober.comparison().fingerprint(cases[index], &outcome))))
    })
}

/// The pitfalls of the prober's task that can be run.
pub fn of_task<'a>(prober: &Prober<'a>) -> Vec<&'a Program> {
    let all = prober.session.suite.pitfalls.iter();
    all.filter(|pitfall| pitfall.has(prober.task) && prober.session.builder.ready_helper(pitfall).is_ok()).collect()
}

/// Those of `pitfalls` that behave just as `known` says.
pub fn fitting<'a>(prober: &Prober, pitfalls: Vec<&'a Program>, known: &[Behaviour]) -> Result<Vec<&'a Program>> {
    let mut fitting = Vec::new();
    for pitfall in pitfalls {
        let mut fits = true;
        // Most are ruled out by the first case, which is sent alone so that their worker can be used again.
        for part in [&known[..known.len().min(1)], &known[known.len().min(1)..]] {
            let cases: Vec<&Case> = part.iter().filter(|_| fits).map(|(case, _)| *case).collect();
            behaviours(prober, pitfall, &cases, |index, behaviour| {
                fits = behaviour == part[index].1;
                fits
            })?;
        }
        fitting.extend(fits.then_some(pitfall));
    }
    Ok(fitting)
}

/// Two mistakes can give the same bytes on one task. If the same implementation has just one of them
/// on another task, that one is meant; otherwise all are named, as alternatives.
pub fn tell_twins_apart(divergences: &mut [Divergence]) {
    let pitfalls = |divergence: &Divergence| -> Vec<(String, String)> {
        let named = divergence.hints.iter().filter(|hint| hint.is_pitfall());
        named.map(|hint| (divergence.implementation.clone(), hint.id.clone())).collect()
    };
    let certain: std::collections::HashSet<_> =
        divergences.iter().map(pitfalls).filter(|named| named.len() == 1).flatten().collect();
    for divergence in divergences {
        let (likely, unlikely): (Vec<_>, Vec<_>) =
            pitfalls(divergence).into_iter().partition(|one| certain.contains(one));
        if !likely.is_empty() {
            divergence.hints.retain(|hint| unlikely.iter().all(|(_, id)| *id != hint.id));
        }
        for Hint { text, .. } in divergence.hints.iter_mut().filter(|hint| hint.is_pitfall()).skip(1) {
            *text = format!("Or this, which gives the same bytes here. {text}");
        }
    }
}
