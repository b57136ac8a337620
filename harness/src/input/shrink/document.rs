//! An input seen as lines of tokens, and edits to it that leave all other bytes as they are.

use std::ops::Range;

use crate::input::edits::Edit;

pub struct Document {
    pub bytes: Vec<u8>,
    pub tokens: Vec<Range<usize>>,
    /// Ranges of tokens. Blank lines have none, and are not listed.
    pub lines: Vec<Range<usize>>,
}

impl Document {
    pub fn new(bytes: Vec<u8>) -> Self {
        let (mut tokens, mut lines) = (Vec::new(), Vec::new());
        let mut at = 0;
        for line in bytes.split(|&byte| byte == b'\n') {
            let first = tokens.len();
            for word in line.split(u8::is_ascii_whitespace) {
                if !word.is_empty() {
                    tokens.push(at..at + word.len());
                }
                at += word.len() + 1;
            }
            if tokens.len() > first {
                lines.push(first..tokens.len());
            }
        }
        Self { bytes, tokens, lines }
    }

    pub fn text(&self, token: usize) -> &[u8] {
        &self.bytes[self.tokens[token].clone()]
    }

    pub fn integer(&self, token: usize) -> Option<i128> {
        str::from_utf8(self.text(token)).ok()?.parse().ok().filter(|&value| value != i128::MIN)
    }

    /// The same tokens and lines in the usual layout: single spaces, and an LF after each line.
    pub fn tidied(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.bytes.len() + 1);
        for line in &self.lines {
            for token in line.clone() {
                bytes.extend(self.text(token));
                bytes.push(if token + 1 == line.end { b'\n' } else { b' ' });
            }
        }
        bytes
    }

    pub fn set(&self, token: usize, value: i128) -> Edit {
        (self.tokens[token].clone(), value.to_string().into_bytes())
    }

    /// Removes some of a line's tokens and the spaces between them. The line itself stays.
    pub fn remove(&self, line: &Range<usize>, span: &Range<usize>) -> Edit {
        let (first, last) = (&self.tokens[span.start], &self.tokens[span.end - 1]);
        let range = if span.end < line.end {
            first.start..self.tokens[span.end].start
        } else if span.start > line.start {
            self.tokens[span.start - 1].end..last.end
        } else {
            first.start..last.end
        };
        (range, Vec::new())
    }

    pub fn remove_lines(&self, span: &Range<usize>) -> Edit {
        let start_of =
            |line: usize| self.lines.get(line).map_or(self.bytes.len(), |line| self.tokens[line.start].start);
        (start_of(span.start)..start_of(span.end), Vec::new())
    }

    /// The tokens before `before` that could be counts: those at the very start, or just before it.
    fn heads(&self, before: usize) -> impl Iterator<Item = usize> {
        const NEAR: usize = 6;
        (0..before.min(NEAR)).chain(before.saturating_sub(NEAR).max(NEAR)..before)
    }

    /// The earlier tokens that equal the length of this line, or of what follows them on it.
    pub fn counts_of_tokens(&self, line: &Range<usize>) -> Vec<usize> {
        let equals = |token, count: usize| self.integer(token) == Some(count as i128);
        let earlier = self.heads(line.start).filter(|&token| equals(token, line.len()));
        earlier.chain(line.clone().take(1).filter(|&token| equals(token, line.len() - 1))).collect()
    }

    /// The earlier tokens that could count a block of lines which holds `span`. Those whose block
    /// ends with the input come first, and are told apart by `true`.
    pub fn counts_of_lines(&self, span: &Range<usize>) -> Vec<(usize, bool)> {
        let is_like_span = |line: &Range<usize>| line.len() == self.lines[span.start].len();
        let block = self.lines[..span.start].iter().rposition(|line| !is_like_span(line));
        let mut headers: Vec<usize> = (0..span.start.min(4)).chain(block).collect();
        headers.sort_unstable();
        headers.dedup();
        let mut counts = Vec::new();
        for header in headers.into_iter().filter(|&header| self.lines[header].len() <= 4) {
            for token in self.lines[header].clone() {
                let end = self.integer(token).and_then(|count| usize::try_from(count).ok()?.checked_add(header + 1));
                if let Some(end) = end.filter(|end| (span.end..=self.lines.len()).contains(end)) {
                    counts.push((token, end == self.lines.len()));
                }
            }
        }
        counts.sort_by_key(|&(_, exact)| !exact);
        counts
    }

    /// The tokens that equal the length of one of the first lines, or the number of lines after them.
    pub fn counts(&self) -> Vec<usize> {
        let of_tokens = self.lines.iter().take(8).flat_map(|line| self.counts_of_tokens(line));
        let of_lines = self.lines.len().checked_sub(1).map(|last| self.counts_of_lines(&(last..last + 1)));
        of_tokens.chain(of_lines.into_iter().flatten().filter(|&(_, exact)| exact).map(|(token, _)| token)).collect()
    }
}
