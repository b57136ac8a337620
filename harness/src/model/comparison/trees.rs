//! Compares JSON values, whatever their key order, spacing, escapes and spelling of numbers.

use std::collections::HashSet;

use super::Tolerance;
use crate::model::decimal::Decimal;
use crate::model::json::{Node, Value};

type Member<'n, 'a> = &'n (Node<'a>, Node<'a>);

#[derive(Clone, Copy, PartialEq)]
pub enum Step<'n> {
    Key(&'n [u8]),
    Index(usize),
}

/// A place where two values differ. A side is missing where only the other has the member or element.
pub struct Difference<'n> {
    pub path: Vec<Step<'n>>,
    pub expected: Option<&'n Node<'n>>,
    pub actual: Option<&'n Node<'n>>,
}

impl Difference<'_> {
    /// Both sides, if they are both numbers or both strings.
    pub fn scalars(&self) -> Option<(&[u8], &[u8])> {
        let (expected, actual) =
            self.expected.zip(self.actual).filter(|(one, other)| one.type_name() == other.type_name())?;
        expected.scalar().zip(actual.scalar())
    }
}

/// A key that stands twice in one of the value's objects.
pub fn repeated_key<'n>(node: &'n Node) -> Option<&'n [u8]> {
    match &node.value {
        Value::Array(items) => items.iter().find_map(repeated_key),
        Value::Object(members) => {
            let mut seen = HashSet::new();
            members
                .iter()
                .find_map(|(key, value)| if seen.insert(key.text()) { repeated_key(value) } else { Some(key.text()) })
        }
        _ => None,
    }
}

/// The members in the order of their keys; nothing if a key is repeated.
fn by_key<'n, 'a>(members: &'n [(Node<'a>, Node<'a>)]) -> Option<Vec<Member<'n, 'a>>> {
    let mut sorted: Vec<Member> = members.iter().collect();
    sorted.sort_unstable_by(|a, b| a.0.text().cmp(b.0.text()));
    sorted.windows(2).all(|pair| pair[0].0.text() != pair[1].0.text()).then_some(sorted)
}

/// An object with a repeated key has no one meaning, so it is the same as nothing.
pub fn same(expected: &Node, actual: &Node, tolerance: Tolerance) -> bool {
    match (&expected.value, &actual.value) {
        (Value::Null, Value::Null) => true,
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::String(a), Value::String(b)) => a == b,
        (Value::Number(a), Value::Number(b)) => a == b || tolerance.accepts(a.as_bytes(), b.as_bytes()),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b, tolerance)),
        (Value::Object(a), Value::Object(b)) if a.len() == b.len() => by_key(a).zip(by_key(b)).is_some_and(|(a, b)| {
            a.iter().zip(b).all(|(a, b)| a.0.text() == b.0.text() && same(&a.1, &b.1, tolerance))
        }),
        _ => false,
    }
}

/// The deepest places where the two differ, in the order of the expected text; at most `most` of them.
pub fn differences<'n>(expected: &'n Node, actual: &'n Node, tolerance: Tolerance, most: usize) -> Vec<Difference<'n>> {
    let mut search = Search { tolerance, most, path: Vec::new(), found: Vec::new() };
    search.visit(Some(expected), Some(actual));
    search.found
}

/// One walk through both values, which looks at each part once.
struct Search<'n> {
    tolerance: Tolerance,
    most: usize,
    path: Vec<Step<'n>>,
    found: Vec<Difference<'n>>,
}

impl<'n> Search<'n> {
    fn visit(&mut self, expected: Option<&'n Node<'n>>, actual: Option<&'n Node<'n>>) {
        if self.found.len() == self.most {
            return;
        }
        let both = expected.zip(actual);
        if let Some(parts) = both.and_then(|(expected, actual)| paired_parts(expected, actual)) {
            for (step, expected, actual) in parts {
                self.path.push(step);
                self.visit(expected, actual);
                self.path.pop();
            }
        } else if both.is_none_or(|(expected, actual)| !same(expected, actual, self.tolerance)) {
            self.found.push(Difference { path: self.path.clone(), expected, actual });
        }
    }
}

type Pair<'n> = (Step<'n>, Option<&'n Node<'n>>, Option<&'n Node<'n>>);

/// The parts of two arrays of one length, or of two objects, side by side. Other values differ as wholes.
fn paired_parts<'n>(expected: &'n Node, actual: &'n Node) -> Option<Vec<Pair<'n>>> {
    match (&expected.value, &actual.value) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            Some(a.iter().zip(b).enumerate().map(|(index, (a, b))| (Step::Index(index), Some(a), Some(b))).collect())
        }
        (Value::Object(a), Value::Object(b)) => {
            let (sorted_a, sorted_b) = (by_key(a)?, by_key(b)?);
            let find = |sorted: &[Member<'n, 'n>], key: &Node| {
                sorted.binary_search_by(|member| member.0.text().cmp(key.text())).ok().map(|at| &sorted[at].1)
            };
            let wanted = a.iter().map(|(key, value)| (Step::Key(key.text()), Some(value), find(&sorted_b, key)));
            let surplus = b.iter().filter(|(key, _)| find(&sorted_a, key).is_none());
            Some(wanted.chain(surplus.map(|(key, value)| (Step::Key(key.text()), None, Some(value)))).collect())
        }
        _ => None,
    }
}

/// Appends bytes that are equal for two values exactly when they differ only in layout.
/// Baselines hold hashes of these bytes, so they must stay as they are.
pub fn write_canonical(node: &Node, out: &mut Vec<u8>) {
    match &node.value {
        Value::Null => out.push(b'n'),
        Value::Bool(truth) => out.push(if *truth { b't' } else { b'f' }),
        Value::Number(text) => {
            out.extend(
                format!("#{};", Decimal::parse(text.as_bytes()).map_or(text.to_string(), |n| n.to_string())).bytes(),
            );
        }
        Value::String(text) => out.extend(format!("s{}:", text.len()).bytes().chain(text.iter().copied())),
        Value::Array(items) => {
            out.push(b'[');
            items.iter().for_each(|item| write_canonical(item, out));
            out.push(b']');
        }
        Value::Object(members) => {
            out.push(b'{');
            for (key, value) in by_key(members).unwrap_or_else(|| members.iter().collect()) {
                write_canonical(key, out);
                write_canonical(value, out);
            }
            out.push(b'}');
        }
    }
}
