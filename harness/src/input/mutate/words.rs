//! Puts words from the dictionary and odd characters into text, and changes the letters of its own words.

use std::ops::Range;

use super::runs::{pick_run, pick_token};
use super::{Materials, Random, Table, spliced, values};
use crate::input::edits::edited;
use crate::input::form::Form;
use crate::input::tokens::{self, Class};

pub const MUTATIONS: Table = &[
    (10, |text, materials| insert(text, &word(materials)?, materials.random)),
    (6, |text, materials| insert(text, values::character(materials.random).as_bytes(), materials.random)),
    (8, |text, materials| insert(text, values::symbol(materials.random).as_bytes(), materials.random)),
    (8, |text, materials| spliced(text, pick_token(text, Class::Word, materials.random)?, word(materials)?)),
    (3, |text, materials| spliced(text, pick_run(text, materials.random)?, word(materials)?)),
    (3, replace_symbol),
    (6, replace_end_of_word),
    (5, change_letter),
    (4, change_case),
    (2, rename),
    (4, insert_two),
];

/// A word from the dictionary, or now and then two that are joined.
pub fn word(Materials { random, dictionary, .. }: &mut Materials) -> Option<Vec<u8>> {
    let first = dictionary.word(random)?;
    Some(if random.one_in(8) { [first, dictionary.word(random)?].concat() } else { first.to_vec() })
}

/// It goes mostly between two tokens, where syntax is, and sometimes into one or in its place.
fn insert(text: &[u8], new: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let all = tokens::of_text(text.strip_suffix(b"\n").unwrap_or(text));
    let Some(token) = random.pick(&all) else { return spliced(text, 0..0, new) };
    let Range { start, end } = token.span;
    let inside = if token.class == Class::Foreign { start } else { start + random.below(end - start) };
    let (from, to) =
        random.choose(&[(start, start), (start, start), (end, end), (end, end), (inside, inside), (start, end)]);
    spliced(text, from..to, new)
}

/// Two odd things go side by side, as an escape does before the character that it protects.
fn insert_two(text: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let mut odd = || match materials.random.below(5) {
        0 => Some(values::character(materials.random).into()),
        1 => Some(values::symbol(materials.random).into()),
        2 => Some(materials.random.below(10).to_string().into()),
        _ => word(materials),
    };
    let pair: Vec<u8> = [odd()?, odd()?].concat();
    insert(text, &pair, materials.random)
}

fn replace_symbol(text: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let span = pick_token(text, Class::Symbol, materials.random)?;
    let own = pick_token(materials.other_input, Class::Symbol, materials.random).filter(|_| materials.random.one_in(2));
    spliced(text, span, own.map_or(values::symbol(materials.random).as_bytes(), |own| &materials.other_input[own]))
}

/// A word gets another beginning or, more often, another ending.
fn replace_end_of_word(text: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let span = pick_token(text, Class::Word, materials.random)?;
    let cut = span.start + materials.random.below(span.len() + 1);
    spliced(text, if materials.random.one_in(4) { span.start..cut } else { cut..span.end }, word(materials)?)
}

fn change_letter(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let span = pick_token(text, Class::Word, random)?;
    let at = span.start + random.below(span.len());
    let letter = if text[at].is_ascii_uppercase() { b'A' } else { b'a' } + random.below(26) as u8;
    match random.below(5) {
        0 => spliced(text, at..at + 1, []),
        1 => spliced(text, at..at, [text[at]]),
        2 => spliced(text, at + 1..at + 1, [letter]),
        3 => spliced(text, span.start..at + 1, [letter]),
        _ => spliced(text, at..at + 1, [letter]),
    }
}

fn change_case(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let word = pick_token(text, Class::Word, random)?;
    let span = if random.one_in(2) { word.start..word.start + 1 } else { word };
    let (upper, lower) = (text[span.clone()].to_ascii_uppercase(), text[span.clone()].to_ascii_lowercase());
    spliced(text, span.clone(), if upper == text[span] { lower } else { upper })
}

/// A word changes wherever it stands, so that a name still agrees with its uses.
pub fn rename(input: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let mut all = tokens::of_input(input, Form::default());
    all.retain(|token| token.class == Class::Word);
    let (old, new) = (&input[materials.random.pick(&all)?.span.clone()], word(materials)?);
    let uses = all.into_iter().filter(|token| input[token.span.clone()] == *old);
    Some(edited(input, uses.map(|token| (token.span, new.clone())).collect()))
}
