//! The cases of `oracle-fuzz`.

use super::seeds::{NOTABLE_SEEDS, outputs_around_skipping, seed_with_first_output};
use super::{Cases, Inputs, Recipe, Tag};
use crate::random::Random;
use crate::tasks::oracle_fuzz::{STREAM, TRIALS, VALUES};

pub struct OracleFuzzInputs;

fn input(seed: u64, trials: usize) -> Recipe {
    Recipe::default().line(&[seed, trials as u64])
}

impl Inputs for OracleFuzzInputs {
    fn golden(&self, cases: &mut Cases) {
        cases.add("max", Tag::Max, |random| self.worst(1, random));
        for (id, output) in outputs_around_skipping(VALUES) {
            cases.add(id, Tag::Adversarial, |random| input(seed_with_first_output(output, STREAM, random), 12));
        }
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
