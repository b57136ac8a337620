//! The task × implementation matrix. Its size does not depend on the number of cases.

use bytesize::ByteSize;

use super::{duration, line};
use crate::model::record::Cell;
use crate::model::verdict::Verdict;
use crate::report::overview::{self, Counts, Matrix};

/// With more tasks than this the table scrolls, so those that fail are put first.
const MOST_FITTING: usize = 8;

pub struct Grid {
    pub impls: Vec<String>,
    pub rows: Vec<Row>,
    /// One for each implementation.
    pub totals: Vec<Entry>,
}

pub struct Row {
    pub task: String,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// `good`, `bad`, or `hole` if there are no results.
    pub state: &'static str,
    /// Such as "290 pass" and "22 mismatch", each but a pass with its colour.
    pub counts: Vec<(String, Option<&'static str>)>,
    /// Time and peak memory, where known.
    pub cost: String,
    /// The anchors of its divergences.
    pub divergences: Vec<String>,
}

impl Grid {
    /// `anchors` has one item for each of the record's divergences.
    pub fn of(matrix: &Matrix, anchors: &[String]) -> Self {
        let Matrix { impls, tasks, .. } = matrix;
        let entry = |implementation: &str, task: &str| {
            let own = matrix.divergences(implementation, task).into_iter().map(|index| anchors[index].clone());
            Entry::of(matrix.cell(implementation, task).as_slice(), own.collect())
        };
        let row = |task: &&str| Row { task: line(task), entries: impls.iter().map(|name| entry(name, task)).collect() };
        let total = |name: &&str| Entry::of(&matrix.column(name), Vec::new());
        let mut rows: Vec<_> = tasks.iter().map(row).collect();
        if rows.len() > MOST_FITTING {
            rows.sort_by_key(|row| !row.is_red());
        }
        Self { impls: impls.iter().map(line).collect(), rows, totals: impls.iter().map(total).collect() }
    }
}

impl Row {
    pub fn is_red(&self) -> bool {
        self.entries.iter().any(|entry| entry.state == "bad")
    }
}

impl Entry {
    fn of(cells: &[&Cell], divergences: Vec<String>) -> Self {
        let counts = Counts::of(cells.iter().copied());
        let results = || cells.iter().flat_map(|cell| &cell.results);
        let state = if !counts.is_green() || !divergences.is_empty() {
            "bad"
        } else if results().next().is_some() {
            "good"
        } else {
            "hole"
        };
        let seconds: f64 = cells.iter().map(|cell| overview::seconds(cell)).sum();
        let time = (seconds > 0.0).then(|| duration(seconds));
        // Of a served task only the examples are measured, and their peak would mislead.
        let all_measured = results().all(|result| result.peak_kib.is_some());
        let peak = results().filter_map(|result| result.peak_kib).max().filter(|_| all_measured);
        let memory = peak.map(|kib| ByteSize::kib(kib.get().into()).to_string());
        let colour =
            |verdict: Verdict| (verdict != Verdict::Pass).then_some(if verdict.is_green() { "amber" } else { "red" });
        let counts: Vec<_> =
            counts.iter().map(|(verdict, number)| (format!("{number} {verdict}"), colour(verdict))).collect();
        Self {
            state,
            counts: if counts.is_empty() { vec![("no results".to_owned(), None)] } else { counts },
            cost: time.into_iter().chain(memory).collect::<Vec<_>>().join(" · "),
            divergences,
        }
    }
}
