//! Mistakes in a manifest that show only beside the cases. Each would let a run pass with less
//! judged than its reader thinks.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use crate::check::excuses::Excuses;
use crate::model::pattern::Pattern;
use crate::model::record::Problem;
use crate::model::text;
use crate::suite::baseline::{Baseline, Entry};
use crate::suite::cases::Chosen;
use crate::suite::{Program, Suite};

pub fn check_manifest(suite: &Suite, impls: &[&Program], chosen: &Chosen) -> Result<Vec<Problem>> {
    let names: HashSet<&str> = chosen.all_names().collect();
    let unknown = |who: &str, name: &str| {
        format!("{who} names the task `{name}`, which has no cases; {}", text::nearest(name, chosen.all_names()))
    };
    let matches_none =
        |pattern: &&Pattern| !names.contains(pattern.text()) && !names.iter().any(|task| pattern.matches(task));
    let mut problems: Vec<Problem> = suite.warnings.iter().cloned().map(Problem::warning).collect();
    let compared = suite.comparisons.by_task.keys().filter(|name| !names.contains(name.as_str()));
    problems.extend(compared.map(|name| Problem::error(unknown("[compare]", name))));
    for program in impls {
        let misspelled = program.tasks.iter().flatten().filter(matches_none);
        problems.extend(misspelled.map(|pattern| Problem::error(unknown(program.name(), pattern.text()))));
        problems.extend(unmatched_rules(program, chosen)?);
    }
    let limited = suite.limits.tasks().filter(|name| !names.contains(name));
    problems.extend(limited.map(|name| Problem::warning(unknown("[limits]", name))));
    Ok(problems)
}

/// A problem for each rule whose `case` matches no case. One that could match a task that was not read is let be.
fn unmatched_rules(program: &Program, chosen: &Chosen) -> Result<Vec<Problem>> {
    let (no_pins, mut is_matched) = (Baseline::default(), vec![false; program.known_failures.len()]);
    let excuses = Excuses::of(program, &no_pins)?;
    for own in chosen.tasks.iter().filter(|own| program.has(&own.task)) {
        own.cases
            .iter()
            .chain(&own.skipped)
            .flat_map(|case| excuses.rules_naming(&own.task, &case.id))
            .for_each(|at| is_matched[at] = true);
    }
    let unread: Vec<&String> = chosen.others.iter().filter(|task| program.has(task)).collect();
    let (mut could_match_unread, mut problems) = (HashMap::new(), Vec::new());
    let unmatched = program.known_failures.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched);
    for glob in unmatched.flat_map(|(rule, _)| &rule.case).map(Pattern::text) {
        // A `*` with no slash after it reaches from the task's name into the id.
        let task_part = glob.split_once('/').map_or(if glob.contains('*') { "*" } else { glob }, |(task, _)| task);
        let names_unread = || match task_part.parse::<Pattern>() {
            Ok(pattern) => unread.iter().any(|task| pattern.matches(task)),
            Err(_) => !unread.is_empty(),
        };
        if !*could_match_unread.entry(task_part).or_insert_with(names_unread) {
            problems.push(Problem::failure(format!(
                "the known failure `{glob}` of {} matches no TASK/ID: correct it or remove it",
                program.name()
            )));
        }
    }
    Ok(problems)
}

/// The baseline's failures that name an implementation, a task or a case which the suite does not have.
/// Those of the implementations and tasks that were not chosen are let be.
pub fn stale_entries<'a>(suite: &Suite, impls: &[&Program], chosen: &Chosen, baseline: &'a Baseline) -> Vec<&'a Entry> {
    if baseline.failures.is_empty() && baseline.causes.is_empty() {
        return Vec::new();
    }
    let ids = chosen
        .tasks
        .iter()
        .map(|own| (own.task.as_str(), own.cases.iter().chain(&own.skipped).map(|case| &*case.id).collect()));
    let (ids, unread): (HashMap<&str, HashSet<&str>>, HashSet<&String>) =
        (ids.collect(), chosen.others.iter().collect());
    let by_name: HashMap<&str, &Program> = impls.iter().map(|program| (program.name(), *program)).collect();
    let is_whole_run = impls.len() == suite.impls.len() && unread.is_empty();
    let is_stale = |entry: &&Entry| match (by_name.get(entry.implementation.as_str()), ids.get(entry.task.as_str())) {
        (None, _) => is_whole_run,
        (Some(program), Some(ids)) => {
            !program.has(&entry.task) || (entry.stdin.is_none() && !ids.contains(entry.case.as_str()))
        }
        // A task that only the generator has is fuzzed, and has no cases.
        (Some(_), None) => unread.is_empty() && (entry.stdin.is_none() || suite.generator.is_none()),
    };
    baseline.failures.iter().chain(&baseline.causes).filter(is_stale).collect()
}

/// What keeps the baseline from being a true list of the suite's failures, apart from how they fail.
pub fn check_baseline(baseline: &Baseline, stale: &[&Entry]) -> Vec<Problem> {
    let doubled = baseline.failures.windows(2).filter(|pair| pair[0].key() == pair[1].key()).map(|pair| &pair[0]);
    let complaints = [("that the suite does not have", stale.to_vec()), ("twice, with differences", doubled.collect())];
    let complain = |(what, entries): (&str, Vec<&Entry>)| {
        let (implementation, task, case) = entries.first()?.key();
        Some(Problem::failure(format!(
            "the baseline lists {} {what}, such as {task}/{case} of {implementation}: run with --update-baseline",
            text::count(entries.len(), "case")
        )))
    };
    complaints.into_iter().filter_map(complain).collect()
}
