//! Whether the first player wins Ends outright, by a DP on the mover's own total.
//!
//! State: `T(i, j)`, the total that the player to move collects from coins `i` to `j`.
//! Recurrence: my coin, plus the worse of the two rows that the other player can then leave me:
//! `T(i, j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2)))`.
//! With one coin or two, the mover takes the largest and gets no other.
//! Cost: O(n²) time and space.

use std::cmp::{max, min};

use super::Task;
use crate::ends;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(0..=2000, 0..=10_000_000);

/// The first player's total.
pub fn own_total(a: &[i64]) -> i64 {
    let n = a.len();
    let mut t = vec![vec![0; n]; n];
    for length in 1..=n {
        for i in 0..=n - length {
            let j = i + length - 1;
            t[i][j] = if length <= 2 {
                max(a[i], a[j])
            } else {
                let take_left = a[i] + min(t[i + 2][j], t[i + 1][j - 1]);
                let take_right = a[j] + min(t[i + 1][j - 1], t[i][j - 2]);
                max(take_left, take_right)
            };
        }
    }
    if n == 0 { 0 } else { t[0][n - 1] }
}

pub fn solve(row: &[i64]) -> bool {
    2 * own_total(row) > row.iter().sum()
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "coins-line-3",
    statement: Statement {
        summary: "Whether the first player collects more when coins are taken from either end",
        rules: &[ends::RULES, "A tie, and so an empty row, is not a win."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "true if the lead is above 0, else false.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[
        ("3\n3 2 2\n", "true\n"),
        ("3\n1 2 4\n", "true\n"),
        ("3\n1 20 4\n", "false\n"),
        ("2\n7 7\n", "false\n"),
    ],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
