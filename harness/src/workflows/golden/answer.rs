//! Gets the reference's answers.

use anyhow::{Context, Result};

use super::describe_data;
use crate::check::reference::Reference;
use crate::check::session::Session;
use crate::exec::executor::Mode;
use crate::model::case::{Case, Data, Origin};

/// A generated case's stdout is stored by hash above this length.
const LONGEST_INLINE: usize = 4096;

/// The cases with the reference's answers. Each that it rejects is tagged `invalid`, and no other.
/// It is an error if the reference does anything but succeed or reject.
pub fn answer(session: &Session, task: &str, cases: &[&Case]) -> Result<Vec<Case>> {
    let mut answered: Vec<Case> = cases.iter().copied().cloned().collect();
    let reference = Reference::of(session, task, Mode::Real)?;
    reference.ask_all(cases, |index, outcome| {
        let mut case = reference.answered(cases[index], &outcome).with_context(|| {
            format!(
                "the reference neither answered nor rejected {task}/{}\ninput: {}\nreference: {}",
                cases[index].id,
                describe_data(&cases[index].stdin),
                outcome.describe()
            )
        })?;
        let is_long = case.origin == Some(Origin::Generator) && outcome.stdout.len() > LONGEST_INLINE;
        if is_long && session.suite.comparison(task).is_exact() {
            case.stdout = Data::hashed(&outcome.stdout);
        }
        answered[index] = case;
        Ok(())
    })?;
    Ok(answered)
}
