//! The numbers, characters and scraps of syntax on which languages and libraries tend to differ.

use super::{Materials, Random};

#[rustfmt::skip]
const FLOATS: [&str; 20] = [
    "0.0", "-0.0", "0.1", "0.5", "1.0", "1.5", "2.5", "0.125", "1.005", "2.675", "0.30000000000000004", "0.00001", "1e-7", "1e16",
    "1e21", "123456789.125", "5e-324", "1.7976931348623157e308", "1E2", "1e400",
];

/// A character is drawn from a group, and each group is as likely as any other.
#[rustfmt::skip]
const CHARACTERS: [&[&str]; 9] = [
    &["😀", "🎉", "𝒳", "𐐷"],
    &["é", "É", "ñ", "Ü", "ö", "Å", "ж", "Ж"],
    &["ß", "İ", "ı", "ſ", "Σ", "ς", "\u{212a}", "ﬁ"],
    &["e\u{301}", "\u{308}", "\u{200d}"],
    &["中", "€", "’", "\u{ff5e}", "\u{fffd}"],
    &["\u{a0}", "\u{2003}", "\u{2028}", "\u{85}", "\u{feff}", "\u{3000}"],
    &["\t", "\r", "\x08", "\x0b", "\x0c", "\x1c", "\x1f", "\0", "\x7f"],
    &[" ", "  ", "\n"],
    &["٣", "１", "²"],
];

const SYMBOLS: &str = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

/// What paths, escapes and literals are made of.
#[rustfmt::skip]
const SCRAPS: [&str; 18] = [
    "..", "../", "./", "//", "%20", "%2F", "%41", "%c3%a9", "%zz", "\\n", "\\u0041", "&amp;", "0x", "1_0", "null", "NaN",
    "Infinity", "true",
];

pub fn character(random: &mut Random) -> &'static str {
    let group = random.choose(&CHARACTERS);
    random.choose(group)
}

pub fn symbol(random: &mut Random) -> &'static str {
    let at = random.below(SYMBOLS.len());
    if random.one_in(6) { random.choose(&SCRAPS) } else { &SYMBOLS[at..=at] }
}

/// An integer at a limit, or next to it: the limit of a machine type, of a number of digits, or one in the code.
pub fn limit(Materials { random, dictionary, .. }: &mut Materials) -> i128 {
    let of_code = dictionary.number(random).and_then(|number| number.parse::<i128>().ok());
    let limit = match (random.below(6), of_code) {
        (0..=2, Some(number)) => number,
        (3, _) => 10_i128.pow(random.below(23) as u32),
        (4, _) => 1 << random.below(65),
        _ => 1 << random.choose(&[7, 8, 15, 16, 31, 31, 32, 32, 53, 53, 63, 63, 64]),
    };
    limit.saturating_add(random.choose(&[-1, 0, 0, 1]))
}

pub fn float(Materials { random, dictionary, .. }: &mut Materials) -> String {
    let whole = if random.one_in(2) { random.below(13).to_string() } else { "9".repeat(1 + random.below(7)) };
    match (random.below(5), dictionary.number(random)) {
        // These two end in a tie for rounding. The second carries into the whole part.
        (0, _) => format!("{whole}.{}5", &random.below(1000).to_string()[1..]),
        (1, _) => format!("{whole}.{}5", "9".repeat(random.below(8))),
        (2, Some(number)) => number.to_owned(),
        (2 | 3, _) => format!("{whole}.{}e{}", random.below(100), random.below(61) as i32 - 30),
        _ => random.choose(&FLOATS).to_owned(),
    }
}

/// Another number in the place of `old`. An integer mostly stays one, and keeps the zeros that pad it.
pub fn number(old: &[u8], materials: &mut Materials) -> String {
    let old = String::from_utf8_lossy(old);
    let is_negated = old.starts_with('-') != materials.random.one_in(5);
    let digits = old.trim_start_matches('-');
    let size = if digits.contains(['.', 'e', 'E']) != materials.random.one_in(8) {
        float(materials)
    } else {
        let is_padded = digits.starts_with('0') || digits.len() == 2 && materials.random.one_in(2);
        let width = if is_padded && !digits.contains('.') { digits.len() } else { 0 };
        format!("{:0width$}", integer(digits, materials).unsigned_abs())
    };
    format!("{}{}", if is_negated { "-" } else { "" }, size.trim_start_matches('-'))
}

fn integer(old: &str, materials: &mut Materials) -> i128 {
    let (size, random) = (old.parse::<i128>().unwrap_or(0), &mut *materials.random);
    match random.below(10) {
        0 | 1 => random.below(4) as i128,
        2 => size.saturating_add(random.choose(&[-2, -1, -1, 1, 1, 2])),
        3 => random.below(14) as i128,
        4 => random.below(130) as i128,
        5 => random.below(10_usize.pow(old.len().min(9) as u32)) as i128,
        // A round number, or one that is half way between two of them.
        6 => random.below(200) as i128 * 5 * 10_i128.pow(random.below(10) as u32) / 10,
        _ => limit(materials),
    }
}

/// A year, a month and the day that ends it, or else a day at the turn of a year.
pub fn date(random: &mut Random) -> [usize; 3] {
    let year =
        if random.one_in(4) { random.choose(&[1, 1900, 1969, 2000, 2100, 9999]) } else { 2015 + random.below(25) };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let month = if random.one_in(4) { 2 } else { 1 + random.below(12) };
    let last = [31, 28 + usize::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
    match random.below(8) {
        0 => [year, 1, 1 + random.below(4)],
        1 => [year, 12, 31 - random.below(4)],
        2 => [year, month, last + 1],
        3 => [year, month, last - 1],
        _ => [year, month, last],
    }
}
