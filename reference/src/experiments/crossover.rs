//! Times plain recursion against the table, to find the size at which the table starts to win.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crate::ends::{Table, plain_recursion};
use crate::random::Random;
use crate::tasks::crossover;

const SHORTEST_SAMPLE: Duration = Duration::from_millis(20);
const SAMPLES: u32 = 3;

pub fn report(seed: u64, n: usize, out: &mut impl Write) -> io::Result<()> {
    let row = crossover::row(seed, n, Random::draw);
    let recursion = mean_nanoseconds(|| plain_recursion(black_box(&row), &mut 0));
    let table = mean_nanoseconds(|| Table::new(black_box(&row)).lead());
    writeln!(out, "{n} {recursion:.1} {table:.1}")
}

fn mean_nanoseconds(solve: impl Fn() -> i64) -> f64 {
    let sample = |repeats: u32| {
        let start = Instant::now();
        for _ in 0..repeats {
            black_box(solve());
        }
        start.elapsed()
    };
    // Finding how many repeats fill a sample is also the warm-up.
    let mut repeats = 1;
    while sample(repeats) < SHORTEST_SAMPLE {
        repeats *= 2;
    }
    let total: Duration = (0..SAMPLES).map(|_| sample(repeats)).sum();
    total.as_nanos() as f64 / f64::from(SAMPLES * repeats)
}
