//! Makes new inputs from old ones, in their own form, and aims at what languages disagree about.
//!
//! Most changes keep an input well formed, as one that the parser refuses tests nothing else. The
//! sorts of change whose results the reference keeps rejecting are made less often.

mod json;
mod text;
pub mod values;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::form;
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

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    fn text(&mut self, texts: &[&'static str]) -> &'static str {
        self.pick(texts).copied().unwrap_or_default()
    }
}

/// One sort of change: its place among those for JSON, or after them among those for text.
#[derive(Clone, Copy)]
pub struct Change(usize);

const CHANGES: usize = json::CHANGES.len() + text::CHANGES.len();

/// What a change may draw on.
pub struct Materials<'a> {
    pub random: &'a mut Random,
    /// Another input of the task.
    pub other_input: &'a [u8],
    /// Words from its inputs and outputs.
    pub words: &'a [Box<str>],
}

/// Knows how often each sort of change has given an input that the reference accepts.
pub struct Mutator {
    made: [u64; CHANGES],
    accepted: [u64; CHANGES],
}

impl Default for Mutator {
    fn default() -> Self {
        Self { made: [2; CHANGES], accepted: [2; CHANGES] }
    }
}

impl Mutator {
    /// The mutant, and the change that made it, if it was only one.
    pub fn mutate(&self, input: &[u8], materials: &mut Materials) -> (Vec<u8>, Option<Change>) {
        let wanted = [1, 1, 1, 1, 2, 2, 3][materials.random.below(7)];
        let (mut mutant, mut made) = (input.to_vec(), Vec::new());
        // A change that finds nothing to work on, such as a number in an input that has none, is drawn again.
        for _ in 0..wanted * 10 {
            let Change(at) = self.draw(form::as_json(&mutant).is_some(), materials.random);
            let changed = match json::CHANGES.get(at) {
                Some((_, change)) => json::apply(*change, &mutant, materials),
                None => (text::CHANGES[at - json::CHANGES.len()].1)(&mutant, materials),
            };
            if let Some(changed) = changed.filter(|changed| *changed != mutant && changed != input) {
                mutant = changed;
                made.push(Change(at));
            }
            if made.len() == wanted {
                break;
            }
        }
        (mutant, made.first().copied().filter(|_| made.len() == 1))
    }

    pub fn note(&mut self, Change(at): Change, was_accepted: bool) {
        self.made[at] += 1;
        self.accepted[at] += u64::from(was_accepted);
    }

    fn draw(&self, is_json: bool, random: &mut Random) -> Change {
        let of_json = json::CHANGES.iter().map(|(weight, _)| if is_json { *weight } else { 0 });
        let of_text = text::CHANGES.iter().map(|(weight, _)| if is_json { 0 } else { *weight });
        // A change that is never accepted keeps a sixth of its weight.
        let scaled = |(at, weight): (usize, u64)| (weight * (20 + 100 * self.accepted[at] / self.made[at])) as usize;
        let weights: Vec<usize> = of_json.chain(of_text).enumerate().map(scaled).collect();
        let mut left = random.below(weights.iter().sum());
        Change(
            weights.iter().position(|&weight| left.checked_sub(weight).map(|rest| left = rest).is_none()).unwrap_or(0),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn mutants(input: &str) -> Vec<Vec<u8>> {
        let (mut random, words) = (Random::new("1"), ["word".into()]);
        let mut materials = Materials { random: &mut random, other_input: input.as_bytes(), words: &words };
        (0..3000).map(|_| Mutator::default().mutate(input.as_bytes(), &mut materials).0).collect()
    }

    #[test]
    fn mutants_of_json_are_nearly_all_json() {
        let mutants = mutants(r#"{"id": 7, "items": [{"name": "a b", "price": 2.5}], "on": true}"#);
        assert!(
            mutants.iter().filter(|mutant| serde_json::from_slice::<serde::de::IgnoredAny>(mutant).is_ok()).count()
                > 2850
        );
    }

    #[test]
    fn what_differs_between_languages_comes_up_in_either_form() {
        use crate::input::twins::Feature::*;
        for input in [r#"{"name": "one two", "sizes": [3, 4]}"#, "one two\n3 4\n"] {
            let edits = |mutant: Vec<u8>| crate::input::twins::small_edits(&mutant, Default::default());
            let found: HashSet<_> = mutants(input).into_iter().flat_map(edits).map(|(feature, _)| feature).collect();
            for feature in [Astral, ForeignCase, Control('\t'), Capital, Huge, Negative, Fraction, Symbol('%')] {
                assert!(found.contains(&feature), "{feature:?} never came from {input}");
            }
        }
    }

    #[test]
    fn numbers_are_not_run_together() {
        assert!(mutants("446\n").iter().filter(|mutant| mutant.starts_with(b"446446")).count() < 3);
    }

    #[test]
    fn a_count_follows_its_row_down_to_nothing() {
        let mutants = mutants("3\n5 6 7\n");
        assert!(
            [&b"2\n5 7\n"[..], b"0\n\n", b"4\n5 5 6 7\n"]
                .iter()
                .all(|wanted| mutants.iter().any(|mutant| mutant == wanted))
        );
    }
}
