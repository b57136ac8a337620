//! Mistakes in a manifest that show only beside the cases. Each would let a run pass with less
//! judged than its reader thinks.

use std::collections::HashSet;

use anyhow::Result;

use super::KnownFailures;
use crate::cases::Chosen;
use crate::pattern::Pattern;
use crate::record::Problem;
use crate::suite::{Program, Suite};
use crate::text;

pub fn check_manifest(suite: &Suite, impls: &[&Program], chosen: &Chosen) -> Result<Vec<Problem>> {
    let names: HashSet<&str> = chosen.all_names().collect();
    let unknown = |who: &str, name: &str| {
        format!("{who} names the task `{name}`, which has no cases; {}", text::nearest(name, chosen.all_names()))
    };
    let matches_none =
        |pattern: &&Pattern| !names.contains(pattern.text()) && !names.iter().any(|task| pattern.matches(task));
    let mut problems = Vec::new();
    for program in impls {
        let misspelled = program.tasks.iter().flatten().filter(matches_none);
        problems.extend(misspelled.map(|pattern| Problem::error(unknown(program.name(), pattern.text()))));
        problems.extend(KnownFailures::of(program)?.unmatched(chosen));
    }
    let limited = suite.limits.tasks().filter(|name| !names.contains(name));
    problems.extend(limited.map(|name| Problem::warning(unknown("[limits]", name))));
    Ok(problems)
}
