//! Passes for a JSON input, after each of which it is still JSON.

use std::ops::Range;

use super::{Shrinker, Stop, lengths};
use crate::input::anatomy::{self, Edit, units};
use crate::model::json::{Node, Value};

/// A value of the input, or a key.
enum Item {
    /// An array or an object: the spans of its elements or members, and of the values alone.
    Container {
        span: Range<usize>,
        entries: Vec<Range<usize>>,
        values: Vec<Range<usize>>,
    },
    String(Range<usize>),
    Number(Range<usize>),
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
                values: members.iter().map(|(_, value)| value.span.clone()).collect(),
            });
            for (key, value) in members {
                items.extend((!anatomy::is_field_name(key.text())).then(|| Item::String(key.span.clone())));
                collect(value, items);
            }
        }
        Value::String(_) => items.push(Item::String(span)),
        Value::Number(_) => items.push(Item::Number(span)),
        Value::Null | Value::Bool(_) => {}
    }
}

/// Removes some entries of a container, with one of the commas around them.
fn without(entries: &[Range<usize>], span: &Range<usize>) -> Edit {
    let range = match (span.start.checked_sub(1), entries.get(span.end)) {
        (_, Some(next)) => entries[span.start].start..next.start,
        (Some(before), None) => entries[before].end..entries[span.end - 1].end,
        (None, None) => entries[span.start].start..entries[span.end - 1].end,
    };
    (range, Vec::new())
}

impl Shrinker<'_> {
    pub(super) fn search_json(&mut self) -> Result<(), Stop> {
        let bytes = &self.current.bytes;
        let compact = anatomy::as_json(bytes).map(|root| root.compact(bytes)).unwrap_or_default();
        self.adopt([&compact[..], if bytes.ends_with(b"\n") { b"\n" } else { b"" }].concat())?;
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
                        Some(Item::String(span)) if simplifies_values => self.shorten_string(span)?,
                        Some(Item::Number(span)) if simplifies_values => self.simplify_number(span)?,
                        Some(_) => {}
                    }
                }
            }
            if self.current.bytes == before {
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
                if self.apply(vec![without(&entries, &(start..start + length))])? {
                    entries = entries_now(self)
                } else {
                    start += length
                }
            }
        }
        Ok(())
    }

    /// Puts one of a container's values in its place, which flattens an input that may nest at will.
    fn lift_a_value(&mut self, at: usize) -> Result<(), Stop> {
        let Some(Item::Container { span, values, .. }) = self.item(at) else { return Ok(()) };
        for value in values.into_iter().take(4) {
            let text = self.current.bytes[value].to_vec();
            if (at > 0 || anatomy::as_json(&text).is_some()) && self.apply(vec![(span.clone(), text)])? {
                break;
            }
        }
        Ok(())
    }

    fn shorten_string(&mut self, span: Range<usize>) -> Result<(), Stop> {
        let units = units::of_json_string(&self.current.bytes, &span);
        self.delete_runs(span.start + 1, units.into_iter().map(|unit| unit.span.len()).collect(), 0)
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
