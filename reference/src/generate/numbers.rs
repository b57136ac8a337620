//! The cases of the tasks that read one number.

use std::ops::RangeInclusive;

use super::{Cases, Inputs, Recipe, Tag};
use crate::random::Random;

/// Inputs of one number.
pub struct Numbers {
    pub range: RangeInclusive<usize>,
    /// Each is the least number for which some port uses another method.
    pub method_changes: &'static [usize],
}

fn input(number: usize) -> Recipe {
    Recipe::default().line(&[number])
}

impl Inputs for Numbers {
    fn golden(&self, cases: &mut Cases) {
        for number in *self.range.start()..=64 {
            cases.add(format!("small-{number}"), Tag::Edge, |_| input(number));
        }
        cases.series("random", 40, Tag::Random, |random| input(random.size(65..=2000)));
        cases.series("long", 4, Tag::Random, |random| input(random.size(2001..=70_000)));
        for number in self.method_changes.iter().flat_map(|&first| [first - 1, first]) {
            cases.add(format!("method-change-{number}"), Tag::Edge, |_| input(number));
        }
        cases.add("below-max", Tag::Edge, |_| input(self.range.end() - 1));
        cases.add("max", Tag::Max, |random| self.worst(1, random));
    }

    fn fuzz(&self, cases: &mut Cases) {
        cases.series("random", 900, Tag::Random, |random| input(random.size(*self.range.start()..=100)));
        cases.series("medium", 20, Tag::Random, |random| input(random.size(101..=2000)));
        cases.add("large", Tag::Random, |random| input(random.size(2001..=50_000)));
    }

    fn worst(&self, divisor: usize, _: &mut Random) -> Recipe {
        input(self.range.end().div_ceil(divisor))
    }
}
