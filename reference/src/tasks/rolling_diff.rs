//! The lead in Ends, in linear space.
//!
//! State: one diagonal of the table of [`crate::ends`]: after the pass for `span`, `leads[i]` is `D(i, i + span)`.
//! Recurrence: `leads[i] = max(a[i] - leads[i+1], a[i+span] - leads[i])`. Going left to right, both cells on the
//! right-hand side still hold the shorter diagonal.
//! Cost: O(n²) time, O(n) space.

use std::cmp::max;

use super::Task;
use crate::ends;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=200_000, -1_000_000_000..=1_000_000_000);

pub fn plain_lead(a: &[i64]) -> i64 {
    let n = a.len();
    let mut leads = a.to_vec();
    for span in 1..n {
        for i in 0..n - span {
            leads[i] = max(a[i] - leads[i + 1], a[i + span] - leads[i]);
        }
    }
    leads[0]
}

/// The same loop, tuned because the longest row takes 2 * 10^10 updates.
///
/// It works in doubles, for which every x86-64 processor can take several maximums at once, as it cannot for 64-bit
/// integers. Nothing is rounded, because a lead is a whole number within 2 * 10^14, far below 2^53.
pub fn solve(row: &[i64]) -> i64 {
    let row: Vec<f64> = row.iter().map(|&coin| coin as f64).collect();
    let mut leads = row.clone();
    for span in 1..row.len() {
        let count = row.len() - span;
        // Slices of known lengths let the compiler drop the bounds checks.
        let (lefts, rights, leads) = (&row[..count], &row[span..], &mut leads[..count + 1]);
        for i in 0..count {
            let (take_left, take_right) = (lefts[i] - leads[i + 1], rights[i] - leads[i]);
            leads[i] = if take_left > take_right { take_left } else { take_right };
        }
    }
    leads[0] as i64
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "rolling-diff",
    statement: Statement {
        summary: "The first player's lead on a row too long for a full table",
        rules: &[ends::RULES, "Use O(n) memory: keep one diagonal of the table, and overwrite it with the next."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "The lead.",
    },
    time: "O(n^2)",
    space: "O(n)",
    examples: &[("4\n5 3 7 10\n", "5\n")],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
