//! What the difference between two outputs looks like, without knowing the task.

use std::ops::BitAnd;

use super::Kind;
use crate::diff::differing_parts;
use crate::process::Outcome;
use crate::vectors::Case;

/// A set of entries of [`TABLE`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Symptoms(u16);

type Test = fn(expected: &[u8], actual: &[u8]) -> bool;

/// Hint id, text and test, the most specific first.
const TABLE: [(&str, &str, Test); 9] = [
    (
        "line-ending",
        "Only the line endings differ: CR LF against LF. Write the line ends explicitly, in binary mode.",
        line_ending,
    ),
    ("final-newline", "Only the newline at the very end differs.", final_newline),
    ("whitespace", "The words are right, but the spaces or line breaks around them are not.", whitespace),
    ("letter-case", "Only the letter case differs, as with Python's True for true.", <[u8]>::eq_ignore_ascii_case),
    (
        "number-format",
        "The numbers are equal but written differently, as when a division gives 15.0 for 15.",
        number_format,
    ),
    ("sign", "The numbers have the right size and the wrong sign.", sign),
    (
        "overflow-32",
        "The numbers are off by a multiple of 2^31: it looks like a 32-bit integer overflows. Use 64 bits.",
        overflow_32,
    ),
    (
        "truncated",
        "The output stops early: look for a missing flush, an early exit or a loop that ends too soon.",
        truncated,
    ),
    ("extra-output", "The right output is there, with more lines: look for a prompt or a debug print.", extra_output),
];

impl Symptoms {
    pub const ALL: Self = Self(u16::MAX);

    /// Those of a failure. If the expected bytes are stored by hash, none can be ruled out.
    pub fn of(kind: Kind, case: &Case, outcome: &Outcome) -> Self {
        match (kind, case.stdout.inline(), &case.stderr) {
            (Kind::WrongOutput, Some(expected), _) => Self::between(expected, &outcome.stdout),
            (Kind::WrongOutput, None, _) => Self::ALL,
            (Kind::WrongStderr, _, Some(expected)) => Self::between(expected, &outcome.stderr),
            _ => Self::default(),
        }
    }

    fn between(expected: &[u8], actual: &[u8]) -> Self {
        let (expected, actual) = differing_parts(expected, actual);
        let held = TABLE.iter().enumerate().filter(|(_, (.., test))| test(expected, actual));
        Self(held.map(|(bit, _)| 1 << bit).sum())
    }

    /// The id and the text of the most specific one.
    pub fn best(self) -> Option<(&'static str, &'static str)> {
        TABLE.get(self.0.trailing_zeros() as usize).map(|&(id, text, _)| (id, text))
    }
}

impl BitAnd for Symptoms {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn line_ending(expected: &[u8], actual: &[u8]) -> bool {
    fn bare(line: &[u8]) -> (&[u8], bool) {
        let content = line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\n"));
        (content.unwrap_or(line), content.is_some())
    }
    lines(expected).map(bare).eq(lines(actual).map(bare))
}

fn final_newline(expected: &[u8], actual: &[u8]) -> bool {
    expected.strip_suffix(b"\n") == Some(actual) || actual.strip_suffix(b"\n") == Some(expected)
}

fn whitespace(expected: &[u8], actual: &[u8]) -> bool {
    words(expected).eq(words(actual))
}

fn truncated(expected: &[u8], actual: &[u8]) -> bool {
    expected.starts_with(actual)
}

fn extra_output(expected: &[u8], actual: &[u8]) -> bool {
    let mut printed = lines(actual);
    lines(expected).all(|wanted| printed.any(|line| line == wanted))
}

/// Whether some words differ, and every pair that does is related in the given way.
fn differing_words(expected: &[u8], actual: &[u8], related: impl Fn(&str, &str) -> Option<bool>) -> bool {
    let (mut expected, mut actual) = (words(expected), words(actual));
    let related = |a, b| related(str::from_utf8(a).ok()?, str::from_utf8(b).ok()?);
    let mut some_differ = false;
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return some_differ,
            (Some(a), Some(b)) if a == b => {}
            (Some(a), Some(b)) if related(a, b) == Some(true) => some_differ = true,
            _ => return false,
        }
    }
}

/// A decimal number, exactly: its significant digits, and the power of ten that scales them.
fn decimal(word: &str) -> Option<(i128, i64)> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let grouped = whole.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let mut digits: i128 = (whole.replace([',', '_'], "") + fraction).parse().ok().filter(|_| grouped)?;
    let mut power = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
    while digits != 0 && digits % 10 == 0 {
        (digits, power) = (digits / 10, power + 1);
    }
    Some((digits, if digits == 0 { 0 } else { power }))
}

fn number_format(expected: &[u8], actual: &[u8]) -> bool {
    differing_words(expected, actual, |a, b| Some(decimal(a)? == decimal(b)?))
}

fn sign(expected: &[u8], actual: &[u8]) -> bool {
    differing_words(expected, actual, |a, b| {
        let ((a, a_power), (b, b_power)) = (decimal(a)?, decimal(b)?);
        Some(a != 0 && a.checked_neg()? == b && a_power == b_power)
    })
}

/// Wrapping moves a value by 2^32, and half of a wrapped value by 2^31. What is left fits 32 bits.
fn overflow_32(expected: &[u8], actual: &[u8]) -> bool {
    differing_words(expected, actual, |a, b| {
        let (right, wrong) = (a.parse::<i128>().ok()?, b.parse::<i64>().ok()?);
        let gap = right.checked_sub(wrong.into())?;
        Some(gap != 0 && gap % (1 << 31) == 0 && wrong.unsigned_abs() < 1 << 32)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hint(expected: &str, actual: &str) -> Option<&'static str> {
        Symptoms::between(expected.as_bytes(), actual.as_bytes()).best().map(|(id, _)| id)
    }

    #[test]
    fn each_symptom_is_named() {
        for (expected, actual, id) in [
            ("1\n2\n", "1\r\n2\r\n", "line-ending"),
            ("1\n", "1", "final-newline"),
            ("1\n", "1\n\n", "final-newline"),
            ("1 2\n", "1 2 \n", "whitespace"),
            ("true\n", "True\n", "letter-case"),
            ("1 15 10\n", "1 15.0 10.0\n", "number-format"),
            ("12000000 0\n", "1.2E7 -0.0\n", "number-format"),
            ("1000\n", "1,000\n", "number-format"),
            ("5 x\n", "-5 x\n", "sign"),
            ("2147483648\n", "-2147483648\n", "sign"),
            ("2160000000\n", "-2134967296\n", "overflow-32"),
            ("1080000000\n", "-1067483648\n", "overflow-32"),
            ("1\n2\n", "1\n", "truncated"),
            ("1\n", "", "truncated"),
            ("1\n2\n", "debug\n1\ndebug\n2\n", "extra-output"),
        ] {
            assert_eq!(hint(expected, actual), Some(id), "{expected:?} against {actual:?}");
        }
    }

    #[test]
    fn a_symptom_is_found_in_the_middle_of_a_long_output() {
        let around = |line: &str| ["17 4\n".repeat(5000), line.to_owned(), "8 305\n".repeat(5000)].concat();
        for (line, id) in [
            ("5\r\n", Some("line-ending")),
            ("-5\n", Some("sign")),
            ("x\n5\n", Some("extra-output")),
            ("", None),
            ("6\n", None),
        ] {
            assert_eq!(hint(&around("5\n"), &around(line)), id, "{line:?}");
        }
    }

    #[test]
    fn unrelated_outputs_show_none() {
        for (expected, actual) in [
            ("5\n", "6\n"),
            ("5\n", "15\n"),
            ("123\n", "12\n"),
            ("1 2\n", "12\n"),
            ("15\n", "1,5\n"),
            ("15\n", "15.5\n"),
            ("5 7\n", "-5 8\n"),
            ("left\n", "right\n"),
            ("9007199254740993\n", "9007199254740992\n"),
            ("0\n", "-9223372036854775808\n"),
        ] {
            assert_eq!(hint(expected, actual), None, "{expected:?} against {actual:?}");
        }
    }
}
