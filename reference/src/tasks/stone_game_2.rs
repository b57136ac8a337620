//! A move takes the first `x` piles, `1 <= x <= 2M`, and then `M = max(M, x)`.
//!
//! State: `T(i, M)`, the total that the player to move collects from piles `i` onward. `M` is capped at `n`, where
//! it already allows any move.
//! Recurrence: `T(i, M) = suffix(i) - min over x of T(i + x, max(M, x))`, with `T(n, M) = 0`: the mover gets whatever
//! the other player does not.
//! Cost: O(n³) time, O(n²) space.

use super::Task;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::Statement;

pub const ROW: RowLimits = RowLimits { name: "p", sizes: 1..=100, values: 1..=10_000 };

pub fn solve(piles: &[i64]) -> i64 {
    table(piles)[0][1]
}

/// Cell `[i][m]` of the table is `T(i, M)`.
pub fn table(piles: &[i64]) -> Vec<Vec<i64>> {
    let n = piles.len();
    let mut totals = vec![vec![0; n + 1]; n + 1];
    let mut suffix = 0;
    for i in (0..n).rev() {
        suffix += piles[i];
        for m in 1..=n {
            let replies = (1..=(2 * m).min(n - i)).map(|x| totals[i + x][m.max(x)]);
            totals[i][m] = suffix - replies.min().expect("a pile is left to take");
        }
    }
    totals
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "stone-game-2",
    statement: Statement {
        summary: "The first player's total when a move takes up to 2M piles and M grows",
        rules: &["Two players take turns until no pile is left. A move takes the first x piles, for any x from 1 to \
            2M, and then M becomes max(M, x). M starts at 1. Each plays so as to end with the most stones possible."],
        input: "Line 1 holds n. Line 2 holds the sizes of the n piles, p[0] to p[n-1].",
        limits: || ROW.describe(),
        output: "The first player's total.",
    },
    time: "O(n^3)",
    space: "O(n^2)",
    examples: &[("5\n2 7 9 4 4\n", "10\n"), ("6\n1 2 3 4 5 100\n", "104\n")],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
