//! Rows that have changed places: the lines of a text, or the elements of a JSON array.

use super::{Outputs, as_json};
use crate::model::comparison::trees::Step;
use crate::model::decimal::Decimal;
use crate::model::json::{Node, Value};

/// This many columns are tried as the key, and this many runs of equal keys are looked up in the input.
const MOST_TRIES: usize = 20;

type Row<'a> = Vec<&'a [u8]>;

/// The strings and numbers of `tree`, with or without its keys. With no tree, the words of `text`.
pub fn fields<'a>(text: &'a [u8], tree: Option<&'a Node>, with_keys: bool) -> Row<'a> {
    let Some(tree) = tree else {
        let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b",;:|=\"".contains(byte);
        return text.split(is_gap).filter(|field| !field.is_empty()).collect();
    };
    let (mut found, mut pending) = (Vec::new(), vec![tree]);
    while let Some(node) = pending.pop() {
        match &node.value {
            Value::Array(items) => pending.extend(items.iter().rev()),
            Value::Object(members) => pending.extend(
                members.iter().rev().flat_map(|(key, value)| [value, key].into_iter().take(1 + usize::from(with_keys))),
            ),
            _ => found.extend(node.scalar()),
        }
    }
    found
}

/// The rows of both outputs. In JSON they are those of the innermost array that holds all the differences.
fn rows<'a>(outputs: &Outputs<'a>) -> Option<[Vec<Row<'a>>; 2]> {
    let Some((expected, actual)) = outputs.trees else {
        let lines = |text: &'a [u8]| {
            text.trim_ascii_end().split(|&byte| byte == b'\n').map(|line| fields(line, None, false)).collect()
        };
        return Some([outputs.sample.expected, outputs.sample.actual].map(lines));
    };
    let (first, last) = (&outputs.differences.first()?.path, &outputs.differences.last()?.path);
    let elements = |root: &'a Node<'a>| {
        let mut shared = first.iter().zip(last).take_while(|(one, other)| one == other);
        let holder = shared.try_fold(root, |node, (step, _)| match (&node.value, *step) {
            (Value::Array(items), Step::Index(index)) => items.get(index),
            (Value::Object(members), Step::Key(name)) => {
                members.iter().find(|(key, _)| key.text() == name).map(|(_, value)| value)
            }
            _ => None,
        })?;
        let Value::Array(items) = &holder.value else { return None };
        Some(items.iter().map(|item| fields(b"", Some(item), false)).collect())
    };
    Some([elements(expected)?, elements(actual)?])
}

/// Whether one column is sorted, rows have moved only within runs of equal values in it, and the
/// expected output alone has those rows in the order of the input.
pub(super) fn are_sorted_unstably(outputs: &Outputs) -> bool {
    let Some([expected, actual]) = rows(outputs).filter(|[one, other]| one.len() == other.len() && one.len() > 1)
    else {
        return false;
    };
    let tree = as_json(outputs.sample.input);
    let input = fields(outputs.sample.input, tree.as_ref(), false);
    let follows_input = |rows: &[Row]| {
        let after = |from: usize, row: &Row| {
            Some(from + input[from..].windows(row.len()).position(|window| window == row)? + row.len())
        };
        rows.iter().try_fold(0, after).is_some()
    };
    let is_key = |column: usize| {
        let Some(keys) = expected.iter().map(|row| row.get(column).copied()).collect::<Option<Row>>() else {
            return false;
        };
        let mut rest = &actual[..];
        let runs = expected.chunk_by(|one, other| one[column] == other[column]);
        let moved =
            runs.filter_map(|ours| Some((ours, rest.split_off(..ours.len())?))).filter(|(ours, theirs)| ours != theirs);
        let moved: Vec<(&[Row], &[Row])> = moved.collect();
        !moved.is_empty()
            && is_sorted(&keys)
            && moved.iter().all(|(ours, theirs)| in_order(ours) == in_order(theirs))
            && moved.iter().take(MOST_TRIES).all(|(ours, theirs)| follows_input(ours) && !follows_input(theirs))
    };
    (0..expected[0].len().min(MOST_TRIES)).any(is_key)
}

fn in_order<'r, 'a>(rows: &'r [Row<'a>]) -> Vec<&'r Row<'a>> {
    let mut sorted: Vec<&Row> = rows.iter().collect();
    sorted.sort_unstable();
    sorted
}

/// Whether the keys rise or fall, as text or as numbers.
fn is_sorted(keys: &[&[u8]]) -> bool {
    fn either_way<T: PartialOrd>(keys: &[T]) -> bool {
        keys.is_sorted() || keys.iter().rev().is_sorted()
    }
    let numbers = || keys.iter().map(|key| Decimal::parse(key)?.value()).collect::<Option<Vec<_>>>();
    either_way(keys) || numbers().is_some_and(|numbers| either_way(&numbers))
}
