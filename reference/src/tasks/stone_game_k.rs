//! A move takes the first 1 to `K` stones.
//!
//! State: `D(i)`, the lead that the player to move can force on stones `i` onward.
//! Recurrence: with `P` the prefix sums, `D(i) = max over i < j <= i + K of (P[j] - D(j)) - P[i]`, and `D(n) = 0`.
//! The term inside the `max` does not depend on `i`, so it is the maximum of a sliding window.
//! Cost: O(n) time and space, as each `j` enters and leaves the window once.
//!
//! With `K = n`, taking everything is best only if no value is negative: on `1 -5`, taking one stone leads by 6.

use std::collections::VecDeque;

use super::Task;
use crate::protocol::{Field, Parsed, Reader, RowLimits, line, parse};
use crate::score::{prefix_sums, winner};
use crate::statement::Statement;

pub const ROW: RowLimits = RowLimits::new(1..=100_000, -1000..=1000);

pub fn solve(row: &[i64], k: usize) -> i64 {
    let prefix = prefix_sums(row);
    // Pairs of `j` and `P[j] - D(j)`. From front to back both fall, so the front is the best and the next to expire.
    let mut window: VecDeque<(usize, i64)> = VecDeque::new();
    let mut lead = 0;
    for i in (0..row.len()).rev() {
        let worth = prefix[i + 1] - lead;
        while window.back().is_some_and(|&(_, other)| other <= worth) {
            window.pop_back();
        }
        window.push_back((i + 1, worth));
        if window[0].0 > i + k {
            window.pop_front();
        }
        lead = window[0].1 - prefix[i];
    }
    lead
}

pub fn read(reader: &mut Reader) -> Parsed<(Vec<i64>, usize)> {
    let n = ROW.read_size(reader)?;
    let k = reader.size(Field::Scalar("K"), 1..=n)?;
    Ok((ROW.read_values(reader, n)?, k))
}

pub static TASK: Task = Task {
    name: "stone-game-k",
    statement: Statement {
        summary: "The winner when a move takes the first 1 to K stones",
        rules: &[
            "Alice and Bob take turns, Alice first, until no stone is left. A move takes from 1 to K stones from \
            the front of the row and scores their values. Each plays so as to end with the highest total possible.",
        ],
        input: "Line 1 holds n and K. Line 2 holds the n values a[0] to a[n-1].",
        limits: || ROW.describe() + "1 <= K <= n",
        output: "Alice or Bob, whoever has the higher total, or Tie.",
    },
    time: "O(n)",
    space: "O(n)",
    examples: &[("2 2\n1 -5\n", "Alice\n")],
    run: |input| {
        let (row, k) = parse(input, read)?;
        Ok(line(winner(solve(&row, k))))
    },
};
