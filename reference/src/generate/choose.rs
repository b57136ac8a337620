//! The random choices that only the generator needs. Recipes depend on them, so their results must never change.

use std::ops::RangeInclusive;

use crate::random::Random;

impl Random {
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        self.draw(*range.start() as i64..=*range.end() as i64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.size(0..=choices.len() - 1)].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.size(0..=last));
        }
    }

    /// A seed for a task, of 63, 56, 33 or 16 bits.
    pub fn seed(&mut self) -> u64 {
        let bits = u64::from(self.output()) << 32 | u64::from(self.output());
        bits >> self.pick(&[1, 1, 8, 31, 48])
    }
}
