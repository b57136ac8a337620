//! Changes the lengths of the lists in text, and keeps a count before a list right.

use std::ops::Range;

use super::runs::{pick_run, spans};
use super::{Materials, Random, Table, spliced, values};
use crate::input::tokens::Class;

pub const MUTATIONS: Table = &[(4, resize_row), (3, change_lines), (1, stretch)];

/// Libraries change their method at some length: a sort, say, is stable up to 12 or 32 items and not beyond.
pub fn long_length(random: &mut Random) -> usize {
    random.choose(&[13, 13, 13, 16, 17, 17, 32, 33, 33, 33, 65, 129, 256, 300])
}

/// A long list of these items. Its new ones are copies, half of them with one number changed, so many are tied.
pub fn grown(items: &[Vec<u8>], random: &mut Random) -> Option<Vec<Vec<u8>>> {
    let copy = |number: usize, random: &mut Random| {
        let item = random.pick(items)?;
        let class = if random.one_in(3) { Class::Word } else { Class::Number };
        match random.pick(&spans(item, class)).filter(|_| random.one_in(2)).cloned() {
            Some(span) if class == Class::Number => spliced(item, span, (1 + random.below(number + 3)).to_string()),
            Some(span) if !is_keyword(item, &span) => spliced(item, span.end..span.end, [b'a' + (number % 26) as u8]),
            _ => Some(item.clone()),
        }
    };
    (0..long_length(random)).map(|number| copy(number, random)).collect()
}

/// The name of a field and a literal such as `null` must stay as they are.
fn is_keyword(item: &[u8], word: &Range<usize>) -> bool {
    item[word.end..].starts_with(b"\":") || [&b"null"[..], b"true", b"false", b"e", b"E"].contains(&&item[word.clone()])
}

/// Drops, repeats or reorders some items, or makes the list long.
pub fn resized(mut items: Vec<Vec<u8>>, random: &mut Random) -> Option<Vec<Vec<u8>>> {
    let [at, other] = [(); 2].map(|()| random.below(items.len()));
    let item = items.get(at)?.clone();
    match random.below(12) {
        0 => items.clear(),
        1..=3 => drop(items.remove(at)),
        4 => items = vec![item],
        5 => items.reverse(),
        6 => items.swap(at, other),
        7 => items.extend(items.clone()),
        8 => items = grown(&items, random)?,
        _ => items.insert(other, item),
    }
    Some(items)
}

/// Changes the nearest number in `before` that equals `old`, as it most likely counts what was just resized.
fn recount(before: &[u8], old: usize, new: usize) -> Vec<u8> {
    let count =
        spans(before, Class::Number).into_iter().rfind(|span| before[span.clone()] == *old.to_string().as_bytes());
    count.and_then(|span| spliced(before, span, new.to_string())).unwrap_or_else(|| before.to_vec())
}

fn lines_of(text: &[u8]) -> Vec<Vec<u8>> {
    text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect()
}

fn ending_of(text: &[u8]) -> &'static [u8] {
    if text.ends_with(b"\n") { b"\n" } else { b"" }
}

/// Resizes the list that a line is. A count or a keyword at its start may stay.
fn resize_row(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let mut lines = lines_of(text);
    let at = random.below(lines.len());
    let gaps: Vec<u8> = lines[at].iter().copied().filter(|byte| b" \t,;|&/".contains(byte)).collect();
    let gap = random.pick(&gaps).copied().unwrap_or(b' ');
    let mut row: Vec<Vec<u8>> = lines[at].split(|&byte| byte == gap).map(<[u8]>::to_vec).collect();
    let items = row.split_off(random.below(2));
    let (old, items) = (items.len(), resized(items, random)?);
    let new = items.len();
    let counter = row.first_mut().or(lines[..at].last_mut());
    counter.into_iter().for_each(|before| *before = recount(before, old, new));
    lines[at] = [row, items].concat().join(&gap);
    Some([&lines.join(&b'\n'), ending_of(text)].concat())
}

/// Resizes the list of lines. The first few may stay, as a header does.
fn change_lines(text: &[u8], Materials { random, other_input, .. }: &mut Materials) -> Option<Vec<u8>> {
    let mut lines = lines_of(text);
    let mut body = lines.split_off(random.below(lines.len().min(4)));
    let old = body.len();
    match random.below(6) {
        0 => body.insert(random.below(old + 1), Vec::new()),
        1 => body.insert(random.below(old + 1), random.pick(&lines_of(other_input))?.clone()),
        _ => body = resized(body, random)?,
    }
    let header = (!lines.is_empty()).then(|| recount(&lines.join(&b'\n'), old, body.len()));
    Some([&header.into_iter().chain(body).collect::<Vec<_>>().join(&b'\n'), ending_of(text)].concat())
}

/// Repeats a run of tokens many times, or one odd character.
fn stretch(text: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let run = pick_run(text, random)?;
    let unit = if random.one_in(6) { values::character(random).as_bytes() } else { &text[run.clone()] };
    spliced(text, run, unit.repeat(long_length(random)))
}
