//! The inputs whose lines are compared: the minimal one, others that fail as it does, and passing ones near it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::exec::executor::Mode;
use crate::input::edits::edited;
use crate::input::twins;
use crate::model::case::Case;
use crate::model::text;
use crate::model::verdict::Kind;
use crate::triage::divergence::Explainer;
use crate::triage::probe::Tried;
use crate::triage::reproducer::Reproducer;
use crate::triage::spread;

/// A longer input runs nearly every line, and is slow to edit and to trace.
pub const LONGEST_INPUT: u64 = 4 << 10;
/// How many inputs are tried that leave something out, and how many that have one byte changed.
const MOST_EDITS: usize = 40;
const MOST_CHANGES: usize = 120;
const TIME_FOR_TRIES: Duration = Duration::from_secs(1);

/// How many inputs of each sort are kept.
const MOST_FAILING: usize = 8;
const MOST_ACCEPTED: usize = 64;
const MOST_REJECTED: usize = 16;
const MOST_STORED: usize = 8;
/// Where each input needs a process, fewer are.
const MOST_IN_PROCESSES: usize = 16;
/// So many of the nearest are always among them.
const NEAREST: usize = 4;

#[derive(Clone)]
pub struct Neighbours {
    /// The minimal input is the first.
    pub failing: Vec<Vec<u8>>,
    /// The accepted inputs and the rejected ones, the nearest first. There are rejected ones only if a program
    /// rejects the minimal input.
    pub passing: [Vec<Vec<u8>>; 2],
}

impl Neighbours {
    pub fn of(explainer: &Explainer, reproducer: &Reproducer) -> Result<Self> {
        let (prober, minimal) = (&explainer.prober, &reproducer.minimal);
        let (mut failing, mut passing) = (vec![minimal.input().to_vec()], Vec::<Case>::new());
        let mut tries: Vec<Vec<u8>> = reproducer.twin.iter().map(|twin| twin.input.clone()).collect();
        if reproducer.is_shrunk && prober.target(Mode::Search).is_quick() {
            let edits = spread(twins::small_edits(minimal.input(), prober.inputs.form), MOST_EDITS);
            tries.extend(one_byte_changes(minimal.input()));
            tries.extend(edits.map(|(_, edit)| edited(minimal.input(), vec![edit])));
        }
        let deadline = Instant::now() + TIME_FOR_TRIES;
        for input in tries.into_iter().take_while(|_| Instant::now() < deadline) {
            match &*prober.try_input(minimal, &input, deadline)? {
                Tried::Passes(case) => passing.push(case.clone()),
                Tried::Fails(other) if other.kind() == minimal.kind() && other.outcome.answered() => {
                    failing.push(input)
                }
                _ => {}
            }
        }
        passing.extend(reproducer.near_misses.iter().cloned());
        let inputs = |are_accepted: bool| {
            let cases = passing.iter().filter(move |case| (case.exit == 0) == are_accepted);
            cases.filter_map(|case| case.stdin.inline().map(<[u8]>::to_vec))
        };
        let is_about_rejection = minimal.case.exit != 0 || minimal.kind() == Kind::WronglyRejects;
        let (mut accepted, rejected) =
            (some(inputs(true), MOST_ACCEPTED), inputs(false).filter(|_| is_about_rejection));

        let mut stored: Vec<_> = explainer.collected.behaviours.iter().filter(|(_, wrong)| wrong.is_none()).collect();
        stored.sort_by_key(|(case, _)| (case.stdin.len(), &case.id));
        for (case, _) in stored.into_iter().take(MOST_STORED).filter(|(case, _)| case.stdin.len() <= LONGEST_INPUT) {
            accepted.push(prober.session.input(prober.task, case)?.into_owned());
        }
        let passing = [accepted, some(rejected, MOST_REJECTED)];
        Ok(Self { failing: some(failing.into_iter(), MOST_FAILING), passing })
    }

    /// As many as there is time to start a process for.
    pub fn few(self) -> Self {
        Self { passing: self.passing.map(|all| some(all.into_iter(), MOST_IN_PROCESSES)), ..self }
    }
}

/// The input with one byte changed to another of its sort, the closest first. An edit that takes a feature away
/// makes all its code look suspect. These keep the feature: `\t` becomes `\r`, which clears the code for escapes.
fn one_byte_changes(input: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let is_text = !text::is_binary(input);
    let sort = |byte: u8| {
        (byte.is_ascii_digit(), byte.is_ascii_lowercase(), byte.is_ascii_uppercase(), byte.is_ascii_graphic())
    };
    let steps = (1..=i8::MAX).flat_map(|step| [step, -step]);
    let changes = steps.flat_map(move |step| (0..input.len()).map(move |at| (at, input[at].wrapping_add_signed(step))));
    let is_alike = move |&(at, new): &(usize, u8)| !is_text || (new.is_ascii_graphic() && sort(new) == sort(input[at]));
    changes.filter(is_alike).take(MOST_CHANGES).map(|(at, new)| [&input[..at], &[new], &input[at + 1..]].concat())
}

/// The first few different inputs, and others that are evenly spaced among the rest.
fn some(inputs: impl Iterator<Item = Vec<u8>>, most: usize) -> Vec<Vec<u8>> {
    let mut seen = HashSet::new();
    let mut first: Vec<_> = inputs.filter(|input| seen.insert(input.clone())).collect();
    let rest = first.split_off(NEAREST.min(first.len()));
    first.into_iter().chain(spread(rest, most - NEAREST)).collect()
}
