//! Tells from the outside whether an input has made the programs behave in a new way. It needs no coverage tool,
//! and it sees into native code, where none reaches.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::check::plan::Lane;
use crate::check::tally::Failure;
use crate::input::form::Form;
use crate::input::tokens::outline;
use crate::model::case::Case;
use crate::model::diff;

/// This bound keeps memory flat, however long a run is.
const MOST_TRAITS: usize = 20_000;

#[derive(Default)]
pub struct Novelty {
    traits: HashSet<u64>,
}

impl Novelty {
    /// Whether the case has a trait that none had before. `ways_to_fail` are traits too.
    pub fn is_new(&mut self, case: &Case, form: Form, ways_to_fail: &[u64]) -> bool {
        let before = self.traits.len();
        if before < MOST_TRAITS {
            self.traits.extend(traits(case, form).iter().chain(ways_to_fail));
        }
        self.traits.len() > before
    }
}

/// A rejection's trait is its message. Binary output has its first byte with its size.
/// Text has each three signs in a row of its outline, and each sign that only the input has.
fn traits(case: &Case, form: Form) -> Vec<u64> {
    let (input, output) = (case.stdin.inline().unwrap_or_default(), case.stdout.inline().unwrap_or_default());
    if case.exit != 0 {
        return vec![rejection(case)];
    } else if form.is_binary {
        return vec![hash_of((output.first(), output.len().next_power_of_two())), hash_of(input.first())];
    }
    let printed = outline(output);
    let lost: BTreeSet<u8> = outline(input).into_iter().filter(|sign| !printed.contains(sign)).collect();
    printed.windows(3).map(hash_of).chain(lost.iter().map(hash_of)).collect()
}

/// A hash of the start of the reference's message, without what it quotes of the input.
pub fn rejection(case: &Case) -> u64 {
    let input = case.stdin.inline().unwrap_or_default();
    let words = case.stderr.as_deref().unwrap_or_default().split(u8::is_ascii_whitespace);
    let is_own = |word: &&[u8]| word.iter().all(u8::is_ascii_alphabetic) && memchr::memmem::find(input, word).is_none();
    hash_of(words.filter(is_own).take(4).collect::<Vec<_>>())
}

/// A hash of the way in which a program failed.
pub fn way_to_fail(lane: &Lane, case: &Case, failure: &Failure) -> u64 {
    let [expected, actual] =
        diff::without_common_ends(case.stdout.inline().unwrap_or_default(), &failure.outcome.stdout);
    let start = |part: &[u8]| outline(&part[..part.len().min(2)]);
    hash_of((lane.program.name(), failure.kind, start(expected), start(actual)))
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
