//! Shrinks a failing input to a normal form: the shortest, and then the one with the plainest characters.
//! Many inputs that show one bug so become the same few. A [`Tester`] says which candidates are valid
//! and still fail.
//!
//! Each pass tries many small edits, and keeps each one after which the input still fails. The passes
//! know nothing of each other, and are repeated until none helps. For a bug that needs a negative
//! value and a capital letter, text goes like this:
//!
//! ```text
//! 4 / 70 0 -31 9 / Tea     delete tokens, and lower the count with them
//! 1 / -31 / T              move the values toward zero, and make the letters plain
//! 1 / -1 / A
//! ```

mod binary;
mod deletion;
mod document;
mod json;
mod plain;
mod runs;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use super::edits::{Edit, edited};
use super::form::{self, Form};
use super::tokens::{self, Token};
use document::Document;

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    /// The reference treats it otherwise than the original: it rejects it, or no longer does.
    Invalid,
    Passes,
    Fails,
}

/// The budget is spent, or something else ends the search.
pub struct Stop;

pub type Tester<'a> = &'a mut dyn FnMut(&[u8]) -> Result<Answer, Stop>;

struct Shrinker<'a> {
    current: Document,
    test: Tester<'a>,
    refused: HashSet<u64>,
    /// The values at which a search toward zero has ended.
    lowered: HashSet<i128>,
    /// Whether whatever looks like a count must be kept right. A reference that does not check its counts would
    /// otherwise accept inputs that no one else could read.
    keeps_counts: bool,
    /// JSON stays JSON.
    is_json: bool,
    form: Form,
}

/// The smallest failing input found, and whether the search ran to its end.
pub fn shrink(input: &[u8], form: Form, test: Tester) -> (Vec<u8>, bool) {
    let mut shrinker = Shrinker {
        current: Document::new(input.to_vec()),
        test,
        refused: HashSet::new(),
        lowered: HashSet::new(),
        keeps_counts: false,
        is_json: form.as_json(input).is_some(),
        form,
    };
    let searched = match shrinker.is_json {
        _ if form.is_binary => shrinker.search_bytes(),
        true => shrinker.search_json(),
        false => shrinker.search_text(),
    };
    (shrinker.current.bytes, searched.is_ok())
}

/// Where the numbers of a text are that look like counts of what follows them.
pub fn counts(input: &[u8]) -> Vec<Range<usize>> {
    let document = Document::new(input.to_vec());
    document.counts().into_iter().map(|token| document.tokens[token].clone()).collect()
}

/// Lengths of runs, from long to short. All but the last are even, as a bug may need the parity kept.
fn lengths(total: usize) -> impl Iterator<Item = usize> {
    (0..=total.max(1).ilog2()).rev().map(|power| 1 << power)
}

impl Shrinker<'_> {
    fn search_text(&mut self) -> Result<(), Stop> {
        let tidied = self.current.tidied();
        let had_newline = self.current.bytes.ends_with(b"\n");
        let is_tidied = (had_newline || self.form.ends_with_newline) && self.adopt(tidied.clone())?;
        if !is_tidied && !had_newline {
            self.adopt(tidied.trim_ascii_end().to_vec())?;
        }
        // A surplus token is tried on the last line and on a line of its own, as a reference may
        // refuse one of these for its layout alone.
        let surplus =
            [[self.current.bytes.trim_ascii_end(), b" 1\n"].concat(), [&self.current.bytes[..], b" 1\n"].concat()];
        self.keeps_counts = !self.form.seldom_has_counts
            && ((self.test)(&surplus[0])? != Answer::Invalid || (self.test)(&surplus[1])? != Answer::Invalid);
        loop {
            let before = self.current.bytes.clone();
            self.delete_lines()?;
            self.raise_to_the_largest()?;
            self.delete_tokens()?;
            self.shorten_words()?;
            self.delete_token_runs()?;
            self.simplify_values()?;
            self.make_plain()?;
            self.make_letters()?;
            let is_stuck = self.current.bytes == before;
            if is_stuck
                && !self.delete_scattered_pair()?
                && !self.delete_brackets()?
                && !self.delete_a_space()?
                && !self.lower_equal_numbers()?
                && !self.rename_a_character()?
            {
                return Ok(());
            }
        }
    }

    /// The tokens that look like counts, and that no edit may make wrong.
    fn kept_counts(&self) -> Vec<usize> {
        if self.keeps_counts { self.current.counts() } else { Vec::new() }
    }

    fn tokens(&self) -> Vec<Token> {
        tokens::of_input(&self.current.bytes, self.form)
    }

    fn apply(&mut self, edits: Vec<Edit>) -> Result<bool, Stop> {
        self.adopt(edited(&self.current.bytes, edits))
    }

    /// Makes `candidate` the current input if it fails too.
    fn adopt(&mut self, candidate: Vec<u8>) -> Result<bool, Stop> {
        let key = self.refused.hasher().hash_one(&candidate);
        let breaks_json = || self.is_json && form::as_json(&candidate).is_none();
        if candidate == self.current.bytes || self.refused.contains(&key) || breaks_json() {
            return Ok(false);
        }
        let fails = (self.test)(&candidate)? == Answer::Fails;
        if fails {
            self.current = Document::new(candidate);
        } else {
            self.refused.insert(key);
        }
        Ok(fails)
    }
}

#[cfg(test)]
mod tests;
