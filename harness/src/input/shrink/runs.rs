//! Deletes runs of characters from a word or a string, and runs of bytes from a binary input.

use super::{Shrinker, Stop};

/// In a sequence up to this long, every short run is tried wherever it starts. That finds the runs
/// which can go only as a whole, such as `%2F` or `&k=1`.
const SHORT: usize = 32;
const LONGEST_SLIDING: usize = 4;

impl Shrinker<'_> {
    /// Deletes runs from the sequence that begins at byte `start` and whose members have these
    /// `sizes`, from long runs to short ones. At least `least` members stay.
    pub(super) fn delete_runs(&mut self, start: usize, mut sizes: Vec<usize>, least: usize) -> Result<(), Stop> {
        let halves = std::iter::successors(Some(sizes.len()), |length| (*length > 1).then_some(length.div_ceil(2)));
        let passes =
            halves.map(|length| (length, false)).chain((2..=LONGEST_SLIDING).rev().map(|length| (length, true)));
        for (length, slides) in passes.filter(|(length, _)| *length > 0) {
            let (mut at, mut offset) = (0, start);
            while at < sizes.len() && (!slides || sizes.len() <= SHORT) {
                let run = at..sizes.len().min(at + length);
                let bytes: usize = sizes[run.clone()].iter().sum();
                if sizes.len() - run.len() >= least && self.apply(vec![(offset..offset + bytes, Vec::new())])? {
                    sizes.drain(run);
                } else {
                    (at, offset) = if slides { (at + 1, offset + sizes[at]) } else { (run.end, offset + bytes) };
                }
            }
        }
        Ok(())
    }

    pub(super) fn search_bytes(&mut self) -> Result<(), Stop> {
        loop {
            let before = self.current.bytes.len();
            self.delete_runs(0, vec![1; before], 0)?;
            if self.current.bytes.len() == before {
                return Ok(());
            }
        }
    }
}
