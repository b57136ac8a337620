//! What the difference between two outputs looks like, without knowing the task.

use unicode_normalization::UnicodeNormalization;

use super::numbers;
use crate::input::anatomy::as_json;
use crate::model::comparison::{Comparison, Form, StdoutRule, Tolerance, trees, unmarked};
use crate::model::diff::differing_parts;
use crate::model::record::Hint;
use crate::model::text;
use crate::model::verdict::Kind;
use crate::triage::causes::Failing;

type Test = fn(expected: &[u8], actual: &[u8]) -> bool;

struct Symptom {
    id: &'static str,
    text: &'static str,
    test: Test,
    /// Whether it is about single values, so that in JSON it is looked for in each wrong one.
    is_of_values: bool,
}

const fn of_output(id: &'static str, test: Test, text: &'static str) -> Symptom {
    Symptom { id, text, test, is_of_values: false }
}

const fn of_values(id: &'static str, test: Test, text: &'static str) -> Symptom {
    Symptom { id, text, test, is_of_values: true }
}

/// The most specific come first.
#[rustfmt::skip]
const SYMPTOMS: [Symptom; 19] = [
    of_output("line-ending", line_ending, "Only the line endings differ: CR LF against LF. Write the line ends explicitly, in binary mode."),
    of_output("no-output", |_, actual| actual.is_empty(), "The program printed nothing: look for a missing flush, or for output that goes to a file."),
    of_output("final-newline", final_newline, "Only the newline at the very end differs."),
    of_output("whitespace", |one, other| text::words(one).eq(text::words(other)), "The words are right, but the spaces or line breaks around them are not."),
    of_output("encoding", byte_order_mark, "One of the outputs has a byte-order mark, or is UTF-16. Both should be plain UTF-8."),
    of_output("number-format", numbers::spelled_otherwise, "The numbers are equal but written differently, as when a division gives 15.0 for 15."),
    of_output("json-layout", |_, _| false, "The JSON values are equal, and differ only in key order, spacing, escapes or how numbers are written."),
    of_values("letter-case", letter_case, "Only the letter case differs, as with Python's True for true, or when case is changed for ASCII letters alone."),
    of_values("unicode-form", unicode_form, "The text is the same, but its accents are composed in one output and separate in the other. Normalize it."),
    of_values("encoding", encoding, "Characters beyond ASCII are lost or garbled. Read and write UTF-8 explicitly, whatever the locale."),
    of_values("decimal-comma", numbers::decimal_comma, "A comma stands for the decimal point. Format numbers without the user's locale."),
    of_values("precision-53", numbers::rounded_to_a_double, "An integer above 2^53 has lost its last digits: it looks like it passes through a double."),
    of_values("float-precision", numbers::differ_in_last_digits, "The numbers differ only in their last digits, as when floats are added in another order."),
    of_values("overflow-64", numbers::wrapped_at_64_bits, "The numbers are off by a multiple of 2^64: it looks like a 64-bit integer overflows."),
    of_values("overflow-32", numbers::wrapped_at_32_bits, "The numbers are off by a multiple of 2^31: it looks like a 32-bit integer overflows. Use 64 bits."),
    of_values("sign", numbers::negated, "The numbers have the right size and the wrong sign."),
    of_output("line-order", line_order, "The right lines are all there, in another order: look for a hash map, or for a sort that compares otherwise."),
    of_output("truncated", |expected, actual| expected.starts_with(actual), "The output stops early: look for a missing flush, an early exit or a loop that ends too soon."),
    of_output("extra-output", extra_output, "The right output is there, with more lines: look for a prompt or a debug print."),
];

/// Settings that could accept an output, the strictest first.
const SETTINGS: [(&str, Form, Option<f64>, bool); 9] = [
    (r#"stdout = "lines""#, Form::Lines, None, false),
    (r#"stdout = "tokens""#, Form::Tokens, None, false),
    (r#"stdout = "json""#, Form::Json, None, false),
    (r#"stdout = "lines" and ignore-case = true"#, Form::Lines, None, true),
    (r#"stdout = "tokens" and absolute = 0"#, Form::Tokens, Some(0.0), false),
    (r#"stdout = "tokens", absolute = 1e-9 and relative = 1e-9"#, Form::Tokens, Some(1e-9), false),
    (r#"stdout = "json", absolute = 1e-9 and relative = 1e-9"#, Form::Json, Some(1e-9), false),
    (r#"stdout = "tokens", absolute = 1e-6 and relative = 1e-6"#, Form::Tokens, Some(1e-6), false),
    (r#"stdout = "json", absolute = 1e-6 and relative = 1e-6"#, Form::Json, Some(1e-6), false),
];

/// What a set of failures have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symptoms {
    /// A bit for each entry of [`SYMPTOMS`] that fits them all, and for each of [`SETTINGS`] that accepts them all.
    fitting: u32,
    accepting: u16,
    /// Whether the only numbers that differ are 1 and -1.
    only_ones: bool,
    all_wording: bool,
}

fn bits(flags: impl Iterator<Item = bool>) -> u32 {
    flags.enumerate().map(|(bit, is_set)| u32::from(is_set) << bit).sum()
}

impl Symptoms {
    /// Those of no failures at all.
    pub const ALL: Self = Self { fitting: u32::MAX, accepting: u16::MAX, only_ones: true, all_wording: true };

    /// These, narrowed to what one more failure has too.
    pub fn and_those_of(self, Failing { case, outcome, kind, checker, .. }: &Failing, comparison: &Comparison) -> Self {
        let all_wording = self.all_wording && case.exit != 0 && comparison.is_rejection(outcome);
        match (kind, case.stdout.inline(), &case.stderr) {
            (Kind::WrongOutput, Some(expected), _) if checker.is_none() => {
                Self { all_wording, ..self.narrowed(expected, &outcome.stdout, &comparison.stdout) }
            }
            (Kind::WrongStderr, _, Some(expected)) => {
                Self { all_wording, accepting: 0, ..self.narrowed(expected, &outcome.stderr, &StdoutRule::default()) }
            }
            _ => Self::default(),
        }
    }

    fn narrowed(self, expected: &[u8], actual: &[u8], rule: &StdoutRule) -> Self {
        if self.fitting == 0 {
            return self;
        }
        let (unmarked_expected, whole) = (unmarked(expected), differing_parts(expected, actual));
        let (expected_tree, actual_tree) = (as_json(&unmarked_expected), as_json(actual));
        let trees = expected_tree.as_ref().zip(actual_tree.as_ref());
        let differences = trees.map(|(one, other)| trees::differences(one, other, rule.tolerance, 1000));
        // Where only one side is a string or a number, the two differ in a way that no symptom names.
        let values: Option<Vec<_>> = match &differences {
            Some(differences) => differences.iter().map(|place| place.scalars()).collect(),
            None => Some(vec![whole]),
        };
        let in_all_values = |test: Test| {
            values.as_ref().is_some_and(|pairs| !pairs.is_empty() && pairs.iter().all(|(one, other)| test(one, other)))
        };
        let fits = |(bit, symptom): (usize, &Symptom)| match symptom.id {
            _ if self.fitting >> bit & 1 == 0 => false,
            "json-layout" => differences.as_ref().is_some_and(Vec::is_empty),
            _ if symptom.is_of_values => in_all_values(symptom.test),
            _ => differences.as_ref().is_none_or(Vec::is_empty) && (symptom.test)(whole.0, whole.1),
        };
        let fitting = bits(SYMPTOMS.iter().enumerate().map(fits));
        let accepts = |(bit, &(_, form, bound, ignores_case)): (usize, &(_, _, _, _))| {
            // A suite that compares as JSON would lose more than it gained by comparing as text.
            let keeps_json = rule.form != Form::Json || form == Form::Json;
            let looser = StdoutRule { form, tolerance: Tolerance { absolute: bound, relative: bound }, ignores_case };
            fitting != 0 && keeps_json && self.accepting >> bit & 1 == 1 && looser.accepts(expected, actual)
        };
        let only_ones = self.only_ones && in_all_values(numbers::only_ones_negated);
        Self { fitting, accepting: bits(SETTINGS.iter().enumerate().map(accepts)) as u16, only_ones, ..self }
    }

    /// Whether a hint fits, or would with one more failure like these.
    pub fn could_give_a_hint(self) -> bool {
        self.fitting != 0
    }

    /// The most specific hint that fits, with the setting that would accept the output if that is harmless.
    pub fn hint(self) -> Option<Hint> {
        if self.all_wording {
            let text = "Both reject the input, in other words. If the words need not match, put rejections = \"exit\" under [compare].";
            return Some(Hint::new("error-wording", text));
        }
        let Symptom { id, text, .. } =
            SYMPTOMS.get(self.fitting.trailing_zeros() as usize).filter(|one| one.id != "sign" || !self.only_ones)?;
        // A tolerance would also let a wrapped or rounded integer pass, but that is no way to mend one.
        let setting = SETTINGS
            .get(self.accepting.trailing_zeros() as usize)
            .filter(|(_, _, bound, _)| bound.unwrap_or(0.0) == 0.0 || *id == "float-precision");
        let advice =
            setting.map(|(line, ..)| format!(" To accept it, put {line} under [compare].")).unwrap_or_default();
        Some(Hint::new(id, format!("{text}{advice}")))
    }
}

/// The id of the symptom that two values show, among those that seldom come about by chance; otherwise nothing.
pub fn shape(expected: &[u8], actual: &[u8]) -> &'static str {
    let (expected, actual) = differing_parts(expected, actual);
    let mut telling = SYMPTOMS.iter().filter(|one| (one.is_of_values && one.id != "sign") || one.id == "number-format");
    telling.find(|symptom| (symptom.test)(expected, actual)).map_or("", |symptom| symptom.id)
}

/// Whether a shape tells of the limits of a type of number, which is one bug whatever input reaches them.
pub fn is_about_numbers(shape: &str) -> bool {
    matches!(
        shape,
        "overflow-32" | "overflow-64" | "precision-53" | "float-precision" | "number-format" | "decimal-comma"
    )
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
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

fn byte_order_mark(expected: &[u8], actual: &[u8]) -> bool {
    let (one, other) = (unmarked(expected), unmarked(actual));
    (*one != *expected || *other != *actual) && text::words(&one).eq(text::words(&other))
}

fn texts<'a>(expected: &'a [u8], actual: &'a [u8]) -> Option<(&'a str, &'a str)> {
    str::from_utf8(expected).ok().zip(str::from_utf8(actual).ok())
}

fn letter_case(expected: &[u8], actual: &[u8]) -> bool {
    expected.eq_ignore_ascii_case(actual)
        || texts(expected, actual).is_some_and(|(one, other)| {
            one.to_uppercase() == other.to_uppercase() || one.to_lowercase() == other.to_lowercase()
        })
}

fn unicode_form(expected: &[u8], actual: &[u8]) -> bool {
    texts(expected, actual).is_some_and(|(one, other)| one.nfc().eq(other.nfc()))
}

/// The ASCII is the same, and each run of other characters has become question marks, replacement
/// characters, bytes that are not UTF-8, or its own bytes read as Latin-1.
fn encoding(expected: &[u8], actual: &[u8]) -> bool {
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

fn line_order(expected: &[u8], actual: &[u8]) -> bool {
    let [mut expected, mut actual] = [expected, actual]
        .map(|text| lines(text).map(|line| line.strip_suffix(b"\n").unwrap_or(line)).collect::<Vec<_>>());
    expected.len() == actual.len() && {
        expected.sort_unstable();
        actual.sort_unstable();
        expected == actual
    }
}

fn extra_output(expected: &[u8], actual: &[u8]) -> bool {
    let mut printed = lines(actual);
    lines(expected).all(|wanted| printed.any(|line| line == wanted))
}

#[cfg(test)]
mod tests;
