//! Whether the first player wins Ends outright, by a DP on the mover's own total.
//!
//! State: `T(i, j)`, the total that the player to move collects from coins `i` to `j`.
//! Recurrence: my coin, plus the worse of the two rows that the other player can then leave me:
//! `T(i, j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2)))`.
//! Cost: O(n²) time, and O(n) space, as a length needs only the length two shorter.

use super::Task;
use crate::ends;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(0..=2000, 0..=10_000_000);

pub fn solve(row: &[i64]) -> bool {
    2 * own_total(row) > row.iter().sum()
}

pub fn own_total(row: &[i64]) -> i64 {
    let n = row.len();
    // `totals[i]` is T for the interval of the current length that starts at `i`. Lengths keep the parity of `n`.
    let mut totals = if n % 2 == 1 { row.to_vec() } else { vec![0; n + 1] };
    for length in (n % 2 + 2..=n).step_by(2) {
        for i in 0..=n - length {
            let take_left = row[i] + totals[i + 2].min(totals[i + 1]);
            let take_right = row[i + length - 1] + totals[i + 1].min(totals[i]);
            totals[i] = take_left.max(take_right);
        }
    }
    totals[0]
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
    space: "O(n)",
    examples: &[
        ("3\n3 2 2\n", "true\n"),
        ("3\n1 2 4\n", "true\n"),
        ("3\n1 20 4\n", "false\n"),
        ("2\n7 7\n", "false\n"),
    ],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
