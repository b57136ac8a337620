//! Applies a task's comparison, and fetches what that needs: an expected output, or a checker's word.

use anyhow::{Result, bail};

use super::Session;
use crate::exec::executor::Target;
use crate::model::case::{Case, Data, tag};
use crate::model::comparison::Form;
use crate::model::outcome::{End, Outcome};
use crate::model::verdict::Kind;

/// An answer of the reference's that is longer than this is held by its hash, where the comparison allows it.
const LONGEST_HELD: usize = 1 << 20;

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
            if comparison.stdout.form != Form::Checker || *expected == **actual || case.exit != 0 {
                return Ok(comparison.stdout.accepts(&expected, actual));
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

    /// Has the reference answer those of `cases` that have no answer yet. Returns the ones that it
    /// neither answered nor rejected, by their index and with what it did; they stay unanswered.
    pub fn fill_in_answers(&self, task: &str, cases: &mut [Case], indexes: &[usize]) -> Result<Vec<(usize, Outcome)>> {
        /// A reference that hangs is asked no more after this many time-outs.
        const MOST_TIMEOUTS: usize = 2;
        let indexes: Vec<usize> = indexes.iter().copied().filter(|&at| !cases[at].is_answered()).collect();
        if indexes.is_empty() {
            return Ok(Vec::new());
        }
        let (reference, comparison) = (Target::real(self.builder.reference()?, task), self.suite.comparison(task));
        let shares: Vec<&[usize]> = indexes.chunks(indexes.len().div_ceil(self.threads.count())).collect();
        let results = self.threads.map(&shares, |share| {
            let (mut answered, mut failed, mut timeouts) = (Vec::new(), Vec::new(), 0);
            self.outcomes(reference, &share.iter().map(|&at| &cases[at]).collect::<Vec<_>>(), |at, outcome| {
                timeouts += usize::from(outcome.timed_out());
                if comparison.is_answer(&outcome) {
                    let mut case = cases[share[at]].clone();
                    case.set_answer(&outcome);
                    case.set_tag(tag::INVALID, case.exit != 0);
                    if comparison.is_exact() && outcome.stdout.len() > LONGEST_HELD {
                        case.stdout = Data::hashed(&outcome.stdout);
                    }
                    answered.push((share[at], case));
                } else {
                    failed.push((share[at], outcome.abridged()));
                }
                Ok(timeouts < MOST_TIMEOUTS)
            })?;
            Ok((answered, failed))
        })?;
        let (answered, failed): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        answered.into_iter().flatten().for_each(|(at, case)| cases[at] = case);
        Ok(failed.into_iter().flatten().collect())
    }

    /// The same for all the cases, where one that the reference cannot answer is an error.
    pub fn require_answers(&self, task: &str, cases: &mut [Case]) -> Result<()> {
        match self.fill_in_answers(task, cases, &(0..cases.len()).collect::<Vec<_>>())?.first() {
            Some((at, outcome)) => bail!(no_answer(task, &cases[*at], outcome)),
            None => Ok(()),
        }
    }
}

/// The complaint about a case that the reference should have answered.
pub fn no_answer(task: &str, case: &Case, outcome: &Outcome) -> String {
    format!("the reference neither answered nor rejected {task}/{}: it printed {}", case.id, outcome.describe())
}
