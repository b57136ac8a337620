//! The cases of `oracle-fuzz`.

use super::numbers::NOTABLE_SEEDS;
use super::{Cases, Inputs, Recipe, Tag};
use crate::random::Random;
use crate::tasks::oracle_fuzz::TRIALS;

/// A seed whose first output is one that a draw must skip.
pub const SKIPPING_SEED: u64 = 3_713_598_224_352_062_050;

pub struct OracleFuzzInputs;

fn input(seed: u64, trials: usize) -> Recipe {
    Recipe::default().line(&[seed, trials as u64])
}

impl Inputs for OracleFuzzInputs {
    fn golden(&self, cases: &mut Cases) {
        cases.add("max", Tag::Max, |random| self.worst(1, random));
        cases.add("skipped-output", Tag::Adversarial, |_| input(SKIPPING_SEED, 12));
        for trials in 1..=3 {
            cases.add(format!("trials-{trials}"), Tag::Edge, |random| input(random.seed(), trials));
        }
        for seed in NOTABLE_SEEDS {
            cases.add(format!("seed-{seed}"), Tag::Edge, |_| input(seed, 5));
        }
        cases.series("random", 60, Tag::Random, |random| input(random.seed(), random.size(2..=16)));
    }

    fn fuzz(&self, cases: &mut Cases) {
        cases.series("random", 250, Tag::Random, |random| input(random.seed(), random.size(1..=8)));
    }

    fn worst(&self, divisor: usize, random: &mut Random) -> Recipe {
        input(random.seed(), TRIALS.end().div_ceil(divisor))
    }
}
