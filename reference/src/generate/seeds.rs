//! Seeds for the tasks that draw their own rows, chosen to reach what a random seed almost never does.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;

use crate::random::Random;

/// The ends of the range of seeds, and both sides of where an int, an unsigned int and a double stop being exact.
pub const NOTABLE_SEEDS: [u64; 11] = [
    0,
    1,
    (1 << 31) - 1,
    1 << 31,
    (1 << 32) - 1,
    1 << 32,
    1 << 53,
    (1 << 53) + 1,
    (1 << 62) + 1,
    (1 << 63) - 2,
    (1 << 63) - 1,
];

/// The highest output that a draw from `range` must skip and the lowest that it must keep, each with a case's id.
pub fn outputs_around_skipping(range: RangeInclusive<i64>) -> [(&'static str, u32); 2] {
    let lowest_kept = ((1u64 << 32) % range.count() as u64) as u32;
    [("highest-skipped-output", lowest_kept - 1), ("lowest-kept-output", lowest_kept)]
}

/// A seed whose first output on `stream` is `output`, found by running PCG32 backward.
///
/// If the top five bits of a state are 0, its output is bits 27 to 58 of `state ^ state >> 18`. The lower 27 bits are
/// free, so they are drawn again until the seed fits in the 63 bits that a task accepts.
pub fn seed_with_first_output(output: u32, stream: u64, random: &mut Random) -> u64 {
    loop {
        let mixed = u64::from(output) << 27 | u64::from(random.output() >> 5);
        let state = mixed ^ mixed >> 18 ^ mixed >> 36 ^ mixed >> 54;
        // Seeding adds the increment to the seed and then takes one step. 2^64 - 1 more steps undo that one.
        let mut generator = Pcg32::from_state(state, stream);
        generator.advance(u64::MAX);
        let seed = generator.state().wrapping_sub(stream << 1 | 1);
        if i64::try_from(seed).is_ok() {
            return seed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_skips_exactly_the_outputs_that_would_bias_it() {
        // 2^32 mod 1001 is 620.
        assert_eq!(outputs_around_skipping(0..=1000).map(|(_, output)| output), [619, 620]);
        for output in [0, 619, 620, u32::MAX] {
            let seed = seed_with_first_output(output, 11, &mut Random::new(1, 1));
            let mut raw = Random::new(seed, 11);
            assert_eq!(raw.output(), output);
            let used = if output < 620 { raw.output() } else { output };
            assert_eq!(Random::new(seed, 11).draw(0..=1000), i64::from(used % 1001));
        }
    }
}
