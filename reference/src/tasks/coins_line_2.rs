//! A move takes the first 1 or 2 coins, and the higher total wins.
//!
//! State: `D(i)`, the lead that the player to move can force on coins `i` onward.
//! Recurrence: `D(i) = max(a[i] - D(i+1), a[i] + a[i+1] - D(i+2))`, with `D(n) = 0`. Only moves that fit count.
//! Cost: O(n) time and space.

use super::Task;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(0..=100_000, 0..=10_000_000);

/// The first player's lead.
pub fn solve(a: &[i64]) -> i64 {
    let n = a.len();
    let mut d = vec![0; n + 1];
    for i in (0..n).rev() {
        d[i] = a[i] - d[i + 1];
        if i + 1 < n {
            d[i] = d[i].max(a[i] + a[i + 1] - d[i + 2]);
        }
    }
    d[0]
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
