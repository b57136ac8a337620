//! Symptoms for callers that gather failures one at a time, or that know a symptom by its id.

use std::sync::Arc;

use super::{SYMPTOMS, Sample, Symptom};
use crate::model::comparison::{Comparison, Form, StdoutRule};
use crate::model::record::Hint;
use crate::model::verdict::Kind;
use crate::triage::causes::Failing;

const MOST_SAMPLES: usize = 50;

type Kept = (StdoutRule, Arc<[Vec<u8>; 3]>);

/// What a set of failures have in common.
#[derive(Clone, Debug, Default)]
pub struct Symptoms {
    /// The rule, and the inputs and outputs of the first failures and of the last; nothing once no hint can fit.
    samples: Option<Vec<Kept>>,
    all_wording: bool,
}

impl Symptoms {
    /// Those of no failures at all.
    pub const ALL: Self = Self { samples: Some(Vec::new()), all_wording: true };

    pub fn and_those_of(
        &self,
        Failing { case, outcome, kind, checker, .. }: &Failing,
        comparison: &Comparison,
    ) -> Self {
        let (rule, expected, actual) = match (kind, case.stdout.inline(), &case.stderr) {
            (Kind::WrongOutput, Some(expected), _) if checker.is_none() => {
                (comparison.stdout, expected, &outcome.stdout)
            }
            (Kind::WrongStderr, _, Some(expected)) => {
                (StdoutRule { form: Form::Checker, ..StdoutRule::default() }, &expected[..], &outcome.stderr)
            }
            _ => return Self::default(),
        };
        let sample = Arc::new([case.stdin.inline().unwrap_or_default(), expected, actual].map(<[u8]>::to_vec));
        let add = |earlier: &Vec<_>| earlier.iter().take(MOST_SAMPLES).cloned().chain([(rule, sample)]).collect();
        let all_wording = self.all_wording && case.exit != 0 && comparison.is_rejection(outcome);
        Self { samples: self.samples.as_ref().map(add), all_wording }
    }

    pub fn could_give_a_hint(&self) -> bool {
        self.hint().is_some()
    }

    pub fn hint(&self) -> Option<Hint> {
        if self.all_wording {
            let text = "Both reject the input, in other words. If the words need not match, put rejections = \"exit\" under [compare].";
            return Some(Hint::new("error-wording", text));
        }
        let kept = self.samples.as_ref()?;
        let samples = kept.iter().rev().map(|(_, one)| Sample { input: &one[0], expected: &one[1], actual: &one[2] });
        super::hint(&samples.collect::<Vec<_>>(), &kept.last()?.0)
    }
}

pub fn shape(expected: &[u8], actual: &[u8]) -> &'static str {
    Symptom::of_values(expected, actual).map_or("", Symptom::id)
}

pub fn is_about_numbers(shape: &str) -> bool {
    SYMPTOMS.iter().any(|(symptom, id, _)| *id == shape && symptom.is_about_numbers())
}
