//! The one place that says whether two answers are the same.

mod ignored;
mod numbers;
mod stdout;
pub mod trees;

use std::borrow::Cow;
use std::num::NonZeroU8;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

pub use numbers::Tolerance;
pub use stdout::{Form, StdoutRule, without_trailing_space};

use crate::model::case::{Case, Data, tag};
use crate::model::hash;
use crate::model::json::Query;
use crate::model::outcome::{End, Outcome};
use crate::model::verdict::Kind;

/// How a program refuses bad input, as opposed to crashing on it.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rejection {
    /// The exit code. Default 2.
    #[serde(deserialize_with = "nonzero")]
    #[schemars(range(min = 1))]
    pub exit: u8,
    /// What stderr starts with. Default "error: ".
    pub prefix: String,
}

fn nonzero<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    NonZeroU8::deserialize(deserializer).map(NonZeroU8::get)
}

impl Default for Rejection {
    fn default() -> Self {
        Self { exit: 2, prefix: "error: ".to_owned() }
    }
}

/// How two rejections of an input are compared.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Rejections {
    /// They must print the same.
    #[default]
    Bytes,
    /// They match whatever they print.
    Exit,
}

#[derive(Clone, Default)]
pub struct Comparison {
    pub stdout: StdoutRule,
    /// For JSON: the paths that are left out.
    pub ignored: Arc<[Query]>,
    /// The checker's name, for the form that has one.
    pub checker: Option<String>,
    pub rejection: Rejection,
    pub rejections: Rejections,
}

impl Comparison {
    /// Whether only the same bytes pass. Only then may an expected output be stored by hash.
    pub fn is_exact(&self) -> bool {
        self.stdout.form == Form::Bytes
    }

    /// What is overlooked, in a few words; nothing if every byte counts.
    pub fn describe(&self) -> Option<String> {
        let StdoutRule { form, tolerance, ignores_case } = self.stdout;
        let mut parts = vec![match (form, &self.checker) {
            (Form::Checker, Some(name)) => format!("checker {name}"),
            _ => form.to_string(),
        }];
        if matches!(form, Form::Tokens | Form::Json) {
            parts.extend(tolerance.absolute.map(|bound| format!("absolute tolerance {bound:e}")));
            parts.extend(tolerance.relative.map(|bound| format!("relative tolerance {bound:e}")));
        }
        parts
            .extend((ignores_case && matches!(form, Form::Lines | Form::Tokens)).then(|| "any letter case".to_owned()));
        parts.extend(self.ignored.iter().filter(|_| form == Form::Json).map(|path| format!("without {}", path.text)));
        parts.extend((self.rejections == Rejections::Exit).then(|| "rejections by exit code".to_owned()));
        (!self.is_exact() || parts.len() > 1).then(|| parts.join(", "))
    }

    /// Whether the stdout `actual` passes, as far as that can be told without a checker.
    pub fn accepts(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || self.stdout.accepts(&self.without_ignored(expected), &self.without_ignored(actual))
    }

    /// Whether `outcome` is a rejection that the case allows in place of an answer.
    pub fn is_allowed_rejection(&self, case: &Case, outcome: &Outcome) -> bool {
        case.exit == 0 && self.is_rejection(outcome) && case.has_tag(tag::MAY_REJECT)
    }

    /// Whether all that `outcome` printed is overlooked, as it is a rejection.
    fn ignores_words(&self, outcome: &Outcome) -> bool {
        self.rejections == Rejections::Exit && self.is_rejection(outcome)
    }

    /// Whether the program refused its input on purpose. The exit code alone cannot tell. Where a
    /// rejection's words do not count, other lines may come before them, such as a debug print.
    pub fn is_rejection(&self, outcome: &Outcome) -> bool {
        let has_prefix = |text: &[u8]| text.starts_with(self.rejection.prefix.as_bytes());
        let last_line = || outcome.stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        outcome.end == End::Exit(self.rejection.exit)
            && (has_prefix(&outcome.stderr) || (self.rejections == Rejections::Exit && has_prefix(last_line())))
    }

    /// Whether the program succeeded or rejected: the only outcomes that can become a golden answer.
    pub fn is_answer(&self, outcome: &Outcome) -> bool {
        outcome.end == End::Exit(0) || self.is_rejection(outcome)
    }

    /// How `outcome` fails `case`; nothing if it passes. The expected stdout may have to be fetched,
    /// so `stdout_passes` is the caller's to give, and is asked only if all else is right.
    pub fn judge<E>(
        &self,
        case: &Case,
        outcome: &Outcome,
        stdout_passes: impl FnOnce() -> Result<bool, E>,
    ) -> Result<Option<Kind>, E> {
        let End::Exit(exit) = outcome.end else { return Ok(Some(Kind::of_fault(&outcome.end))) };
        let stderr_matches = case.stderr.as_ref().map(|stderr| **stderr == *outcome.stderr);
        Ok(if self.is_crash(case, outcome) {
            Some(Kind::Crash)
        } else if self.is_allowed_rejection(case, outcome) {
            None
        } else if exit != case.exit {
            Some(if self.is_rejection(outcome) { Kind::WronglyRejects } else { Kind::WronglyAccepts })
        } else if self.ignores_words(outcome) {
            None
        } else if !stdout_passes()? {
            Some(Kind::WrongOutput)
        } else {
            (stderr_matches == Some(false)).then_some(Kind::WrongStderr)
        })
    }

    /// An exit code other than 0 is a crash unless it is a rejection, or is what the case asks for.
    /// A Go panic exits 2 just as a rejection does, so with that code the case's stderr must match too.
    fn is_crash(&self, case: &Case, outcome: &Outcome) -> bool {
        let has_the_cases_stderr = || case.stderr.as_ref().is_some_and(|stderr| **stderr == *outcome.stderr);
        let is_asked_for =
            outcome.end == End::Exit(case.exit) && (case.exit != self.rejection.exit || has_the_cases_stderr());
        !self.is_answer(outcome) && !is_asked_for
    }

    /// A hash of all that is compared of an outcome of `case`. Programs with the same fingerprint
    /// agree with each other. The words of a crash are not compared, so all crashes have the same one.
    /// Baselines hold these hashes, so they must stay as they are.
    pub fn fingerprint(&self, case: &Case, outcome: &Outcome) -> u64 {
        let exit = match outcome.end {
            End::Exit(exit) if !self.is_crash(case, outcome) => exit,
            _ => return hash::number(Kind::of_fault(&outcome.end).to_string()),
        };
        if self.ignores_words(outcome) {
            return hash::number("rejection");
        }
        let is_unchecked = case.stdout == Data::Any && exit == case.exit;
        let compared = self.without_ignored(&outcome.stdout);
        let stdout = if is_unchecked { Cow::default() } else { self.stdout.canonical(&compared) };
        let stderr = if case.stderr.is_some() && exit == case.exit { outcome.stderr.as_slice() } else { b"" };
        hash::number([format!("{exit} {}\n", stdout.len()).as_bytes(), &stdout, stderr].concat())
    }

    /// Whether two programs agree with each other on `case`, rightly or not. A checker judges only
    /// against a right answer, so it is not asked.
    pub fn agree(&self, case: &Case, one: &Outcome, other: &Outcome) -> bool {
        let both_succeed = [one, other].iter().all(|outcome| outcome.end == End::Exit(0)) && case.stderr.is_none();
        self.fingerprint(case, one) == self.fingerprint(case, other)
            || (both_succeed && self.accepts(&one.stdout, &other.stdout))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(expected: &str) -> Case {
        serde_json::from_str(&format!(r#"{{"id": "c", "stdin": "", {expected}}}"#)).unwrap()
    }

    fn outcome(exit: u8, stdout: &str, stderr: &str) -> Outcome {
        Outcome::new(End::Exit(exit), stdout.into(), stderr.into())
    }

    fn judged(expected: &str, exit: u8, stdout: &str, stderr: &str) -> Option<Kind> {
        let case = case(expected);
        let stdout_passes = || Ok::<_, ()>(case.stdout.matches(stdout.as_bytes()));
        Comparison::default().judge(&case, &outcome(exit, stdout, stderr), stdout_passes).unwrap()
    }

    #[test]
    fn valid_input_needs_the_bytes_and_exit_0() {
        let five = r#""stdout": "5\n""#;
        assert_eq!(judged(five, 0, "5\n", "chatter"), None);
        assert_eq!(judged(five, 0, "5", ""), Some(Kind::WrongOutput));
        assert_eq!(judged(five, 1, "5\n", ""), Some(Kind::Crash));
        assert_eq!(judged(five, 2, "", "error: no"), Some(Kind::WronglyRejects));
    }

    #[test]
    fn a_panic_that_exits_2_is_no_rejection() {
        let any_rejection = r#""stdout": "", "exit": 2"#;
        assert_eq!(judged(any_rejection, 2, "", "error: no"), None);
        assert_eq!(judged(any_rejection, 2, "", "panic: index"), Some(Kind::Crash));
        assert_eq!(judged(any_rejection, 0, "", ""), Some(Kind::WronglyAccepts));
    }

    #[test]
    fn stderr_counts_where_the_case_gives_it() {
        let worded = r#""stdout": "", "exit": 2, "stderr": "error: n""#;
        assert_eq!(judged(worded, 2, "", "error: m"), Some(Kind::WrongStderr));
        assert_eq!(judged(r#""stdout": "", "exit": 2, "stderr": "usage""#, 2, "", "usage"), None);
    }

    #[test]
    fn two_programs_agree_unless_they_differ_in_what_is_compared() {
        let agree = |expected| {
            let print = |words| Comparison::default().fingerprint(&case(expected), &outcome(2, "", words));
            print("error: a") == print("error: b")
        };
        assert!(agree(r#""stdout": "5""#));
        assert!(!agree(r#""stdout": "", "exit": 2, "stderr": "error: c""#));
    }
}
