//! The inputs of one task that mutants are made from: the suite's own, and those that made the
//! programs behave in a new way.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::check::plan::Lane;
use crate::check::tally::Failure;
use crate::input::mutate::{Change, Materials, Mutator, Random};
use crate::model::case::Case;
use crate::model::diff;

/// Bounds that keep memory flat, however long a run is.
const MOST_SEEDS: usize = 500;
const MOST_FOUND: usize = 300;
const MOST_TRAITS: usize = 100_000;
const MOST_WORDS: usize = 500;
/// A longer input is mutated only if the task has no shorter one.
const LONGEST_PARENT: usize = 1024;
const LOOKED_AT: usize = 512;

#[derive(Default)]
pub struct Corpus {
    seeds: Vec<Vec<u8>>,
    /// Inputs that every program answers alike. Their mutants are the likeliest to show one new thing.
    agreed: Vec<Vec<u8>>,
    /// Inputs that are rejected, or that a program fails.
    others: Vec<Vec<u8>>,
    added: usize,
    traits: HashSet<u64>,
    words: Vec<Box<str>>,
    mutator: Mutator,
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Text with each run of letters, of capitals, of digits and of other scripts cut to one sign: `a-0.0` for `zlib-1.2`.
fn outline(text: &[u8]) -> Vec<u8> {
    let class = |byte: &u8| match byte {
        b'a'..=b'z' => b'a',
        b'A'..=b'Z' => b'A',
        b'0'..=b'9' => b'0',
        0x80.. => b'u',
        other => *other,
    };
    let mut outline: Vec<u8> = text.iter().take(LOOKED_AT).map(class).collect();
    outline.dedup();
    outline
}

impl Corpus {
    /// The seeds are the shortest of `inputs`. Valid ones are preferred, as a mutant of an invalid one is seldom valid.
    pub fn new(mut inputs: Vec<(bool, Vec<u8>)>) -> Self {
        inputs.sort_by_key(|(is_valid, input)| (!is_valid, input.len()));
        let is_good = |(is_valid, input): &&(bool, Vec<u8>)| *is_valid && input.len() <= LONGEST_PARENT;
        let kept = inputs.iter().take_while(is_good).count().max(3);
        inputs.truncate(kept);
        let step = kept.div_ceil(MOST_SEEDS);
        let mut corpus =
            Self { seeds: inputs.into_iter().step_by(step).map(|(_, input)| input).collect(), ..Self::default() };
        corpus.seeds.clone().iter().for_each(|seed| corpus.learn_words(seed));
        corpus
    }

    pub fn is_empty(&self) -> bool {
        self.seeds.is_empty()
    }

    /// A mutant of `parent`, or else of an input from the corpus.
    pub fn mutant(&self, parent: Option<&[u8]>, random: &mut Random) -> Option<(Vec<u8>, Option<Change>)> {
        let mut draw = || {
            let group = [
                &self.seeds,
                &self.seeds,
                &self.seeds,
                &self.seeds,
                &self.seeds,
                &self.agreed,
                &self.agreed,
                &self.agreed,
                &self.agreed,
                &self.others,
            ][random.below(10)];
            random.pick(if group.is_empty() { &self.seeds } else { group }).map(Vec::as_slice)
        };
        let (drawn, other) = (draw(), draw());
        let parent = parent.filter(|parent| parent.len() <= LONGEST_PARENT).or(drawn)?;
        Some(
            self.mutator
                .mutate(parent, &mut Materials { random, other_input: other.unwrap_or(parent), words: &self.words }),
        )
    }

    /// Takes note of what became of a mutant. `failures` has a hash of each program's way to fail on it.
    ///
    /// Behaviour is judged from outside, by traits: each three signs in a row of the output's outline,
    /// each symbol of the input that the output lacks, and each way to fail. One new trait is enough.
    pub fn observe(&mut self, case: &Case, change: Option<Change>, failures: &[u64]) {
        let (input, output) = (case.stdin.inline().unwrap_or_default(), case.stdout.inline().unwrap_or_default());
        change.into_iter().for_each(|change| self.mutator.note(change, case.exit == 0));
        let printed = outline(if case.exit == 0 { output } else { case.stderr.as_deref().unwrap_or_default() });
        let lost: BTreeSet<u8> = outline(input).into_iter().filter(|sign| !printed.contains(sign)).collect();
        let traits = printed
            .windows(3)
            .map(|signs| hash_of((case.exit, signs)))
            .chain(lost.iter().map(|sign| hash_of((case.exit, sign))));
        let new = traits
            .chain(failures.iter().copied())
            .filter(|one| self.traits.len() < MOST_TRAITS && self.traits.insert(*one))
            .count();
        let longest = self.seeds.last().map_or(0, |seed| seed.len() * 2).max(200);
        if new > 0 && input.len() <= longest {
            let group = if case.exit == 0 && failures.is_empty() { &mut self.agreed } else { &mut self.others };
            match group.len() {
                MOST_FOUND => group[self.added % MOST_FOUND] = input.to_vec(),
                _ => group.push(input.to_vec()),
            }
            self.added += 1;
            self.learn_words(output);
        }
    }

    fn learn_words(&mut self, text: &[u8]) {
        let words = text[..text.len().min(LOOKED_AT)]
            .split(|byte| !byte.is_ascii_alphabetic())
            .filter(|word| (2..=20).contains(&word.len()));
        for word in words.map(String::from_utf8_lossy) {
            if self.words.len() < MOST_WORDS && self.words.iter().all(|known| **known != *word) {
                self.words.push(word.into());
            }
        }
    }
}

/// A hash of the way in which a program failed.
pub fn way_to_fail(lane: &Lane, case: &Case, failure: &Failure) -> u64 {
    let [expected, actual] =
        diff::without_common_ends(case.stdout.inline().unwrap_or_default(), &failure.outcome.stdout);
    let start = |part: &[u8]| outline(&part[..part.len().min(4)]);
    hash_of((lane.program.name(), failure.kind, start(expected), start(actual)))
}
