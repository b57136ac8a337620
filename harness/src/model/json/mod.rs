//! JSON as it was written. To compare and to shrink it takes what a usual parser throws away: the
//! digits of each number, keys that repeat, where each value lies, and the `NaN` and `Infinity`
//! that many libraries print.

mod parse;
mod path;

use std::borrow::Cow;
use std::ops::Range;

pub use parse::{parse, parse_levels, value_ends};
pub use path::{Fault, Query};

/// A value, and the bytes of the text that it covers.
pub struct Node<'a> {
    pub span: Range<usize>,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(&'a str),
    /// With its escapes resolved. It is UTF-8, except that half of a surrogate pair is encoded as if it were a character.
    String(Cow<'a, [u8]>),
    Array(Vec<Node<'a>>),
    /// Keys and values, in the order of the text.
    Object(Vec<(Node<'a>, Node<'a>)>),
}

impl Node<'_> {
    /// The contents of a string; nothing for any other value.
    pub fn text(&self) -> &[u8] {
        if let Value::String(text) = &self.value { text } else { b"" }
    }

    /// The digits of a number, or the contents of a string.
    pub fn scalar(&self) -> Option<&[u8]> {
        match &self.value {
            Value::Number(digits) => Some(digits.as_bytes()),
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self.value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        }
    }

    /// The value as it stands in `source`, without the white space between its parts.
    pub fn compact(&self, source: &[u8]) -> Vec<u8> {
        compact(&source[self.span.clone()])
    }
}

/// The text of a value without the white space between its parts.
pub fn compact(value: &[u8]) -> Vec<u8> {
    let (mut in_string, mut is_escaped) = (false, false);
    let is_kept = |byte: &u8| {
        in_string ^= *byte == b'"' && !is_escaped;
        is_escaped = *byte == b'\\' && !is_escaped;
        in_string || !byte.is_ascii_whitespace()
    };
    value.iter().copied().filter(is_kept).collect()
}

/// `text` as a JSON string.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The step of a JSONPath that leads to the member `key`, such as `.name` or `["two words"]`.
pub fn member_step(key: &[u8]) -> String {
    let key = String::from_utf8_lossy(key);
    let is_name =
        key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && key.starts_with(|c: char| !c.is_ascii_digit());
    if is_name { format!(".{key}") } else { format!("[{}]", quote(&key)) }
}
