//! The forms that an input can have: JSON, other text, or bytes that are no text.

use std::ops::Range;

use super::shrink;
use crate::model::json::{self, Node, Value};

/// What a task's valid inputs are like. One short input cannot tell: the byte 61 is both `a` and a number, `"\b"` is
/// both JSON and a shell's word, and the `1` in `add 1` may happen to equal the number of lines after it.
#[derive(Clone, Copy, Default)]
pub struct Form {
    pub is_binary: bool,
    pub ends_with_newline: bool,
    /// An input that reads as JSON then does so by chance.
    pub is_seldom_json: bool,
    /// A number that equals the length of what follows it then does so by chance.
    pub seldom_has_counts: bool,
}

impl Form {
    /// It mostly goes by a third of the samples, since a binary one may happen to read as text.
    pub fn of<'a>(samples: impl Iterator<Item = &'a [u8]>) -> Self {
        let samples: Vec<&[u8]> = samples.collect();
        let count = |test: fn(&[u8]) -> bool| samples.iter().filter(|sample| test(sample)).count();
        Self {
            is_binary: count(|sample| !is_text(sample)) * 3 > samples.len(),
            ends_with_newline: count(|sample| sample.ends_with(b"\n")) * 2 > samples.len(),
            is_seldom_json: count(|sample| json::parse(sample).is_ok()) * 2 < samples.len(),
            seldom_has_counts: count(|sample| !shrink::counts(sample).is_empty()) * 3 < samples.len(),
        }
    }

    /// What of an output might serve as an input of this form: all of it, and each of its lines or JSON strings.
    pub fn inputs_in(self, output: &[u8]) -> Vec<Vec<u8>> {
        let root = as_json(output);
        let strings = root.iter().flat_map(nodes).filter(|node| matches!(node.value, Value::String(_))).map(Node::text);
        let lines = output.split(|&byte| byte == b'\n').filter(|_| root.is_none());
        let parts = strings.chain(lines).filter(|part| !part.is_empty() && !self.is_binary);
        let end: &[u8] = if self.ends_with_newline { b"\n" } else { b"" };
        parts.map(|part| [part, end].concat()).chain([output.to_vec()]).collect()
    }

    /// An input of this form as JSON, if that is what it is.
    pub fn as_json(self, input: &[u8]) -> Option<Node<'_>> {
        if self.is_binary || self.is_seldom_json { None } else { as_json(input) }
    }
}

pub fn is_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && bytes.iter().all(|&byte| byte >= b'\t')
}

/// The bytes as JSON, if they are an object, an array or a string. A bare number is taken as text.
pub fn as_json(bytes: &[u8]) -> Option<Node<'_>> {
    bytes.trim_ascii_start().first().filter(|first| b"{[\"".contains(first)).and_then(|_| json::parse(bytes).ok())
}

/// Whether a key reads as the name of a field, and not as data.
pub fn is_field_name(key: &[u8]) -> bool {
    key.first().is_some_and(u8::is_ascii_alphabetic)
        && key.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte))
}

/// All the values and keys of a document, in the order of the text.
pub fn nodes<'n>(root: &'n Node<'n>) -> Vec<&'n Node<'n>> {
    let (mut all, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        all.push(node);
        match &node.value {
            Value::Array(items) => pending.extend(items.iter().rev()),
            Value::Object(members) => pending.extend(members.iter().rev().flat_map(|(key, value)| [value, key])),
            _ => {}
        }
    }
    all
}

/// Where the elements of an array or the members of an object are.
pub fn entries(node: &Node) -> Vec<Range<usize>> {
    match &node.value {
        Value::Array(items) => items.iter().map(|item| item.span.clone()).collect(),
        Value::Object(members) => members.iter().map(|(key, value)| key.span.start..value.span.end).collect(),
        _ => Vec::new(),
    }
}

/// The JSONPath of the innermost value that holds the byte at `offset`.
pub fn path_at(node: &Node, offset: usize) -> String {
    let holds = |inner: &Node| inner.span.contains(&offset);
    let inner = match &node.value {
        Value::Array(items) => items.iter().position(holds).map(|at| (format!("[{at}]"), &items[at])),
        Value::Object(members) => {
            members.iter().find(|(_, value)| holds(value)).map(|(key, value)| (json::member_step(key.text()), value))
        }
        _ => None,
    };
    inner.map_or("$".to_owned(), |(step, value)| format!("${step}{}", &path_at(value, offset)[1..]))
}
