//! Passes for an input that is no text: bytes go, and the others move toward zero.

use super::{Shrinker, Stop};

/// Up to this length, every run of bytes is tried.
const SHORT: usize = 48;
/// How far before a run a byte may stand and still be taken for its length.
const LENGTH_REACH: usize = 12;

impl Shrinker<'_> {
    pub(super) fn search_bytes(&mut self) -> Result<(), Stop> {
        loop {
            let before = self.current.bytes.clone();
            self.delete_runs(0, vec![1; before.len()], 0)?;
            self.keep_one_run()?;
            self.lower_bytes()?;
            // This pass has by far the most edits. Once most bytes are zero, many of those are the same.
            while self.shorten_one_run()? {}
            if self.current.bytes == before {
                return Ok(());
            }
        }
    }

    /// All runs of bytes, the longest first; of a long input, only those whose length is a power of two.
    fn runs(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let total = self.current.bytes.len();
        let lengths = (1..total).rev().filter(move |length| total <= SHORT || length.is_power_of_two());
        lengths.flat_map(move |length| {
            (0..=total - length)
                .step_by(if total <= SHORT { 1 } else { length })
                .map(move |start| start..start + length)
        })
    }

    /// Puts a part in the place of the whole, as a value may fail without the lists around it.
    fn keep_one_run(&mut self) -> Result<bool, Stop> {
        for run in self.runs().collect::<Vec<_>>().into_iter().rev() {
            if self.adopt(self.current.bytes[run].to_vec())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Replaces a run by one zero byte, or deletes it and lowers a byte that may have counted it.
    fn shorten_one_run(&mut self) -> Result<bool, Stop> {
        for run in self.runs() {
            if run.len() > 1 && self.apply(vec![(run.clone(), vec![0])])? {
                return Ok(true);
            }
            for at in (run.start.saturating_sub(LENGTH_REACH)..run.start).rev() {
                // It may count the bytes, or count the run as one item.
                for step in [run.len(), 1] {
                    let lower = usize::from(self.current.bytes[at])
                        .checked_sub(step)
                        .map(|lower| (at..at + 1, vec![lower as u8]));
                    if let Some(lower) = lower
                        && self.apply(vec![lower, (run.clone(), Vec::new())])?
                    {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn lower_bytes(&mut self) -> Result<(), Stop> {
        for at in 0..self.current.bytes.len() {
            // First zero, then one, and then the same byte without each of its bits.
            for mask in [0, 1].into_iter().chain((0..8).rev().map(|bit| !(1_u8 << bit))) {
                let old = self.current.bytes[at];
                let new = if mask == 1 { old.min(1) } else { old & mask };
                // Equal bytes may be needed as a pair, as a repeated key is.
                let equals = (at..self.current.bytes.len()).filter(|&other| self.current.bytes[other] == old);
                let together: Vec<_> = equals.map(|other| (other..other + 1, vec![new])).collect();
                if !self.apply(vec![(at..at + 1, vec![new])])? {
                    self.apply(together)?;
                }
            }
            // A number is halved across its bytes, as when `01 00` becomes `00 80`.
            while let Some(&[high, low]) = self.current.bytes.get(at..at + 2)
                && high.is_power_of_two()
                && self.apply(vec![(at..at + 2, (u16::from_be_bytes([high, low]) / 2).to_be_bytes().into())])?
            {
            }
        }
        Ok(())
    }
}
