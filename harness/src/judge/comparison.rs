//! The one place that says whether two answers are the same.

use std::num::NonZeroU8;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::Kind;
use crate::hash;
use crate::process::{End, Outcome};
use crate::vectors::Case;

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

/// What is overlooked in stdout.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Bytes,
    Lines,
}

#[derive(Clone, Default)]
pub struct Comparison {
    pub stdout: Form,
    pub rejection: Rejection,
}

impl Comparison {
    /// Whether only the same bytes pass. Only then may an expected output be stored by hash.
    pub fn is_exact(&self) -> bool {
        self.stdout == Form::Bytes
    }

    /// Whether the program refused its input on purpose. The exit code alone cannot tell.
    pub fn is_rejection(&self, outcome: &Outcome) -> bool {
        outcome.end == End::Exit(self.rejection.exit) && outcome.stderr.starts_with(self.rejection.prefix.as_bytes())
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
        } else if exit != case.exit {
            Some(if self.is_rejection(outcome) { Kind::WronglyRejects } else { Kind::WronglyAccepts })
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

    pub fn same_stdout(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (!self.is_exact() && without_trailing_space(expected) == without_trailing_space(actual))
    }

    /// A hash of all that is compared of an outcome of `case`. Programs with the same fingerprint
    /// agree with each other. The words of a crash are not compared, so all crashes have the same one.
    pub fn fingerprint(&self, case: &Case, outcome: &Outcome) -> u64 {
        let exit = match outcome.end {
            End::Exit(exit) if !self.is_crash(case, outcome) => exit,
            _ => return hash::number(Kind::of_fault(&outcome.end).to_string()),
        };
        let stdout = if self.is_exact() { &outcome.stdout } else { &without_trailing_space(&outcome.stdout) };
        let stderr = if case.stderr.is_some() { outcome.stderr.as_slice() } else { b"" };
        hash::number([format!("{exit} {}\n", stdout.len()).as_bytes(), stdout, stderr].concat())
    }
}

/// The same lines without the space at their ends, each with one LF, and no blank ones at the end.
pub fn without_trailing_space(output: &[u8]) -> Vec<u8> {
    let lines = output.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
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
