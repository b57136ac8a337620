//! Takes the paths of `ignore` out of an output.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Comparison, Form};
use crate::model::json::{self, Node, Value};

impl Comparison {
    /// The JSON without the ignored members and elements. Any other output stays as it is.
    pub fn without_ignored<'a>(&self, output: &'a [u8]) -> Cow<'a, [u8]> {
        let pruned = || {
            let (tree, text) = (json::parse(output).ok()?, str::from_utf8(output).ok()?);
            let mut starts = HashSet::new();
            for path in self.ignored.iter() {
                let found = path.matches(&text[tree.span.clone()]).ok()?;
                starts.extend(found.iter().map(|value| value.as_ptr().addr() - text.as_ptr().addr()));
            }
            let mut kept = Vec::new();
            write(&tree, output, &starts, &mut kept);
            Some(kept)
        };
        let applies = self.stdout.form == Form::Json && !self.ignored.is_empty();
        applies.then(pruned).flatten().map_or(output.into(), Cow::Owned)
    }
}

/// Appends the value, without the parts that start at the offsets in `ignored`.
fn write(node: &Node, source: &[u8], ignored: &HashSet<usize>, out: &mut Vec<u8>) {
    let parts: Vec<(usize, &Node)> = match &node.value {
        Value::Array(items) => items.iter().map(|item| (item.span.start, item)).collect(),
        Value::Object(members) => members.iter().map(|(key, value)| (key.span.start, value)).collect(),
        _ => return out.extend(&source[node.span.clone()]),
    };
    out.push(source[node.span.start]);
    for (at, (start, value)) in parts.iter().filter(|(_, value)| !ignored.contains(&value.span.start)).enumerate() {
        out.extend((at > 0).then_some(b','));
        out.extend(&source[*start..value.span.start]);
        write(value, source, ignored, out);
    }
    out.push(source[node.span.end - 1]);
}
