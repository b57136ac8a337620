//! `vectors check`.

use std::collections::BTreeMap;

use anyhow::Result;

use super::review::{describe_renewal, print_disputes};
use crate::check::reference;
use crate::check::session::Session;
use crate::cli::console::{complain, say};
use crate::model::record::Problem;
use crate::model::text::{count, plain};
use crate::suite::{Program, cases};
use crate::workflows::golden::changes::Changes;
use crate::workflows::golden::{Renewal, pitfalls};

/// Tells whether the files are as they should be.
pub fn drift(renewals: &[Renewal], regen: &str, quiet: bool) -> bool {
    let (mut drifted, mut disputed) = (0, false);
    for renewal in renewals {
        let drifts = !Changes::between(&renewal.old.cases, &renewal.new.cases).is_empty();
        if drifts || !quiet {
            say(&describe_renewal(renewal));
        }
        drifted += usize::from(drifts);
        disputed |= print_disputes("error", &renewal.disputes) | print_disputes("error", &renewal.outdated);
    }
    say(&match drifted {
        0 if disputed => "Some answers are in doubt.\n".to_owned(),
        0 => format!("No drift in the vectors of {}.\n", count(renewals.len(), "task")),
        _ => format!(
            "Drift in the vectors of {}. If the changes are meant, run: {}\n",
            count(drifted, "task"),
            plain(regen)
        ),
    });
    drifted == 0 && !disputed
}

/// A problem for each task that has drifted, and for each that has an answer in doubt.
pub fn problems(renewals: &[Renewal], regen: &str) -> Vec<Problem> {
    let mut problems = Vec::new();
    for renewal in renewals {
        if !Changes::between(&renewal.old.cases, &renewal.new.cases).is_empty() {
            let changes = anstream::adapter::strip_str(&describe_renewal(renewal)).to_string();
            problems.push(Problem::failure(format!(
                "drift in the vectors of {changes}If the changes are meant, run: {regen}"
            )));
        }
        problems.extend(
            renewal.disputes.iter().chain(&renewal.outdated).next().map(|dispute| Problem::failure(dispute.0.clone())),
        );
    }
    problems
}

/// Tells whether the committed cases catch every pitfall on each of its tasks.
pub fn pitfalls(session: &Session, renewals: &[Renewal], all_tasks: bool) -> Result<bool> {
    if session.suite.pitfalls.is_empty() && session.suite.oracles.is_empty() {
        return Ok(true);
    }
    let tasks = session.threads.map(renewals, |renewal| {
        let mut own = cases::of_task(session.suite, &renewal.old.task)?;
        reference::require_answers(session, &own.task, &mut own.cases).map(|()| own)
    })?;
    let catches = pitfalls::count_catches(session, &tasks)?;
    let mut lines: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut faults = Vec::new();
    for catch in &catches {
        lines.entry(catch.pitfall).or_default().push(format!("{} {}/{}", catch.task, catch.caught, catch.cases));
        if catch.broken {
            faults.push(format!(
                "the pitfall {} answers no case of {}: mend it, or list its tasks",
                catch.pitfall, catch.task
            ));
        } else if catch.caught == 0 {
            faults
                .push(format!("the pitfall {} survives on {}: add a case that catches it", catch.pitfall, catch.task));
        }
    }
    let unused = session.suite.pitfalls.iter().filter(|pitfall| all_tasks && !lines.contains_key(pitfall.name()));
    faults.extend(unused.map(|pitfall| format!("the pitfall {} matches no task", pitfall.name())));
    let has_a_task = |oracle: &&Program| !all_tasks || tasks.iter().any(|own| oracle.has(&own.task));
    let unused = session.suite.oracles.iter().filter(|oracle| !has_a_task(oracle));
    faults.extend(unused.map(|oracle| format!("the oracle {} matches no task", oracle.name())));
    if !lines.is_empty() {
        say("\nCases that catch each pitfall:\n");
    }
    for (pitfall, tasks) in &lines {
        say(&format!("  {}\n", plain(format!("{pitfall}: {}", tasks.join(", ")))));
    }
    faults.iter().for_each(|fault| complain("error", fault));
    Ok(faults.is_empty())
}
