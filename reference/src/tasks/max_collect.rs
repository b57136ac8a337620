//! The first player's total in Ends.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`]. With `S` the row's sum, the total is `(S + D) / 2`.
//! Cost: O(n²) time and space.

use super::Task;
use crate::ends::{self, Table};
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::score::Totals;
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=2000, 0..=10_000_000);

pub fn solve(row: &[i64]) -> i64 {
    Totals::split(row.iter().sum(), Table::new(row).lead()).first
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "max-collect",
    statement: Statement {
        summary: "The most that the first player can collect when coins are taken from either end",
        rules: &[ends::RULES],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "The first player's total.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("4\n8 15 3 7\n", "22\n"), ("4\n5 3 7 10\n", "15\n")],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
