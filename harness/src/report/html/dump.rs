//! A bounded part of some bytes, as visible text and as hex, with some of them highlighted.

use std::ops::Range;

use super::marks;
use crate::model::diff::Position;
use crate::model::text::{char_start, visible};

const HEX_COLUMNS: usize = 8;
/// What is shown before a difference that lies far from the start.
const LEAD_LINES: usize = 3;
const LEAD_BYTES: usize = 64;

/// Text of one look.
pub struct Run {
    pub text: String,
    pub marked: bool,
    /// Whether it is no output as it stands: escapes such as `\n`, or the offsets of a hex dump.
    pub faint: bool,
}

#[derive(Default)]
pub struct Runs(pub Vec<Run>);

impl Runs {
    fn push(&mut self, text: &str, marked: bool, faint: bool) {
        match self.0.last_mut() {
            Some(last) if (last.marked, last.faint) == (marked, faint) => last.text += text,
            _ => self.0.push(Run { text: text.to_owned(), marked, faint }),
        }
    }

    fn note(&mut self, text: &str) {
        self.push(text, false, true);
    }

    /// The characters in its longest line.
    pub fn width(&self) -> usize {
        let text: String = self.0.iter().map(|run| run.text.as_str()).collect();
        text.lines().map(|line| line.chars().count()).max().unwrap_or(0)
    }
}

/// The part of a stream that a record holds.
#[derive(Default)]
pub struct Dump<'a> {
    pub bytes: &'a [u8],
    /// The offset of `bytes` in the stream.
    pub start: usize,
    /// Whether the stream goes on after `bytes`.
    pub goes_on: bool,
    /// Which of `bytes` to highlight; may be shorter.
    pub marks: Vec<bool>,
    /// Where in `bytes` the first difference is. If no byte there is marked, something is missing.
    pub difference: Option<usize>,
}

/// Where to begin, so that `most_bytes` in `most_lines` show the byte at `offset` and some of what surrounds it.
pub fn lead_in(bytes: &[u8], offset: usize, most_bytes: usize, most_lines: usize) -> usize {
    if offset <= most_bytes / 2 && memchr::memchr_iter(b'\n', &bytes[..offset]).count() < most_lines / 2 {
        return 0;
    }
    let lead = char_start(bytes, offset.saturating_sub(LEAD_BYTES));
    let line_end = memchr::memrchr_iter(b'\n', &bytes[lead..offset]).take(LEAD_LINES + 1).last();
    lead + line_end.map_or(0, |end| end + 1)
}

impl<'a> Dump<'a> {
    /// `bytes`, highlighted where they differ from `other`.
    pub fn against(bytes: &'a [u8], other: &[u8]) -> Self {
        let difference = Position::of_first_difference(bytes, other).map(|at| at.offset);
        Self { bytes, marks: marks::differing(bytes, other), difference, ..Self::default() }
    }

    /// One line of about `width` characters, which shows the byte at `offset`.
    pub fn glimpse(&self, offset: usize, width: usize, is_hex: bool) -> Runs {
        let most_bytes = if is_hex { width / 3 } else { width };
        let from = offset.saturating_sub(most_bytes / 2).min(self.bytes.len().saturating_sub(most_bytes));
        if !is_hex {
            let mut runs = self.text(char_start(self.bytes, from), most_bytes, most_bytes);
            runs.0.iter_mut().for_each(|run| run.text.retain(|c| c != '\n'));
            return runs;
        }
        let (mut runs, end) = (Runs::default(), self.bytes.len().min(from + most_bytes));
        runs.note(if from > 0 { "hex …" } else { "hex" });
        for at in from..end {
            runs.push(" ", false, false);
            runs.push(&format!("{:02x}", self.bytes[at]), self.is_marked(at), false);
        }
        if self.goes_on || end < self.bytes.len() {
            runs.note(" …");
        }
        runs
    }

    /// At most `most_bytes` in `most_lines`, from index `from`.
    pub fn text(&self, from: usize, most_bytes: usize, most_lines: usize) -> Runs {
        let from = from.min(self.bytes.len());
        let lines = self.bytes[from..].split_inclusive(|&byte| byte == b'\n').take(most_lines);
        let length = lines.map(<[u8]>::len).sum::<usize>().min(most_bytes);
        let end = char_start(self.bytes, from + length).max(from);

        let mut runs = Runs::default();
        if self.start > 0 || from > 0 {
            runs.note(if self.bytes[..from].ends_with(b"\n") { "…\n" } else { "…" });
        }
        for unit in characters(self.bytes, from..end) {
            let bytes = &self.bytes[unit.clone()];
            self.push_gap(&mut runs, unit.start);
            let text = visible(bytes);
            let escaped = text.as_bytes() != bytes;
            runs.push(
                &(text + if bytes == b"\n" { "\n" } else { "" }),
                unit.into_iter().any(|at| self.is_marked(at)),
                escaped,
            );
        }
        if self.goes_on || end < self.bytes.len() {
            runs.note("…");
        } else {
            self.push_gap(&mut runs, end);
        }
        runs
    }

    /// At most `most_bytes` from about index `from`, in rows that start at round offsets of the stream.
    pub fn hex(&self, from: usize, most_bytes: usize) -> Runs {
        // Slots count from the round offset at or before `start`, so the first `skew` are empty.
        let skew = self.start % HEX_COLUMNS;
        let rows = (self.bytes.len() + skew).div_ceil(HEX_COLUMNS);
        let first_row = ((from + skew) / HEX_COLUMNS).min(rows.saturating_sub(1));
        let end_row = rows.min(first_row + most_bytes / HEX_COLUMNS);

        let mut runs = Runs::default();
        for slot in (first_row..end_row).map(|row| row * HEX_COLUMNS) {
            let byte_in = |slot: usize| slot.checked_sub(skew).and_then(|at| Some((at, *self.bytes.get(at)?)));
            let row = (slot..slot + HEX_COLUMNS).map(byte_in);
            runs.note(&format!("{:06x}", (self.start - skew).saturating_add(slot)));
            for column in row.clone() {
                let (at, digits) = column.map(|(at, byte)| (at, format!("{byte:02x}"))).unzip();
                let marked = at.is_some_and(|at| self.is_marked(at));
                runs.push(" ", marked && runs.0.last().is_some_and(|run| run.marked), false);
                runs.push(digits.as_deref().unwrap_or("  "), marked, false);
            }
            let ascii = row.map(|column| match column {
                Some((_, byte @ b' '..=b'~')) => char::from(byte),
                Some(_) => '.',
                None => ' ',
            });
            runs.note(&format!("  {}\n", ascii.collect::<String>().trim_end()));
        }
        if self.goes_on || end_row < rows {
            runs.note("…");
        }
        runs
    }

    fn is_marked(&self, at: usize) -> bool {
        self.marks.get(at).is_some_and(|&marked| marked)
    }

    /// An empty highlight, where the other side has bytes that this one lacks.
    fn push_gap(&self, runs: &mut Runs, at: usize) {
        if self.difference == Some(at) && !self.is_marked(at) && !self.bytes.is_empty() {
            runs.push("", true, false);
        }
    }
}

/// The place of each character in `within`, and of each sequence that is not UTF-8.
fn characters(bytes: &[u8], within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let lengths = bytes[within.clone()]
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().map(char::len_utf8).chain(chunk.invalid().iter().map(|_| 1)));
    lengths.scan(within.start, |at, length| {
        *at += length;
        Some(*at - length..*at)
    })
}
