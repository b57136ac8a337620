//! Finds out by experiment which parts of a minimal input its failure needs.
//!
//! A minimal input still holds whatever makes it valid. In `2000-01-01T00:00:00Z %3` a port pads the field wrongly on
//! any date, so it fails with each digit of the date changed, but passes without the `%` or the `3`. Those two are what
//! the failure needs, and they are the same in `2000-01-01T00:00:00+00:00 %3`.

use std::collections::BTreeSet;
use std::time::Instant;

use super::probe::{Failing, Prober};
use crate::input::edits::Edit;
use crate::input::form;
use crate::input::shrink::Answer;
use crate::input::tokens::{self, Class, PLAIN_LETTERS};
use crate::input::twins::{self, Feature, Tier};
use crate::model::json::Value;

/// In bytes. A longer input has too many edits, and mostly holds more than its failure needs.
pub const LONGEST: usize = 200;

/// A word, a number or another character of a text, or a byte of any other input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Part {
    bytes: Vec<u8>,
    /// A byte has none.
    class: Option<Class>,
    /// Whether it is what shrinking puts everywhere, such as `a` or `0`. It then says nothing about the bug.
    is_plain: bool,
}

#[derive(Clone, Default)]
pub struct Needs {
    /// The parts after whose small edits the programs agree more often than they differ.
    parts: BTreeSet<Part>,
    /// The words with no edit that the reference accepts, such as commands. The failure may need them or not.
    fixed_words: BTreeSet<Part>,
}

impl Needs {
    /// Nothing if the input is too long, or if not all its edits could be tried in time.
    pub fn of(prober: &Prober, failing: &Failing, deadline: Instant) -> Option<Self> {
        let (input, form) = (Some(failing.input()).filter(|input| input.len() <= LONGEST)?, prober.inputs.form);
        let mut parts: Vec<_> = match form.is_binary {
            true => (0..input.len()).map(|at| (at..at + 1, None)).collect(),
            false => tokens::of_input(input, form).into_iter().map(|one| (one.span, Some(one.class))).collect(),
        };
        for root in form.as_json(input).iter() {
            let words = form::nodes(root).into_iter().filter(|node| matches!(node.value, Value::Null | Value::Bool(_)));
            parts.extend(words.map(|node| (node.span.clone(), Some(Class::Word))));
        }
        let plain = if form.is_binary { vec![0, 1] } else { [PLAIN_LETTERS, b"A01 \n"].concat() };
        let (edits, mut needs) = (twins::small_edits(input, form), Self::default());
        for (span, class) in parts {
            // An edit that only adds to the part leaves it there.
            let own =
                edits.iter().filter(|(_, (at, _))| !at.is_empty() && span.start <= at.start && at.end <= span.end);
            let answers: Vec<_> =
                own.map(|(_, edit)| prober.try_edit(failing, edit, deadline).ok()).collect::<Option<_>>()?;
            let [passing, failing] =
                [Answer::Passes, Answer::Fails].map(|answer| answers.iter().filter(|&&one| one == answer).count());
            let is_plain = input[span.clone()].iter().all(|byte| plain.contains(byte));
            let part = Part { bytes: input[span].to_vec(), class, is_plain };
            if Instant::now() >= deadline {
                return None;
            } else if passing > failing {
                needs.parts.insert(part);
            } else if class == Some(Class::Word) && failing == 0 {
                needs.fixed_words.insert(part);
            }
        }
        Some(needs)
    }

    /// Whether both need the same parts, of which one at least is not plain.
    pub fn are_those_of(&self, other: &Self) -> bool {
        self.parts == other.parts && self.parts.iter().any(|part| !part.is_plain)
    }

    /// Whether its input may be the other's with more around it: it has its commands, and needs nothing else instead.
    /// All numbers count as one, as a bug in arithmetic shows on any number of them.
    pub fn may_hold(&self, smaller: &Self) -> bool {
        let [ours, theirs] = [self, smaller].map(|one| {
            let telling = one.parts.iter().filter(|part| !part.is_plain);
            telling.map(|part| (part.class != Some(Class::Number)).then_some(part)).collect::<BTreeSet<_>>()
        });
        self.fixed_words.is_superset(&smaller.fixed_words)
            && (ours.is_empty() || theirs.is_empty() || !ours.is_disjoint(&theirs))
    }
}

/// All the features that the failure [`needs`].
pub fn features(prober: &Prober, failing: &Failing, deadline: Instant) -> BTreeSet<Feature> {
    let mut all = twins::features(failing.input(), prober.inputs.form);
    // The first two would only keep the input large.
    all.retain(|&one| !matches!(one, Feature::Part | Feature::Large) && needs(prober, failing, one, deadline));
    all
}

/// Whether the programs agree once the feature is taken away at some place. It is no matter of a character if the
/// input passes without it, but fails with an `a` in its place.
pub fn needs(prober: &Prober, failing: &Failing, feature: Feature, deadline: Instant) -> bool {
    let mut edits = twins::small_edits(failing.input(), prober.inputs.form);
    edits.retain(|(own, _)| *own == feature);
    let places = edits.chunk_by(|(_, one), (_, other)| one.0 == other.0);
    places.take(twins::MOST_EDITS).take_while(|_| Instant::now() < deadline).any(|edits| {
        let answer = |(_, edit): &(Feature, Edit)| prober.try_edit(failing, edit, deadline).ok();
        let answers: Vec<_> = edits.iter().filter_map(answer).collect();
        answers.contains(&Answer::Passes) && (feature.tier() > Tier::Symbols || !answers.contains(&Answer::Fails))
    })
}
