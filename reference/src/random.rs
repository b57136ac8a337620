//! Seeded draws that are the same in every language and every release.
//!
//! Only PCG32's raw outputs are used, because the `rand` crate's ranges change between versions.

use std::ops::RangeInclusive;

use rand_core::Rng;
use rand_pcg::Pcg32;

/// The seeds that a task accepts.
pub const SEEDS: RangeInclusive<i64> = 0..=i64::MAX;

/// How a statement defines the draws.
pub const RULES: &str = "The generator is PCG32 (XSH RR 64/32), seeded as pcg32_srandom(seed, stream) does: seed 42 \
    and stream 54 give a15c02b7 7b47f409 ba1d3330. To draw from low..high, ends included, let span = high - low + 1, \
    skip outputs below 2^32 mod span, and take low + output mod span.";

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        Random(Pcg32::new(seed, stream))
    }

    pub fn output(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// An unbiased draw from a range of at most 2^32 values.
    pub fn draw(&mut self, range: RangeInclusive<i64>) -> i64 {
        let span = range.end() - range.start() + 1;
        let biased = (1 << 32) % span;
        loop {
            let output = i64::from(self.output());
            if output >= biased {
                return range.start() + output % span;
            }
        }
    }
}

/// A way to draw from a range. Tasks take one so that a pitfall can pass a biased one.
pub type Draw = fn(&mut Random, RangeInclusive<i64>) -> i64;
