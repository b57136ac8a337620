//! Adds loose cases to a task's vectors, with the reference's answers or its second opinion.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{Dispute, answer, answer_of, exchange, oracles};
use crate::files;
use crate::session::Session;
use crate::vectors::{Case, Origin, VectorFile};

pub struct Import {
    pub old: VectorFile,
    pub new: VectorFile,
    /// Reasons not to trust the reference's answers.
    pub disputes: Vec<Dispute>,
    pub warnings: Vec<Dispute>,
}

/// The task's vectors with the cases of `folder` added. Nothing is written here.
pub fn import(session: &Session, task: &str, folder: &Path, replace: bool) -> Result<Import> {
    let old = VectorFile::read_or_empty(&session.suite.vectors, task)?;
    let places: HashMap<&str, usize> = old.cases.iter().enumerate().map(|(at, case)| (&*case.id, at)).collect();
    let mut incoming = exchange::read(folder)?;
    let is_known = |case: &Case| {
        let old = places.get(&*case.id).map(|&at| &old.cases[at]);
        old.is_some_and(|old| {
            old.stdin.same(&case.stdin)
                && case.origin.is_none()
                && case.has_answer_of(old)
                && (case.tags.is_empty() || case.tags == old.tags)
        })
    };
    incoming.retain(|case| !is_known(case));
    let (mut disputes, mut warnings) = (Vec::new(), Vec::new());
    consult_reference(session, task, &mut incoming, &mut warnings)?;
    let answered: Vec<&Case> = incoming.iter().filter(|case| case.origin.is_some()).collect();
    if !answered.is_empty() {
        oracles::verify(session, task, &answered, &mut disputes)?;
    }

    let mut cases = old.cases.clone();
    for case in incoming {
        let Some(slot) = places.get(&*case.id).map(|&at| &mut cases[at]) else {
            cases.push(case);
            continue;
        };
        let same_input = slot.stdin.same(&case.stdin);
        if slot.origin == Some(Origin::Generator) {
            ensure!(
                same_input && case.has_answer_of(slot),
                "{task}/{} is a generated case, and the files differ from it: give them another name",
                case.id
            );
        } else {
            ensure!(
                same_input || replace,
                "{task}/{} exists with another input: rename the file, or add --replace",
                case.id
            );
            *slot = case;
        }
    }
    Ok(Import { new: VectorFile::new(task, old.seed.clone(), cases), old, disputes, warnings })
}

/// Answers the cases that have no `.out`, and compares those that have one, if there is a reference.
fn consult_reference(session: &Session, task: &str, cases: &mut [Case], warnings: &mut Vec<Dispute>) -> Result<()> {
    let needed =
        cases.iter().find(|case| case.origin.is_some()).map(|case| format!("{task}/{} has no .out file", case.id));
    if cases.is_empty() || (needed.is_none() && !session.suite.reference().is_ok_and(|reference| reference.has(task))) {
        return Ok(());
    }
    let answers = match (answer(session, task, &cases.iter().collect::<Vec<_>>()), needed) {
        (Ok(answers), _) => answers,
        (Err(error), Some(needed)) => return Err(error.context(needed)),
        (Err(error), None) => {
            warnings.push(Dispute(format!("the .out files of {task} were not checked: {error:#}")));
            return Ok(());
        }
    };
    for (case, answered) in cases.iter_mut().zip(answers) {
        if case.origin.is_some() {
            if answered.tags != case.tags && answered.exit != 0 {
                warnings.push(Dispute(format!(
                    "the reference rejects {task}/{}, so it is tagged invalid: {}",
                    case.id,
                    answer_of(&answered)
                )));
            }
            *case = answered;
        } else if !case.has_answer_of(&answered) {
            if case.exit == answered.exit && as_saved(case) == as_saved(&answered) {
                warnings.push(Dispute(format!("{task}/{}.out differs from the reference only in how it was saved, so the reference's bytes are kept", case.id)));
                case.stdout = answered.stdout;
            } else {
                warnings.push(Dispute::new(
                    task,
                    case,
                    [("the imported answer, which is kept,", answer_of(case)), ("the reference", answer_of(&answered))],
                ));
            }
        }
    }
    Ok(())
}

/// An answer apart from what editors change: encoding, byte-order mark, line ends and trailing space.
fn as_saved(case: &Case) -> Vec<u8> {
    let bytes = case.stdout.inline().unwrap_or_default();
    let text = files::decode(bytes.to_vec());
    crate::judge::without_trailing_space(text.as_ref().map_or(bytes, |text| text.as_bytes()))
}
