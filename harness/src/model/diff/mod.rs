//! Finds where two outputs differ, and shows it.

mod lines;
mod position;

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

pub use lines::lines;
pub use position::{Position, common_prefix, differing_parts, without_common_ends};

/// The stretches in which two lists differ, each as its range in the one and in the other.
pub fn hunks(old: &[&[u8]], new: &[&[u8]]) -> Vec<(Range<usize>, Range<usize>)> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::MyersMinimal, &input);
    diff.postprocess_no_heuristic(&input);
    let wide = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks().map(|hunk| (wide(hunk.before), wide(hunk.after))).collect()
}
