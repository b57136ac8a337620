//! The lead in Ends twice: by memoized recursion, and by the table.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`].
//! Cost: O(n²) time and space either way. The recursion is also `n` calls deep, so it is skipped on long rows.

use super::Task;
use crate::ends::{self, Table};
use crate::protocol::{Parsed, Reader, RowLimits, parse};
use crate::statement::{ROW_INPUT, Statement};

pub const ROW: RowLimits = RowLimits::new(1..=5000, -10_000_000..=10_000_000);

/// The longest row that is also solved from the top down.
pub const MAX_TOP_DOWN: usize = 200;

/// Marks a state that is not solved yet. Zero would not do, as it is a common lead.
const UNKNOWN: i64 = i64::MIN;

pub fn top_down(row: &[i64]) -> i64 {
    /// `memo[j][i]` is `D(i, j)`. With `j` first, each row holds only the cells with `i < j`, which halves the memory.
    fn lead(row: &[i64], memo: &mut [Vec<i64>], i: usize, j: usize) -> i64 {
        if i == j {
            return row[i];
        }
        if memo[j][i] == UNKNOWN {
            let take_left = row[i] - lead(row, memo, i + 1, j);
            let take_right = row[j] - lead(row, memo, i, j - 1);
            memo[j][i] = take_left.max(take_right);
        }
        memo[j][i]
    }
    let mut memo: Vec<_> = (0..row.len()).map(|j| vec![UNKNOWN; j]).collect();
    lead(row, &mut memo, 0, row.len() - 1)
}

pub fn top_down_if_short(row: &[i64]) -> Option<i64> {
    (row.len() <= MAX_TOP_DOWN).then(|| top_down(row))
}

pub fn read(reader: &mut Reader) -> Parsed<Vec<i64>> {
    ROW.read(reader)
}

pub fn show(top_down: Option<i64>, bottom_up: i64) -> String {
    let top_down = top_down.map_or("skipped".to_owned(), |lead| lead.to_string());
    format!("top-down {top_down}\nbottom-up {bottom_up}\n")
}

pub static TASK: Task = Task {
    name: "memo-vs-table",
    statement: Statement {
        summary: "The first player's lead by memoized recursion, and again by a table",
        rules: &[ends::RULES, "Find the lead from the top down, by memoized recursion, and then from the bottom up."],
        input: ROW_INPUT,
        limits: || ROW.describe() + &format!("The recursion is skipped if n > {MAX_TOP_DOWN}"),
        output: "Line 1: top-down and the lead, or top-down skipped. Line 2: bottom-up and the lead.",
    },
    time: "O(n^2)",
    space: "O(n^2)",
    examples: &[("4\n1 5 233 7\n", "top-down 222\nbottom-up 222\n")],
    run: |input| {
        let row = parse(input, read)?;
        Ok(show(top_down_if_short(&row), Table::new(&row).lead()))
    },
};
