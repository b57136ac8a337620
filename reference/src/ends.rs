//! Ends, the game of most tasks: a move takes the coin at either end of a row.
//!
//! State: `D(i, j)`, the lead that the player to move can force on coins `i` to `j`.
//! Recurrence: `D(i, i) = a[i]` and `D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1))`.
//! The minus is the change of turn: the rest of the game is the other player's lead.
//! Cost: O(n²) time and space for the table, O(2^n) time for the plain recursion.

use std::cmp::max;

/// `D` for every interval. No cell can overflow, as `|D|` is at most the sum of the `|a[i]|`.
pub struct Table {
    /// `d[i][j]` is `D(i, j)`. The cells with `j < i` are not used.
    pub d: Vec<Vec<i64>>,
    /// The `crossover` task prints this, beside the number of calls that the recursion makes.
    pub cells_filled: usize,
}

impl Table {
    /// Fills the table from short intervals to long, so that the two cells which each cell reads are ready.
    pub fn new(a: &[i64]) -> Self {
        let n = a.len();
        let mut d: Vec<Vec<i64>> = (0..n).map(|_| vec![0; n]).collect();
        let mut cells_filled = 0;
        for length in 1..=n {
            for i in 0..=n - length {
                let j = i + length - 1;
                d[i][j] = if i == j { a[i] } else { max(a[i] - d[i + 1][j], a[j] - d[i][j - 1]) };
                cells_filled += 1;
            }
        }
        Table { d, cells_filled }
    }

    /// `D` of the whole row, which is 0 if it is empty.
    pub fn lead(&self) -> i64 {
        let n = self.d.len();
        if n == 0 { 0 } else { self.d[0][n - 1] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Left,
    Right,
}

/// The best move on coins `i` to `j`. Equal moves, and the last coin, go left.
pub fn best_move(a: &[i64], table: &Table, i: usize, j: usize) -> End {
    if i == j || a[i] - table.d[i + 1][j] >= a[j] - table.d[i][j - 1] { End::Left } else { End::Right }
}

/// `D` by the recurrence alone, without remembering any result. Adds one to `calls` for each call.
pub fn plain_recursion(row: &[i64], calls: &mut u64) -> i64 {
    *calls += 1;
    match row {
        [] => 0,
        [coin] => *coin,
        [left, .., right] => {
            let take_left = left - plain_recursion(&row[1..], calls);
            let take_right = right - plain_recursion(&row[..row.len() - 1], calls);
            take_left.max(take_right)
        }
    }
}

/// How a statement describes the game.
pub const RULES: &str = "Two players take turns to take the coin at either end of a row, until none is left. Each \
    plays so as to end with the highest total possible. The lead is the first player's total minus the second's.";
