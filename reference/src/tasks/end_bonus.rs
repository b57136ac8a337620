//! Ends, where the move that empties the row also earns a bonus `B`.
//!
//! State: for coins `i` to `j`, the pair of the mover's total and the other player's.
//! Recurrence: one coin gives `(a[i] + B, 0)`. Taking a coin `c` that leaves the pair `(x, y)` gives `(c + y, x)`,
//! and the mover picks the end that makes their own total larger.
//! Cost: O(n²) time and space.
//!
//! The totals add up to `S + B`, so `(S ± D) / 2` is wrong here. A pair is what works whenever the sum of the totals
//! depends on play. In this game it does not: the parity of `n` decides who gets `B`.

use std::ops::RangeInclusive;

use super::Task;
use crate::ends;
use crate::protocol::{Field, Parsed, Reader, RowLimits, describe_range, line, parse};
use crate::score::Totals;
use crate::statement::Statement;

pub const ROW: RowLimits = RowLimits::new(1..=500, 0..=10_000);
pub const BONUS: RangeInclusive<i64> = 0..=10_000;

pub fn solve(a: &[i64], bonus: i64) -> Totals {
    let n = a.len();
    // In `pairs[i][j]`, `first` is the total of whoever moves first on coins `i` to `j`.
    let mut pairs = vec![vec![Totals::default(); n]; n];
    for length in 1..=n {
        for i in 0..=n - length {
            let j = i + length - 1;
            pairs[i][j] = if i == j {
                Totals { first: a[i] + bonus, second: 0 }
            } else {
                let (left, right) = (take(a[i], pairs[i + 1][j]), take(a[j], pairs[i][j - 1]));
                if left.first >= right.first { left } else { right }
            };
        }
    }
    pairs[0][n - 1]
}

/// The totals when the mover takes `coin`, and then plays second in the rest of the game.
fn take(coin: i64, rest: Totals) -> Totals {
    Totals { first: coin + rest.second, second: rest.first }
}

pub fn read(reader: &mut Reader) -> Parsed<(Vec<i64>, i64)> {
    let n = ROW.read_size(reader)?;
    let bonus = reader.integer(Field::Scalar("B"), BONUS)?;
    Ok((ROW.read_values(reader, n)?, bonus))
}

pub static TASK: Task = Task {
    name: "end-bonus",
    statement: Statement {
        summary: "Both totals when coins are taken from either end and the last move earns a bonus",
        rules: &[ends::RULES, "The player who takes the last coin also earns B."],
        input: "Line 1 holds n and B. Line 2 holds the n values a[0] to a[n-1].",
        limits: || ROW.describe() + &describe_range("B", &BONUS),
        output: "One line: the first player's total and the second's.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("4 6\n5 3 7 10\n", "15 16\n"), ("3 10\n1 5 2\n", "13 5\n")],
    run: |input| {
        let (row, bonus) = parse(input, read)?;
        Ok(line(solve(&row, bonus)))
    },
};
