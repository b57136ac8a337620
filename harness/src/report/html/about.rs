//! Which run a page shows, how its outputs were compared, and which lines its inputs reached.

use super::line;
use crate::model::record::{Reach, Record};
use crate::model::text::count;
use crate::report::overview;

/// Labels and their values. A record that does not say which run it is has none.
pub fn facts(record: &Record) -> Vec<(&'static str, String)> {
    let Some(about) = &record.about else {
        return Vec::new();
    };
    let toolchains: Vec<_> = about.toolchains.iter().map(|(name, version)| format!("{name}: {version}")).collect();
    let facts = [
        ("Date", about.date.clone()),
        ("Commit", about.commit.clone().unwrap_or_default()),
        ("Command", about.command.clone()),
        ("Filters", if about.filters.is_empty() { "none".to_owned() } else { about.filters.join(" ") }),
        ("Versions", toolchains.join(" · ")),
    ];
    facts.into_iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| (label, line(value))).collect()
}

/// How much of one implementation the inputs reached.
pub struct Reached {
    pub implementation: String,
    pub percent: f64,
    /// Such as "120 of 200 lines".
    pub lines: String,
    /// Whole sentences, which name the largest parts that were never reached.
    pub details: Vec<String>,
}

pub fn reached(record: &Record) -> Vec<Reached> {
    let reached = |reach: &Reach| Reached {
        implementation: line(&reach.implementation),
        percent: overview::percent_reached(reach),
        lines: format!("{} of {}", reach.reached, count(reach.lines, "line")),
        details: overview::reach(reach).into_iter().map(line).collect(),
    };
    record.coverage.iter().map(reached).collect()
}

/// What every report says of comparisons and of cases left out. The page also names the default comparison.
pub fn qualifications(record: &Record) -> Vec<String> {
    let tasks = &record.plan.tasks;
    let by_bytes = match tasks.iter().filter(|task| task.comparison.is_some()).count() {
        0 => Some("Compared byte for byte."),
        looser if looser < tasks.len() => Some("Compared byte for byte, except as follows."),
        _ => None,
    };
    by_bytes.map(str::to_owned).into_iter().chain(overview::scope(record).into_iter().map(line)).collect()
}
