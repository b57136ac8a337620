//! Gets the reference's answers.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};

use super::describe_data;
use crate::check::reference::Reference;
use crate::check::session::Session;
use crate::exec::executor::Mode;
use crate::model::case::{Case, Data, Origin, tag};
use crate::model::record::Record;
use crate::model::verdict::Verdict;
use crate::suite::Suite;
use crate::suite::cases::TaskCases;

/// A generated case's stdout is stored by hash above this length.
const LONGEST_INLINE: u64 = 4096;

fn is_long(case: &Case) -> bool {
    case.origin == Some(Origin::Generator) && case.stdout.len() > LONGEST_INLINE
}

/// The cases for which the reference has just printed the stored bytes and exited 0, by task and id.
/// Looking for drift after a run would otherwise have it solve them all again.
#[derive(Default)]
pub struct Passed<'a>(HashMap<(&'a str, &'a str), &'a Case>);

impl<'a> Passed<'a> {
    /// `record` is that of a run on `tasks`.
    pub fn in_run(suite: &Suite, tasks: &'a [TaskCases], record: &Record) -> Self {
        let mut passed = HashMap::new();
        let is_reference = |name: &str| suite.reference().is_ok_and(|reference| reference.name() == name);
        for cell in record.results.cells.iter().filter(|cell| is_reference(&cell.implementation)) {
            let passes = cell.results.iter().filter(|result| result.verdict == Verdict::Pass);
            let ids: HashSet<&str> = passes.map(|result| &*result.case).collect();
            for own in tasks.iter().filter(|own| own.task == cell.task && suite.comparison(&own.task).is_exact()) {
                let is_proven =
                    |case: &&Case| ids.contains(&*case.id) && case.exit == 0 && !case.has_tag(tag::MAY_REJECT);
                passed.extend(own.cases.iter().filter(is_proven).map(|case| ((&*own.task, &*case.id), case)));
            }
        }
        Self(passed)
    }

    /// What [`answer`] gives, without asking the reference about a case that it has passed.
    pub fn answer(&self, session: &Session, task: &str, cases: &[&Case]) -> Result<Vec<Case>> {
        let known: Vec<Option<Case>> = cases.iter().map(|case| self.answered(task, case)).collect();
        let open: Vec<&Case> =
            cases.iter().zip(&known).filter(|(_, known)| known.is_none()).map(|(case, _)| *case).collect();
        let mut asked = answer(session, task, &open)?.into_iter();
        Ok(known.into_iter().filter_map(|known| known.or_else(|| asked.next())).collect())
    }

    fn answered(&self, task: &str, case: &Case) -> Option<Case> {
        let passed = self.0.get(&(task, &*case.id)).filter(|passed| passed.stdin.same(&case.stdin))?;
        let mut case = Case { stdout: passed.stdout.clone(), exit: 0, stderr: None, ..case.clone() };
        case.set_tag(tag::INVALID, false);
        let has_its_form =
            if is_long(&case) { matches!(case.stdout, Data::Hashed(_)) } else { case.stdout.inline().is_some() };
        has_its_form.then_some(case)
    }
}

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
        if is_long(&case) && session.suite.comparison(task).is_exact() {
            case.stdout = Data::hashed(&outcome.stdout);
        }
        answered[index] = case;
        Ok(())
    })?;
    Ok(answered)
}
