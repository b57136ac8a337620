//! Makes new inputs from old ones. A mutation is a pure function of an input and some `Materials`.
//!
//! Text gets the mutations of `words`, `runs`, `numbers` and `shapes`. JSON gets those of `json`, which keep
//! it JSON and apply the ones for text inside its strings. Bytes that are no text get those of `binary`.

mod binary;
mod json;
mod numbers;
mod random;
mod runs;
mod shapes;
#[cfg(test)]
mod tests;
mod values;
mod words;

use std::ops::Range;

pub use random::Random;

use super::dictionary::Dictionary;
use super::form::{self, Form};

/// Programs are compared on small inputs, so no mutant grows beyond this many bytes.
const LONGEST_MUTANT: usize = 8 << 10;
/// A mutation may find nothing to work on, or make an input that is not allowed. This many are tried for one mutant.
const MOST_TRIES: usize = 40;

/// What a mutation may draw on.
pub struct Materials<'a> {
    pub random: &'a mut Random,
    /// Another input of the task.
    pub other_input: &'a [u8],
    pub dictionary: &'a Dictionary,
}

/// It returns nothing if the input has nothing for it to work on.
type Mutation = fn(&[u8], &mut Materials) -> Option<Vec<u8>>;

/// Mutations, each with its weight.
type Table = &'static [(usize, Mutation)];

const FOR_TEXT: [Table; 4] = [words::MUTATIONS, runs::MUTATIONS, numbers::MUTATIONS, shapes::MUTATIONS];

pub struct Mutant {
    pub input: Vec<u8>,
    /// The mutation that made it, if it was only one.
    pub maker: Option<Maker>,
}

/// A mutation's place in its mutator.
#[derive(Clone, Copy)]
pub struct Maker(usize);

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Text,
    Json,
    Binary,
}

struct Entry {
    subject: Subject,
    weight: usize,
    mutation: Mutation,
    /// The share of its recent mutants that were accepted, in parts of `WHOLE`.
    accepted: usize,
}

const WHOLE: usize = 1 << 12;

/// Chooses the mutations for one task. A rejected input tests little but the parser, so a mutation whose
/// results are mostly rejected is chosen less often.
pub struct Mutator {
    form: Form,
    entries: Vec<Entry>,
}

impl Mutator {
    pub fn new(form: Form) -> Self {
        let text = FOR_TEXT.map(|table| (Subject::Text, table));
        let tables = text.into_iter().chain([(Subject::Json, json::MUTATIONS), (Subject::Binary, binary::MUTATIONS)]);
        let entries = tables.flat_map(|(subject, table)| {
            table.iter().map(move |&(weight, mutation)| Entry { subject, weight, mutation, accepted: WHOLE / 2 })
        });
        Self { form, entries: entries.collect() }
    }

    /// Applies one mutation or a few. The input is one that `is_allowed` after each of them.
    pub fn mutate(
        &self,
        parent: &[u8],
        materials: &mut Materials,
        is_allowed: impl Fn(&[u8]) -> bool,
    ) -> Option<Mutant> {
        let wanted = materials.random.choose(&[1, 1, 1, 1, 2, 2, 2, 3, 4]);
        let (mut input, mut makers) = (parent.to_vec(), Vec::new());
        let mut subject = self.subject(parent);
        for _ in 0..MOST_TRIES {
            let at = self.draw(subject, materials.random);
            let Some(changed) = (self.entries[at].mutation)(&input, materials) else { continue };
            let is_new = changed != input && changed != parent;
            if is_new && changed.len() <= LONGEST_MUTANT.max(parent.len()) && is_allowed(&changed) {
                input = changed;
                makers.push(Maker(at));
                if makers.len() == wanted {
                    break;
                }
                subject = self.subject(&input);
            }
        }
        let first = *makers.first()?;
        Some(Mutant { input, maker: (makers.len() == 1).then_some(first) })
    }

    pub fn note(&mut self, Maker(at): Maker, was_accepted: bool) {
        let share = &mut self.entries[at].accepted;
        *share = (*share * 63 + usize::from(was_accepted) * WHOLE) / 64;
    }

    fn subject(&self, input: &[u8]) -> Subject {
        match self.form.is_binary {
            true => Subject::Binary,
            false if form::as_json(input).is_some() => Subject::Json,
            false => Subject::Text,
        }
    }

    /// A mutation that is never accepted keeps a ninth of its weight, since ports differ in what they reject too.
    fn draw(&self, subject: Subject, random: &mut Random) -> usize {
        let weight =
            |entry: &Entry| usize::from(entry.subject == subject) * entry.weight * (WHOLE / 8 + entry.accepted);
        random.weighted(self.entries.iter().map(weight))
    }
}

/// One mutation for text, chosen by weight alone. A few are tried until one applies.
fn mutate_text(text: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let all = FOR_TEXT.iter().copied().flatten();
    (0..4).find_map(|_| {
        let at = materials.random.weighted(all.clone().map(|(weight, _)| *weight));
        all.clone().nth(at)?.1(text, materials)
    })
}

fn spliced(input: &[u8], range: Range<usize>, new: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    Some([&input[..range.start], new.as_ref(), &input[range.end..]].concat())
}

/// Whether a mutant could ask for much more work than its parent: it is far longer, or it has a far larger number
/// that could be a size. A number beyond 32 bits is seldom taken for one.
pub fn may_be_costly(mutant: &[u8], parent: &[u8]) -> bool {
    let largest_size = |input: &[u8]| {
        let runs = input.split(|byte| !byte.is_ascii_digit());
        let numbers = runs.filter_map(|digits| str::from_utf8(digits).ok()?.parse::<u64>().ok());
        numbers.filter(|&number| number < i32::MAX as u64).max().unwrap_or(0)
    };
    mutant.len() > 2 * parent.len() + 64 || largest_size(mutant) > 2 * largest_size(parent) + 256
}
