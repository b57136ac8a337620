//! The numbers, characters and scraps of syntax on which languages and libraries tend to differ.

use super::Random;

/// Middling sizes are left out: as a count or a limit, such a number only makes a case slow.
#[rustfmt::skip]
const INTEGERS: [&str; 22] = [
    "0", "1", "2", "255", "256", "2000000000", "2147483647", "2147483648", "4294967295", "4294967296", "4294967297",
    "1000000000000", "9007199254740991", "9007199254740992", "9007199254740993", "1234567890123456789", "9223372036854775807",
    "9223372036854775808", "18446744073709551615", "18446744073709551616", "100000000000000000000", "1000000000000000000001",
];

#[rustfmt::skip]
const FLOATS: [&str; 18] = [
    "0.0", "0.1", "0.5", "1.0", "1.5", "2.5", "0.125", "1.005", "2.675", "0.30000000000000004", "0.00001", "1e-7", "1e16", "1e21",
    "123456789.125", "5e-324", "1.7976931348623157e308", "1E2",
];

/// A character is drawn from a group, and each group is as likely as any other.
#[rustfmt::skip]
pub const CHARACTERS: [&[&str]; 10] = [
    &["😀", "🎉", "𝒳", "𐐷"],
    &["é", "É", "ñ", "Ü", "ж", "Ж"],
    &["é", "ö", "Å"],
    &["ß", "İ", "ı", "ſ", "Σ", "ς", "\u{212a}", "ﬁ"],
    &["e\u{301}", "\u{308}"],
    &["中", "€", "\u{ff5e}", "\u{fffd}"],
    &["\u{a0}", "\u{2003}", "\u{2028}", "\u{85}", "\u{feff}", "\u{3000}"],
    &["\t", "\r", "\x0b", "\x0c", "\x1c", "\0", "\x7f"],
    &[" ", "  "],
    &["٣", "１", "²"],
];

const SYMBOLS: &str = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

/// What paths, escapes and literals are made of.
#[rustfmt::skip]
const SCRAPS: [&str; 16] = ["..", "../", "./", "//", "%20", "%2F", "%41", "%c3%a9", "%zz", "\\n", "&amp;", "0x", "1_0", "null", "NaN", "true"];

/// Another number in the place of `old`. An integer mostly stays one.
pub fn number(old: &str, random: &mut Random) -> String {
    let is_float = old.contains(['.', 'e', 'E']) != random.one_in(10);
    let size = match (old.trim_start_matches('-').parse::<u64>(), random.below(8)) {
        _ if is_float => random.text(&FLOATS).to_owned(),
        (Ok(size), 0) => return format!("{}{size}", if old.starts_with('-') { "" } else { "-" }),
        (Ok(size), 1) => size.saturating_add_signed(random.below(2) as i64 * 2 - 1).to_string(),
        (_, 2 | 3) => random.below(120).to_string(),
        _ => random.text(&INTEGERS).to_owned(),
    };
    if random.one_in(3) { format!("-{size}") } else { size }
}

pub fn character(random: &mut Random) -> &'static str {
    let group = CHARACTERS[random.below(CHARACTERS.len())];
    random.text(group)
}

pub fn symbol(random: &mut Random) -> &'static str {
    let at = random.below(SYMBOLS.len());
    if random.one_in(10) { scrap(random) } else { &SYMBOLS[at..=at] }
}

pub fn scrap(random: &mut Random) -> &'static str {
    random.text(&SCRAPS)
}
