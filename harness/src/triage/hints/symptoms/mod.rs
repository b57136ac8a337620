//! What the difference between two outputs looks like, without knowing the task. A hint says what
//! is true of the bytes, and names a cause only where they or the input show it.

mod advice;
mod keys;
mod rows;
mod texts;

use super::numbers;
use crate::input::form::as_json;
use crate::model::comparison::trees::{self, Difference};
use crate::model::comparison::{Form, StdoutRule};
use crate::model::diff::differing_parts;
use crate::model::json::Node;
use crate::model::record::Hint;
use crate::model::text;

/// Of two JSON outputs, this many differing values are looked at.
const MOST_DIFFERENCES: usize = 1000;

/// One failure.
pub struct Sample<'a> {
    pub input: &'a [u8],
    pub expected: &'a [u8],
    pub actual: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symptom {
    LineEnding,
    NoOutput,
    FinalNewline,
    Whitespace,
    ByteOrderMark,
    LetterCase,
    NumberFormat,
    KeyOrder,
    JsonLayout,
    UnicodeForm,
    Encoding,
    DecimalComma,
    Precision53,
    FloatPrecision,
    Overflow64,
    Overflow32,
    RoundedTie,
    RemainderSign,
    Sign,
    UnstableSort,
    LineOrder,
    Truncated,
    ExtraOutput,
}

use Symptom::*;

/// Each symptom with its id and its words. The most specific come first.
#[rustfmt::skip]
const SYMPTOMS: [(Symptom, &str, &str); 23] = [
    (LineEnding, "line-ending", "Only the line endings differ: CR LF against LF."),
    (NoOutput, "no-output", "The program printed nothing."),
    (FinalNewline, "final-newline", "Only the newline at the very end differs."),
    (Whitespace, "whitespace", "The words are right, but the spaces or line breaks around them are not."),
    (ByteOrderMark, "encoding", "The words are right, but one of the outputs starts with a byte-order mark."),
    (LetterCase, "letter-case", "Only the letter case differs."),
    (NumberFormat, "number-format", "The numbers are equal in value, but are written differently."),
    (KeyOrder, "key-order", "The JSON values are equal, but keys that come from the input are in another order."),
    (JsonLayout, "json-layout", "The JSON values are equal, and differ only in key order, spacing, escapes or how numbers are written."),
    (UnicodeForm, "unicode-form", "The text is the same, but its accents are composed in one output and separate in the other."),
    (Encoding, "encoding", "Characters beyond ASCII are lost or garbled, as when UTF-8 is read or written as something else."),
    (DecimalComma, "decimal-comma", "One output has a comma between digits where the other has a point, as locales do."),
    (Precision53, "precision-53", "An integer above 2^53 has lost its last digits: it looks like it passes through a double."),
    (FloatPrecision, "float-precision", "The numbers differ only in their last digits."),
    (Overflow64, "overflow-64", "The numbers are off by a multiple of 2^64: it looks like a 64-bit integer overflows."),
    (Overflow32, "overflow-32", "The numbers are off by a multiple of 2^31: it looks like a 32-bit integer overflows. Use 64 bits."),
    (RoundedTie, "rounded-tie", "A number of the input lies exactly halfway between the two results, and is rounded the other way. Languages round a tie to even, up, or away from zero."),
    (RemainderSign, "remainder-sign", "The results are the two remainders of a division with a negative number in the input. Some languages give a remainder the sign of the dividend, and others that of the divisor."),
    (Sign, "sign", "The numbers have the right size and the wrong sign."),
    (UnstableSort, "unstable-sort", "Only rows with an equal key have changed places. The expected output keeps them in the order of the input, as a stable sort does."),
    (LineOrder, "line-order", "The right lines are all there, in another order."),
    (Truncated, "truncated", "The output is right as far as it goes, but stops early."),
    (ExtraOutput, "extra-output", "The right lines are all there, in order, with other lines among them."),
];

/// The most specific hint that fits all the samples, of which the first is the minimal one.
pub fn hint(samples: &[Sample], rule: &StdoutRule) -> Option<Hint> {
    let (mut fitting, mut only_ones) = (SYMPTOMS.to_vec(), true);
    for sample in samples {
        let trees = as_json(sample.expected).zip(as_json(sample.actual));
        let outputs = Outputs::of(sample, trees.as_ref(), rule);
        fitting.retain(|(symptom, ..)| outputs.show(*symptom));
        fitting.first()?;
        only_ones &= outputs.in_all_values(numbers::only_ones_negated);
    }
    // Almost any bug can give 1 for -1.
    let &(symptom, id, words) =
        fitting.first().filter(|(first, ..)| !samples.is_empty() && (*first != Sign || !only_ones))?;
    let more = match symptom {
        KeyOrder => keys::name_orders(samples),
        Truncated if samples.iter().all(|sample| texts::fills_buffers(sample.actual)) => {
            " Its length is a multiple of 4,096 bytes, so look for a missing flush.".to_owned()
        }
        _ if rule.form == Form::Checker => String::new(),
        _ => advice::setting(symptom, samples, rule).unwrap_or_default(),
    };
    Some(Hint::new(id, format!("{words}{more}")))
}

impl Symptom {
    /// The symptom that two values show, among those that seldom come about by chance.
    pub fn of_values(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let (expected, actual) = differing_parts(expected, actual);
        let telling = [
            LetterCase,
            NumberFormat,
            UnicodeForm,
            Encoding,
            DecimalComma,
            Precision53,
            FloatPrecision,
            Overflow32,
            Overflow64,
        ];
        let sample = Sample { input: b"", expected, actual };
        let outputs = Outputs::of(&sample, None, &StdoutRule::default());
        telling.into_iter().find(|symptom| outputs.show(*symptom))
    }

    /// Whether it tells of the limits of a type of number, which is one bug whatever input reaches them.
    pub fn is_about_numbers(self) -> bool {
        matches!(self, Overflow32 | Overflow64 | Precision53 | FloatPrecision | NumberFormat | DecimalComma)
    }
}

/// A sample's two outputs, side by side.
struct Outputs<'a> {
    sample: &'a Sample<'a>,
    /// Both without most of the start and the end that they share.
    parts: (&'a [u8], &'a [u8]),
    /// If both are JSON: their trees, and where those differ.
    trees: Option<&'a (Node<'a>, Node<'a>)>,
    differences: Vec<Difference<'a>>,
}

impl<'a> Outputs<'a> {
    fn of(sample: &'a Sample<'a>, trees: Option<&'a (Node<'a>, Node<'a>)>, rule: &StdoutRule) -> Self {
        let differences = trees.map(|(one, other)| trees::differences(one, other, rule.tolerance, MOST_DIFFERENCES));
        let parts = differing_parts(sample.expected, sample.actual);
        Self { sample, parts, trees, differences: differences.unwrap_or_default() }
    }

    /// Whether `test` holds for the outputs as wholes. Outputs that differ as JSON are not looked at as text.
    fn in_text(&self, test: fn(&[u8], &[u8]) -> bool) -> bool {
        self.differences.is_empty() && test(self.parts.0, self.parts.1)
    }

    /// Whether `test` holds for each wrong value of JSON, or for other outputs as wholes.
    fn in_all_values(&self, test: impl Fn(&[u8], &[u8]) -> bool) -> bool {
        let holds = |place: &Difference| place.scalars().is_some_and(|(one, other)| test(one, other));
        match self.trees {
            Some(_) => !self.differences.is_empty() && self.differences.iter().all(holds),
            None => test(self.parts.0, self.parts.1),
        }
    }

    fn show(&self, symptom: Symptom) -> bool {
        let Sample { input, expected, actual } = *self.sample;
        let equal_trees = self.trees.filter(|_| self.differences.is_empty());
        match symptom {
            LineEnding => self.in_text(texts::line_ending),
            NoOutput => actual.is_empty(),
            FinalNewline => self.in_text(texts::final_newline),
            Whitespace => self.in_text(|one, other| text::words(one).eq(text::words(other))),
            ByteOrderMark => self.in_text(texts::byte_order_mark),
            LetterCase => self.in_all_values(texts::letter_case),
            NumberFormat => self.in_text(numbers::spelled_otherwise),
            KeyOrder => equal_trees.is_some_and(|(one, other)| keys::are_reordered(input, one, other)),
            JsonLayout => equal_trees.is_some(),
            UnicodeForm => self.in_all_values(texts::unicode_form),
            Encoding => self.in_all_values(texts::encoding),
            DecimalComma => self.in_all_values(numbers::decimal_comma),
            Precision53 => self.in_all_values(numbers::rounded_to_a_double),
            FloatPrecision => self.in_all_values(numbers::differ_in_last_digits),
            Overflow64 => self.in_all_values(numbers::wrapped_at_64_bits),
            Overflow32 => self.in_all_values(numbers::wrapped_at_32_bits),
            RoundedTie => self.in_all_values(numbers::rounded_tie(input)),
            RemainderSign => self.in_all_values(numbers::remainder_sign(input)),
            Sign => self.in_all_values(numbers::negated),
            UnstableSort => rows::are_sorted_unstably(self),
            LineOrder => self.in_text(texts::line_order),
            Truncated => self.differences.is_empty() && texts::truncated(expected, actual),
            ExtraOutput => self.in_text(texts::extra_output),
        }
    }
}

#[cfg(test)]
mod tests;
