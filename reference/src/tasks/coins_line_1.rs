//! A move takes 1 or 2 coins, and whoever takes the last one wins.
//!
//! State: `W(n)`, whether the player to move wins with `n` coins left.
//! Recurrence: `W(n) = not W(n-1) or not W(n-2)`, from `W(0) = false` and `W(1) = true`.
//! Cost: O(n) time, and O(1) space, as only the last two states are kept.

use std::ops::RangeInclusive;

use super::Task;
use crate::protocol::{Field, Parsed, Reader, describe_range, line, parse};
use crate::statement::Statement;

pub const COINS: RangeInclusive<usize> = 0..=1_000_000;

pub fn solve(n: usize) -> bool {
    let (mut wins, mut wins_with_one_more) = (false, true);
    for _ in 0..n {
        (wins, wins_with_one_more) = (wins_with_one_more, !wins_with_one_more || !wins);
    }
    wins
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
    space: "O(1)",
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
