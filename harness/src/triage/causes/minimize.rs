//! Shrinks a failing input without letting it slide to another bug.
//!
//! A smaller input that fails is not enough: deleting all but one element of a list may keep the
//! port failing only because it also mishandles empty strings. Two guards prevent that. While
//! shrinking, the failure must keep its sign and its wrong symbols, and gain no new ones. Afterwards,
//! all that the minimal input's trigger needs must have been in the original input; if not, shrinking
//! starts again and keeps that feature out.

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::probe::{Failing, Prober, Tried};
use super::signs::Sign;
use super::symbols::WrongSymbols;
use super::trigger::{Need, Trigger};
use crate::exec::executor::Mode;
use crate::input::anatomy::{Anatomy, Feature, Part};
use crate::input::shrink::{self, Answer, Stop};
use crate::model::case::Case;
use crate::model::record::Shrinking;
use crate::model::verdict::Kind;
use crate::system::interrupt;
use crate::triage::hints::symptoms;

const MOST_NEAR_MISSES: usize = 64;
const MOST_FRESH_STARTS: usize = 3;

/// One small input that shows a cause, and how it was found.
#[derive(Clone)]
pub struct Specimen {
    pub minimal: Failing,
    /// The failure that it was shrunk from.
    pub source: Failing,
    /// The sign that was held fixed.
    pub sign: Sign,
    /// There is none if the reference could not be asked.
    pub trigger: Option<Trigger>,
    pub shrinking: Shrinking,
    /// The last inputs that the program passed. So close to a failure, they tell bugs apart well.
    pub near_misses: VecDeque<Case>,
}

impl Specimen {
    pub fn unshrunk(source: Failing, sign: Sign, why: &str) -> Self {
        let note = Some(format!("not shrunk: {why}"));
        let shrinking = Shrinking { from_bytes: source.case.stdin.len() as usize, note, ..Shrinking::default() };
        Self { minimal: source.clone(), source, sign, trigger: None, shrinking, near_misses: VecDeque::new() }
    }

    /// With `holds_sign` off, any failure of the same kind counts: for when all are known to be one bug.
    pub fn shrunk(prober: &Prober, source: &Failing, sign: &Sign, holds_sign: bool, budget: Duration) -> Result<Self> {
        let started = Instant::now();
        let mut specimen = Self::unshrunk(source.clone(), sign.clone(), "");
        let (original, mut kept_out) = (Anatomy::of(source.stdin()), Vec::new());
        for fresh_starts in 0.. {
            let finished = specimen.shrink(prober, holds_sign, &kept_out, Instant::now() + budget);
            interrupt::check()?;
            specimen.shrinking.seconds = started.elapsed().as_secs_f64();
            specimen.shrinking.note = (!finished).then(|| format!("shrinking stopped at its budget of {budget:.1?}"));
            let place = if holds_sign { &sign.place } else { &specimen.minimal.signs[0].place };
            let trigger = Trigger::find(prober, &specimen.minimal, place, Instant::now() + budget)?;
            // The dash, the point and the capital of `-1.5E2` are not features until the digits are gone.
            let was_in_a_number = |need: &Need| {
                let mut bytes = original.numbers.iter().flat_map(|span| &source.stdin()[span.clone()]);
                bytes.any(|&byte| Feature::of_character(byte.into()).contains(&need.feature))
            };
            let is_new =
                |need: &&Need| !original.parts.is_empty() && need.parts(&original).is_empty() && !was_in_a_number(need);
            let new: Vec<Need> = trigger.0.iter().filter(|need| holds_sign && is_new(need)).cloned().collect();
            specimen.trigger = Some(trigger);
            if new.is_empty() || fresh_starts == MOST_FRESH_STARTS {
                break;
            }
            kept_out.extend(new);
        }
        if let Some(held) = specimen.minimal.signs.iter().find(|own| own.place == sign.place) {
            specimen.sign = held.clone();
        }
        Ok(specimen)
    }

    /// Makes `minimal` as small as it gets, and tells whether the search ran to its end.
    fn shrink(&mut self, prober: &Prober, holds_sign: bool, kept_out: &[Need], deadline: Instant) -> bool {
        let Self { minimal, source, sign, shrinking, near_misses, .. } = self;
        *minimal = source.clone();
        // Numbers that are wrong in some plain way must not turn into ones that overflow. A string
        // with two things wrong in it may well show a telling shape once one of them is gone.
        let keeps_sign = |other: &Sign| {
            other.place == sign.place
                && (other.shape == sign.shape
                    || (sign.shape, other.shape) == ("overflow-64", "overflow-32")
                    || (sign.shape.is_empty() && !symptoms::is_about_numbers(other.shape)))
        };
        let wrong_symbols = WrongSymbols::of(source, &prober.comparison().stdout);
        let is_same_bug = |failing: &Failing| {
            let is_held = failing.signs.iter().any(keeps_sign)
                && failing.signs.iter().all(|own| source.has_place(&own.place))
                && wrong_symbols.are_kept_by(failing);
            failing.kind == source.kind && (is_held || !holds_sign)
        };
        // A crash or a rejection hides the output, so another bug that a new zero or a new empty list
        // set off would go unseen, until the first was mended.
        let hides_output = holds_sign && matches!(source.kind, Kind::Crash | Kind::WronglyRejects);
        let original = Anatomy::of(source.stdin());
        let had: HashSet<_> = original.parts.iter().map(|part| (&part.feature, &part.field)).collect();
        let is_new_blank = |part: &Part| {
            matches!(part.feature, Feature::Empty(_) | Feature::Zero)
                && !had.is_empty()
                && !had.contains(&(&part.feature, &part.field))
        };
        let brings_in_too_much = |anatomy: &Anatomy| {
            kept_out.iter().any(|need| !need.parts(anatomy).is_empty())
                || (hides_output && anatomy.parts.iter().any(is_new_blank))
        };
        let wants_newline = !prober.habits.is_ordinary(&Feature::NoFinalNewline);
        let mut smallest = Vec::new();
        let (input, finished) = shrink::shrink(source.stdin(), wants_newline, &mut |input| {
            if Instant::now() >= deadline {
                return Err(Stop);
            } else if (hides_output || !kept_out.is_empty()) && brings_in_too_much(&Anatomy::of(input)) {
                return Ok(Answer::Passes);
            }
            shrinking.tries += 1;
            let tried = prober.try_input(source, input, Mode::Real, Some(deadline)).map_err(|_| Stop)?;
            Ok(match tried {
                _ if tried.case().is_none_or(|case| case.exit != source.case.exit) => Answer::Invalid,
                Tried::Fails(failing) if is_same_bug(&failing) => {
                    // The search may back out of its last few steps, so those are all remembered.
                    smallest.truncate(2);
                    smallest.insert(0, *failing);
                    Answer::Fails
                }
                Tried::Passes(case) => {
                    near_misses.truncate(MOST_NEAR_MISSES - 1);
                    near_misses.push_front(case);
                    Answer::Passes
                }
                _ => Answer::Passes,
            })
        });
        if let Some(found) = smallest.into_iter().find(|failing| failing.stdin() == input) {
            *minimal = found;
        }
        finished
    }
}
