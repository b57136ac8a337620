//! The forms that an input can have: JSON, other text, or bytes that are no text.

use std::ops::Range;

use crate::model::json::{self, Node, Value};

/// What a task's valid inputs are like. One short input cannot tell: the byte 61 is both `a` and a number.
#[derive(Clone, Copy, Default)]
pub struct Form {
    pub is_binary: bool,
    pub ends_with_newline: bool,
}

impl Form {
    /// It goes by a third of the samples, since a binary one may happen to read as text.
    pub fn of<'a>(samples: impl Iterator<Item = &'a [u8]>) -> Self {
        let (mut all, mut binary, mut with_newline) = (0, 0, 0);
        for sample in samples {
            all += 1;
            binary += usize::from(!is_text(sample));
            with_newline += usize::from(sample.ends_with(b"\n"));
        }
        Self { is_binary: binary * 3 > all, ends_with_newline: with_newline * 2 > all }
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
