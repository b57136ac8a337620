//! Changes to text: to a whole input, or to the contents of a JSON string.

use std::ops::Range;

use super::{Materials, Random, values};
use crate::input::edits::edited;
use crate::input::shrink;
use crate::input::tokens::{self, Class};

pub type TextChange = fn(&[u8], &mut Materials) -> Option<Vec<u8>>;

/// Each with its weight. Those for a JSON string come first.
pub const CHANGES: [(u64, TextChange); 14] = [
    (10, |text, materials| insert(text, values::character(materials.random), materials.random)),
    (10, |text, materials| insert(text, values::symbol(materials.random), materials.random)),
    (4, insert_prefix),
    (6, change_case),
    (4, replace_word),
    (4, delete_piece),
    (4, repeat_piece),
    (2, borrow_piece),
    (2, swap_words),
    (12, replace_number),
    (6, resize_row),
    (3, change_lines),
    (2, respell_number),
    (2, damage),
];
pub const FOR_STRINGS: usize = 10;

fn spliced(text: &[u8], range: Range<usize>, new: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    Some([&text[..range.start], new.as_ref(), &text[range.end..]].concat())
}

/// The same, unless that would run two numbers together. A size of 446446 in the place of 446 only makes a case slow.
fn spliced_apart(text: &[u8], range: Range<usize>, new: &[u8]) -> Option<Vec<u8>> {
    let seams = [range.start, range.start + new.len()];
    let joins_digits = |text: &[u8], at: usize| {
        at > 0 && text.get(at - 1..=at).is_some_and(|pair| pair.iter().all(u8::is_ascii_digit))
    };
    spliced(text, range, new).filter(|changed| !seams.iter().any(|&at| joins_digits(changed, at)))
}

/// The words and numbers, each with whether it is a number.
fn tokens(text: &[u8]) -> Vec<(Range<usize>, bool)> {
    let all = tokens::of_text(text).into_iter().filter(|token| matches!(token.class, Class::Word | Class::Number));
    all.map(|token| (token.span, token.class == Class::Number)).collect()
}

fn pick_token(text: &[u8], wants_number: bool, random: &mut Random) -> Option<Range<usize>> {
    let fitting: Vec<_> = tokens(text).into_iter().filter(|(_, is_number)| *is_number == wants_number).collect();
    random.pick(&fitting).map(|(span, _)| span.clone())
}

/// Mostly at the start or the end of a token, where syntax is; sometimes in place of a whole one.
fn insert(text: &[u8], new: &str, random: &mut Random) -> Option<Vec<u8>> {
    let token =
        pick_token(text, false, random).filter(|_| !random.one_in(4)).or_else(|| pick_token(text, true, random));
    let token = token.or_else(|| pick_token(text, false, random)).unwrap_or(0..0);
    let inside = token.start + random.below(token.len());
    let range =
        [token.start..token.start, token.end..token.end, token.end..token.end, inside..inside, inside..inside, token];
    spliced(text, random.pick(&range)?.clone(), new)
}

/// Puts a scrap, or a symbol that the text already has, before a word. There it is most likely read as syntax.
fn insert_prefix(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let start = pick_token(text, false, random)?.start;
    let mut symbols: Vec<u8> = text.iter().copied().filter(u8::is_ascii_punctuation).collect();
    symbols.sort_unstable();
    symbols.dedup();
    match random.pick(&symbols).filter(|_| random.one_in(3)) {
        Some(&symbol) => spliced(text, start..start, [symbol]),
        None => spliced(text, start..start, values::scrap(random)),
    }
}

fn change_case(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let word = pick_token(text, false, random)?;
    let span = if random.one_in(2) { word.start..word.start + 1 } else { word };
    let (upper, lower) = (text[span.clone()].to_ascii_uppercase(), text[span.clone()].to_ascii_lowercase());
    spliced(text, span.clone(), if upper == text[span] { lower } else { upper })
}

fn replace_word(text: &[u8], Materials { random, words, .. }: &mut Materials) -> Option<Vec<u8>> {
    spliced(text, pick_token(text, false, random)?, random.pick(words)?.as_bytes())
}

fn replace_number(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let counts = shrink::counts(text);
    let free: Vec<_> =
        tokens(text).into_iter().filter(|(span, is_number)| *is_number && !counts.contains(span)).collect();
    let span = random.pick(&free)?.0.clone();
    spliced(text, span.clone(), values::number(str::from_utf8(&text[span]).ok()?, random))
}

fn respell_number(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let span = pick_token(text, true, random)?;
    match random.one_in(2) {
        true => spliced(text, span.start..span.start, random.text(&["+", "0", "000000000000000000000000", "-", "0x"])),
        false => spliced(text, span.end..span.end, random.text(&[".0", ".", "e1", "_0", ",0", "L"])),
    }
}

/// One to three tokens, with the separator before them, or else the one after them: `&k=1` in `?j=0&k=1`.
fn pick_piece(text: &[u8], random: &mut Random) -> Option<Range<usize>> {
    let spans: Vec<Range<usize>> = tokens(text).into_iter().map(|(span, _)| span).collect();
    let first = random.below(spans.len());
    let last = (first + random.below(3)).min(spans.len().checked_sub(1)?);
    Some(match (first.checked_sub(1), spans.get(last + 1)) {
        (Some(before), _) if !random.one_in(4) => spans[before].end..spans[last].end,
        (_, Some(next)) => spans[first].start..next.start,
        _ => spans[first].start..spans[last].end,
    })
}

fn delete_piece(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let piece = if random.one_in(4) { pick_token(text, false, random) } else { pick_piece(text, random) };
    spliced_apart(text, piece?, b"")
}

fn repeat_piece(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let piece = pick_piece(text, random)?;
    spliced_apart(text, piece.end..piece.end, &text[piece])
}

fn borrow_piece(text: &[u8], Materials { random, other_input, .. }: &mut Materials) -> Option<Vec<u8>> {
    let (ours, theirs) = (pick_piece(text, random)?, pick_piece(other_input, random)?);
    spliced_apart(text, if random.one_in(2) { ours.end..ours.end } else { ours }, &other_input[theirs])
}

fn swap_words(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let wants_number = random.one_in(2);
    let (one, other) = (pick_token(text, wants_number, random)?, pick_token(text, wants_number, random)?);
    Some(edited(text, vec![(one.clone(), text[other.clone()].to_vec()), (other, text[one].to_vec())]))
}

fn split_lines(text: &[u8]) -> Vec<Vec<u8>> {
    text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect()
}

/// Changes the nearest number in `before` that equals `old`, as it most likely counts what was just resized.
fn recount(before: &[u8], old: usize, new: usize) -> Vec<u8> {
    let count = tokens(before).into_iter().rfind(|(span, _)| before[span.clone()] == *old.to_string().as_bytes());
    count.and_then(|(span, _)| spliced(before, span, new.to_string())).unwrap_or_else(|| before.to_vec())
}

/// Takes a word out of a line, repeats one, or empties it. A count or a keyword at its start may stay.
fn resize_row(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let lines = split_lines(text);
    let at = random.below(lines.len());
    let line = lines.get(at)?;
    let gap = if line.contains(&b',') && !line.contains(&b' ') { b',' } else { b' ' };
    let mut row: Vec<&[u8]> = line.trim_ascii().split(|&byte| byte == gap).filter(|word| !word.is_empty()).collect();
    let head: Vec<&[u8]> = row.drain(..random.below(2).min(row.len())).collect();
    let (old, place) = (row.len(), random.below(row.len()));
    match random.below(4) {
        0 => row.clear(),
        1 if old > 0 => drop(row.remove(place)),
        2 => row.extend(row.clone()),
        _ => row.insert(place, row.get(place)?),
    }
    let before = recount(&[lines[..at].concat(), head.concat()].concat(), old, row.len());
    let gap_after_head = (!head.is_empty() && !row.is_empty()).then_some(gap);
    Some(
        [
            &before,
            gap_after_head.as_slice(),
            &row.join(&gap),
            &line[line.trim_ascii_end().len()..],
            &lines[at + 1..].concat(),
        ]
        .concat(),
    )
}

fn change_lines(text: &[u8], Materials { random, other_input, .. }: &mut Materials) -> Option<Vec<u8>> {
    let mut lines = split_lines(text);
    let (old, at, other) = (lines.len().checked_sub(1)?, random.below(lines.len()), random.below(lines.len()));
    match random.below(5) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, [lines[at].trim_ascii_end(), b"\n"].concat()),
        2 => lines.swap(at, other),
        3 => lines[at] = split_lines(other_input).get(at)?.clone(),
        _ => lines.insert(at, b"\n".to_vec()),
    }
    if let Some(new) = lines.len().checked_sub(1).filter(|_| at > 0) {
        lines[0] = recount(&lines[0], old, new);
    }
    Some(lines.concat())
}

/// What editors and transfers do to a file, and worse.
pub fn damage(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let (at, end) = (random.below(text.len() + 1), text.len());
    match random.below(7) {
        0 => spliced(text, at..end, ""),
        1 => spliced(text, at..end.min(at + 1), ""),
        2 => spliced(text, at..at, [[0xff, 0xc3, 0x85, 0xa0][random.below(4)]]),
        3 => spliced(text, 0..0, "\u{feff}"),
        4 => Some(text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])),
        5 => Some(text.strip_suffix(b"\n").map_or_else(|| [text, b"\n"].concat(), <[u8]>::to_vec)),
        _ => spliced(text, at..at, values::character(random)),
    }
}
