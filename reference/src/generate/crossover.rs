//! The cases of `crossover`.

use super::seeds::{NOTABLE_SEEDS, outputs_around_skipping, seed_with_first_output};
use super::{Cases, Inputs, Recipe, Tag};
use crate::random::Random;
use crate::tasks::crossover::{SIZES, STREAM, VALUES};

pub struct CrossoverInputs;

fn input(seed: u64, sizes: &[usize]) -> Recipe {
    Recipe::default().line(&[seed, sizes.len() as u64]).line(sizes)
}

fn random_input(largest: usize, random: &mut Random) -> Recipe {
    let mut sizes: Vec<usize> = (1..=largest).collect();
    random.shuffle(&mut sizes);
    sizes.truncate(random.size(1..=4));
    sizes.sort_unstable();
    input(random.seed(), &sizes)
}

impl Inputs for CrossoverInputs {
    fn golden(&self, cases: &mut Cases) {
        cases.add("max", Tag::Max, |random| self.worst(1, random));
        for (id, output) in outputs_around_skipping(VALUES) {
            cases.add(id, Tag::Adversarial, |random| {
                input(seed_with_first_output(output, STREAM, random), &[1, 2, 5, 12])
            });
        }
        cases.add("one-coin", Tag::Edge, |random| input(random.seed(), &[1]));
        for seed in NOTABLE_SEEDS {
            cases.add(format!("seed-{seed}"), Tag::Edge, |_| input(seed, &[1, 4, 7]));
        }
        cases.series("random", 80, Tag::Random, |random| random_input(12, random));
        cases.add("size-repeated", Tag::Invalid, |_| input(42, &[5, 5]));
        cases.add("size-falls", Tag::Invalid, |_| input(42, &[2, 7, 3]));
        cases.add("size-falls-after-largest", Tag::Invalid, |_| input(42, &[*SIZES.end(), 1]));
        cases.add("size-falls-as-written", Tag::Invalid, |_| "42 2\n+07 +03\n");
    }

    fn fuzz(&self, cases: &mut Cases) {
        cases.series("random", 700, Tag::Random, |random| random_input(8, random));
        cases.series("large", 3, Tag::Random, |random| random_input(15, random));
    }

    fn worst(&self, divisor: usize, random: &mut Random) -> Recipe {
        input(random.seed(), &Vec::from_iter(1..=SIZES.end().div_ceil(divisor)))
    }
}
