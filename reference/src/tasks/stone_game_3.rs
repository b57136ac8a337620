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

/// The first player's lead.
pub fn solve(a: &[i64]) -> i64 {
    let n = a.len();
    let mut d = vec![0; n + 1];
    for i in (0..n).rev() {
        let leads = (1..=MAX_TAKE.min(n - i)).map(|x| a[i..i + x].iter().sum::<i64>() - d[i + x]);
        d[i] = leads.max().expect("a stone is left to take");
    }
    d[0]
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
