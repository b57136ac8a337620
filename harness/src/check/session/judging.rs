//! Applies a task's comparison, and fetches what that needs: an expected output, or a checker's word.

use anyhow::{Result, bail};

use super::Session;
use crate::model::case::{Case, Data};
use crate::model::comparison::Form;
use crate::model::outcome::{End, Outcome};
use crate::model::verdict::Kind;

/// A checker that needs only the input often comes with blank answer files, which are not right answers.
pub(super) fn may_be_a_dummy(case: &Case, expected: &[u8]) -> bool {
    !case.is_answered_now && expected.trim_ascii().is_empty()
}

impl Session<'_> {
    /// How `outcome` fails `case`; nothing if it passes.
    pub fn judge(&self, task: &str, case: &Case, outcome: &Outcome) -> Result<Option<Kind>> {
        Ok(self.judge_aloud(task, case, outcome)?.0)
    }

    /// The same, and what the checker said if it refused the output.
    pub fn judge_aloud(&self, task: &str, case: &Case, outcome: &Outcome) -> Result<(Option<Kind>, Option<String>)> {
        let (comparison, actual) = (self.suite.comparison(task), &outcome.stdout);
        let mut checker_says = None;
        let kind = comparison.judge(case, outcome, || {
            match &case.stdout {
                Data::Unanswered => bail!("{task}/{} has no answer to be judged by", case.id),
                Data::Any => return Ok(true),
                stored @ Data::Hashed(_) if comparison.is_exact() || stored.matches(actual) => {
                    return Ok(stored.matches(actual));
                }
                _ => {}
            }
            let expected = self.required_stdout(task, case)?;
            let is_proven = *expected == **actual && !may_be_a_dummy(case, &expected);
            if comparison.stdout.form != Form::Checker || is_proven || case.exit != 0 {
                return Ok(comparison.accepts(&expected, actual));
            }
            checker_says = self.check(task, case, &expected, actual)?;
            Ok(checker_says.is_none())
        })?;
        Ok((kind, checker_says))
    }

    /// Whether a program that gave the answer of `other` would pass `case`.
    pub fn accepts_answer(&self, task: &str, case: &Case, other: &Case) -> Result<bool> {
        let stdout = other.stdout.inline().filter(|_| !case.has_answer_of(other));
        let Some(stdout) = stdout else { return Ok(case.has_answer_of(other)) };
        let stderr = other.stderr.as_ref().or(case.stderr.as_ref()).map(|stderr| stderr.to_vec());
        let outcome = Outcome::new(End::Exit(other.exit), stdout.to_vec(), stderr.unwrap_or_default());
        Ok(self.judge(task, case, &outcome)?.is_none())
    }
}
