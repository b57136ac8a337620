//! Every move of a perfect game of Ends.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`]. Starting from the whole row, each move is the term that wins
//! the `max`, and leads to the next interval.
//! Cost: O(n²) time and space for the table, then O(n) to walk it.

use super::Task;
use crate::ends::{self, End, Table, best_move};
use crate::protocol::{Parsed, Reader, RowLimits, parse};
use crate::score::Totals;
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=2000, -10_000_000..=10_000_000);

pub struct Game {
    pub moves: Vec<End>,
    pub totals: Totals,
}

pub fn solve(row: &[i64]) -> Game {
    let table = Table::new(row);
    play(row, |i, j| best_move(row, &table, i, j))
}

/// Plays the row out, with `choose(i, j)` as the move on coins `i` to `j`.
pub fn play(row: &[i64], choose: impl Fn(usize, usize) -> End) -> Game {
    let mut moves = Vec::with_capacity(row.len());
    let mut totals = [0, 0];
    // The coins that are left are `row[start..end]`.
    let (mut start, mut end) = (0, row.len());
    for turn in 0..row.len() {
        let side = choose(start, end - 1);
        if side == End::Left {
            totals[turn % 2] += row[start];
            start += 1;
        } else {
            end -= 1;
            totals[turn % 2] += row[end];
        }
        moves.push(side);
    }
    Game { moves, totals: Totals { first: totals[0], second: totals[1] } }
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub fn show(game: Game) -> String {
    let letters: String = game.moves.iter().map(|&end| if end == End::Left { 'L' } else { 'R' }).collect();
    format!("{letters}\n{}\n", game.totals)
}

pub static TASK: Task = Task {
    name: "move-sequence",
    statement: Statement {
        summary: "Every move of a perfect game in which coins are taken from either end",
        rules: &[ends::RULES, "If both ends are equally good, or there is only one coin, the move is left."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "Line 1: the n moves, each L or R, with no spaces. Line 2: the first player's total and the second's.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("4\n5 3 7 10\n", "RRLL\n15 10\n"), ("3\n-1 -4 -2\n", "LRL\n-5 -2\n")],
    run: |input| Ok(show(solve(&parse(input, read)?))),
};
