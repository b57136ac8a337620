//! Counts the work of plain recursion and of the table, on seeded rows of Ends.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`], evaluated both ways.
//! Cost: O(2^n) time for the recursion, against O(n²) time and space for the table.

use std::ops::RangeInclusive;

use super::Task;
use crate::ends::{self, Table, plain_recursion};
use crate::protocol::{Field, Parsed, Reader, Wanted, describe_range, parse};
use crate::random::{self, Draw, Random, SEEDS};
use crate::statement::Statement;

/// The limits of each size. The sizes must rise, so these are also the limits of how many there are.
pub const SIZES: RangeInclusive<usize> = 1..=22;
pub const STREAM: u64 = 11;
pub const VALUES: RangeInclusive<i64> = 0..=1000;

pub struct Work {
    pub n: usize,
    pub lead: i64,
    pub calls: u64,
    pub cells: usize,
}

pub fn solve(seed: u64, n: usize) -> Work {
    measure(&row(seed, n, Random::draw), Table::new)
}

pub fn row(seed: u64, n: usize, draw: Draw) -> Vec<i64> {
    let mut random = Random::new(seed, STREAM);
    (0..n).map(|_| draw(&mut random, VALUES)).collect()
}

/// Solves the row both ways, with `fill` as the table. A pitfall passes a wrong one.
pub fn measure(row: &[i64], fill: impl Fn(&[i64]) -> Table) -> Work {
    let mut calls = 0;
    plain_recursion(row, &mut calls);
    let table = fill(row);
    Work { n: row.len(), lead: table.lead(), calls, cells: table.cells_filled }
}

pub fn read(reader: &mut Reader) -> Parsed<(u64, Vec<usize>)> {
    let seed = reader.integer(Field::Scalar("seed"), SEEDS)?;
    let mut sizes = Vec::new();
    for index in 0..reader.size(Field::Scalar("m"), SIZES)? {
        let field = Field::Element("size", index);
        let size = reader.size(field, SIZES)?;
        if let Some(previous) = sizes.last().filter(|&&previous| size <= previous) {
            return Err(reader.reject_last(field, Wanted::Text(format!("an integer above {previous}"))));
        }
        sizes.push(size);
    }
    Ok((seed as u64, sizes))
}

/// The output, with `work(n)` as the line for size `n`.
pub fn show(sizes: Vec<usize>, work: impl FnMut(usize) -> Work) -> String {
    let line = |Work { n, lead, calls, cells }| format!("{n} {lead} {calls} {cells}\n");
    sizes.into_iter().map(work).map(line).collect()
}

pub static TASK: Task = Task {
    name: "crossover",
    statement: Statement {
        summary: "Count the calls of plain recursion and the cells of the table",
        rules: &[
            ends::RULES,
            "For each size n, a new generator on stream 11 draws a row of n values from 0..1000. Find its lead by \
                recursion with no memory, which stops at one coin, and count the calls. Find it again by a table, \
                and count the cells filled, those of one coin included.",
            random::RULES,
        ],
        input: "Line 1 holds seed and m. Line 2 holds m sizes, each larger than the one before.",
        limits: || describe_range("seed", &SEEDS) + &describe_range("m", &SIZES) + &describe_range("size[i]", &SIZES),
        output: "For each size, a line with n, the lead, the calls and the cells.",
    },
    time: "O(2^n)",
    space: "O(n^2)",
    examples: &[("42 2\n5 10\n", "5 320 31 15\n10 503 1023 55\n")],
    run: |input| {
        let (seed, sizes) = parse(input, read)?;
        Ok(show(sizes, |n| solve(seed, n)))
    },
};
