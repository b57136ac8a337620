//! Changes to ranges of bytes.

use std::ops::Range;

/// Replaces a range of bytes.
pub type Edit = (Range<usize>, Vec<u8>);

/// Where edits overlap, the one that starts first is made.
pub fn edited(bytes: &[u8], mut edits: Vec<Edit>) -> Vec<u8> {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut at) = (Vec::with_capacity(bytes.len()), 0);
    for (range, text) in edits {
        if range.start >= at {
            result.extend(&bytes[at..range.start]);
            result.extend(text);
            at = range.end;
        }
    }
    result.extend(&bytes[at..]);
    result
}

/// The bytes with `new` in every place of `old`.
pub fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    edited(bytes, memchr::memmem::find_iter(bytes, old).map(|at| (at..at + old.len(), new.to_vec())).collect())
}

/// Removes some entries of a JSON array or object, with one of the commas around them.
pub fn without_entries(entries: &[Range<usize>], span: &Range<usize>) -> Edit {
    let range = match (span.start.checked_sub(1), entries.get(span.end)) {
        (_, Some(next)) => entries[span.start].start..next.start,
        (Some(before), None) => entries[before].end..entries[span.end - 1].end,
        (None, None) => entries[span.start].start..entries[span.end - 1].end,
    };
    (range, Vec::new())
}
