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

/// How two inputs are related, with the inputs between them.
pub enum Between {
    /// The larger is the smaller with several pieces put in. These inputs have one of those, or lack one.
    Additions(Vec<Vec<u8>>),
    /// They are alike. Each of these inputs takes some of the places where they differ from each.
    Crossings(Vec<Vec<u8>>),
    Nothing,
}

pub fn between(smaller: &[u8], larger: &[u8], form: Form) -> Between {
    let [old, new] = [smaller, larger].map(|input| pieces(input, form));
    let hunks = diff::hunks(&old, &new);
    let own: usize = hunks.iter().map(|(_, stretch)| stretch.len()).sum();
    let offset = |piece: usize| old[..piece].concat().len();
    let edit = |from: &Range<usize>, to: Range<usize>| (offset(from.start)..offset(from.end), new[to].concat());
    let with = |edits: &[Edit], is_made: &dyn Fn(usize) -> bool| {
        edited(smaller, (0..edits.len()).filter(|&at| is_made(at)).map(|at| edits[at].clone()).collect())
    };
    if own > 1 && hunks.iter().all(|(gap, _)| gap.is_empty()) {
        let edits: Vec<Edit> =
            hunks.iter().flat_map(|(gap, stretch)| stretch.clone().map(|at| edit(gap, at..at + 1))).collect();
        let both = |one: usize| [with(&edits, &|at| at == one), with(&edits, &|at| at != one)];
        Between::Additions((0..own).flat_map(both).collect())
    } else if own * PIECES_FOR_ONE_OWN <= new.len() && hunks.len() <= MOST_PLACES {
        let edits: Vec<Edit> = hunks.iter().map(|(from, to)| edit(from, to.clone())).collect();
        Between::Crossings((1..(1 << edits.len()) - 1).map(|bits| with(&edits, &|at| bits >> at & 1 == 1)).collect())
    } else {
        Between::Nothing
    }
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

    fn inputs(smaller: &str, larger: &str) -> Vec<String> {
        let (Between::Additions(all) | Between::Crossings(all)) =
            between(smaller.as_bytes(), larger.as_bytes(), Form::default())
        else {
            return Vec::new();
        };
        all.into_iter().map(|one| String::from_utf8(one).unwrap()).collect()
    }

    #[test]
    fn each_input_takes_some_parts_from_each() {
        assert_eq!(inputs("(if [], 0)\n", "(and [], 1)\n"), ["(and [], 0)\n", "(if [], 1)\n"]);
        assert_eq!(inputs("a", "(a+)"), ["(a", "a+)", "a+", "(a)", "a)", "(a+"]);
    }

    #[test]
    fn one_place_or_unlike_inputs_give_none() {
        for (smaller, larger) in [("(if [], 0)", "(and [], 0)\n"), ("a-b", "c-d"), ("a", "a+")] {
            assert_eq!(inputs(smaller, larger), [""; 0]);
        }
    }
}
