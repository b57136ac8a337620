//! The words and numbers that mutations put into inputs.

use std::collections::{BTreeMap, HashSet};

use super::mutate::Random;
use super::tokens::{self, Class};

/// Where words come from. Each shelf is drawn from as often as any other, so that the many literals of a large
/// library do not crowd out the few of a small one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    /// The files that the manifest names.
    Given,
    Samples,
    /// What the programs have printed, errors included.
    Printed,
    /// The literals of the program with this number.
    Code(usize),
}

/// Outputs echo made-up words without end, so their shelf is soon closed. The others have a bound for memory's sake.
const MOST_PRINTED: usize = 200;
const MOST_ON_A_SHELF: usize = 100_000;
/// Only the start of a long input or output is searched for words.
const LOOKED_AT: usize = 512;

#[derive(Default)]
pub struct Dictionary {
    words: BTreeMap<Shelf, Vec<Vec<u8>>>,
    numbers: BTreeMap<Shelf, Vec<String>>,
    known: HashSet<(bool, Vec<u8>)>,
}

impl Dictionary {
    /// A word that reads as a decimal number is kept as one.
    pub fn add(&mut self, shelf: Shelf, words: impl IntoIterator<Item = Vec<u8>>) {
        let most = if shelf == Shelf::Printed { MOST_PRINTED } else { MOST_ON_A_SHELF };
        for word in words.into_iter().filter(|word| !word.is_empty()) {
            let size = self.words.get(&shelf).map_or(0, Vec::len) + self.numbers.get(&shelf).map_or(0, Vec::len);
            if size >= most {
                break;
            } else if !self.known.insert((shelf == Shelf::Printed, word.clone())) {
                continue;
            }
            match &tokens::of_text(&word)[..] {
                [only] if only.class == Class::Number => {
                    self.numbers.entry(shelf).or_default().push(String::from_utf8_lossy(&word).into());
                }
                _ => self.words.entry(shelf).or_default().push(word),
            }
        }
    }

    /// Adds the runs of letters in an input or an output.
    pub fn add_words_of(&mut self, shelf: Shelf, text: &[u8]) {
        let words = text[..text.len().min(LOOKED_AT)].split(|byte| !byte.is_ascii_alphabetic() && *byte != b'_');
        self.add(shelf, words.filter(|word| word.len() <= 20).map(<[u8]>::to_vec));
    }

    pub fn word(&self, random: &mut Random) -> Option<&[u8]> {
        draw(&self.words, random).map(Vec::as_slice)
    }

    pub fn number(&self, random: &mut Random) -> Option<&str> {
        draw(&self.numbers, random).map(String::as_str)
    }
}

fn draw<'a, T>(shelves: &'a BTreeMap<Shelf, Vec<T>>, random: &mut Random) -> Option<&'a T> {
    let shelf = shelves.values().nth(random.below(shelves.len()))?;
    random.pick(shelf)
}
