//! Sorts the ways in which an output is wrong into classes.
//!
//! For the expected `{"name":"a%3Ab","size":3}` and the actual `{"name":"a:b","size":4}` there are two
//! changes: at `name`, a symbol and some letters have become a symbol, and at `size` a number is another.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Range;

use super::hints::symptoms::Symptom;
use crate::input::form;
use crate::input::tokens::{self, Class, PLAIN_LETTERS};
use crate::model::comparison::trees::{self, Step};
use crate::model::comparison::{Comparison, Form, StdoutRule};
use crate::model::json::{self, Node};
use crate::model::{diff, text};

const MOST_DIFFERENCES: usize = 50;
/// Texts that differ over a longer stretch than this are not aligned.
const LONGEST_ALIGNED: usize = 1024;
/// More differences, and longer texts, are not searched for another order of the same values.
const MOST_SORTED: usize = 5000;
const LONGEST_SORTED: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    /// The JSON fields or the label, such as `total:`, that the program itself prints before the wrong value.
    pub place: String,
    pub class: ChangeClass,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeClass {
    /// One that seldom comes about by chance, such as an overflow or another letter case.
    Telling(Symptom),
    /// The right pieces are in another order.
    Order,
    /// Only spacing, or the spelling of JSON, differs.
    Layout,
    /// A number is another.
    Number,
    /// A word has lost its end, or has gained one.
    Ending(Ordering),
    /// Tokens of the first classes have become tokens of the second. Numbers count as words here.
    Tokens(BTreeSet<Class>, BTreeSet<Class>),
    /// A JSON value has another type or length, or one side lacks it.
    Shape(Option<&'static str>, Option<&'static str>),
    /// An output that is no text is shorter than the expected one, as long, or longer.
    Length(Ordering),
    /// Too long a stretch differs to say how. Shrinking need not keep this class.
    Unaligned,
}

impl Change {
    /// No other bug than an overflow is off by a multiple of 2^31.
    pub fn names_its_bug(&self) -> bool {
        self.class == ChangeClass::Telling(Symptom::Overflow32)
    }

    /// Whether it tells of the limits of a type of number, such as an overflow.
    pub fn is_of_a_number_type(&self) -> bool {
        matches!(self.class, ChangeClass::Telling(symptom) if symptom.is_about_numbers())
    }
}

/// There is always at least one.
pub fn between([expected, actual]: [&[u8]; 2], input: &[u8], is_binary: bool, rule: &StdoutRule) -> BTreeSet<Change> {
    // Where the inputs are binary, an output is often valid UTF-8 by chance.
    let is_text = |output: &[u8]| form::is_text(output) && (!is_binary || output.is_ascii());
    let input = String::from_utf8_lossy(&input[..input.len().min(4096)]).to_lowercase();
    let parse = |bytes| if rule.form == Form::Json { json::parse(bytes).ok() } else { form::as_json(bytes) };
    let mut changes = match (parse(expected), parse(actual)) {
        (Some(expected), Some(actual)) => in_trees(&expected, &actual, &input, rule),
        _ if !is_text(expected) && (is_binary || !is_text(actual)) || str::from_utf8(expected).is_err() => {
            let is_reordered = sorted(expected.iter()) == sorted(actual.iter());
            [unplaced(if is_reordered {
                ChangeClass::Order
            } else {
                ChangeClass::Length(actual.len().cmp(&expected.len()))
            })]
            .into()
        }
        _ => in_lines(expected, actual, &input, rule),
    };
    changes.extend(changes.is_empty().then(|| unplaced(ChangeClass::Layout)));
    changes
}

/// Each stretch of the right output that is wrong, with what stands in its place. One that recurs counts once.
pub fn replacements(expected: &[u8], actual: &[u8]) -> BTreeSet<[Vec<u8>; 2]> {
    let sides = diff::without_common_ends(expected, actual);
    if sides.iter().any(|side| side.len() > LONGEST_ALIGNED) {
        return [sides.map(<[u8]>::to_vec)].into();
    }
    let [old, new]: [Vec<_>; 2] = sides.map(|side| pieces(side).map(|(_, text)| text).collect());
    diff::hunks(&old, &new).into_iter().map(|(from, to)| [old[from].concat(), new[to].concat()]).collect()
}

/// The bytes of which a wrong output has more or fewer than the right one.
pub type Excess = BTreeSet<(u8, Ordering)>;

/// Digits and plain letters are left out, as shrinking brings them in everywhere.
pub fn excess(outputs: [&[u8]; 2], comparison: &Comparison) -> Excess {
    let [expected, actual] = outputs.map(|output| {
        let mut counts = [0_usize; 256];
        comparison
            .stdout
            .canonical(&comparison.without_ignored(output))
            .iter()
            .for_each(|&byte| counts[usize::from(byte)] += 1);
        counts
    });
    let telling =
        (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit() && !PLAIN_LETTERS.contains(&byte.to_ascii_lowercase()));
    let compared = telling.map(|byte| (byte, actual[usize::from(byte)].cmp(&expected[usize::from(byte)])));
    compared.filter(|(_, count)| count.is_ne()).collect()
}

fn unplaced(class: ChangeClass) -> Change {
    Change { place: String::new(), class }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

/// Whether a key or a label is one that the program prints, and not data from the input.
fn is_a_name(word: &[u8], input: &str) -> bool {
    word.len() > 1 && form::is_field_name(word) && !input.contains(&String::from_utf8_lossy(word).to_lowercase())
}

fn in_trees(expected: &Node, actual: &Node, input: &str, rule: &StdoutRule) -> BTreeSet<Change> {
    let differences = trees::differences(expected, actual, rule.tolerance, MOST_SORTED);
    let place_of = |difference: &trees::Difference| -> String {
        let named = |step: &Step| {
            if let Step::Key(key) = step { is_a_name(key, input).then(|| json::member_step(key)) } else { None }
        };
        // A key that only the wrong output has may be spoilt data.
        let known = difference.path.len().saturating_sub(usize::from(difference.expected.is_none()));
        difference.path[..known].iter().filter_map(named).collect()
    };
    let canonical = |node: Option<&Node>| {
        let mut bytes = Vec::new();
        node.iter().for_each(|node| trees::write_canonical(node, &mut bytes));
        bytes
    };
    let mut changes = BTreeSet::new();
    for here in differences.chunk_by(|one, other| place_of(one) == place_of(other)) {
        let is_reordered = sorted(here.iter().map(|one| canonical(one.expected)))
            == sorted(here.iter().map(|one| canonical(one.actual)));
        for difference in here.iter().take(MOST_DIFFERENCES) {
            let classes = match difference.scalars() {
                _ if is_reordered => [ChangeClass::Order].into(),
                Some((expected, actual)) => in_text(expected, actual),
                None => [ChangeClass::Shape(
                    difference.expected.map(Node::type_name),
                    difference.actual.map(Node::type_name),
                )]
                .into(),
            };
            changes.extend(classes.into_iter().map(|class| Change { place: place_of(difference), class }));
        }
    }
    changes
}

fn in_lines(expected: &[u8], actual: &[u8], input: &str, rule: &StdoutRule) -> BTreeSet<Change> {
    let (expected, actual) = diff::differing_parts(expected, actual);
    if text::words(expected).eq(text::words(actual)) {
        return BTreeSet::new();
    }
    let [wanted, printed] =
        [expected, actual].map(|text| text.trim_ascii_end().split(|&byte| byte == b'\n').collect::<Vec<_>>());
    if wanted.len() != printed.len() || sorted(wanted.iter()) == sorted(printed.iter()) {
        return in_text(expected, actual).into_iter().map(unplaced).collect();
    }
    let (mut changes, is_a_list) = (BTreeSet::new(), wanted.len() > 1);
    for (wanted, printed) in
        wanted.iter().zip(printed).filter(|(one, other)| !rule.accepts(one, other)).take(MOST_DIFFERENCES)
    {
        let start = &wanted[..diff::common_prefix(wanted, printed)];
        let labels = start.split_inclusive(|byte| b":=".contains(byte)).filter_map(|piece| {
            piece.strip_suffix(b":").or(piece.strip_suffix(b"="))?.rsplit(|byte| !byte.is_ascii_alphabetic()).next()
        });
        // In a list of values, the first word of a line often says which one follows.
        let first_word = memchr::memchr(b' ', start).filter(|_| is_a_list).map(|end| &start[..end]);
        let label = first_word.into_iter().chain(labels).rfind(|word| is_a_name(word, input));
        let place = String::from_utf8_lossy(label.unwrap_or_default()).into_owned();
        changes.extend(in_text(wanted, printed).into_iter().map(|class| Change { place: place.clone(), class }));
    }
    changes
}

fn pieces(text: &[u8]) -> impl Iterator<Item = (Class, &[u8])> {
    tokens::of_text(text).into_iter().map(|token| (token.class, &text[token.span]))
}

/// The classes of the stretches of tokens in which two texts differ.
fn in_text(expected: &[u8], actual: &[u8]) -> BTreeSet<ChangeClass> {
    let symptom = Symptom::of_values(expected, actual);
    let longest = expected.len().max(actual.len());
    // The order comes first, as `a A` for `A a` would pass for another letter case.
    if longest <= LONGEST_SORTED && expected != actual && sorted(pieces(expected)) == sorted(pieces(actual)) {
        return [ChangeClass::Order].into();
    } else if let Some(symptom) = symptom {
        return [ChangeClass::Telling(symptom)].into();
    }
    // Some of what is common stays on each side, so that the tokens around a difference are whole.
    let start = diff::common_prefix(expected, actual);
    let common_end = expected.len() - start - diff::without_common_ends(expected, actual)[0].len();
    let [start, cut] = [start, common_end].map(|common| common.saturating_sub(LONGEST_ALIGNED / 4));
    if longest - start - cut > LONGEST_ALIGNED {
        return [ChangeClass::Unaligned].into();
    }
    let [expected, actual]: [Vec<_>; 2] =
        [expected, actual].map(|text| pieces(&text[start..text.len() - cut]).collect());
    let [old, new]: [Vec<_>; 2] = [&expected, &actual].map(|side| side.iter().map(|(_, text)| *text).collect());
    let class_of = |(old, new): (Range<usize>, Range<usize>)| {
        let [old, new] = [&expected[old], &actual[new]];
        let classes = |side: &[(Class, &[u8])]| {
            side.iter().map(|(class, _)| if *class == Class::Number { Class::Word } else { *class }).collect()
        };
        let [old_text, new_text] =
            [old, new].map(|side| side.iter().flat_map(|(_, text)| *text).copied().collect::<Vec<u8>>());
        match (Symptom::of_values(&old_text, &new_text), old, new) {
            (Some(symptom), ..) => ChangeClass::Telling(symptom),
            (None, [(Class::Number, _)], [(Class::Number, _)]) => ChangeClass::Number,
            (None, [(Class::Word, old)], [(Class::Word, new)]) if old.starts_with(new) || new.starts_with(old) => {
                ChangeClass::Ending(new.len().cmp(&old.len()))
            }
            _ => ChangeClass::Tokens(classes(old), classes(new)),
        }
    };
    diff::hunks(&old, &new).into_iter().map(class_of).collect()
}
