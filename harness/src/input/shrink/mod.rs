//! Makes a failing input smaller. It knows the forms of inputs and nothing of any task: a [`Tester`]
//! says which candidates are valid and still fail.
//!
//! Each pass tries many small edits, and keeps each one after which the input still fails. The
//! passes are repeated until none helps. JSON stays JSON, binary input loses ranges of bytes, and
//! text is taken as lines of tokens. For a bug that needs a negative value, text goes like this:
//!
//! ```text
//! 4 / 70 0 -31 9     delete tokens, and lower the count with them
//! 1 / -31            move the values toward zero
//! 1 / -1
//! ```

mod deletion;
mod document;
mod json;
mod runs;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use crate::input::anatomy::{self, Edit};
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
    /// Whether the reference checks counts. If not, it would accept inputs that no one else could
    /// read, so whatever looks like a count is kept right.
    checks_counts: bool,
}

/// The smallest failing input found, and whether the search ran to its end.
/// With `wants_newline`, text is given a final newline if it still fails with one.
pub fn shrink(input: &[u8], wants_newline: bool, test: Tester) -> (Vec<u8>, bool) {
    let mut shrinker = Shrinker {
        current: Document::new(input.to_vec()),
        test,
        refused: HashSet::new(),
        lowered: HashSet::new(),
        checks_counts: false,
    };
    let searched = match anatomy::as_json(input) {
        Some(_) => shrinker.search_json(),
        None if anatomy::is_binary(input) => shrinker.search_bytes(),
        None => shrinker.search_text(wants_newline),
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
    fn search_text(&mut self, wants_newline: bool) -> Result<(), Stop> {
        let tidied = self.current.tidied();
        let had_newline = self.current.bytes.ends_with(b"\n");
        let is_tidied = (had_newline || wants_newline) && self.adopt(tidied.clone())?;
        if !is_tidied && !had_newline {
            self.adopt(tidied.trim_ascii_end().to_vec())?;
        }
        // A surplus token is tried on the last line and on a line of its own, as a reference may
        // refuse one of these for its layout alone.
        let surplus =
            [[self.current.bytes.trim_ascii_end(), b" 1\n"].concat(), [&self.current.bytes[..], b" 1\n"].concat()];
        self.checks_counts =
            (self.test)(&surplus[0])? == Answer::Invalid && (self.test)(&surplus[1])? == Answer::Invalid;
        loop {
            let before = self.current.bytes.clone();
            self.delete_lines()?;
            self.raise_to_the_largest()?;
            self.delete_tokens()?;
            self.simplify_values()?;
            if self.current.bytes == before && !self.delete_scattered_pair()? {
                return Ok(());
            }
        }
    }

    fn apply(&mut self, edits: Vec<Edit>) -> Result<bool, Stop> {
        self.adopt(anatomy::edited(&self.current.bytes, edits))
    }

    /// Makes `candidate` the current input if it fails too.
    fn adopt(&mut self, candidate: Vec<u8>) -> Result<bool, Stop> {
        let key = self.refused.hasher().hash_one(&candidate);
        if candidate == self.current.bytes || self.refused.contains(&key) {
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
