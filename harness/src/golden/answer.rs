//! Gets the reference's answers.

use std::ops::ControlFlow;

use anyhow::{Result, bail};

use super::{shown, told};
use crate::judge;
use crate::runner::{Mode, Runner};
use crate::vectors::{Case, Data, Origin, tag};

/// A generated case's stdout is stored by hash above this length.
const LONGEST_INLINE: usize = 4096;

/// The cases with the reference's answers. Each that it rejects is tagged `invalid`, and no other.
/// It is an error if the reference does anything but succeed or reject.
pub fn answer(runner: &Runner, task: &str, cases: &[&Case]) -> Result<Vec<Case>> {
    let mut answered: Vec<Case> = cases.iter().copied().cloned().collect();
    let mut crash = None;
    runner.batch(runner.reference()?, task, cases, Mode::Served, &mut |index, outcome| {
        if !judge::is_an_answer(&outcome, &runner.suite.rejection) {
            crash = Some((cases[index], outcome));
            return ControlFlow::Break(());
        }
        let case = &mut answered[index];
        case.set_answer(&outcome);
        if case.origin == Some(Origin::Generator) && outcome.stdout.len() > LONGEST_INLINE {
            case.stdout = Data::hashed(&outcome.stdout);
        }
        let rejected = case.exit != 0;
        if case.has_tag(tag::INVALID) != rejected {
            let others = case.tags.iter().filter(|other| ***other != *tag::INVALID).cloned();
            case.tags = others.chain(rejected.then(|| tag::INVALID.into())).collect();
        }
        ControlFlow::Continue(())
    })?;
    if let Some((case, outcome)) = crash {
        bail!(
            "the reference neither answered nor rejected {task}/{}\ninput: {}\nreference: {}",
            case.id,
            shown(&case.stdin),
            told(&outcome)
        );
    }
    Ok(answered)
}
