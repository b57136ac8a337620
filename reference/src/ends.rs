//! Ends, the game of most tasks: a move takes the coin at either end of a row.
//!
//! State: `D(i, j)`, the lead that the player to move can force on coins `i` to `j`.
//! Recurrence: `D(i, i) = a[i]` and `D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1))`.
//! The minus is the change of turn: the rest of the game is the other player's lead.
//! Cost: O(n²) time and space for the table, O(2^n) time for the plain recursion.

/// How a statement describes the game.
pub const RULES: &str = "Two players take turns to take the coin at either end of a row, until none is left. Each \
    plays so as to end with the highest total possible. The lead is the first player's total minus the second's.";

/// `D` for every interval. No cell can overflow, as `|D|` is at most the sum of the `|a[i]|`.
pub struct Table {
    n: usize,
    /// The intervals of one coin, then those of two, and so on, so that filling walks memory in order.
    cells: Vec<i64>,
}

impl Table {
    pub fn new(row: &[i64]) -> Self {
        let n = row.len();
        let mut cells = Vec::with_capacity(n * (n + 1) / 2);
        cells.extend_from_slice(row);
        for span in 1..n {
            // `cells[shorter + i]` is D(i, i + span - 1).
            let shorter = cells.len() - (n - span + 1);
            for i in 0..n - span {
                let take_left = row[i] - cells[shorter + i + 1];
                let take_right = row[i + span] - cells[shorter + i];
                cells.push(take_left.max(take_right));
            }
        }
        Table::from_cells(n, cells)
    }

    /// A table from its cells, listed by length of interval and then from left to right.
    pub fn from_cells(n: usize, cells: Vec<i64>) -> Self {
        Table { n, cells }
    }

    /// `D(i, j)`.
    pub fn between(&self, i: usize, j: usize) -> i64 {
        let span = j - i;
        self.cells[span * (2 * self.n + 1 - span) / 2 + i]
    }

    /// `D` of the whole row, which is 0 if it is empty.
    pub fn lead(&self) -> i64 {
        self.cells.last().copied().unwrap_or(0)
    }

    pub fn cells_filled(&self) -> usize {
        self.cells.len()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Left,
    Right,
}

/// The best move on coins `i` to `j`. Equal moves, and the last coin, go left.
pub fn best_move(row: &[i64], table: &Table, i: usize, j: usize) -> End {
    if i == j || row[i] - table.between(i + 1, j) >= row[j] - table.between(i, j - 1) { End::Left } else { End::Right }
}

/// `D` by the recurrence alone, with no memory. Adds one to `calls` for each call.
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
