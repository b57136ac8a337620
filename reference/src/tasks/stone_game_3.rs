//! A move takes the first 1, 2 or 3 stones.
//!
//! State: `D(i)`, the lead that the player to move can force on stones `i` onward.
//! Recurrence: `D(i) = max over x of (a[i] + ... + a[i+x-1] - D(i + x))`, with `D(n) = 0`. Only moves that fit count,
//! and the best may be negative.
//! Cost: O(n) time and space.

use super::Task;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::score::winner;
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=50_000, -1000..=1000);
pub const MAX_TAKE: usize = 3;

pub fn solve(row: &[i64]) -> i64 {
    let mut leads = vec![0; row.len() + 1];
    for i in (0..row.len()).rev() {
        let (mut taken, mut best) = (0, i64::MIN);
        for last in i..row.len().min(i + MAX_TAKE) {
            taken += row[last];
            best = best.max(taken - leads[last + 1]);
        }
        leads[i] = best;
    }
    leads[0]
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "stone-game-3",
    statement: Statement {
        summary: "The winner when a move takes the first 1, 2 or 3 stones",
        rules: &["Alice and Bob take turns, Alice first, until no stone is left. A move takes the first 1, 2 or 3 \
            stones of the row and scores their values. Each plays so as to end with the highest total possible."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "Alice or Bob, whoever has the higher total, or Tie.",
    },
    time: "O(n)",
    space: "O(n)",
    examples: &[("4\n1 2 3 7\n", "Bob\n"), ("4\n1 2 3 -9\n", "Alice\n"), ("4\n1 2 3 6\n", "Tie\n")],
    run: |input| Ok(line(winner(solve(&parse(input, read)?)))),
};
