//! Deletes runs of bytes, of characters and of tokens.

use super::{Shrinker, Stop};
use crate::input::edits::replaced;
use crate::input::tokens::{self, Class, Token};

/// In a sequence up to this long, every short run is tried wherever it starts. That finds the runs
/// which can go only as a whole, such as `%2F` or `&k=1`.
const SHORT: usize = 32;
const LONGEST_SLIDING: usize = 4;
const LONGEST_TOKEN_RUN: usize = 6;
/// In bytes. The tries for a longer input are better spent on the other passes.
const LONGEST_BY_TOKENS: usize = 300;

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

    /// Deletes runs of words, numbers and symbols wherever they start, such as `&key=1` or ` | upper`. A run that
    /// stands twice may have to go from both places at once, and one that stands for a value may have to leave an
    /// `a` in its place.
    pub(super) fn delete_token_runs(&mut self) -> Result<(), Stop> {
        for length in (1..=LONGEST_TOKEN_RUN).rev() {
            let (mut tokens, mut at) = (self.tokens_of_a_short_input(), 0);
            while let Some(run) = tokens.get(at..at + length) {
                let span = run[0].span.start..run[length - 1].span.end;
                // In JSON the tokens of two strings do not touch, and what lies between them must stay.
                let is_unbroken = run.windows(2).all(|pair| pair[0].span.end == pair[1].span.start);
                let without_any = replaced(&self.current.bytes, &self.current.bytes[span.clone()], b"");
                if is_unbroken
                    && (self.apply(vec![(span.clone(), Vec::new())])?
                        || self.adopt(without_any)?
                        || length > 1 && self.apply(vec![(span, b"a".to_vec())])?)
                {
                    tokens = self.tokens_of_a_short_input();
                } else {
                    at += 1;
                }
            }
        }
        Ok(())
    }

    /// A way out of a dead end: two brackets or quotes go together, or all that is around them does, or both.
    pub(super) fn delete_brackets(&mut self) -> Result<bool, Stop> {
        let tokens = self.tokens_of_a_short_input();
        for (at, open) in tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Symbol) {
            let close = "([{<".find(open.character).and_then(|at| ")]}>".chars().nth(at)).unwrap_or(open.character);
            for close in tokens[at + 1..].iter().filter(|token| token.character == close) {
                let end = tokens[tokens.len() - 1].span.end;
                let deletions = [
                    [open.span.clone(), close.span.clone()],
                    [0..open.span.end, close.span.start..end],
                    [0..open.span.start, close.span.end..end],
                ];
                if self.apply_first(deletions.map(|spans| spans.map(|span| (span, Vec::new())).into()).into())? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A way out of a dead end: one space, control or line break, which may join two words.
    pub(super) fn delete_a_space(&mut self) -> Result<bool, Stop> {
        for token in self.tokens_of_a_short_input().into_iter().filter(|token| token.class == Class::Space) {
            if self.apply(vec![(token.span, Vec::new())])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// There are none if it is long, or if it has counts that a deletion would make wrong. A final newline stays, if
    /// the task's inputs have one.
    pub(super) fn tokens_of_a_short_input(&self) -> Vec<Token> {
        let bytes = &self.current.bytes;
        if bytes.len() > LONGEST_BY_TOKENS || !self.kept_counts().is_empty() {
            return Vec::new();
        }
        tokens::of_input(bytes.strip_suffix(b"\n").filter(|_| self.form.ends_with_newline).unwrap_or(bytes), self.form)
    }
}
