//! Hints that come from who agrees with whom. They ask every implementation of the suite, as one
//! that a filter left out may be the very one that disagrees.

use anyhow::Result;

use crate::exec::executor::Target;
use crate::model::record::{Hint, Output};
use crate::suite::Program;
use crate::triage::divergence::Explainer;
use crate::triage::groups::Group;
use crate::triage::probe::Failing;

/// How many of a group's failures are put to the vote, beside its minimal input.
const MOST_VOTES: usize = 8;

impl Explainer<'_> {
    /// Whether each of `programs` gives the same wrong answer as the program under study, on all the failures.
    fn all_agree(&self, programs: &[&Program], group: &Group) -> Result<bool> {
        let (session, task) = (self.prober.session, self.prober.task);
        let failures: Vec<&Failing> = [&group.reproducer.minimal]
            .into_iter()
            .chain(group.samples.iter().map(|sample| &**sample).take(MOST_VOTES))
            .collect();
        for program in programs.iter().filter(|program| program.id != self.prober.program.id) {
            for Failing { case, outcome, .. } in &failures {
                if session.builder.ready(program).is_err()
                    || !self.prober.comparison().agree(case, outcome, &session.ask(Target::real(program, task), case)?)
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// `stale-vector` or `outvoted`, given what the run's own implementations make of the minimal input.
    pub(super) fn vote(&self, group: &Group, outputs: &[Output]) -> Result<Option<Hint>> {
        let (suite, task, case) = (self.prober.session.suite, self.prober.task, &group.reproducer.minimal.case);
        let Some(reference) = suite.reference().ok().filter(|reference| reference.has(task)) else { return Ok(None) };
        let all: Vec<&Program> = suite.impls.iter().filter(|program| program.has(task)).collect();
        let (of_reference, others): (Vec<&Output>, Vec<&Output>) =
            outputs.iter().partition(|output| output.implementation == reference.name());
        let Some((of_reference, first)) = of_reference.first().zip(others.first()) else { return Ok(None) };
        if first.agreement_group == 0 || others.iter().any(|output| output.agreement_group != first.agreement_group) {
            return Ok(None);
        }
        if of_reference.agreement_group == 0 {
            let ports: Vec<&Program> = all.into_iter().filter(|program| program.id != reference.id).collect();
            let text = format!(
                "All the other implementations agree on this answer, and only {} gives the expected one. It may be the one that is wrong.",
                reference.name()
            );
            return Ok((others.len() > 1 && self.all_agree(&ports, group)?).then(|| Hint::new("outvoted", text)));
        } else if of_reference.agreement_group != first.agreement_group || !self.all_agree(&all, group)? {
            return Ok(None);
        }
        let advice = if case.follows_reference() {
            format!(
                "If they are right, regenerate: {}",
                self.settings.invocation.conform(["vectors", "regen", "--task", task])
            )
        } else {
            "A person gave its answer, and all the programs may share one mistake, so work it out before you change either.".to_owned()
        };
        Ok(Some(Hint::new(
            "stale-vector",
            format!("Every implementation gives the same answer, and the case {} expects another. {advice}", case.id),
        )))
    }
}
