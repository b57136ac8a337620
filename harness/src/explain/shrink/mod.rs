//! Makes a failing input smaller. It knows tokens and lines and nothing of any task: a [`Tester`]
//! says which candidates are valid and still fail.

mod deletion;
mod document;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;

use document::{Document, Edit};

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
    /// Whether the reference checks counts. If not, it would accept inputs that no one else could
    /// read, so whatever looks like a count is kept right.
    checks_counts: bool,
}

/// The smallest failing input found, and whether the search ran to its end.
pub fn shrink(input: &[u8], test: Tester) -> (Vec<u8>, bool) {
    let mut shrinker =
        Shrinker { current: Document::new(input.to_vec()), test, refused: HashSet::new(), checks_counts: false };
    let finished = shrinker.search().is_ok();
    (shrinker.current.bytes, finished)
}

impl Shrinker<'_> {
    fn search(&mut self) -> Result<(), Stop> {
        self.adopt(self.current.tidied())?;
        // A surplus token is tried on the last line and on a line of its own, as a reference may
        // refuse one of these for its layout alone.
        let surplus =
            [[self.current.bytes.trim_ascii_end(), b" 1\n"].concat(), [&self.current.bytes[..], b" 1\n"].concat()];
        self.checks_counts =
            (self.test)(&surplus[0])? == Answer::Invalid && (self.test)(&surplus[1])? == Answer::Invalid;
        loop {
            let before = self.current.bytes.clone();
            self.delete_lines()?;
            self.level()?;
            self.delete_tokens()?;
            self.simplify_values()?;
            if self.current.bytes == before && !self.delete_scattered_pair()? {
                return Ok(());
            }
        }
    }

    fn apply(&mut self, edits: Vec<Edit>) -> Result<bool, Stop> {
        self.adopt(self.current.edited(edits))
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
