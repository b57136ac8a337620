//! Where two outputs first differ.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    /// In bytes, from 0.
    pub offset: usize,
    /// From 1.
    pub line: usize,
    /// In bytes, from 1.
    pub column: usize,
}

impl Position {
    pub fn of_first_difference(expected: &[u8], actual: &[u8]) -> Option<Self> {
        if expected == actual {
            return None;
        }
        let offset = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
        let line_start = memchr::memrchr(b'\n', &expected[..offset]).map_or(0, |at| at + 1);
        Some(Self { offset, line: crate::files::line_at(expected, offset), column: offset - line_start + 1 })
    }
}
