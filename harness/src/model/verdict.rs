//! What a result can be, and the ways to fail.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::outcome::End;

/// Only `pass`, `known-failure` and `skipped` are green.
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
    Skipped,
    UnexpectedPass,
    NotRun,
}

impl Verdict {
    pub fn is_green(self) -> bool {
        matches!(self, Self::Pass | Self::KnownFailure | Self::Skipped)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// A way to fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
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
    /// The failure of a program that gave no answer.
    pub fn of_fault(end: &End) -> Self {
        match end {
            End::Exit(_) | End::Signal(_) | End::Quit(_) | End::NoStart(_) => Self::Crash,
            End::Timeout(_) => Self::Timeout,
            End::OutputLimit(_) => Self::OutputLimit,
            End::MemoryLimit(_) => Self::MemoryLimit,
            End::Protocol(_) | End::Stalled(_) => Self::Protocol,
        }
    }

    /// Whether the program gave an answer, and it was the wrong one.
    pub fn is_mismatch(self) -> bool {
        self.verdict() == Verdict::Mismatch
    }

    /// The others are faults of a worker or of the baseline, and belong to no input.
    pub fn can_be_excused(self) -> bool {
        !matches!(self, Self::Protocol | Self::Unstable | Self::UnexpectedPass)
    }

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

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
