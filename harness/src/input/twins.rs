//! The small edits that may turn a failing input into a passing twin, each with what it takes away.
//!
//! For `{"name":"😀"}` they include `中` for the emoji, which takes away "a character above U+FFFF", and
//! `a` for it, which takes away "a character beyond ASCII". Every edit that makes the input pass names
//! something that the failure needs.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use super::edits::{Edit, without_entries};
use super::form::{self, Form};
use super::tokens::{self, Class, PLAIN_LETTERS, Token};
use crate::model::json::{Node, Value};
use crate::model::text;

/// In a longer input, the edits of this many bytes at its start stand for the rest.
const LOOKED_AT: usize = 16 << 10;
/// A long input that would not shrink has thousands of small edits, of which only this many are tried.
pub const MOST_EDITS: usize = 400;

/// What an edit takes away. The most telling come first, and of those the sorts of character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Feature {
    NotUtf8,
    Astral,
    ForeignCase,
    NonAscii,
    Control(char),
    Capital,
    /// A number of at least 2^53 in size, 2^31 or 2^15. A sum or a product of the last may pass 2^31.
    Huge,
    Beyond32Bits,
    Large,
    Fraction,
    LeadingZero,
    Negative,
    Empty(&'static str),
    RepeatedKey,
    Symbol(char),
    /// The length of a word.
    Length,
    Letter(char),
    Byte(u8),
    /// The value of a small number, of a zero byte or of `true`.
    Value,
    /// A whole token or entry.
    Part,
}

/// Features that are about as telling as each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Unusual,
    Symbols,
    Spelling,
    Values,
    Parts,
}

impl Feature {
    pub fn tier(self) -> Tier {
        match self {
            Self::Symbol(_) => Tier::Symbols,
            Self::Length | Self::Letter(_) | Self::Byte(_) => Tier::Spelling,
            Self::Value => Tier::Values,
            Self::Part => Tier::Parts,
            _ => Tier::Unusual,
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotUtf8 => f.write_str("text that is not valid Unicode"),
            Self::Astral => f.write_str("a character above U+FFFF"),
            Self::ForeignCase => f.write_str("a letter beyond ASCII that has case"),
            Self::NonAscii => f.write_str("a character beyond ASCII"),
            Self::Control(c) => write!(f, "the character U+{:04X}", u32::from(*c)),
            Self::Capital => f.write_str("a capital letter"),
            Self::Large => f.write_str("a large number"),
            Self::Huge => f.write_str("a number of 2^53 or more in size"),
            Self::Beyond32Bits => f.write_str("a number of 2^31 or more in size"),
            Self::Fraction => f.write_str("a number with a decimal point or an exponent"),
            Self::LeadingZero => f.write_str("a number with a leading zero"),
            Self::Negative => f.write_str("a negative number"),
            Self::Empty(what) => write!(f, "an empty {what}"),
            Self::RepeatedKey => f.write_str("a repeated key"),
            Self::Symbol(' ') => f.write_str("a space"),
            Self::Symbol('\n') => f.write_str("a line break"),
            Self::Symbol(c) => write!(f, "the character `{c}`"),
            Self::Length => f.write_str("the length of a word"),
            Self::Letter(c) => write!(f, "the letter `{c}`"),
            Self::Byte(byte) => write!(f, "the byte {byte:02x}"),
            Self::Value | Self::Part => Ok(()),
        }
    }
}

/// The edits, in the order of their features. Of several for one feature at one place, the closest is first.
pub fn small_edits(input: &[u8], form: Form) -> Vec<(Feature, Edit)> {
    let input = &input[..text::char_start(input, LOOKED_AT)];
    let mut edits = Vec::new();
    let mut add = |feature, span: &Range<usize>, texts: &[&[u8]]| {
        edits.extend(texts.iter().map(|text| (feature, (span.clone(), text.to_vec()))));
    };
    if form.is_binary {
        for (at, &byte) in input.iter().enumerate() {
            let feature = if byte == 0 { Feature::Value } else { Feature::Byte(byte) };
            add(feature, &(at..at + 1), &[&[byte.wrapping_sub(1)], &[byte.wrapping_add(1)], &[byte ^ 0x80], &[0]]);
            add(Feature::Part, &(at..at + 1), &[b""]);
        }
    } else {
        tokens::of_input(input, form).iter().for_each(|token| of_token(input, token, &mut add));
        form.as_json(input).iter().for_each(|root| of_structure(root, &mut add));
        let starts_an_empty_line =
            |&at: &usize| input[at] == b'\n' && input.len() > 1 && input[..at].last().is_none_or(|&last| last == b'\n');
        (0..input.len())
            .filter(starts_an_empty_line)
            .for_each(|at| add(Feature::Empty("line"), &(at..at), &[b"a", b"0"]));
    }
    if input.is_empty() || input == b"\n" {
        add(Feature::Empty("input"), &(0..0), &[b"a", b"0", b"\0"]);
    }
    edits.retain(|(_, (span, text))| input[span.clone()] != **text);
    edits.sort_by_key(|(feature, _)| *feature);
    edits
}

/// All that small edits can take away from the input.
pub fn features(input: &[u8], form: Form) -> BTreeSet<Feature> {
    small_edits(input, form).into_iter().map(|(feature, _)| feature).collect()
}

type Add<'a> = &'a mut dyn FnMut(Feature, &Range<usize>, &[&[u8]]);

fn of_token(input: &[u8], Token { class, span, character }: &Token, add: Add) {
    let plain: &[&[u8]] = &[b"a", b"", b"0"];
    match class {
        Class::Invalid => add(Feature::NotUtf8, span, plain),
        Class::Foreign => {
            let has_case = character.is_lowercase() || character.is_uppercase();
            if *character > '\u{ffff}' {
                add(Feature::Astral, span, &[if has_case { "é" } else { "中" }.as_bytes()]);
            } else if has_case {
                add(Feature::ForeignCase, span, &["中".as_bytes()]);
            }
            add(Feature::NonAscii, span, plain);
        }
        Class::Space if !matches!(character, ' ' | '\n') => add(Feature::Control(*character), span, &[b"", b"a", b" "]),
        // A line's end, and a space between two words, are how text is laid out.
        Class::Space if is_plain_layout(input, span.start) => add(Feature::Part, span, &[b""]),
        Class::Space | Class::Symbol => add(Feature::Symbol(*character), span, plain),
        Class::Word => {
            for at in span.clone() {
                let letter = input[at];
                if letter.is_ascii_uppercase() {
                    add(Feature::Capital, &(at..at + 1), &[&[letter.to_ascii_lowercase()]]);
                } else {
                    let feature =
                        if PLAIN_LETTERS.contains(&letter) { Feature::Value } else { Feature::Letter(letter.into()) };
                    add(feature, &(at..at + 1), &[b"a", b"b"]);
                }
            }
            add(Feature::Length, &(span.start..span.start), &[b"a", b"ab"]);
            add(Feature::Part, span, &[b""]);
        }
        Class::Number => of_number(str::from_utf8(&input[span.clone()]).unwrap_or_default(), span, add),
    }
}

fn is_plain_layout(input: &[u8], at: usize) -> bool {
    let is_visible = |at: usize| input.get(at).is_some_and(|byte| !byte.is_ascii_whitespace());
    let follows_text = at > 0 && is_visible(at - 1);
    (input[at] == b'\n' && (follows_text || input.len() == 1))
        || (follows_text && is_visible(at + 1) && !matches!(input[at + 1], b'"'))
}

fn of_number(text: &str, span: &Range<usize>, add: Add) {
    let (digits, value) = (text.trim_start_matches('-'), text.parse::<f64>().unwrap_or(0.0));
    let mut set = |feature, new: String| add(feature, span, &[new.as_bytes()]);
    let sign = &text[..text.len() - digits.len()];
    let sizes = [
        (Feature::Huge, 53, 4_503_599_627_370_497_u64),
        (Feature::Beyond32Bits, 31, 1_999_999_999),
        (Feature::Large, 15, 7),
    ];
    for (feature, _, below) in sizes.into_iter().filter(|(_, power, _)| value.abs() >= 2_f64.powi(*power)) {
        [below, below - 1, below / 3].into_iter().for_each(|other| set(feature, format!("{sign}{other}")));
    }
    if digits.contains(['e', 'E']) {
        set(Feature::Fraction, format!("{:.0}", value.trunc().clamp(-1e15, 1e15)));
    } else if let Some((whole, _)) = text.split_once('.') {
        set(Feature::Fraction, whole.to_owned());
    }
    if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        let zeros = digits.as_bytes().windows(2).take_while(|pair| matches!(pair, [b'0', b'0'..=b'9'])).count();
        set(Feature::LeadingZero, format!("{sign}{}", &digits[zeros..]));
    }
    if !sign.is_empty() {
        set(Feature::Negative, digits.to_owned());
    }
    // The width is kept, as a date needs.
    let near = text.parse::<i64>().into_iter().flat_map(|value| [value.saturating_sub(1), value.saturating_add(1)]);
    for other in near.filter(|other| *other >= 0 || !sign.is_empty()).chain([1, 0, 2]) {
        set(Feature::Value, format!("{other:0width$}", width = if digits.starts_with('0') { text.len() } else { 0 }));
    }
    set(Feature::Part, String::new());
}

fn of_structure(root: &Node, add: Add) {
    for node in form::nodes(root) {
        let (span, entries) = (&node.span, form::entries(node));
        match &node.value {
            Value::String(text) if text.is_empty() => add(Feature::Empty("string"), span, &[b"\"a\""]),
            Value::Array(_) if entries.is_empty() => add(Feature::Empty("array"), span, &[b"[0]", b"[\"a\"]", b"[1]"]),
            Value::Object(_) if entries.is_empty() => add(Feature::Empty("object"), span, &[b"{\"a\":0}"]),
            Value::Null | Value::Bool(_) => add(Feature::Value, span, &[b"true", b"false", b"0", b"\"a\""]),
            Value::Object(members) => {
                let mut seen = BTreeSet::new();
                for (key, _) in members.iter().filter(|(key, _)| !seen.insert(key.text())) {
                    add(Feature::RepeatedKey, &(key.span.start + 1..key.span.start + 1), &[b"b"]);
                }
            }
            _ => {}
        }
        (0..entries.len()).for_each(|at| add(Feature::Part, &without_entries(&entries, &(at..at + 1)).0, &[b""]));
    }
}

/// What is left of a minimal input that is not plain: its keywords, or its bytes past 1. Shrinking could not make
/// these plain, so the failure needs them. Numbers are left out, as a bug in arithmetic shows on any number of them.
pub fn keywords(input: &[u8], form: Form) -> BTreeSet<Vec<u8>> {
    if form.is_binary {
        return input.iter().filter(|&&byte| byte > 1).map(|&byte| vec![byte]).collect();
    }
    let words = tokens::of_input(input, form).into_iter().filter(|token| token.class == Class::Word);
    let words =
        words.filter_map(|token| Some(str::from_utf8(&input[token.span]).ok()?.trim_matches(['a', 'b', 'A', 'B'])));
    words.filter(|word| !word.bytes().all(|letter| PLAIN_LETTERS.contains(&letter))).map(|word| word.into()).collect()
}
