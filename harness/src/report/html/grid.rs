//! The task × implementation matrix. Its size does not depend on the number of cases.

use bytesize::ByteSize;

use super::line;
use crate::record::{Cell, Record};
use crate::report::overview::{self, Counts, Matrix};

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
    /// Such as "290 pass" and "22 mismatch".
    pub counts: Vec<String>,
    /// Time and peak memory, where known.
    pub cost: String,
    pub slowest: Option<String>,
    /// Indexes into the record's divergences.
    pub divergences: Vec<usize>,
}

impl Grid {
    pub fn of(record: &Record) -> Self {
        let matrix = Matrix::of(record);
        let Matrix { impls, tasks, .. } = &matrix;
        let entry = |implementation: &str, task: &str| {
            Entry::of(matrix.cell(implementation, task).as_slice(), matrix.divergences(implementation, task))
        };
        let row = |task: &&str| Row { task: line(task), entries: impls.iter().map(|name| entry(name, task)).collect() };
        let total = |name: &&str| Entry::of(&matrix.column(name), Vec::new());
        Self {
            impls: impls.iter().map(line).collect(),
            rows: tasks.iter().map(row).collect(),
            totals: impls.iter().map(total).collect(),
        }
    }
}

impl Entry {
    fn of(cells: &[&Cell], divergences: Vec<usize>) -> Self {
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
        let slowest = results().filter(|result| result.micros > 0).max_by_key(|result| result.micros);
        let text = Some(counts.text()).filter(|text| !text.is_empty());
        Self {
            state,
            counts: text.as_deref().unwrap_or("no results").split(", ").map(str::to_owned).collect(),
            cost: time.into_iter().chain(memory).collect::<Vec<_>>().join(" · "),
            slowest: slowest
                .map(|result| format!("{} in {}", line(&*result.case), duration(f64::from(result.micros) / 1e6))),
            divergences,
        }
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
