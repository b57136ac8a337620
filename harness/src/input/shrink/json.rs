//! Passes for a JSON input, after each of which it is still JSON.

use std::ops::Range;

use super::{Shrinker, Stop, lengths};
use crate::input::edits::without_entries;
use crate::input::{form, tokens};
use crate::model::json::{Node, Value};

/// A value of the input, or a key.
enum Item {
    /// An array or an object: the spans of its elements or members, and of the values and keys alone.
    Container {
        span: Range<usize>,
        entries: Vec<Range<usize>>,
        values: Vec<Range<usize>>,
    },
    String(Range<usize>),
    Number(Range<usize>),
    /// `null`, `true` or `false`.
    Word(Range<usize>),
}

fn collect(node: &Node, items: &mut Vec<Item>) {
    let span = node.span.clone();
    match &node.value {
        Value::Array(elements) => {
            let entries: Vec<_> = elements.iter().map(|element| element.span.clone()).collect();
            items.push(Item::Container { span, values: entries.clone(), entries });
            elements.iter().for_each(|element| collect(element, items));
        }
        Value::Object(members) => {
            let entries = members.iter().map(|(key, value)| key.span.start..value.span.end).collect();
            items.push(Item::Container {
                span,
                entries,
                values: members.iter().flat_map(|(key, value)| [value.span.clone(), key.span.clone()]).collect(),
            });
            for (key, value) in members {
                items.push(Item::String(key.span.clone()));
                collect(value, items);
            }
        }
        Value::String(_) => items.push(Item::String(span)),
        Value::Number(_) => items.push(Item::Number(span)),
        Value::Null | Value::Bool(_) => items.push(Item::Word(span)),
    }
}

impl Shrinker<'_> {
    pub(super) fn search_json(&mut self) -> Result<(), Stop> {
        let bytes = &self.current.bytes;
        let compact = form::as_json(bytes).map(|root| root.compact(bytes)).unwrap_or_default();
        for has_newline in [bytes.ends_with(b"\n"), self.form.ends_with_newline] {
            self.adopt([&compact[..], if has_newline { b"\n" } else { b"" }].concat())?;
        }
        loop {
            let before = self.current.bytes.clone();
            // Whole entries go first, as that is quickest. An item keeps its place in this order
            // while it and those after it change.
            for simplifies_values in [false, true] {
                for at in 0.. {
                    match self.item(at) {
                        None => break,
                        Some(Item::Container { .. }) if !simplifies_values => self.delete_entries(at)?,
                        Some(Item::Container { .. }) => self.lift_a_value(at)?,
                        Some(Item::String(span) | Item::Word(span)) if simplifies_values && self.zero(&span)? => {}
                        Some(Item::String(span)) if simplifies_values => self.shorten_string(span)?,
                        Some(Item::Number(span)) if simplifies_values => self.simplify_number(span)?,
                        Some(_) => {}
                    }
                }
            }
            self.delete_token_runs()?;
            self.make_plain()?;
            self.make_letters()?;
            if self.current.bytes == before && !self.delete_brackets()? && !self.rename_a_character()? {
                return Ok(());
            }
        }
    }

    fn item(&self, at: usize) -> Option<Item> {
        let mut items = Vec::new();
        collect(&crate::model::json::parse(&self.current.bytes).ok()?, &mut items);
        items.into_iter().nth(at)
    }

    fn delete_entries(&mut self, at: usize) -> Result<(), Stop> {
        let entries_now = |shrinker: &Self| {
            if let Some(Item::Container { entries, .. }) = shrinker.item(at) { entries } else { Vec::new() }
        };
        let mut entries = entries_now(self);
        for length in lengths(entries.len()) {
            let mut start = 0;
            while start + length <= entries.len() {
                if self.apply(vec![without_entries(&entries, &(start..start + length))])? {
                    entries = entries_now(self)
                } else {
                    start += length
                }
            }
        }
        Ok(())
    }

    /// Puts zero or one of a container's values or keys in its place, which flattens an input that may nest at will.
    fn lift_a_value(&mut self, at: usize) -> Result<(), Stop> {
        let Some(Item::Container { span, values, .. }) = self.item(at) else { return Ok(()) };
        let inner: Vec<Vec<u8>> = values.into_iter().take(8).map(|value| self.current.bytes[value].to_vec()).collect();
        for text in [b"0".to_vec()].into_iter().chain(inner) {
            if (at > 0 || form::as_json(&text).is_some()) && self.apply(vec![(span.clone(), text)])? {
                break;
            }
        }
        Ok(())
    }

    /// Zero is the plainest value of any type.
    fn zero(&mut self, span: &Range<usize>) -> Result<bool, Stop> {
        self.apply(vec![(span.clone(), b"0".to_vec())])
    }

    fn shorten_string(&mut self, span: Range<usize>) -> Result<(), Stop> {
        let tokens = tokens::cut(&self.current.bytes, span.start + 1..span.end - 1, true);
        self.delete_runs(span.start + 1, tokens::character_sizes(&tokens), 0)
    }

    fn simplify_number(&mut self, span: Range<usize>) -> Result<(), Stop> {
        let text = String::from_utf8_lossy(&self.current.bytes[span.clone()]).into_owned();
        let (head, tail) = (self.current.bytes[..span.start].to_vec(), self.current.bytes[span.end..].to_vec());
        let set = |shrinker: &mut Self, new: &str| shrinker.adopt([&head, new.as_bytes(), &tail].concat());
        if let Some(value) = text.parse::<i128>().ok().filter(|&value| value != i128::MIN) {
            return self.lower(value, |shrinker, new| set(shrinker, &new.to_string()));
        }
        let value = text.parse::<f64>().unwrap_or(0.0);
        let rounded =
            (0..17).map(|digits| format!("{value:.digits$}")).chain((0..17).map(|digits| format!("{value:.digits$e}")));
        let simpler =
            ["0", "1", "0.5", "0.1", text.trim_start_matches('-')].map(str::to_owned).into_iter().chain(rounded);
        for new in simpler.filter(|new| new.len() < text.len() && crate::model::json::parse(new.as_bytes()).is_ok()) {
            if set(self, &new)? {
                break;
            }
        }
        Ok(())
    }
}
