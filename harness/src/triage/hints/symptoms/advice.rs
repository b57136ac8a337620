//! The looser comparisons that a hint may offer. None is offered where the difference could be the
//! program's very job: for letter case, white space, the spelling of text, or whatever the input decides.

use super::{Sample, Symptom, as_json, keys};
use crate::model::comparison::{Form, StdoutRule, Tolerance, trees};

/// A sentence with the setting that would accept all the samples, if there is a harmless one.
pub fn setting(symptom: Symptom, samples: &[Sample], rule: &StdoutRule) -> Option<String> {
    let is_json = rule.form == Form::Json || samples.iter().all(|sample| as_json(sample.expected).is_some());
    let (what, form, bounds): (_, _, &[Option<f64>]) = match symptom {
        Symptom::LineEnding if rule.form == Form::Bytes && !samples.iter().any(|one| one.input.contains(&b'\r')) => {
            ("space at the ends of lines is", Form::Lines, &[None])
        }
        Symptom::JsonLayout if !samples.iter().any(is_about_layout) => ("these are", Form::Json, &[None]),
        Symptom::FloatPrecision => {
            ("those digits are", if is_json { Form::Json } else { Form::Tokens }, &[Some(1e-9), Some(1e-6)])
        }
        _ => return None,
    };
    let relative = bounds.iter().find(|&&relative| {
        let looser = StdoutRule { form, tolerance: Tolerance { relative, ..rule.tolerance }, ..*rule };
        samples.iter().all(|sample| looser.accepts(sample.expected, sample.actual))
    })?;
    let tolerance = relative.map(|bound| format!(" and relative = {bound:e}")).unwrap_or_default();
    Some(format!(" If {what} no part of the answer, put stdout = \"{form}\"{tolerance} under [compare]."))
}

/// Whether the program only writes its input again, as a formatter does, or orders keys that the input gives.
fn is_about_layout(sample: &Sample) -> bool {
    let Some((expected, actual)) = as_json(sample.expected).zip(as_json(sample.actual)) else { return false };
    as_json(sample.input).is_some_and(|input| trees::same(&input, &expected, Tolerance::default()))
        || keys::are_reordered(sample.input, &expected, &actual)
}
