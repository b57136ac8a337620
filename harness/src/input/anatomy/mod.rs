//! What an input is made of, without knowing its task: its form, and the features that it has and
//! where. Finding a cause's trigger, shrinking and mutation all look at inputs through this.

mod feature;
pub mod units;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

pub use feature::Feature;

use crate::model::json::{self, Node, Value};
use units::Unit;

/// Replaces a range of bytes.
pub type Edit = (Range<usize>, Vec<u8>);

/// Where edits overlap, the one that starts first is made.
pub fn edited(bytes: &[u8], mut edits: Vec<Edit>) -> Vec<u8> {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut at) = (Vec::with_capacity(bytes.len()), 0);
    for (range, text) in edits {
        if range.start >= at {
            result.extend(&bytes[at..range.start]);
            result.extend(text);
            at = range.end;
        }
    }
    result.extend(&bytes[at..]);
    result
}

/// The bytes as JSON, if they are an object, an array or a string. A bare number is taken as text.
pub fn as_json(bytes: &[u8]) -> Option<Node<'_>> {
    bytes.trim_ascii_start().first().filter(|first| b"{[\"".contains(first)).and_then(|_| json::parse(bytes).ok())
}

/// Whether an input is neither JSON nor text with a few stray bytes in it.
pub fn is_binary(bytes: &[u8]) -> bool {
    let odd =
        bytes.utf8_chunks().map(|chunk| chunk.invalid().len() + chunk.valid().bytes().filter(|&byte| byte < 9).count());
    odd.sum::<usize>() > 2 + bytes.len() / 8
}

/// Whether a key reads as the name of a field, and not as data.
pub fn is_field_name(key: &[u8]) -> bool {
    key.first().is_some_and(u8::is_ascii_alphabetic)
        && key.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
}

/// One feature at one place in an input.
pub struct Part {
    pub feature: Feature,
    pub span: Range<usize>,
    /// In JSON: the names of the fields that lead here, such as `.items.name`. Otherwise it is empty.
    pub field: Arc<str>,
    /// In JSON: the whole path, such as `$.items[0].name`.
    pub path: Arc<str>,
    /// For a feature that may be syntax: the last symbol before it in its word, as `=` is for `:` in `k=x:y`.
    pub after: Option<char>,
    character: Option<char>,
}

impl Part {
    /// Control characters count too, as some languages trim them.
    pub fn is_white_space(&self) -> bool {
        self.character.is_some_and(|c| c.is_whitespace() || c.is_ascii_control())
    }
}

pub struct Anatomy<'a> {
    pub input: &'a [u8],
    pub parts: Vec<Part>,
    /// Where the numbers are.
    pub numbers: Vec<Range<usize>>,
    /// Where the values of a JSON input are, each with its field.
    pub values: Vec<(Arc<str>, Range<usize>)>,
    field: Arc<str>,
    path: Arc<str>,
}

impl<'a> Anatomy<'a> {
    /// A larger input is taken to have no features.
    pub const LARGEST: usize = 256 << 10;

    pub fn of(input: &'a [u8]) -> Self {
        let (parts, numbers, values) = (Vec::new(), Vec::new(), Vec::new());
        let mut anatomy = Self { input, parts, numbers, values, field: "".into(), path: "".into() };
        if input.len() <= Self::LARGEST {
            match as_json(input) {
                Some(root) => anatomy.add_value(&root, "".into(), "$".into()),
                None => anatomy.add_plain_text(),
            }
        }
        anatomy
    }

    /// The input with each of the `parts` replaced by something plain. There is a result for each
    /// sort of substitute, the closest first.
    pub fn without(&self, parts: &[&Part]) -> Vec<Vec<u8>> {
        let substitutes = |part: &&Part| {
            part.feature.substitutes(&String::from_utf8_lossy(&self.input[part.span.clone()]), part.character)
        };
        let choices: Vec<Vec<String>> = parts.iter().map(substitutes).collect();
        let variant = |number: usize| {
            let edit = |(part, choices): (&&Part, &Vec<String>)| {
                Some((part.span.clone(), choices.get(number).or(choices.first())?.clone().into()))
            };
            edited(self.input, parts.iter().zip(&choices).filter_map(edit).collect())
        };
        (0..choices.iter().map(Vec::len).max().unwrap_or(0)).map(variant).collect()
    }

    fn add(&mut self, feature: Feature, span: Range<usize>, character: Option<char>, after: Option<char>) {
        let (field, path, after) = (self.field.clone(), self.path.clone(), after.filter(|_| feature.may_be_syntax()));
        self.parts.push(Part { feature, span, field, path, after, character });
    }

    fn add_number(&mut self, span: Range<usize>) {
        for feature in Feature::of_number(&String::from_utf8_lossy(&self.input[span.clone()])) {
            self.add(feature, span.clone(), None, None);
        }
        self.numbers.push(span);
    }

    fn add_value(&mut self, node: &Node, field: Arc<str>, path: Arc<str>) {
        (self.field, self.path) = (field.clone(), path.clone());
        let span = node.span.clone();
        self.values.push((field.clone(), span.clone()));
        match &node.value {
            Value::Null => self.add(Feature::Literal("null"), span, None, None),
            Value::Bool(truth) => self.add(Feature::Literal(if *truth { "true" } else { "false" }), span, None, None),
            Value::Number(_) => self.add_number(span),
            Value::String(text) if !text.is_empty() => {
                self.add_units(&units::of_json_string(self.input, &span), |_| true)
            }
            Value::Array(items) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    self.add_value(item, field.clone(), format!("{path}[{index}]").into());
                }
            }
            Value::Object(members) if !members.is_empty() => {
                let mut seen = HashSet::new();
                for (key, value) in members {
                    (self.field, self.path) = (field.clone(), path.clone());
                    if !seen.insert(key.text()) {
                        self.add(Feature::RepeatedKey, key.span.clone(), None, None);
                    }
                    let step = json::member_step(key.text());
                    let inner = if is_field_name(key.text()) {
                        format!("{field}{step}").into()
                    } else {
                        self.add_units(&units::of_json_string(self.input, &key.span), |_| true);
                        field.clone()
                    };
                    self.add_value(value, inner, format!("{path}{step}").into());
                }
            }
            _ => self.add(Feature::Empty(node.type_name()), span, None, None),
        }
    }

    fn add_plain_text(&mut self) {
        let (input, end) = (self.input, self.input.len());
        if input.trim_ascii().is_empty() {
            return self.add(Feature::Empty("input"), 0..0, None, None);
        }
        match input.last() {
            Some(b'\n') => self.add(Feature::FinalNewline, end - 1..end, None, None),
            _ => self.add(Feature::NoFinalNewline, end..end, None, None),
        }
        for (at, &byte) in input.iter().enumerate() {
            let follows_space = at == 0 || input[at - 1] == b'\n' || (input[at - 1] == b' ' && byte == b' ');
            let ends_line = byte == b' ' && input.get(at + 1).is_none_or(|&next| next == b'\n');
            if matches!(byte, b' ' | b'\n') && (follows_space || ends_line) {
                self.add(Feature::SurplusSpace, at..at + 1, None, None);
            }
        }
        self.add_units(&units::of_text(input, 0..end), |unit| unit.character != Some('\n') || unit.span.end < end);
    }

    fn add_units(&mut self, units: &[Unit], counts: impl Fn(&Unit) -> bool) {
        let mut tokens = units::tokens(units).into_iter().peekable();
        let (mut after, mut number_end) = (None, 0);
        for (at, unit) in units.iter().enumerate() {
            if let Some(token) = tokens.next_if(|token| token.units.start == at) {
                let span = unit.span.start..units[token.units.end - 1].span.end;
                if token.is_number {
                    number_end = token.units.end;
                    self.add_number(span);
                } else if token.units.len() > 1 {
                    let word: String = units[token.units].iter().filter_map(|unit| unit.character).collect();
                    self.add(Feature::Word(word.to_ascii_lowercase().into()), span, None, after);
                }
            }
            if at >= number_end && counts(unit) {
                for feature in unit.character.map_or(vec![Feature::NotUtf8], Feature::of_character) {
                    self.add(feature, unit.span.clone(), unit.character, after);
                }
                match unit.character {
                    Some(c) if c.is_ascii_whitespace() => after = None,
                    Some(c) if c.is_ascii_punctuation() && !matches!(c, '.' | '-' | '_') => after = Some(c),
                    _ => {}
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without(input: &str, feature: &Feature) -> String {
        let anatomy = Anatomy::of(input.as_bytes());
        let parts: Vec<&Part> = anatomy.parts.iter().filter(|part| part.feature == *feature).collect();
        String::from_utf8(anatomy.without(&parts).remove(0)).unwrap()
    }

    #[test]
    fn a_feature_is_taken_out_and_the_rest_stays_as_it_was_written() {
        assert_eq!(without(r#"{"a": ["x\ud83d\ude00\n", "😀"]}"#, &Feature::Astral), r#"{"a": ["x中\n", "中"]}"#);
        assert_eq!(without("-7,a-1 (-2.5)\n", &Feature::Negative), "7,a-1 (2.5)\n");
        assert_eq!(without("1.5 1.2.3\n", &Feature::Fraction), "1 1.2.3\n");
        assert_eq!(without(r#"{"a":[],"a":[[]]}"#, &Feature::Empty("array")), r#"{"a":[1],"a":[[1]]}"#);
        assert_eq!(without("%2Fab 7%100\n", &Feature::Word("ab".into())), "%2Faa 7%100\n");
        assert_eq!(without(" a  b \n\nc\n", &Feature::SurplusSpace), "a b\nc\n");
    }

    #[test]
    fn a_part_knows_its_field_and_its_path() {
        let anatomy = Anatomy::of(r#"{"items": [{}, {"name": "ß"}]}"#.as_bytes());
        let part = anatomy.parts.iter().find(|part| part.feature == Feature::SpecialCase).unwrap();
        assert_eq!((&*part.field, &*part.path), (".items.name", "$.items[1].name"));
    }
}
