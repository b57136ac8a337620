//! The lead in Ends.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`]. The answer is `D(0, n-1)`.
//! Cost: O(n²) time and space.

use super::Task;
use crate::ends::{self, Table};
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=1000, -10_000_000..=10_000_000);

pub fn solve(row: &[i64]) -> i64 {
    Table::new(row).lead()
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "predict-diff",
    statement: Statement {
        summary: "The first player's lead when coins are taken from either end",
        rules: &[ends::RULES],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "The lead.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("4\n5 3 7 10\n", "5\n"), ("4\n1 5 233 7\n", "222\n")],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
