//! The lead in Ends, in linear time, by Idziaszek's reduction.
//!
//! State: a stack of coins that plays like the row read so far, and has no peak.
//! Reduction: whoever takes `x` from three neighbours `x <= m >= y` gives up `m` and gets `y`, so the three play like
//! the one coin `x - m + y`. With no such peak left, the row falls and then rises, and its larger end is always best.
//! Cost: O(n) time and space, as each fusion removes two coins.

use super::Task;
use crate::ends;
use crate::protocol::{Parsed, Reader, RowLimits, line, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=1_000_000, -1_000_000_000..=1_000_000_000);

pub fn solve(row: &[i64]) -> i64 {
    larger_end_lead(&fuse_peaks(row))
}

/// A row with the same lead and no peak. For example, `5 3 7 4` becomes `5 0`, since 3 - 7 + 4 = 0.
fn fuse_peaks(row: &[i64]) -> Vec<i64> {
    let mut valley = Vec::with_capacity(row.len());
    for &coin in row {
        let mut y = coin;
        while let [.., x, m] = valley[..]
            && x <= m
            && m >= y
        {
            valley.truncate(valley.len() - 2);
            y += x - m;
        }
        valley.push(y);
    }
    valley
}

/// The lead if both players always take the larger end, and the left of two equal ones.
pub fn larger_end_lead(mut coins: &[i64]) -> i64 {
    let (mut lead, mut sign) = (0, 1);
    while let (Some((left, after)), Some((right, before))) = (coins.split_first(), coins.split_last()) {
        lead += sign * left.max(right);
        sign = -sign;
        coins = if left >= right { after } else { before };
    }
    lead
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub static TASK: Task = Task {
    name: "linear-diff",
    statement: Statement {
        summary: "The first player's lead on a row too long for quadratic time",
        rules: &[ends::RULES, "Use O(n) time. Three neighbours x <= m >= y play like the one coin x - m + y."],
        input: ROW_INPUT,
        limits: || ROW.describe(),
        output: "The lead.",
    },
    time: "O(n)",
    space: "O(n)",
    examples: &[("4\n5 3 7 10\n", "5\n")],
    run: |input| Ok(line(solve(&parse(input, read)?))),
};
