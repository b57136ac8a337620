//! Each implementation's slowest cases. The time of a case with a process of its own includes
//! start-up, and that of a served case does not, so the two sorts are ranked apart.

use std::cmp::Reverse;

use bytesize::ByteSize;

use super::{duration, line};
use crate::model::record::{CaseResult, Cell};
use crate::report::overview::Matrix;

const MOST_CASES: usize = 5;

pub struct Ranking {
    pub title: &'static str,
    /// Each implementation that has such cases, with its slowest first.
    pub groups: Vec<(String, Vec<SlowCase>)>,
}

pub struct SlowCase {
    /// Such as "go/sum".
    pub place: String,
    /// The task and the case.
    pub name: String,
    /// The time, and the peak memory if it is known.
    pub cost: String,
}

pub fn rankings(matrix: &Matrix) -> Vec<Ranking> {
    let sorts = [("Served, without start-up", false), ("In a process of their own, with start-up", true)];
    let rankings = sorts.into_iter().map(|(title, own_process)| {
        let groups = matrix.impls.iter().map(|name| (line(name), slowest(&matrix.column(name), own_process)));
        Ranking { title, groups: groups.filter(|(_, cases)| !cases.is_empty()).collect() }
    });
    rankings.filter(|ranking| !ranking.groups.is_empty()).collect()
}

fn slowest(cells: &[&Cell], own_process: bool) -> Vec<SlowCase> {
    let is_ranked =
        |result: &&CaseResult| result.count == 1 && result.micros > 0 && result.peak_kib.is_some() == own_process;
    let mut kept: Vec<(&Cell, &CaseResult)> = Vec::new();
    for cell in cells {
        for result in cell.results.iter().filter(is_ranked) {
            if kept.get(MOST_CASES - 1).is_none_or(|(_, last)| result.micros > last.micros) {
                kept.push((cell, result));
                kept.sort_by_key(|(_, result)| Reverse(result.micros));
                kept.truncate(MOST_CASES);
            }
        }
    }
    let describe = |(cell, result): (&Cell, &CaseResult)| {
        let memory = result.peak_kib.map(|kib| format!(" · {}", ByteSize::kib(kib.get().into())));
        SlowCase {
            place: line(format!("{}/{}", cell.implementation, cell.task)),
            name: line(format!("{}/{}", cell.task, result.case)),
            cost: duration(f64::from(result.micros) / 1e6) + &memory.unwrap_or_default(),
        }
    };
    kept.into_iter().map(describe).collect()
}
