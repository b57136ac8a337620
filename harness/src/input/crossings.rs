//! The inputs between two that are much alike, made of some parts of each.
//!
//! `if [] 0` and `and [] 1` differ in two places, so their crossings are `and [] 0` and `if [] 1`.

use std::ops::Range;

use super::edits::{Edit, edited};
use super::form::Form;
use super::tokens::{self, Class, Token};
use crate::model::diff;

/// Two inputs are alike if at most one in this many of the larger one's pieces is its own.
const PIECES_FOR_ONE_OWN: usize = 4;
const MOST_PLACES: usize = 5;

/// There are none unless the inputs are alike and differ in several places, or the larger is the smaller with one
/// stretch put in. Each half of that stretch then counts as a place.
pub fn between(smaller: &[u8], larger: &[u8], form: Form) -> Vec<Vec<u8>> {
    let [old, new] = [smaller, larger].map(|input| pieces(input, form));
    let mut hunks = diff::hunks(&old, &new);
    match hunks.as_slice() {
        [(gap, stretch)] if gap.is_empty() && stretch.len() > 1 => {
            let middle = stretch.start.midpoint(stretch.end);
            hunks = vec![(gap.clone(), stretch.start..middle), (gap.clone(), middle..stretch.end)];
        }
        all if all.iter().map(|(_, own)| own.len()).sum::<usize>() * PIECES_FOR_ONE_OWN > new.len() => hunks.clear(),
        all if all.len() > MOST_PLACES => hunks.clear(),
        _ => {}
    }
    let offset = |piece: usize| old[..piece].concat().len();
    let edit = |(from, to): (Range<usize>, Range<usize>)| (offset(from.start)..offset(from.end), new[to].concat());
    let edits: Vec<Edit> = hunks.into_iter().map(edit).collect();
    let chosen = |bits: usize| (0..edits.len()).filter(|at| bits >> at & 1 == 1).map(|at| edits[at].clone()).collect();
    (1..(1 << edits.len()) - 1).map(|bits| edited(smaller, chosen(bits))).collect()
}

/// The words and the other characters of a text without its last line break, or the bytes of anything else.
fn pieces(input: &[u8], form: Form) -> Vec<&[u8]> {
    if form.is_binary {
        return input.chunks(1).collect();
    }
    let cut =
        |Token { class, span, .. }| input[span.clone()].chunks(if class == Class::Number { 1 } else { span.len() });
    tokens::of_text(input.strip_suffix(b"\n").unwrap_or(input)).into_iter().flat_map(cut).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crossings(smaller: &str, larger: &str) -> Vec<String> {
        let all = between(smaller.as_bytes(), larger.as_bytes(), Form::default());
        all.into_iter().map(|one| String::from_utf8(one).unwrap()).collect()
    }

    #[test]
    fn each_crossing_takes_some_places_from_each_input() {
        assert_eq!(crossings("(if [], 0)\n", "(and [], 1)\n"), ["(and [], 0)\n", "(if [], 1)\n"]);
        assert_eq!(crossings("!\n", "!\\u\n"), ["!\\\n", "!u\n"]);
    }

    #[test]
    fn one_place_or_unlike_inputs_give_none() {
        assert_eq!(crossings("(if [], 0)", "(and [], 0)\n"), [""; 0]);
        assert_eq!(crossings("a-b", "c-d"), [""; 0]);
    }
}
