//! The lead in Ends on many slices of one row.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`]. The table for the whole row already holds every slice.
//! Cost: O(n²) time and space for the table, then O(1) a query.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::Task;
use crate::ends::{self, Table};
use crate::protocol::{Field, Parsed, Reader, RowLimits, describe_range, parse};
use crate::statement::Statement;

pub const ROW: RowLimits = RowLimits::new(1..=2000, -10_000_000..=10_000_000);
pub const QUERIES: RangeInclusive<usize> = 1..=1_000_000;

/// The first and the last index of a slice.
pub type Query = (usize, usize);

pub fn solve(row: &[i64], queries: &[Query]) -> Vec<i64> {
    let table = Table::new(row);
    queries.iter().map(|&(i, j)| table.d[i][j]).collect()
}

pub fn read(reader: &mut Reader) -> Parsed<(Vec<i64>, Vec<Query>)> {
    let row = ROW.read(reader)?;
    let count = reader.size(Field::Scalar("Q"), QUERIES)?;
    let mut queries = Vec::with_capacity(count);
    for query in 0..count {
        let i = reader.size(Field::Element("i", query), 0..=row.len() - 1)?;
        let j = reader.size(Field::Element("j", query), i..=row.len() - 1)?;
        queries.push((i, j));
    }
    Ok((row, queries))
}

pub fn show(leads: impl IntoIterator<Item = i64>) -> String {
    let mut output = String::new();
    for lead in leads {
        writeln!(output, "{lead}").expect("a String takes any write");
    }
    output
}

pub static TASK: Task = Task {
    name: "range-queries",
    statement: Statement {
        summary: "The first player's lead on each of many slices of a row",
        rules: &[ends::RULES, "Each query is a separate game, played on the coins a[i] to a[j], both included."],
        input: "Line 1 holds n. Line 2 holds the n values a[0] to a[n-1]. Line 3 holds Q. Each of the next Q lines \
            holds a query, i and j.",
        limits: || ROW.describe() + &describe_range("Q", &QUERIES) + "0 <= i <= j < n",
        output: "The lead for each query, a line each.",
    },
    time: "O(n^2 + Q)",
    space: "O(n^2 + Q)",
    examples: &[("4\n5 3 7 10\n3\n0 3\n1 2\n2 2\n", "5\n4\n7\n")],
    run: |input| {
        let (row, queries) = parse(input, read)?;
        Ok(show(solve(&row, &queries)))
    },
};
