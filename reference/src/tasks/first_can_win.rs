//! Whether the first player wins Ends, where a tie counts as a win.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`]. The answer is `D(0, n-1) >= 0`.
//! Cost: O(n²) time and space.

use super::Task;
use crate::ends::{self, Table};
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=1000, 0..=10_000_000);

pub fn solve(row: &[i64]) -> bool {
    Table::new(row).lead() >= 0
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "first-can-win",
    statement: Statement {
        summary: "Whether the first player wins or ties when coins are taken from either end",
        rules: &[ends::RULES, "A tie counts as a win for the first player."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "true if the lead is 0 or more, else false.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("3\n1 5 2\n", "false\n"), ("4\n1 5 233 7\n", "true\n")],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
