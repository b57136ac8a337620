//! The winner of Ends and both totals.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`]. The totals add up to the row's sum `S` and differ by `D`,
//! so they are `(S + D) / 2` and `(S - D) / 2`. `S` needs 64 bits.
//! Cost: O(n²) time and space.

use std::cmp::Ordering;

use super::Task;
use crate::ends::{self, Table};
use crate::protocol::{Parsed, Reader, RowLimits, parse};
use crate::score::Totals;
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=1000, 0..=10_000_000);

pub fn solve(row: &[i64]) -> Totals {
    Totals::split(row.iter().sum(), Table::new(row).lead())
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub fn show(totals: Totals) -> String {
    let winner = match totals.first.cmp(&totals.second) {
        Ordering::Greater => 1,
        Ordering::Less => 2,
        Ordering::Equal => 0,
    };
    format!("{winner} {totals}\n")
}

pub static TASK: Task = Task {
    name: "winner-scores",
    statement: Statement {
        summary: "The winner and both totals when coins are taken from either end",
        rules: &[ends::RULES],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "One line: the winner (1, 2, or 0 on a tie), the first player's total and the second's.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("4\n5 3 7 10\n", "1 15 10\n")],
    run: |input| Ok(show(solve(&parse(input, read)?))),
};
