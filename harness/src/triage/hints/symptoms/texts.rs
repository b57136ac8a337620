//! The ways in which two outputs can differ as text.

use unicode_normalization::UnicodeNormalization;

use crate::model::text::{self, unmarked};

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

pub fn line_ending(expected: &[u8], actual: &[u8]) -> bool {
    fn bare(line: &[u8]) -> (&[u8], bool) {
        let content = line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\n"));
        (content.unwrap_or(line), content.is_some())
    }
    lines(expected).map(bare).eq(lines(actual).map(bare))
}

pub fn final_newline(expected: &[u8], actual: &[u8]) -> bool {
    expected.strip_suffix(b"\n") == Some(actual) || actual.strip_suffix(b"\n") == Some(expected)
}

pub fn byte_order_mark(expected: &[u8], actual: &[u8]) -> bool {
    let (one, other) = (unmarked(expected), unmarked(actual));
    (*one != *expected || *other != *actual) && text::words(&one).eq(text::words(&other))
}

fn texts<'a>(expected: &'a [u8], actual: &'a [u8]) -> Option<(&'a str, &'a str)> {
    str::from_utf8(expected).ok().zip(str::from_utf8(actual).ok())
}

pub fn letter_case(expected: &[u8], actual: &[u8]) -> bool {
    expected.eq_ignore_ascii_case(actual)
        || texts(expected, actual).is_some_and(|(one, other)| {
            one.to_uppercase() == other.to_uppercase() || one.to_lowercase() == other.to_lowercase()
        })
}

pub fn unicode_form(expected: &[u8], actual: &[u8]) -> bool {
    texts(expected, actual).is_some_and(|(one, other)| one.nfc().eq(other.nfc()))
}

/// The ASCII is the same, and each run of other characters has become question marks, replacement
/// characters, bytes that are not UTF-8, or its own bytes read as Latin-1.
pub fn encoding(expected: &[u8], actual: &[u8]) -> bool {
    let is_odd = |byte: &u8| !byte.is_ascii() || *byte == b'?';
    let [expected, actual] =
        [expected, actual].map(|text| text.chunk_by(|a, b| is_odd(a) == is_odd(b)).collect::<Vec<_>>());
    let is_garbled = |right: &[u8], wrong: &[u8]| {
        let Ok(text) = str::from_utf8(wrong) else { return true };
        let is_latin_1 = text.chars().count() == right.len()
            && text.chars().zip(right).all(|(c, &byte)| c == char::from(byte) || (0x80..0xa0).contains(&byte));
        is_latin_1 || text.chars().all(|c| matches!(c, '?' | '\u{fffd}'))
    };
    let fits = |(right, wrong): (&&[u8], &&[u8])| {
        right == wrong || (!right.is_ascii() && str::from_utf8(right).is_ok() && is_garbled(right, wrong))
    };
    expected.len() == actual.len() && expected.iter().zip(&actual).all(fits)
}

pub fn line_order(expected: &[u8], actual: &[u8]) -> bool {
    let [mut expected, mut actual] = [expected, actual]
        .map(|text| lines(text).map(|line| line.strip_suffix(b"\n").unwrap_or(line)).collect::<Vec<_>>());
    expected.len() == actual.len() && {
        expected.sort_unstable();
        actual.sort_unstable();
        expected == actual
    }
}

pub fn extra_output(expected: &[u8], actual: &[u8]) -> bool {
    let mut printed = lines(actual);
    !expected.is_empty() && lines(expected).all(|wanted| printed.any(|line| line == wanted))
}

/// Whether the output stops after a whole line, or at the end of a buffer. A word that is merely shorter is not cut off.
pub fn truncated(expected: &[u8], actual: &[u8]) -> bool {
    let is_at_a_break = actual.ends_with(b"\n") || expected.get(actual.len()) == Some(&b'\n') || fills_buffers(actual);
    !actual.is_empty() && expected.starts_with(actual) && is_at_a_break
}

pub fn fills_buffers(output: &[u8]) -> bool {
    output.len().is_multiple_of(4096)
}
