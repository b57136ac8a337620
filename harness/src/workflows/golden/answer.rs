//! Gets the reference's answers.

use anyhow::{Result, ensure};

use super::describe_data;
use crate::check::session::Session;
use crate::exec::executor::Target;
use crate::model::case::{Case, Data, Origin, tag};

/// A generated case's stdout is stored by hash above this length.
const LONGEST_INLINE: usize = 4096;

/// The cases with the reference's answers. Each that it rejects is tagged `invalid`, and no other.
/// It is an error if the reference does anything but succeed or reject.
pub fn answer(session: &Session, task: &str, cases: &[&Case]) -> Result<Vec<Case>> {
    let mut answered: Vec<Case> = cases.iter().copied().cloned().collect();
    let comparison = session.suite.comparison(task);
    session.outcomes(Target::real(session.builder.reference()?, task), cases, |index, outcome| {
        ensure!(
            comparison.is_answer(&outcome),
            "the reference neither answered nor rejected {task}/{}\ninput: {}\nreference: {}",
            cases[index].id,
            describe_data(&cases[index].stdin),
            outcome.describe()
        );
        let case = &mut answered[index];
        case.set_answer(&outcome);
        if case.origin == Some(Origin::Generator) && outcome.stdout.len() > LONGEST_INLINE && comparison.is_exact() {
            case.stdout = Data::hashed(&outcome.stdout);
        }
        case.set_tag(tag::INVALID, case.exit != 0);
        Ok(true)
    })?;
    Ok(answered)
}
