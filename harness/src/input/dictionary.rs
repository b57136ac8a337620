//! The words and numbers that mutations put into inputs.

use std::collections::{BTreeMap, HashSet};
use std::mem::{Discriminant, discriminant};

use super::literals::Literals;
use super::mutate::Random;
use super::tokens::{self, Class};

/// Where words come from. A draw picks a shelf first, so that the many literals of a large library do not crowd out
/// the few of a small one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Shelf {
    /// The files that the manifest names.
    Given,
    Samples,
    /// What the programs have printed, errors included.
    Printed,
    /// The literals of the program with this number.
    Code(usize),
    /// Those of all programs that their code compares something with.
    Compared,
    /// The words of sentences in the code, and the literals of files that are loaded but that no input has run.
    Remote,
}

impl Shelf {
    /// A shelf weighs as much as it has words, up to a limit. A compared word counts four times.
    fn weight(self, words: usize) -> usize {
        match self {
            Self::Given | Self::Code(_) => words.min(100),
            Self::Compared => 4 * words.min(25),
            Self::Samples | Self::Printed | Self::Remote => words.min(15),
        }
    }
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
    known: HashSet<(Discriminant<Shelf>, Vec<u8>)>,
}

impl Dictionary {
    /// A word that reads as a decimal number is kept as one.
    pub fn add(&mut self, shelf: Shelf, words: impl IntoIterator<Item = Vec<u8>>) {
        let most = if shelf == Shelf::Printed { MOST_PRINTED } else { MOST_ON_A_SHELF };
        for word in words.into_iter().filter(|word| !word.is_empty()) {
            let size = self.words.get(&shelf).map_or(0, Vec::len) + self.numbers.get(&shelf).map_or(0, Vec::len);
            if size >= most {
                break;
            } else if !self.known.insert((discriminant(&shelf), word.clone())) {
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

    pub fn add_literals(&mut self, shelf: Shelf, literals: &Literals) {
        self.add(shelf, literals.words.iter().cloned());
        self.add(Shelf::Compared, literals.compared.iter().filter(|_| shelf != Shelf::Remote).cloned());
        self.add(Shelf::Remote, literals.prose.iter().cloned());
    }

    /// Adds the runs of letters in an input or an output. Printed letters that touch a digit are left out. They may be
    /// part of an address or an id that differs from run to run, and a seed would then not repeat a run.
    pub fn add_words_of(&mut self, shelf: Shelf, text: &[u8]) {
        let names =
            text[..text.len().min(LOOKED_AT)].split(|byte| !byte.is_ascii_alphanumeric() && !b"_-".contains(byte));
        let steady = names.filter(|name| shelf != Shelf::Printed || !name.iter().any(u8::is_ascii_digit));
        let words = steady.flat_map(|name| name.split(|byte| !byte.is_ascii_alphabetic() && *byte != b'_'));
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
    let at = random.weighted(shelves.iter().map(|(shelf, words)| shelf.weight(words.len())));
    random.pick(shelves.values().nth(at)?)
}
