//! Passes that delete lines and tokens, and mend the numbers that counted them.
//!
//! Deleting `7` from `3 / 5 7 9` gives a valid input only if the `3` becomes `2`. Nothing says which
//! numbers are counts, so any earlier one that equals the length of the row is tried as one. If the
//! reference checks counts, a wrong guess is simply refused, and more guesses can be made. If it does
//! not, only edits that keep every likely count right are tried.

use std::ops::Range;

use super::{Edit, Shrinker, Stop, lengths};

/// Up to this many tokens, every pair of a line is tried, not only neighbours.
const SHORT_LINE: usize = 16;

impl Shrinker<'_> {
    pub(super) fn delete_lines(&mut self) -> Result<(), Stop> {
        for length in lengths(self.current.lines.len()) {
            let mut end = self.current.lines.len();
            while end >= length {
                self.try_without_lines(&(end - length..end))?;
                end = (end - length).min(self.current.lines.len());
            }
        }
        Ok(())
    }

    fn try_without_lines(&mut self, span: &Range<usize>) -> Result<bool, Stop> {
        let document = &self.current;
        let removal = document.remove_lines(span);
        let counts = document.counts_of_lines(span);
        let is_counted = counts.iter().any(|&(_, exact)| exact);
        let lower =
            |token| Some(vec![removal.clone(), document.set(token, document.integer(token)? - span.len() as i128)]);
        let mut variants: Vec<_> = counts
            .into_iter()
            .filter(|&(_, exact)| exact || !self.keeps_counts)
            .filter_map(|(token, _)| lower(token))
            .collect();
        let tokens = document.lines[span.start].start..document.lines[span.end - 1].end;
        let breaks_a_count = || {
            let is_counted_row =
                |line: &Range<usize>| document.counts_of_tokens(line).iter().any(|count| *count < line.start);
            is_counted
                || document.counts().iter().any(|count| tokens.contains(count))
                || document.lines[span.clone()].iter().any(is_counted_row)
        };
        if !self.keeps_counts || !breaks_a_count() {
            variants.push(vec![removal]);
        }
        self.apply_first(variants)
    }

    pub(super) fn delete_tokens(&mut self) -> Result<(), Stop> {
        let mut line = 0;
        while line < self.current.lines.len() {
            for length in lengths(self.length_of(line)) {
                let step = if length == 2 && self.length_of(line) <= SHORT_LINE { 1 } else { length };
                let mut start = 0;
                while start + length <= self.length_of(line) {
                    if !self.try_without(line, std::slice::from_ref(&(start..start + length)))? {
                        start += step;
                    }
                }
            }
            line += 1;
        }
        Ok(())
    }

    /// A way out of a dead end: two tokens that are not neighbours.
    pub(super) fn delete_scattered_pair(&mut self) -> Result<bool, Stop> {
        for line in 0..self.current.lines.len() {
            let length = Some(self.length_of(line)).filter(|&length| length <= SHORT_LINE).unwrap_or(0);
            for (first, second) in (0..length).flat_map(|first| (first + 2..length).map(move |second| (first, second)))
            {
                if self.try_without(line, &[first..first + 1, second..second + 1])? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn length_of(&self, line: usize) -> usize {
        self.current.lines.get(line).map_or(0, Range::len)
    }

    /// Tries the line without the tokens at these places in it, which do not touch each other.
    fn try_without(&mut self, line: usize, spans: &[Range<usize>]) -> Result<bool, Stop> {
        let document = &self.current;
        let row = document.lines[line].clone();
        let cut = |row: &Range<usize>| -> Vec<Edit> {
            spans.iter().map(|span| document.remove(row, &(row.start + span.start..row.start + span.end))).collect()
        };
        let removed = spans.iter().map(Range::len).sum::<usize>() as i128;
        let counts = document.counts_of_tokens(&row);
        let mut variants = Vec::new();
        for &count in counts.iter().filter(|&&count| count < row.start + spans[0].start) {
            let Some(old) = document.integer(count) else { continue };
            let lowered = vec![document.set(count, old - removed)];
            // Rows of one length, such as a matrix's, lose the same columns.
            let alike = document.lines.iter().filter(|other| other.len() == row.len() && other.end > count);
            let columns = [alike.flat_map(cut).collect(), lowered.clone()].concat();
            let alone = [cut(&row), lowered].concat();
            if !self.keeps_counts {
                let followers = self.dependent_edits(count, &row, spans, old);
                variants.extend([alone.clone(), [alone, followers].concat()]);
            }
            variants.push(columns);
        }
        let touches_a_count = || document.counts().iter().any(|count| row.contains(count));
        if !self.keeps_counts || (counts.is_empty() && !touches_a_count()) {
            variants.push(cut(&row));
        }
        self.apply_first(variants)
    }

    /// Edits for numbers that depend on a row of `old` tokens: a parameter beside its `count` may
    /// not pass the new length, and a later index moves down with the token that it points at.
    fn dependent_edits(&self, count: usize, row: &Range<usize>, spans: &[Range<usize>], old: i128) -> Vec<Edit> {
        let document = &self.current;
        let removed_before = |index: i128| {
            spans.iter().map(|span| (index - span.start as i128).clamp(0, span.len() as i128)).sum::<i128>()
        };
        let new = old - removed_before(i128::from(u32::MAX));
        let number = |token| Some((token, document.integer(token)?));
        let parameters =
            (count.saturating_sub(3)..row.start.min(count + 4)).filter(|&token| token != count).filter_map(number);
        let parameters =
            parameters.filter(|&(_, value)| value > new && value <= old).map(|(token, _)| document.set(token, new));
        let counts = document.counts();
        let indexes = (row.end..document.tokens.len()).filter(|token| !counts.contains(token)).filter_map(number);
        let indexes = indexes.filter(|&(_, value)| (1..=old).contains(&value));
        let moved = |value: i128| (value - removed_before(value)).min(if value == old { new } else { new - 1 });
        parameters.chain(indexes.map(|(token, value)| document.set(token, moved(value)))).collect()
    }

    pub(super) fn apply_first(&mut self, variants: Vec<Vec<Edit>>) -> Result<bool, Stop> {
        for edits in variants {
            if self.apply(edits)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
