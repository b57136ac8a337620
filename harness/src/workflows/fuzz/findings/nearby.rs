//! Pins what a program does near a known cause's minimal input, so that a second bug cannot hide behind the first.
//!
//! Say a port halves -1 to 0, and that is accepted. Every wrong half of a negative number now looks
//! known, and so would -4 halved to 2. The baseline therefore also records that -2 and -4 were
//! answered rightly, and which wrong answer -3 got. Each later run tries those inputs first.

use anyhow::Result;

use crate::exec::executor::Mode;
use crate::input::anatomy::{self, Anatomy, Feature, Part};
use crate::input::mutate::values;
use crate::model::verdict::Kind;
use crate::suite::baseline::{Nearby, Pin};
use crate::triage::causes::{Cause, Failing, Prober, Specimen, Tried};

/// These bounds keep a baseline's lines short enough to review.
const MOST_INPUTS: usize = 10;
const MOST_SAMPLES: usize = 3;
const LONGEST_INPUT: usize = 200;

/// Odd and even, small and large.
const FACTORS: [i128; 7] = [2, 3, 4, 10, 99, 1000, 123_457];
const FRACTIONS: [&str; 5] = ["0.1", "2.5", "-1.5", "1e-7", "123456.789"];

/// The minimal input with other values that have its trigger, and a few of the cause's own failures.
pub fn inputs(cause: &Cause, specimen: &Specimen) -> Vec<Vec<u8>> {
    let Some(trigger) = &specimen.trigger else { return Vec::new() };
    let anatomy = Anatomy::of(specimen.minimal.stdin());
    let mut inputs = Vec::new();
    for Part { feature, span, .. } in trigger.0.iter().filter_map(|need| need.parts(&anatomy).first().copied()) {
        let others = others_like(&String::from_utf8_lossy(&anatomy.input[span.clone()]), feature);
        inputs.extend(others.into_iter().map(|new| anatomy::edited(anatomy.input, vec![(span.clone(), new.into())])));
    }
    // A cause that needs a symbol is known by the symbols that come out wrong too, which is narrow enough.
    let needs_a_symbol = trigger.0.iter().any(|need| matches!(need.feature, Feature::Symbol(_)));
    let samples = cause.samples.iter().filter(|sample| !needs_a_symbol && specimen.could_explain(sample));
    let samples = samples.map(|sample| sample.stdin().to_vec()).filter(|input| input.len() <= LONGEST_INPUT);
    inputs.extend(samples.take(MOST_SAMPLES));
    inputs
}

/// Other values in the place of `old` that have the same feature.
fn others_like(old: &str, feature: &Feature) -> Vec<String> {
    if feature.implies(&Feature::NonAscii) {
        let has_feature = |text: &&str| text.chars().any(|c| Feature::of_character(c).contains(feature));
        let others = values::CHARACTERS.iter().flat_map(|group| group.iter().copied().filter(has_feature).take(2));
        return [old.repeat(2), format!("a{old}b")].into_iter().chain(others.take(5).map(str::to_owned)).collect();
    }
    match (feature, old.parse::<i128>()) {
        (Feature::Fraction, _) => FRACTIONS.map(str::to_owned).into(),
        (Feature::Negative | Feature::Large | Feature::Beyond32Bits | Feature::Huge, Ok(number)) => {
            let multiples = FACTORS.iter().filter_map(|factor| number.checked_mul(*factor));
            let negated = number.checked_neg().filter(|_| *feature != Feature::Negative);
            multiples.chain(negated).map(|other| other.to_string()).collect()
        }
        _ => Vec::new(),
    }
}

/// What the program does with those of the inputs that it answers rightly, or wrongly only where `minimal` is wrong.
pub fn pin(prober: &Prober, minimal: &Failing, inputs: Vec<Vec<u8>>) -> Result<Nearby> {
    let mut pins = Nearby::new();
    let is_usable = |input: &String| input.len() <= LONGEST_INPUT && input.as_bytes() != minimal.stdin();
    for input in inputs.into_iter().filter_map(|input| String::from_utf8(input).ok()).filter(is_usable) {
        if minimal.kind != Kind::WrongOutput || pins.len() == MOST_INPUTS {
            break;
        }
        let pin = match prober.try_input(minimal, input.as_bytes(), Mode::Real, None)? {
            Tried::Passes(case) if case.exit == 0 => Pin::right(),
            Tried::Fails(failing) if is_wrong_only_like(&failing, minimal) => Pin::wrong(prober.fingerprint(&failing)),
            _ => continue,
        };
        pins.insert(input, pin);
    }
    Ok(pins)
}

/// The failure on the shortest pinned input that could pass for `minimal`'s cause, and is not the pinned one.
/// An input that has come right is no departure, and a failure elsewhere is left to be found as usual.
pub fn first_departure(prober: &Prober, minimal: &Failing, pins: &Nearby) -> Result<Option<Failing>> {
    let mut pins: Vec<_> = pins.iter().collect();
    pins.sort_by_key(|(input, _)| input.len());
    for (input, pin) in pins {
        if let Tried::Fails(failing) = prober.try_input(minimal, input.as_bytes(), Mode::Real, None)?
            && is_wrong_only_like(&failing, minimal)
            && *pin != Pin::wrong(prober.fingerprint(&failing))
        {
            return Ok(Some(*failing));
        }
    }
    Ok(None)
}

fn is_wrong_only_like(failing: &Failing, minimal: &Failing) -> bool {
    failing.kind == minimal.kind && failing.signs.iter().all(|sign| minimal.has_place(&sign.place))
}
