//! Seeded draws, which are the same on every machine.

use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::model::hash;

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: &str) -> Self {
        Self(Pcg32::new(hash::number(seed), 1))
    }

    /// From 0 to `bound - 1`, or 0 if that is none. The slight bias does no harm here.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn byte(&mut self) -> u8 {
        self.below(256) as u8
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// An item of a list that is never empty.
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// An index, with the chance that its weight gives it.
    pub fn weighted(&mut self, weights: impl Iterator<Item = usize> + Clone) -> usize {
        let (drawn, mut sum) = (self.below(weights.clone().sum()), 0);
        let is_passed = |weight: &usize| {
            sum += weight;
            sum <= drawn
        };
        weights.take_while(is_passed).count()
    }
}
