//! Finds what in a minimal input matters, by replacing each of its features with something plain
//! and seeing whether it still fails.
//!
//! Take `{"name":"😀","tags":[]}`, on which a length comes out wrong. With `["q"]` for the empty
//! array it still fails, so that does not matter. With `中` for the emoji it passes, so the trigger
//! is "a character above U+FFFF in `$.name`".

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::probe::{Failing, Prober, Tried};
use crate::exec::executor::Mode;
use crate::input::anatomy::{self, Anatomy, Feature, Part};
use crate::input::shrink;
use crate::model::hash;

/// Beyond this many, the features of an input that would not shrink are not looked into.
const MOST_CANDIDATES: usize = 40;
/// How often all numbers are redrawn, to see if a zero or a negative one is really needed.
const DRAWS_WHEN_SERVED: u8 = 200;
const DRAWS_WHEN_FRESH: u8 = 6;

/// A feature that a failure needs.
#[derive(Clone, Debug)]
pub struct Need {
    pub feature: Feature,
    field: Arc<str>,
    after: Option<char>,
    path: Arc<str>,
}

impl Need {
    fn of(part: &Part) -> Self {
        Self { feature: part.feature.clone(), field: part.field.clone(), after: part.after, path: part.path.clone() }
    }

    /// Whether `part` is this feature in this field. A need that names no field fits any.
    fn fits(&self, part: &Part) -> bool {
        self.feature == part.feature && (self.field.is_empty() || self.field == part.field)
    }

    /// The parts of an input that this stands for: those after the same symbol, or failing that all.
    pub fn parts<'a>(&self, anatomy: &'a Anatomy) -> Vec<&'a Part> {
        let all: Vec<&Part> = anatomy.parts.iter().filter(|part| self.fits(part)).collect();
        let closest: Vec<&Part> = all.iter().copied().filter(|part| part.after == self.after).collect();
        if closest.is_empty() { all } else { closest }
    }

    fn is_met_by(&self, other: &Self) -> bool {
        other.feature.implies(&self.feature)
            && (self.field.is_empty() || other.field.is_empty() || self.field == other.field)
    }
}

/// All that a failure is known to need. It is empty if nothing but the whole input explains it.
#[derive(Clone, Debug, Default)]
pub struct Trigger(pub Vec<Need>);

impl Trigger {
    /// Whether the input has every feature; if `exactly`, each after the same symbol too.
    pub fn is_in(&self, anatomy: &Anatomy, exactly: bool) -> bool {
        self.0
            .iter()
            .all(|need| anatomy.parts.iter().any(|part| need.fits(part) && (!exactly || part.after == need.after)))
    }

    /// Whether each of its needs is also one of `other`, or a broader form of one.
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().all(|need| other.0.iter().any(|theirs| need.is_met_by(theirs)))
    }

    /// Whether both need something, and one needs all that the other does.
    pub fn is_nested_with(&self, other: &Self) -> bool {
        !self.0.is_empty() && !other.0.is_empty() && (self.is_within(other) || other.is_within(self))
    }

    /// Whether the two differ only in which character they need, at one and the same place.
    pub fn differs_by_a_character(&self, other: &Self) -> bool {
        let apart = |one: &Self, other: &Self| -> Vec<Need> {
            one.0.iter().filter(|need| other.0.iter().all(|theirs| !need.is_met_by(theirs))).cloned().collect()
        };
        let is_character = |need: &Need| need.feature.is_of_a_character() || need.feature == Feature::FinalNewline;
        match (&apart(self, other)[..], &apart(other, self)[..]) {
            ([ours], [theirs]) => {
                is_character(ours)
                    && is_character(theirs)
                    && ours.field == theirs.field
                    && (ours.after == theirs.after || ours.after.is_none() || theirs.after.is_none())
            }
            _ => false,
        }
    }

    pub fn only(&self, keep: impl Fn(&Feature) -> bool) -> Self {
        Self(self.0.iter().filter(|need| keep(&need.feature)).cloned().collect())
    }

    /// The need that is most likely the bug itself, and not the syntax that leads to it.
    pub fn rarest(&self, prober: &Prober) -> Option<&Need> {
        let commonness = |need: &&Need| {
            let is_word = matches!(need.feature, Feature::Word(_));
            (need.feature.may_be_syntax(), is_word, prober.habits.frequency(&need.feature, need.after))
        };
        self.0.iter().min_by_key(commonness)
    }

    /// The same for any input that has this trigger.
    pub fn key(&self) -> String {
        self.0.iter().map(|need| format!("{:?}{};", need.feature, need.field)).collect()
    }

    pub fn describe(&self) -> Option<String> {
        let mut phrases: Vec<String> = Vec::new();
        for need in &self.0 {
            let place = if need.path.len() > 1 { format!(" in `{}`", need.path) } else { String::new() };
            let phrase = format!("{}{place}", need.feature);
            phrases.extend((!phrases.contains(&phrase)).then_some(phrase));
        }
        let last = phrases.pop()?;
        Some(if phrases.is_empty() { last } else { format!("{} and {last}", phrases.join(", ")) })
    }

    /// The trigger of the failure at `place`. It is incomplete if `deadline` passes first.
    pub fn find(prober: &Prober, failing: &Failing, place: &str, deadline: Instant) -> Result<Self> {
        let search = Search { prober, failing, place, deadline, anatomy: Anatomy::of(failing.stdin()) };
        let mut candidates = BTreeMap::<_, Vec<&Part>>::new();
        // Without its syntax, an invalid input is rejected for another reason, which does not show that the syntax matters.
        let is_telling = |part: &&Part| {
            !(prober.habits.is_ordinary(&part.feature)
                || failing.case.exit != 0 && prober.habits.is_syntax(&part.feature))
        };
        for part in search.anatomy.parts.iter().filter(is_telling) {
            candidates.entry((&part.feature, &part.field, part.after)).or_default().push(part);
        }
        let mut needs: Vec<Need> = Vec::new();
        // The candidates come with the most specific features first.
        for parts in candidates.values().take(MOST_CANDIDATES).take_while(|_| Instant::now() < deadline) {
            let Part { feature, field, .. } = parts[0];
            let is_implied = needs
                .iter()
                .any(|need| need.feature != *feature && need.feature.implies(feature) && need.field == *field);
            // A word that stands twice is most likely needed as a pair, and any other word would do.
            let is_pair = matches!(feature, Feature::Word(_))
                && search.anatomy.parts.iter().filter(|part| part.feature == *feature && part.field == *field).count()
                    > 1;
            // Taking the case from a character above U+FFFF takes the whole character.
            let is_astral = |part: &&Part| {
                needs.iter().any(|need| {
                    need.feature == Feature::Astral
                        && need.parts(&search.anatomy).iter().any(|own| own.span == part.span)
                })
            };
            let is_implied = is_implied || (*feature != Feature::Astral && parts.iter().all(is_astral));
            if !is_implied && !is_pair && search.matters(parts)? {
                needs.push(Need::of(parts[0]));
            }
        }
        // In a wrong algorithm, the smallest input has a zero or a negative number only by the way.
        let is_slight = |need: &Need| matches!(need.feature, Feature::Zero | Feature::Negative);
        if needs.iter().any(is_slight) && search.fails_on_plain_numbers()? {
            needs.retain(|need| !is_slight(need));
        }
        // Where a plain space fails too, no sort of white space is needed, and yet some white space is.
        if needs.is_empty()
            && let Some(parts) = candidates.values().find(|parts| parts[0].is_white_space())
            && search.still_fails(&search.replaced_by(parts, b"q"))? == Some(false)
        {
            needs.push(Need::of(parts[0]));
        }
        Ok(Self(needs))
    }
}

struct Search<'a> {
    prober: &'a Prober<'a>,
    failing: &'a Failing,
    place: &'a str,
    deadline: Instant,
    anatomy: Anatomy<'a>,
}

impl Search<'_> {
    /// Whether `input` fails as the minimal one does; nothing if it is not a valid input to ask that of.
    fn still_fails(&self, input: &[u8]) -> Result<Option<bool>> {
        let tried = self.prober.try_input(self.failing, input, Mode::Real, Some(self.deadline))?;
        let is_valid = tried.case().is_some_and(|case| case.exit == 0 || case.exit == self.failing.case.exit);
        Ok(is_valid.then(|| tried.failure_like(self.failing, self.place).is_some()))
    }

    fn replaced_by(&self, parts: &[&Part], text: &[u8]) -> Vec<u8> {
        anatomy::edited(self.anatomy.input, parts.iter().map(|part| (part.span.clone(), text.to_vec())).collect())
    }

    /// A feature matters if some valid input without it passes, and none fails.
    fn matters(&self, parts: &[&Part]) -> Result<bool> {
        let (first, habits) = (parts[0], self.prober.habits);
        let mut inputs = self.anatomy.without(parts);
        if matches!(first.feature, Feature::Empty(_) | Feature::Literal("null")) {
            inputs.extend(
                habits
                    .other_value(&first.field, &self.anatomy.input[first.span.clone()])
                    .map(|value| self.replaced_by(parts, value)),
            );
        }
        let mut some_pass = false;
        for input in inputs {
            match self.still_fails(&input)? {
                Some(true) => return Ok(false),
                Some(false) => some_pass = true,
                None => {}
            }
        }
        let Feature::Word(word) = &first.feature else { return Ok(some_pass) };
        // A word that cannot be made up is a keyword. It matters unless every other keyword fails too.
        let mut results = Vec::new();
        for other in habits.other_words(first, word).into_iter().filter(|_| !some_pass) {
            results.extend(self.still_fails(&self.replaced_by(parts, other.as_bytes()))?);
        }
        Ok(results.is_empty() || results.contains(&false))
    }

    fn fails_on_plain_numbers(&self) -> Result<bool> {
        let counts = shrink::counts(self.anatomy.input);
        let is_quick = self.prober.target(Mode::Real).is_quick();
        for draw in 0..if is_quick { DRAWS_WHEN_SERVED } else { DRAWS_WHEN_FRESH } {
            let free = self.anatomy.numbers.iter().filter(|span| !counts.contains(span));
            let digit = |at: usize| {
                (1 + hash::number(format!("{draw} {at}")) % [9, 30][usize::from(draw % 2)]).to_string().into_bytes()
            };
            let input =
                anatomy::edited(self.anatomy.input, free.map(|span| (span.clone(), digit(span.start))).collect());
            if Instant::now() < self.deadline && self.still_fails(&input)? == Some(true) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The input of `failing` with `parts` made plain, as the first substitutes that give a valid input do it.
pub fn try_without(
    prober: &Prober,
    failing: &Failing,
    anatomy: &Anatomy,
    parts: &[&Part],
    deadline: Instant,
) -> Result<Tried> {
    for input in anatomy.without(parts) {
        let tried = prober.try_input(failing, &input, Mode::Real, Some(deadline))?;
        if tried.case().is_some_and(|case| case.exit == 0 || case.exit == failing.case.exit) {
            return Ok(tried);
        }
    }
    Ok(Tried::NoAnswer)
}
