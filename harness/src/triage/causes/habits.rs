//! What a task's inputs and outputs usually look like, learned from a sample of its valid cases.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::bounds::Bounds;
use crate::input::anatomy::{Anatomy, Feature, Part, is_field_name};
use crate::model::case::Case;
use crate::model::text;

const MOST_CASES: usize = 200;
const LARGEST_CASE: u64 = 4096;
/// How many other keywords, or other values of a field, are remembered.
const MOST_ALTERNATIVES: usize = 4;

type WordCounts = BTreeMap<Box<str>, usize>;

#[derive(Default)]
pub struct Habits {
    cases: usize,
    /// In how many inputs each feature occurs, anywhere and after each symbol.
    features: HashMap<Feature, usize>,
    features_after: HashMap<(Feature, Option<char>), usize>,
    /// How often each word occurs, by its field and the symbol before it.
    words: HashMap<(Arc<str>, Option<char>), WordCounts>,
    /// Some values of each field of JSON inputs.
    values: HashMap<Arc<str>, Vec<Vec<u8>>>,
    /// In how many outputs each word occurs.
    output_words: HashMap<Vec<u8>, usize>,
    /// If nearly all outputs have as many lines, whatever the size of the input: for each line,
    /// how many words it has, if that is fixed too.
    pub output_shape: Option<Vec<Option<usize>>>,
    bounds: Option<Bounds>,
}

/// The value that nine in ten of `values` have.
fn nearly_always(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut sorted: Vec<usize> = values.collect();
    sorted.sort_unstable();
    let middle = *sorted.get(sorted.len() / 2)?;
    (sorted.iter().filter(|&&value| value == middle).count() * 10 >= sorted.len() * 9).then_some(middle)
}

impl Habits {
    pub fn of(cases: &[Case]) -> Self {
        let usable: Vec<&Case> = cases
            .iter()
            .filter(|case| case.exit == 0 && case.stdin.len() + case.stdout.len() <= LARGEST_CASE)
            .collect();
        let (mut habits, mut outputs, mut sizes) = (Self::default(), Vec::new(), HashSet::new());
        for case in usable.iter().step_by(usable.len().div_ceil(MOST_CASES).max(1)) {
            if let (Ok(Some(input)), Ok(Some(output))) = (case.stdin.load(), case.stdout.load()) {
                habits.learn(&input, &output);
                sizes.insert(text::words(&input).count().max(input.len() / 8));
                outputs.push(
                    output
                        .trim_ascii_end()
                        .split(|&byte| byte == b'\n')
                        .map(|line| text::words(line).count())
                        .collect::<Vec<_>>(),
                );
            }
        }
        let lines = nearly_always(outputs.iter().map(Vec::len)).filter(|_| sizes.len() > 1);
        let words_in = |line: usize| nearly_always(outputs.iter().filter_map(|output| output.get(line).copied()));
        habits.output_shape = lines.map(|lines| (0..lines).map(words_in).collect());
        habits
    }

    /// Allows only inputs that are like these, for a task whose reference may take invalid ones.
    pub fn keep_within(&mut self, cases: &[Case]) {
        self.bounds = Some(Bounds::of(cases.iter().filter_map(|case| case.stdin.inline())));
    }

    pub fn allows(&self, input: &[u8]) -> bool {
        self.bounds.as_ref().is_none_or(|bounds| bounds.allow(input))
    }

    fn learn(&mut self, input: &[u8], output: &[u8]) {
        self.cases += 1;
        let anatomy = Anatomy::of(input);
        for feature in anatomy.parts.iter().map(|part| &part.feature).collect::<HashSet<_>>() {
            *self.features.entry(feature.clone()).or_default() += 1;
        }
        for (feature, after) in anatomy.parts.iter().map(|part| (&part.feature, part.after)).collect::<HashSet<_>>() {
            *self.features_after.entry((feature.clone(), after)).or_default() += 1;
        }
        for part in &anatomy.parts {
            if let Feature::Word(_) = part.feature {
                let word = String::from_utf8_lossy(&input[part.span.clone()]).into();
                *self.words.entry((part.field.clone(), part.after)).or_default().entry(word).or_default() += 1;
            }
        }
        for (field, span) in &anatomy.values {
            let known = self.values.entry(field.clone()).or_default();
            known.extend((known.len() < MOST_ALTERNATIVES * 4).then(|| input[span.clone()].to_vec()));
        }
        for word in output.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').collect::<HashSet<_>>() {
            *self.output_words.entry(word.to_vec()).or_default() += 1;
        }
    }

    fn is_most(&self, count: Option<&usize>) -> bool {
        count.is_some_and(|count| count * 10 >= self.cases * 6)
    }

    /// Whether a feature is simply how this task's inputs are written, and so tells nothing about a bug.
    pub fn is_ordinary(&self, feature: &Feature) -> bool {
        match feature {
            Feature::FinalNewline | Feature::NoFinalNewline | Feature::Symbol(' ' | '\n') => {
                self.is_most(self.features.get(feature))
            }
            Feature::Word(_) => self.is_in_nearly_all(feature),
            _ => false,
        }
    }

    /// Whether it is a symbol that nearly all valid inputs have.
    pub fn is_syntax(&self, feature: &Feature) -> bool {
        matches!(feature, Feature::Symbol(_)) && self.is_in_nearly_all(feature)
    }

    fn is_in_nearly_all(&self, feature: &Feature) -> bool {
        self.cases > 3 && self.features.get(feature).is_some_and(|count| count * 10 >= self.cases * 9)
    }

    /// In how many of the sampled inputs a feature occurs after this symbol.
    pub fn frequency(&self, feature: &Feature, after: Option<char>) -> usize {
        self.features_after.get(&(feature.clone(), after)).copied().unwrap_or(0)
    }

    /// The words that most often stand where this one does.
    pub fn other_words(&self, part: &Part, word: &str) -> Vec<&str> {
        let mut words: Vec<_> = self.words.get(&(part.field.clone(), part.after)).into_iter().flatten().collect();
        words.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        words
            .into_iter()
            .map(|(other, _)| &**other)
            .filter(|other| !other.eq_ignore_ascii_case(word))
            .take(MOST_ALTERNATIVES)
            .collect()
    }

    /// A value that this field has had, which starts as `old` does and is not empty; for `null`, any.
    pub fn other_value(&self, field: &str, old: &[u8]) -> Option<&[u8]> {
        let values = self.values.get(field)?.iter().map(Vec::as_slice);
        values
            .filter(|value| value.len() > 2 && *value != old && (old == b"null" || value.first() == old.first()))
            .min_by_key(|value| value.len())
    }

    /// Whether a key of a JSON output is one that the program prints, and not data from the input.
    pub fn is_fixed_key(&self, key: &[u8], input: &Folded) -> bool {
        is_field_name(key) && (self.is_most(self.output_words.get(key)) || (key.len() > 1 && !input.contains(key)))
    }

    /// The same for a word of a text. `is_marked` tells that it stands where labels do, before `=` or `:`.
    pub fn is_label(&self, word: &[u8], is_marked: bool, input: &Folded) -> bool {
        let count = self.output_words.get(word);
        let (is_usual, is_own) = (self.is_most(count), !input.contains(word));
        // A word that few outputs have may be the input's in another form, such as reversed.
        let recurs = word.len() > 1 && count.is_some_and(|count| count * 20 >= self.cases);
        is_field_name(word)
            && match is_marked {
                true if is_own => is_usual || recurs,
                true => is_usual && self.cases > 2,
                false => is_usual && is_own,
            }
    }
}

/// The start of an input with its letter case taken out, so that `Straße` is found to contain `STRASSE`.
pub struct Folded(String);

impl Folded {
    pub fn of(text: &[u8]) -> Self {
        Self(String::from_utf8_lossy(&text[..text.len().min(1 << 16)]).to_uppercase())
    }

    fn contains(&self, word: &[u8]) -> bool {
        self.0.contains(&Self::of(word).0)
    }
}
