//! A move takes 1 or 2 coins, and whoever takes the last one wins.
//!
//! State: `W(n)`, whether the player to move wins with `n` coins left.
//! Recurrence: `W(n) = not W(n-1) or not W(n-2)`, where only moves that fit count. So `W(0)` is false.
//! Cost: O(n) time and space.

use std::ops::RangeInclusive;

use super::Task;
use crate::protocol::{Field, Parsed, Reader, describe_range, line, parse};
use crate::statement::Statement;

pub const COINS: RangeInclusive<usize> = 0..=1_000_000;

pub fn solve(n: usize) -> bool {
    let mut wins = vec![false; n + 1];
    for coins in 1..=n {
        wins[coins] = !wins[coins - 1] || (coins >= 2 && !wins[coins - 2]);
    }
    wins[n]
}

pub fn read(reader: &mut Reader) -> Parsed<usize> {
    reader.size(Field::Scalar("n"), COINS)
}

pub static TASK: Task = Task {
    name: "coins-line-1",
    statement: Statement {
        summary: "Whether the first player takes the last coin when a move takes 1 or 2",
        rules: &["Two players take turns to take 1 or 2 of n coins, and neither makes a mistake. Whoever takes the \
            last coin wins. With no coins at all, the first player loses."],
        input: "One line, which holds n.",
        limits: || describe_range("n", &COINS),
        output: "true if the first player wins, else false.",
    },
    time: "O(n)",
    space: "O(n)",
    examples: &[
        ("1\n", "true\n"),
        ("2\n", "true\n"),
        ("3\n", "false\n"),
        ("4\n", "true\n"),
        ("5\n", "true\n"),
        ("0\n", "false\n"),
    ],
    run: |input| Ok(line(solve(parse(input, read)?))),
};
