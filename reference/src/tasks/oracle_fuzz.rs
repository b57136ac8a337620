//! Checks the table of Ends against plain recursion, on seeded rows.
//!
//! State and recurrence: `D(i, j)` of [`crate::ends`], evaluated both ways.
//! Cost: O(trials) time and space, as a row has at most 12 coins.

use std::ops::RangeInclusive;

use super::Task;
use crate::ends::{self, Table, plain_recursion};
use crate::protocol::{Failure, Field, Outcome, Parsed, Reader, describe_range, parse};
use crate::random::{self, Draw, Random, SEEDS};
use crate::statement::Statement;

pub const TRIALS: RangeInclusive<usize> = 1..=10_000;
pub const STREAM: u64 = 10;
const SIZES: RangeInclusive<i64> = 0..=12;
pub const VALUES: RangeInclusive<i64> = -50..=50;

pub struct Trial {
    pub row: Vec<i64>,
    pub by_table: i64,
    pub by_recursion: i64,
}

pub fn solve(seed: u64, trials: usize) -> Vec<Trial> {
    compare(rows(seed, trials, Random::draw), Table::new)
}

pub fn rows(seed: u64, trials: usize, draw: Draw) -> Vec<Vec<i64>> {
    let mut random = Random::new(seed, STREAM);
    let row = |trial| {
        let n = if trial < 2 { trial as i64 } else { draw(&mut random, SIZES) };
        (0..n).map(|_| draw(&mut random, VALUES)).collect()
    };
    (0..trials).map(row).collect()
}

/// Solves each row both ways, with `fill` as the table. A pitfall passes a wrong one.
pub fn compare(rows: Vec<Vec<i64>>, fill: impl Fn(&[i64]) -> Table) -> Vec<Trial> {
    let trial = |row: Vec<i64>| Trial { by_table: fill(&row).lead(), by_recursion: plain_recursion(&row, &mut 0), row };
    rows.into_iter().map(trial).collect()
}

pub fn read(reader: &mut Reader) -> Parsed<(u64, usize)> {
    let seed = reader.integer(Field::Scalar("seed"), SEEDS)?;
    Ok((seed as u64, reader.size(Field::Scalar("trials"), TRIALS)?))
}

pub fn show(trials: &[Trial]) -> Outcome {
    let mut output = String::new();
    for Trial { row, by_table, .. } in trials {
        let values: String = row.iter().map(|value| format!(" {value}")).collect();
        output += &format!("{}{values} {by_table}\n", row.len());
    }
    let agreed = trials.iter().filter(|trial| trial.by_table == trial.by_recursion).count();
    output += &format!("agree {agreed} of {}\n", trials.len());
    if agreed == trials.len() { Ok(output) } else { Err(Failure::Disagreed(output)) }
}

pub static TASK: Task = Task {
    name: "oracle-fuzz",
    statement: Statement {
        summary: "Check the table against plain recursion on seeded random rows",
        rules: &[
            ends::RULES,
            "One generator, on stream 10, makes a row for each trial. Trial 0 has n = 0, trial 1 has n = 1, and each \
                later trial first draws n from 0..12. A trial then draws its n values from -50..50. Find its lead by \
                a table, and again by recursion with no memory.",
            random::RULES,
        ],
        input: "One line, which holds seed and trials.",
        limits: || describe_range("seed", &SEEDS) + &describe_range("trials", &TRIALS),
        output: "For each trial, a line with n, the values and the table's lead. Then agree X of TRIALS, where X \
            trials gave the same lead both ways. The exit code is 1 if any did not.",
    },
    time: "O(trials)",
    space: "O(trials)",
    examples: &[(
        "42 4\n",
        "0 0\n1 -22 -22\n7 9 -19 -42 -19 45 -45 37 -58\n8 -12 23 36 14 -14 0 44 21 4\nagree 4 of 4\n",
    )],
    run: |input| {
        let (seed, trials) = parse(input, read)?;
        show(&solve(seed, trials))
    },
};
