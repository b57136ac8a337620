//! One golden case.

mod data;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use data::{Bytes, CaseFile, Data, Digest};

use crate::model::outcome::{End, Outcome};

/// The tags that the harness acts on. A suite may use any others.
pub mod tag {
    pub const EXAMPLE: &str = "example";
    pub const INVALID: &str = "invalid";
    pub const LAYOUT: &str = "layout";
    /// A rejection passes such a case, as its own answer does.
    pub const MAY_REJECT: &str = "may-reject";
    /// Only fuzzing gives this one, to the inputs that it makes from others.
    pub const MUTATED: &str = "mutated";
    /// Only the inputs that the baseline pins get this one.
    pub const PINNED: &str = "pinned";
    pub const REGRESSION: &str = "regression";
    pub const SLOW: &str = "slow";
}

/// Shared between the cases that have the same ones, as a file may hold a million.
pub type Tags = Arc<[Arc<str>]>;

/// What regeneration may do to a case.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The generator made it; regeneration replaces or removes it.
    Generator,
    /// Its input is kept; regeneration renews its answer from the reference.
    Reference,
    /// Regeneration leaves it alone, as it does a case with no origin.
    Hand,
}

/// An input and the answer that every implementation must give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// A stable name, unique in its task.
    pub id: Arc<str>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub tags: Tags,
    pub stdin: Data,
    pub stdout: Data,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub exit: u8,
    /// Compared only if it is given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Bytes>,
    /// What the generator needs to rebuild an input that is stored by hash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Box<str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// Whether its answer is stored nowhere, and the reference gave it during this run.
    #[serde(skip)]
    pub is_answered_now: bool,
}

fn is_zero(exit: &u8) -> bool {
    *exit == 0
}

/// Orders inputs from small to large: by tokens, then by bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub tokens: u64,
    pub bytes: u64,
}

impl Size {
    pub fn of(input: &[u8]) -> Self {
        let tokens = input.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        Self { tokens: tokens.count() as u64, bytes: input.len() as u64 }
    }
}

impl Case {
    /// What the id of an input from the baseline starts with.
    pub const PINNED: &str = "pin:";

    /// A case that still needs its answer.
    pub fn unanswered(id: &str, tags: Tags, stdin: Data) -> Self {
        Self {
            id: id.into(),
            tags,
            stdin,
            stdout: Data::Unanswered,
            exit: 0,
            stderr: None,
            recipe: None,
            origin: None,
            is_answered_now: false,
        }
    }

    pub fn is_answered(&self) -> bool {
        self.stdout != Data::Unanswered
    }

    pub fn set_tag(&mut self, tag: &str, is_set: bool) {
        if self.has_tag(tag) != is_set {
            let others = self.tags.iter().filter(|other| ***other != *tag).cloned();
            self.tags = others.chain(is_set.then(|| tag.into())).collect();
        }
    }

    /// Makes `outcome` the answer. Stderr is part of it only when the program did not succeed.
    pub fn set_answer(&mut self, outcome: &Outcome) {
        self.exit = if let End::Exit(code) = outcome.end { code } else { u8::MAX };
        self.stdout = outcome.stdout.as_slice().into();
        self.stderr = (self.exit != 0).then(|| outcome.stderr.as_slice().into());
    }

    /// Whether regeneration renews its answer.
    pub fn follows_reference(&self) -> bool {
        matches!(self.origin, Some(Origin::Generator | Origin::Reference))
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| **own == *tag)
    }

    /// An input that is not in memory is not read for this: each byte counts as a token.
    pub fn size(&self) -> Size {
        self.stdin.inline().map_or(Size { tokens: self.stdin.len(), bytes: self.stdin.len() }, Size::of)
    }
}
