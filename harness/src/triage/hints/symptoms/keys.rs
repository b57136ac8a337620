//! Two equal JSON values whose keys stand in different orders.

use std::collections::{HashMap, HashSet};

use super::{Sample, as_json, rows};
use crate::model::json::{Node, Value};

type Keys<'n> = Vec<&'n [u8]>;

/// Adds the keys of each pair of objects that have them in different orders.
fn reordered<'n>(expected: &'n Node, actual: &'n Node, found: &mut Vec<[Keys<'n>; 2]>) {
    match (&expected.value, &actual.value) {
        (Value::Array(ours), Value::Array(theirs)) => ours.iter().zip(theirs).for_each(|(a, b)| reordered(a, b, found)),
        (Value::Object(ours), Value::Object(theirs)) => {
            let keys = [ours, theirs].map(|members| members.iter().map(|(key, _)| key.text()).collect::<Keys>());
            found.extend(Some(keys).filter(|[ours, theirs]| ours != theirs));
            let by_key: HashMap<_, _> = theirs.iter().map(|(key, value)| (key.text(), value)).collect();
            let pairs = ours.iter().filter_map(|(key, value)| Some((value, *by_key.get(key.text())?)));
            pairs.for_each(|(a, b)| reordered(a, b, found));
        }
        _ => {}
    }
}

/// Whether some object's keys are in another order, and all of those keys come from the input.
pub fn are_reordered(input: &[u8], expected: &Node, actual: &Node) -> bool {
    let (mut objects, tree) = (Vec::new(), as_json(input));
    reordered(expected, actual, &mut objects);
    let given: HashSet<&[u8]> = rows::fields(input, tree.as_ref(), true).into_iter().collect();
    objects.iter().any(|[keys, _]| keys.iter().all(|key| given.contains(key)))
}

/// A sentence for each side whose keys follow a known order in all the samples.
pub fn name_orders(samples: &[Sample]) -> String {
    let mut fits = [[true; 3]; 2];
    for sample in samples {
        let Some((expected, actual)) = as_json(sample.expected).zip(as_json(sample.actual)) else { continue };
        let (mut objects, tree) = (Vec::new(), as_json(sample.input));
        reordered(&expected, &actual, &mut objects);
        let given = rows::fields(sample.input, tree.as_ref(), true);
        let first_places: HashMap<&[u8], usize> =
            given.into_iter().enumerate().rev().map(|(at, key)| (key, at)).collect();
        for (side, keys) in objects.iter().flat_map(|sides| sides.iter().enumerate()) {
            let [by_code_point, by_unit, as_given] = &mut fits[side];
            *by_code_point &= keys.is_sorted();
            *by_unit &= keys.is_sorted_by_key(|key| String::from_utf8_lossy(key).encode_utf16().collect::<Vec<_>>());
            *as_given &= first_places.contains_key(keys[0]) && keys.is_sorted_by_key(|key| first_places.get(key));
        }
    }
    let sentence = |(whose, [by_code_point, by_unit, as_given]): (&str, [bool; 3])| {
        let sorted = match (by_code_point, by_unit) {
            (true, true) => Some("sorted"),
            (true, false) => Some("sorted by code point"),
            (false, true) => Some("sorted by UTF-16 code unit"),
            (false, false) => None,
        };
        let orders: Vec<&str> = sorted.into_iter().chain(as_given.then_some("in the order of the input")).collect();
        (!orders.is_empty()).then(|| format!(" The {whose} are {}.", orders.join(", and ")))
    };
    ["expected keys", "program's"].into_iter().zip(fits).filter_map(sentence).collect()
}
