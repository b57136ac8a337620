//! The inputs whose lines are compared: the minimal one, others that fail as it does, and passing ones near it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::exec::coverage::Instrumented;
use crate::exec::executor::Mode;
use crate::input::edits::edited;
use crate::input::twins;
use crate::model::case::Case;
use crate::triage::divergence::Explainer;
use crate::triage::probe::Tried;
use crate::triage::reproducer::Reproducer;
use crate::triage::spread;

const MOST_EDITS: usize = 60;
const MOST_FAILING: usize = 8;
const MOST_NEAR: usize = 48;
const MOST_STORED: usize = 12;
/// How many passing inputs are run where each needs a process.
const MOST_WHEN_FRESH: usize = 6;
/// How many of the nearest are kept apart from the rest where a process gives the lines of a whole batch.
const NEAREST: usize = 3;
const TIME_FOR_EDITS: Duration = Duration::from_secs(1);

type Batch<'a> = &'a [Vec<u8>];

pub struct Neighbours {
    /// The minimal input is the first.
    failing: Vec<Vec<u8>>,
    /// The nearest come first.
    near: Vec<Vec<u8>>,
    stored: Vec<Vec<u8>>,
}

/// The batches whose lines are measured. Each passing one has a weight.
pub struct Plan<'a> {
    pub failing: Vec<Batch<'a>>,
    pub passing: Vec<(Batch<'a>, f64)>,
}

impl Neighbours {
    pub fn of(explainer: &Explainer, reproducer: &Reproducer) -> Result<Self> {
        let (prober, minimal) = (&explainer.prober, &reproducer.minimal);
        let input_of = |case: &Case| case.stdin.inline().map(<[u8]>::to_vec);
        let mut failing = vec![minimal.input().to_vec()];
        let mut near: Vec<Vec<u8>> = reproducer.twin.iter().map(|twin| twin.input.clone()).collect();
        if reproducer.is_shrunk && prober.target(Mode::Search).is_quick() {
            let (edits, deadline) =
                (twins::small_edits(minimal.input(), prober.inputs.form), Instant::now() + TIME_FOR_EDITS);
            for (_, edit) in spread(edits, MOST_EDITS).take_while(|_| Instant::now() < deadline) {
                let input = edited(minimal.input(), vec![edit]);
                match &*prober.try_input(minimal, &input, deadline)? {
                    // An input that is rejected at once makes every later line look rare.
                    Tried::Passes(case) if [0, minimal.case.exit].contains(&case.exit) => near.push(input),
                    Tried::Fails(other) if other.kind() == minimal.kind() && other.outcome.answered() => {
                        failing.push(input)
                    }
                    _ => {}
                }
            }
        }
        near.extend(reproducer.near_misses.iter().filter_map(input_of));
        let mut passed: Vec<&Case> =
            explainer.collected.behaviours.iter().filter(|(_, wrong)| wrong.is_none()).map(|(case, _)| case).collect();
        passed.sort_by_key(|case| (case.stdin.len(), &case.id));
        let stored =
            passed.iter().take(MOST_STORED).map(|case| Ok(prober.session.input(prober.task, case)?.into_owned()));
        let stored = stored.collect::<Result<_>>()?;
        Ok(Self { failing: distinct(failing, MOST_FAILING), near: distinct(near, MOST_NEAR), stored })
    }

    pub fn plan(&self, instrumented: &Instrumented) -> Plan<'_> {
        let each = self.near.chunks(1).chain(self.stored.chunks(1)).map(|batch| (batch, 1.0));
        if instrumented.tells_inputs_apart() {
            return Plan { failing: self.failing.chunks(1).collect(), passing: each.collect() };
        }
        let (nearest, rest) = self.near.split_at(NEAREST.min(self.near.len()));
        let batches =
            [(nearest, 3.0), (rest, 1.0), (&self.stored[..], 0.5)].into_iter().filter(|(batch, _)| !batch.is_empty());
        let passing = if instrumented.serves() { batches.collect() } else { each.take(MOST_WHEN_FRESH).collect() };
        Plan { failing: vec![&self.failing[..1]], passing }
    }
}

impl<'a> Plan<'a> {
    /// The failing ones come last, so that a plan which runs out of time gives no list instead of a poor one.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'a>> {
        self.passing.iter().map(|(batch, _)| *batch).chain(self.failing.iter().copied())
    }
}

fn distinct(inputs: Vec<Vec<u8>>, most: usize) -> Vec<Vec<u8>> {
    let mut seen = HashSet::new();
    inputs.into_iter().filter(|input| seen.insert(input.clone())).take(most).collect()
}
