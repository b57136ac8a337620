//! Mutations of bytes that are no text. They know what most such formats are made of: tags of one byte, integers
//! and floats of a fixed width, and lengths before what they measure.

use std::ops::Range;

use super::{Materials, Random, Table, mutate_text, shapes, spliced, values, words};

pub const MUTATIONS: Table = &[
    (8, |input, materials| spliced(input, pick_bytes(input, 1, materials.random)?, [tag(materials)])),
    (6, change_header),
    (3, |input, materials| spliced(input, pick_gap(input, materials.random), [tag(materials)])),
    (5, nudge),
    (5, |input, materials| spliced(input, pick_range(input, materials.random)?, [])),
    (8, overwrite_number),
    (14, put_field),
    (5, splice),
    (2, repeat),
    (16, replace_payload),
    (4, change_count),
    (2, wrap),
];

const LIMITS: [u8; 6] = [0, 1, 0x7f, 0x80, 0xff, 0xff];

fn pick_bytes(input: &[u8], length: usize, random: &mut Random) -> Option<Range<usize>> {
    let start = random.below(input.len().checked_sub(length)? + 1);
    Some(start..start + length)
}

fn pick_gap(input: &[u8], random: &mut Random) -> Range<usize> {
    let at = random.below(input.len() + 1);
    at..at
}

fn pick_range(input: &[u8], random: &mut Random) -> Option<Range<usize>> {
    let start = pick_bytes(input, 1, random)?.start;
    let length = if random.one_in(4) { input.len() } else { random.choose(&[1, 1, 1, 2, 2, 3, 4, 5, 8, 9]) };
    Some(start..input.len().min(start + length))
}

/// Any of the 256 values. Those at a limit and those that the code names come more often.
fn tag(Materials { random, dictionary, .. }: &mut Materials) -> u8 {
    match random.below(5) {
        4 => dictionary.word(random).map_or_else(|| random.byte(), |word| word[0]),
        0 => random.choose(&LIMITS),
        1 => dictionary.number(random).and_then(|number| number.parse().ok()).unwrap_or_else(|| random.byte()),
        _ => random.byte(),
    }
}

/// An integer or a float of this many bytes, in either byte order.
fn number(width: usize, materials: &mut Materials) -> Vec<u8> {
    let sign = materials.random.choose(&[1, 1, 1, -1]);
    let float = |materials: &mut Materials| values::float(materials).parse().unwrap_or(f64::NAN) * f64::from(sign);
    let mut bytes = match (materials.random.below(8), width) {
        (0, _) => (0..width).map(|_| materials.random.byte()).collect(),
        (1 | 2, 4) => (float(materials) as f32).to_le_bytes().to_vec(),
        (1 | 2, 8) => float(materials).to_le_bytes().to_vec(),
        (3, _) => (materials.random.below(20) as i128 * i128::from(sign)).to_le_bytes()[..width].to_vec(),
        _ => values::limit(materials).wrapping_mul(sign.into()).to_le_bytes()[..width].to_vec(),
    };
    if !materials.random.one_in(3) {
        bytes.reverse();
    }
    bytes
}

/// The first few bytes mostly say what the rest is.
fn change_header(input: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let span = pick_bytes(&input[..input.len().min(3)], 1, materials.random)?;
    spliced(input, span, [if materials.random.one_in(2) { materials.random.choose(&LIMITS) } else { tag(materials) }])
}

fn nudge(input: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let span = pick_bytes(input, 1, random)?;
    let old = input[span.start];
    let new = if random.one_in(2) {
        old ^ 1 << random.below(8)
    } else {
        old.wrapping_add_signed(random.choose(&[-2, -1, 1, 2]))
    };
    spliced(input, span, [new])
}

fn overwrite_number(input: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let width = materials.random.choose(&[2, 4, 8]);
    let at_end = input.len().checked_sub(width)?..input.len();
    let span = if materials.random.one_in(3) { at_end } else { pick_bytes(input, width, materials.random)? };
    spliced(input, span, number(width, materials))
}

/// A tag or two and a number take the place of some bytes, or of all of them.
fn put_field(input: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let mut field: Vec<u8> = (0..materials.random.choose(&[1, 1, 2])).map(|_| tag(materials)).collect();
    field.extend(number(materials.random.choose(&[0, 1, 2, 4, 4, 8, 8, 16]), materials));
    let span = pick_range(input, materials.random).filter(|_| !materials.random.one_in(3));
    spliced(input, span.unwrap_or(0..input.len()), field)
}

fn splice(input: &[u8], Materials { random, other_input, .. }: &mut Materials) -> Option<Vec<u8>> {
    let theirs = if random.one_in(2) { 0..other_input.len() } else { pick_range(other_input, random)? };
    let ours = if random.one_in(4) { pick_gap(input, random) } else { pick_range(input, random)? };
    spliced(input, ours, &other_input[theirs])
}

fn repeat(input: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let range = pick_range(input, random)?;
    let times = if random.one_in(6) { shapes::long_length(random) } else { 2 };
    spliced(input, range.clone(), input[range].repeat(times))
}

/// The bytes that could be a length, each with what it would measure. The length may be only their low bits.
fn payloads(input: &[u8]) -> Vec<Range<usize>> {
    let measured = |(at, byte): (usize, &u8)| [0x0f, 0x1f, 0xff].map(|mask| at + 1..at + 1 + usize::from(byte & mask));
    input.iter().enumerate().flat_map(measured).filter(|payload| payload.end <= input.len()).collect()
}

/// What a length measures gives way to other bytes, and the length follows. Text is the likeliest to be measured.
fn replace_payload(input: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let mut all = payloads(input);
    if !materials.random.one_in(3) {
        all.retain(|payload| !payload.is_empty() && input[payload.clone()].iter().all(u8::is_ascii_graphic));
    }
    let old = materials.random.pick(&all)?.clone();
    let new = match materials.random.below(6) {
        0 | 1 => words::word(materials)?,
        2 => values::number(b"1", materials).into(),
        3 => vec![materials.random.choose(b"a\0\x01"); materials.random.below(35)],
        _ => mutate_text(&input[old.clone()], materials)?,
    };
    let length = input[old.start - 1].wrapping_add(new.len().wrapping_sub(old.len()) as u8);
    spliced(input, old.start - 1..old.end, [&[length], &new[..]].concat())
}

/// Some bytes are dropped or repeated, and an earlier byte, which may count such items, changes by as many.
fn change_count(input: &[u8], Materials { random, .. }: &mut Materials) -> Option<Vec<u8>> {
    let item = pick_range(input, random)?;
    let counter = pick_bytes(&input[..item.start], 1, random)?.start;
    let times = if random.one_in(4) { random.below(17) } else { random.choose(&[0, 2]) };
    let mut changed = spliced(input, item.clone(), input[item].repeat(times))?;
    changed[counter] = changed[counter].wrapping_add(times as u8).wrapping_sub(1);
    Some(changed)
}

/// A tag and a length of a fixed width go before the rest of the input, or before a long run of one byte.
fn wrap(input: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let (tag, random) = (tag(materials), &mut *materials.random);
    let start = if random.one_in(2) { 0 } else { pick_gap(input, random).start };
    let filler = vec![random.choose(b"a\x01"); shapes::long_length(random) - random.below(2)];
    let payload = if random.one_in(2) { &input[start..] } else { &filler };
    let mut length = (payload.len() as u32).to_le_bytes()[..random.choose(&[1, 2, 4])].to_vec();
    if !random.one_in(3) {
        length.reverse();
    }
    Some([&input[..start], &[tag], &length, payload].concat())
}
