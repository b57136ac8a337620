//! Changes the numbers in text: their values, their spelling, and several that belong together.

use std::ops::Range;

use super::runs::{pick_token, spans};
use super::{Materials, Table, spliced, values};
use crate::input::edits::edited;
use crate::input::shrink;
use crate::input::tokens::Class;

pub const MUTATIONS: Table = &[
    (18, replace),
    (5, pass_a_type_limit),
    (4, replace_two),
    (3, relate),
    (7, respell),
    (3, change_digit),
    (2, from_word),
    (5, set_date),
];

/// The numbers that do not count what follows them. A wrong count is only rejected.
fn free_numbers(text: &[u8]) -> Vec<Range<usize>> {
    let mut numbers = spans(text, Class::Number);
    let counts = if numbers.len() > 1 { shrink::counts(text) } else { Vec::new() };
    numbers.retain(|span| !counts.contains(span));
    numbers
}

fn replace(text: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let span = materials.random.pick(&free_numbers(text))?.clone();
    spliced(text, span.clone(), values::number(&text[span], materials))
}

/// A number becomes one of the first that a 32-bit integer, a double or a 64-bit integer cannot hold.
fn pass_a_type_limit(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let size = (1_i128 << random.choose(&[31, 32, 53, 53, 63, 64])) + 1;
    let span = random.pick(&free_numbers(text))?.clone();
    spliced(text, span, if random.one_in(4) { -size } else { size }.to_string())
}

/// Two neighbours change together, and half of the time they become equal.
fn replace_two(text: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let numbers = free_numbers(text);
    let [one, other] = numbers.get(materials.random.below(numbers.len().saturating_sub(1))..)?.first_chunk()?.clone();
    let first = values::number(&text[one.clone()], materials);
    let second =
        if materials.random.one_in(2) { first.clone() } else { values::number(&text[other.clone()], materials) };
    Some(edited(text, vec![(one, first.into()), (other, second.into())]))
}

/// A number becomes another of the input, or its neighbour. That gives ties, and indexes just past an end.
fn relate(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let other: i64 = str::from_utf8(&text[pick_token(text, Class::Number, random)?]).ok()?.parse().ok()?;
    let new = i128::from(other) + random.choose(&[-1, 0, 0, 1]);
    spliced(text, random.pick(&free_numbers(text))?.clone(), new.to_string())
}

fn respell(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let Range { start, end } = pick_token(text, Class::Number, random)?;
    match random.one_in(2) {
        true => spliced(
            text,
            start..start,
            random.choose(&["+", "-", "0", "0", "00", "000000000000000000000000", "0x", "."]),
        ),
        false => spliced(text, end..end, random.choose(&[".0", ".5", ".", ".000000001", "e1", "E-1", "_0", ",5", "L"])),
    }
}

/// One digit changes and the width stays, as fields of a fixed width need.
fn change_digit(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let span = random.pick(&free_numbers(text))?.clone();
    let at = Some(span.start + random.below(span.len())).filter(|&at| text[at].is_ascii_digit())?;
    spliced(text, at..at + 1, [random.choose(b"001234567899")])
}

fn from_word(text: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    spliced(text, pick_token(text, Class::Word, materials.random)?, values::number(b"1", materials))
}

/// Three numbers in a row, with a year at either end, become a date at the end of a month. So do eight digits.
fn set_date(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let (numbers, mut dates) = (spans(text, Class::Number), Vec::new());
    for (at, Range { start, end }) in numbers.iter().cloned().enumerate() {
        dates.extend((end - start == 8).then_some([start..start + 4, start + 4..start + 6, start + 6..end]));
        match numbers[at..].first_chunk().cloned() {
            Some([a, b, c]) if a.len() == 4 && b.len() <= 2 && c.len() <= 2 => dates.push([a, b, c]),
            Some([a, b, c]) if a.len() <= 2 && b.len() <= 2 && c.len() == 4 => {
                dates.extend([[c.clone(), b.clone(), a.clone()], [c, a, b]]);
            }
            _ => {}
        }
    }
    let fields = random.pick(&dates)?.iter().zip(values::date(random));
    Some(edited(text, fields.map(|(span, value)| (span.clone(), format!("{value:00$}", span.len()).into())).collect()))
}
