//! Deletes, repeats, swaps, splices and wraps runs of tokens.

use std::ops::Range;

use super::{Materials, Random, Table, spliced, values};
use crate::input::edits::edited;
use crate::input::tokens::{self, Class};

pub const MUTATIONS: Table = &[
    (6, |text, materials| spliced(text, pick_run(text, materials.random)?, "")),
    (5, repeat),
    (5, splice),
    (2, cross),
    (2, swap),
    (2, keep_only),
    (2, wrap),
    (1, unwrap),
    (2, damage),
];

const BRACKETS: [[u8; 2]; 7] = [*b"()", *b"[]", *b"{}", *b"<>", *b"\"\"", *b"''", *b"``"];

pub fn spans(text: &[u8], class: Class) -> Vec<Range<usize>> {
    tokens::of_text(text).into_iter().filter(|token| token.class == class).map(|token| token.span).collect()
}

pub fn pick_token(text: &[u8], class: Class, random: &mut Random) -> Option<Range<usize>> {
    random.pick(&spans(text, class)).cloned()
}

/// A few tokens in a row. Their number is mostly even, so that each item comes with a separator: `&k=1` in `?j=0&k=1`.
pub fn pick_run(text: &[u8], random: &mut Random) -> Option<Range<usize>> {
    let all = tokens::of_text(text.strip_suffix(b"\n").unwrap_or(text));
    let length = random.choose(&[1, 1, 2, 2, 2, 3, 4, 4, 6, 8]).min(all.len());
    let run = &all[random.below(all.len() + 1 - length)..][..length];
    Some(run.first()?.span.start..run.last()?.span.end)
}

fn repeat(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let run = pick_run(text, random)?;
    let at = if random.one_in(4) { pick_run(text, random)?.end } else { run.end };
    spliced(text, at..at, text[run].repeat(random.choose(&[1, 1, 1, 2, 3])))
}

/// A run of the other input goes after a run of this one, or in its place.
fn splice(text: &[u8], Materials { random, other_input, .. }: &mut Materials) -> Option<Vec<u8>> {
    let (ours, theirs) = (pick_run(text, random)?, pick_run(other_input, random)?);
    spliced(text, if random.one_in(2) { ours.end..ours.end } else { ours }, &other_input[theirs])
}

/// The start of this input gets the end of the other. They meet at a token that both have.
fn cross(text: &[u8], Materials { random, other_input, .. }: &mut Materials) -> Option<Vec<u8>> {
    let ours = random.pick(&tokens::of_text(text))?.clone();
    let mut theirs = tokens::of_text(other_input);
    theirs
        .retain(|token| token.character == ours.character || token.class == ours.class && ours.class <= Class::Number);
    spliced(text, ours.span.start..text.len(), &other_input[random.pick(&theirs)?.span.start..])
}

fn swap(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let class = random.choose(&[Some(Class::Word), Some(Class::Number), None]);
    let mut pick = || match class {
        Some(class) => pick_token(text, class, random),
        None => pick_run(text, random),
    };
    let (one, other) = (pick()?, pick()?);
    Some(edited(text, vec![(one.clone(), text[other.clone()].to_vec()), (other, text[one].to_vec())]))
}

fn keep_only(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let run = pick_run(text, random)?;
    let start = if random.one_in(2) { 0 } else { run.start };
    spliced(text, 0..text.len() - usize::from(text.ends_with(b"\n")), &text[start..run.end])
}

fn wrap(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let run = if random.one_in(4) { 0..text.trim_ascii_end().len() } else { pick_run(text, random)? };
    let ([open, close], depth) = (random.choose(&BRACKETS), random.choose(&[1, 1, 1, 1, 2, 3]));
    spliced(text, run.clone(), [&vec![open; depth], &text[run], &vec![close; depth]].concat())
}

/// Takes away a pair of brackets or quotes, or what is between them.
fn unwrap(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let opening = |(at, byte): (usize, &u8)| Some((at, *BRACKETS.iter().find(|[open, _]| open == byte)?));
    let (start, [open, close]) = *random.pick(&text.iter().enumerate().filter_map(opening).collect::<Vec<_>>())?;
    let mut depth = 1;
    let end = (start + 1..text.len()).find(|&at| {
        depth += if text[at] == close { -1 } else { i32::from(text[at] == open) };
        depth == 0
    })?;
    if random.one_in(2) {
        spliced(text, start + 1..end, "")
    } else {
        spliced(text, start..end + 1, &text[start + 1..end])
    }
}

/// What editors and transfers do to a file, and worse.
pub fn damage(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let (at, end) = (random.below(text.len() + 1), text.len());
    match random.below(7) {
        0 => spliced(text, at..end, ""),
        1 => spliced(text, at..end.min(at + 1), ""),
        2 => spliced(text, at..at, [random.choose(&[0xff, 0xc3, 0x85, 0xa0])]),
        3 => spliced(text, 0..0, "\u{feff}"),
        4 => Some(text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])),
        5 => Some(text.strip_suffix(b"\n").map_or_else(|| [text, b"\n"].concat(), <[u8]>::to_vec)),
        _ => spliced(text, at..at, values::character(random)),
    }
}
