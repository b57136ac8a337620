//! The best first move in Ends.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`]. The move is whichever term wins the `max` for the whole row.
//! Cost: O(n²) time and space.

use super::Task;
use crate::ends::{self, End, Table, best_move};
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=1000, -10_000_000..=10_000_000);

pub fn solve(row: &[i64]) -> End {
    best_move(row, &Table::new(row), 0, row.len() - 1)
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub fn show(end: End) -> String {
    line(match end {
        End::Left => "left",
        End::Right => "right",
    })
}

pub static TASK: Task = Task {
    name: "first-move",
    statement: Statement {
        summary: "The best first move when coins are taken from either end",
        rules: &[ends::RULES, "If both ends are equally good, or there is only one coin, the move is left."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "left or right.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("4\n1 5 233 7\n", "left\n")],
    run: |input| Ok(show(solve(&parse(input, read)?))),
};
