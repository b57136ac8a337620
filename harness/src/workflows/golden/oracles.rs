//! Holds the reference's answers against independent methods.

use std::fmt;

use anyhow::Result;

use super::{Dispute, answer_of};
use crate::check::session::Session;
use crate::exec::executor::Target;
use crate::model::case::Case;
use crate::model::outcome::End;

/// With this exit code an oracle says that an input is beyond it.
const DECLINED: u8 = 3;
/// An oracle is asked no more about a task once it has disagreed this often.
const MOST_DISPUTES: usize = 3;

/// How many of a task's valid cases each oracle confirmed.
pub struct Coverage {
    confirmed: Vec<(String, usize)>,
    unchecked: usize,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (oracle, cases) in &self.confirmed {
            write!(f, "{oracle} confirms {cases}, ")?;
        }
        write!(f, "{} unchecked", self.unchecked)
    }
}

/// Adds to `disputes`. There is no coverage if the suite has no oracle.
pub fn verify(session: &Session, task: &str, cases: &[&Case], disputes: &mut Vec<Dispute>) -> Result<Option<Coverage>> {
    let valid: Vec<&Case> = cases.iter().copied().filter(|case| case.exit == 0).collect();
    let mut checked = vec![false; valid.len()];
    let mut confirmed = Vec::new();
    for oracle in session.suite.oracles.iter().filter(|oracle| oracle.has(task)) {
        session.builder.ready_helper(oracle)?;
        let (mut agreed, enough) = (0, disputes.len() + MOST_DISPUTES);
        session.outcomes(Target::real(oracle, task), &valid, |index, outcome| {
            let case = valid[index];
            if session.judge(task, case, &outcome)?.is_none() {
                agreed += 1;
                checked[index] = true;
            } else if outcome.end != End::Exit(DECLINED) {
                disputes.push(Dispute::new(
                    task,
                    case,
                    [
                        ("the reference", answer_of(case)),
                        (&format!("the oracle {}", oracle.name()), outcome.describe()),
                    ],
                ));
            }
            Ok(disputes.len() < enough)
        })?;
        confirmed.push((oracle.name().to_owned(), agreed));
    }
    let unchecked = checked.iter().filter(|&&checked| !checked).count();
    Ok((!session.suite.oracles.is_empty()).then_some(Coverage { confirmed, unchecked }))
}
