//! A move takes the first 1 to `K` stones.
//!
//! State: `D(i)`, the lead that the player to move can force on stones `i` onward.
//! Recurrence: with `P` the prefix sums, `D(i) = max over i < j <= i + K of (P[j] - P[i] - D(j))`, and `D(n) = 0`.
//! Cost: O(nK) time as the recurrence is written, and O(n) as the task runs it. O(n) space.
//!
//! With `K = n`, taking everything is best only if no value is negative: on `1 -5`, taking one stone leads by 6.

use std::collections::VecDeque;

use super::Task;
use crate::protocol::{Field, Parsed, Reader, RowLimits, line, parse};
use crate::score::{prefix_sums, winner};
use crate::statement::Statement;

pub const ROW: RowLimits = RowLimits::new(1..=100_000, -1000..=1000);

/// The first player's lead, straight from the recurrence.
pub fn plain_lead(a: &[i64], k: usize) -> i64 {
    let (n, prefix) = (a.len(), prefix_sums(a));
    let mut d = vec![0; n + 1];
    for i in (0..n).rev() {
        let leads = (i + 1..=n.min(i + k)).map(|j| prefix[j] - prefix[i] - d[j]);
        d[i] = leads.max().expect("a stone is left to take");
    }
    d[0]
}

/// The same lead, fast enough for n = K = 10^5, where trying every move would take 5 * 10^9 steps.
///
/// Call `P[j] - D(j)` the worth of `j`. It does not depend on `i`, so `D(i)` is the highest worth among the next `K`
/// positions, minus `P[i]`. That window slides left by one at each step. A position that is worth no more than a newer
/// one can never be the best again, as it leaves the window sooner, so it is dropped. Each is added and dropped once.
pub fn solve(a: &[i64], k: usize) -> i64 {
    let prefix = prefix_sums(a);
    // Pairs of a position and its worth. Both fall from front to back, so the front is the best and the next to leave.
    let mut window: VecDeque<(usize, i64)> = VecDeque::new();
    // This is D(i + 1) at the start of a step, and D(i) at its end.
    let mut lead = 0;
    for i in (0..a.len()).rev() {
        let worth = prefix[i + 1] - lead;
        while window.back().is_some_and(|&(_, older)| older <= worth) {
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
