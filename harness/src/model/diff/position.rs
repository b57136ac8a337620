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
        let offset = common_prefix(expected, actual);
        let line_start = memchr::memrchr(b'\n', &expected[..offset]).map_or(0, |at| at + 1);
        Some(Self { offset, line: crate::model::text::line_at(expected, offset), column: offset - line_start + 1 })
    }
}

/// Whole blocks are compared first, which is many times faster than bytes.
const BLOCK: usize = 4096;

/// How many bytes at the start are the same.
pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let skipped = BLOCK * a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK)).take_while(|(a, b)| a == b).count();
    skipped + a[skipped..].iter().zip(&b[skipped..]).take_while(|(a, b)| a == b).count()
}

/// What is left of each once the start and the end that they share are cut off.
pub fn without_common_ends<'a>(one: &'a [u8], other: &'a [u8]) -> [&'a [u8]; 2] {
    let start = common_prefix(one, other);
    let [one, other] = [&one[start..], &other[start..]];
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(one, other)| one == other).count();
    [one, other].map(|rest| &rest[..rest.len() - end])
}

/// Both outputs without most of the start and the end that they share. A block of each is kept.
pub fn differing_parts<'a>(a: &'a [u8], b: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let prefix = common_prefix(a, b);
    let ends = a[prefix..].rchunks_exact(BLOCK).zip(b[prefix..].rchunks_exact(BLOCK));
    let suffix = BLOCK * ends.take_while(|(a, b)| a == b).count().saturating_sub(1);
    let start = prefix.saturating_sub(BLOCK);
    (&a[start..a.len() - suffix], &b[start..b.len() - suffix])
}
