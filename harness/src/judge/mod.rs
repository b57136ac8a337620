//! Compares an outcome with a case. Everything here is a pure function of bytes.

mod symptoms;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use symptoms::Symptoms;

use crate::process::{End, Outcome};
use crate::suite::Rejection;
use crate::vectors::Case;

/// Only `pass` and `known-failure` are green.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Mismatch,
    Crash,
    Timeout,
    OutputLimit,
    MemoryLimit,
    Protocol,
    Unstable,
    KnownFailure,
    UnexpectedPass,
    NotRun,
}

impl Verdict {
    pub fn is_green(self) -> bool {
        matches!(self, Self::Pass | Self::KnownFailure)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// A way to fail. Failures of one kind, in one implementation and task, make one divergence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    WrongOutput,
    WrongStderr,
    WronglyRejects,
    WronglyAccepts,
    Crash,
    Timeout,
    OutputLimit,
    MemoryLimit,
    Protocol,
    Unstable,
    UnexpectedPass,
}

impl Kind {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::WrongOutput | Self::WrongStderr | Self::WronglyRejects | Self::WronglyAccepts => Verdict::Mismatch,
            Self::Crash => Verdict::Crash,
            Self::Timeout => Verdict::Timeout,
            Self::OutputLimit => Verdict::OutputLimit,
            Self::MemoryLimit => Verdict::MemoryLimit,
            Self::Protocol => Verdict::Protocol,
            Self::Unstable => Verdict::Unstable,
            Self::UnexpectedPass => Verdict::UnexpectedPass,
        }
    }
}

/// Whether the program refused its input on purpose. The exit code alone cannot tell.
fn rejects(outcome: &Outcome, rejection: &Rejection) -> bool {
    outcome.end == End::Exit(rejection.exit) && outcome.stderr.starts_with(rejection.prefix.as_bytes())
}

/// Whether the program succeeded or rejected: the only outcomes that can become a golden answer.
pub fn is_an_answer(outcome: &Outcome, rejection: &Rejection) -> bool {
    outcome.end == End::Exit(0) || rejects(outcome, rejection)
}

/// How `outcome` fails `case`; nothing if it passes.
pub fn judge(case: &Case, outcome: &Outcome, rejection: &Rejection) -> Option<Kind> {
    let exit = match outcome.end {
        End::Exit(code) => code,
        End::Signal(_) | End::Quit(_) | End::NoStart(_) => return Some(Kind::Crash),
        End::Timeout(_) | End::Unflushed => return Some(Kind::Timeout),
        End::OutputLimit(_) => return Some(Kind::OutputLimit),
        End::MemoryLimit(_) => return Some(Kind::MemoryLimit),
        End::Protocol(_) | End::Stalled(_) => return Some(Kind::Protocol),
        End::Unstable(_) => return Some(Kind::Unstable),
    };
    let stderr_matches = case.stderr.as_ref().map(|stderr| **stderr == *outcome.stderr);
    let rejected = rejects(outcome, rejection);
    let as_the_case_says = exit == case.exit && (exit != rejection.exit || stderr_matches == Some(true));
    if exit != 0 && !rejected && !as_the_case_says {
        Some(Kind::Crash)
    } else if exit != case.exit {
        Some(if rejected { Kind::WronglyRejects } else { Kind::WronglyAccepts })
    } else if !case.stdout.matches(&outcome.stdout) {
        Some(Kind::WrongOutput)
    } else {
        (stderr_matches == Some(false)).then_some(Kind::WrongStderr)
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

    fn judged(expected: &str, exit: u8, stdout: &str, stderr: &str) -> Option<Kind> {
        let case = serde_json::from_str(&format!(r#"{{"id": "c", "stdin": "", {expected}}}"#)).unwrap();
        judge(&case, &Outcome::new(End::Exit(exit), stdout.into(), stderr.into()), &Rejection::default())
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
}
