//! Mistakes in the tasks that draw their own rows.

use std::convert::identity;

use super::Pitfall;
use crate::ends::Table;
use crate::program::{Method, method};
use crate::random::{Draw, Random};
use crate::tasks::crossover::{self, Work};
use crate::tasks::oracle_fuzz;

pub const ALL: &[Pitfall] = &[
    Pitfall {
        name: "seed-as-double",
        why: "The seed passes through a double, which rounds it above 2^53. Read it as a 64-bit integer.",
        methods: || on_draws(|seed| seed as f64 as u64, Random::draw),
    },
    Pitfall {
        name: "seed-32-bit",
        why: "Only the low 32 bits of the seed are kept. Read it as a 64-bit integer.",
        methods: || on_draws(|seed| u64::from(seed as u32), Random::draw),
    },
    Pitfall {
        name: "no-rejection",
        why: "A draw takes the first output modulo the span. It must first skip outputs below 2^32 mod span.",
        methods: || {
            on_draws(identity, |random, range| {
                range.start() + i64::from(random.output()) % (range.end() - range.start() + 1)
            })
        },
    },
    Pitfall {
        name: "shared-generator",
        why: "One generator runs on from each size to the next. Start a new one, from the seed, for each size.",
        methods: || {
            vec![method!(crossover, |(seed, sizes)| {
                let drawn = crossover::row(seed, sizes.iter().sum(), Random::draw);
                let mut rest = &drawn[..];
                Ok(crossover::show(sizes, |n| crossover::measure(rest.split_off(..n).unwrap_or_default(), Table::new)))
            })]
        },
    },
    Pitfall {
        name: "empty-calls-counted",
        why: "The recursion goes on to the empty row, which doubles its calls. Its base case is one coin.",
        methods: || on_work(|work| Work { calls: 2 * work.calls + 1, ..work }),
    },
    Pitfall {
        name: "diagonal-not-counted",
        why: "The cells of one coin are left out of the count. Count them with the rest.",
        methods: || on_work(|work| Work { cells: work.cells - work.n, ..work }),
    },
];

fn on_draws(read_as: fn(u64) -> u64, draw: Draw) -> Vec<Method> {
    vec![
        method!(oracle_fuzz, move |(seed, trials)| {
            oracle_fuzz::show(&oracle_fuzz::compare(oracle_fuzz::rows(read_as(seed), trials, draw), Table::new))
        }),
        method!(crossover, move |(seed, sizes)| {
            Ok(crossover::show(sizes, |n| crossover::measure(&crossover::row(read_as(seed), n, draw), Table::new)))
        }),
    ]
}

fn on_work(miscount: fn(Work) -> Work) -> Vec<Method> {
    vec![method!(crossover, move |(seed, sizes)| Ok(crossover::show(sizes, |n| miscount(crossover::solve(seed, n)))))]
}
