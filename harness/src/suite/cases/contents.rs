//! The bytes of a case, which may lie in a file of their own.

use std::borrow::Cow;

use crate::model::case::{Case, CaseFile, Data, Digest};
use crate::system::files;

impl CaseFile {
    pub fn read(&self) -> anyhow::Result<Vec<u8>> {
        files::read(&self.path, Self::SIZE_LIMIT)
    }
}

impl Data {
    /// The bytes, if they can be had without running a program.
    pub fn load(&self) -> anyhow::Result<Option<Cow<'_, [u8]>>> {
        match self {
            Self::File(file) => file.read().map(|bytes| Some(bytes.into())),
            Self::Any => Ok(Some(Cow::Borrowed(b""))),
            other => Ok(other.inline().map(Cow::Borrowed)),
        }
    }

    pub fn matches(&self, actual: &[u8]) -> bool {
        match self {
            Self::Inline(bytes) => **bytes == *actual,
            Self::Hashed(digest) => digest.bytes == actual.len() as u64 && **digest == Digest::of(actual),
            Self::File(file) => file.read().is_ok_and(|bytes| bytes == actual),
            Self::Any => true,
            Self::Unanswered => false,
        }
    }

    /// Whether both stand for the same bytes, however each is stored.
    pub fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Inline(bytes), data) | (data, Self::Inline(bytes)) => data.matches(bytes),
            _ => self == other,
        }
    }
}

impl Case {
    /// Whether `other` has the very answer that this case states, however each is stored.
    pub fn has_answer_of(&self, other: &Self) -> bool {
        let stderr_fits =
            self.stderr.is_none() || (other.stderr.is_none() && other.exit == 0) || self.stderr == other.stderr;
        self.exit == other.exit && self.stdout.same(&other.stdout) && stderr_fits
    }
}
