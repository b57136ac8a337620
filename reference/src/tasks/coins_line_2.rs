//! A move takes the first 1 or 2 coins, and the higher total wins.
//!
//! State: `D(i)`, the lead that the player to move can force on coins `i` onward.
//! Recurrence: `D(i) = max(a[i] - D(i+1), a[i] + a[i+1] - D(i+2))`, with `D(n) = 0` and `D(n-1) = a[n-1]`.
//! Cost: O(n) time, and O(1) space besides the row.

use super::Task;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(0..=100_000, 0..=10_000_000);

pub fn solve(row: &[i64]) -> i64 {
    let (mut after_one, mut after_two) = (row.last().copied().unwrap_or(0), 0);
    for pair in row.windows(2).rev() {
        let lead = (pair[0] - after_one).max(pair[0] + pair[1] - after_two);
        (after_one, after_two) = (lead, after_one);
    }
    after_one
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "coins-line-2",
    statement: Statement {
        summary: "Whether the first player collects more when a move takes the first 1 or 2 coins",
        rules: &["Two players take turns to take the first 1 or 2 coins of a row, until none is left. Each plays so \
            as to end with the highest total possible. A tie, and so an empty row, is not a win."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "true if the first player's total is higher than the second's, else false.",
    },
    time: "O(n)",
    space: "O(n)",
    examples: &[("3\n1 2 2\n", "true\n"), ("3\n1 2 4\n", "false\n")],
    run: |input| Ok(line(solve(&parse(input, read)?) > 0)),
};
