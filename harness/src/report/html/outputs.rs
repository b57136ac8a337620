//! The outputs of one divergence side by side, cut to a bounded size. What is shown is chosen from
//! their bytes, never from the record's offsets, which need not agree with them.

use super::dump::{Dump, Runs};
use super::{line, marks};
use crate::model::diff::Position;
use crate::model::record::{Divergence, Minimal, Output, Stream};
use crate::model::text::{char_start, count};
use crate::report::overview;

const OUTPUT_LINES: usize = 12;
/// What comes before the first difference, in an output that does not fit.
const LEAD_LINES: usize = 3;
const LEAD_BYTES: usize = 64;
const HEX_LEAD_BYTES: usize = 16;
/// Outputs with longer lines than this get wider panes.
const NARROW_WIDTH: usize = 16;

pub struct Outputs {
    pub stream: &'static str,
    /// The first byte that differs, unless JSON paths say where the difference is.
    pub difference: Option<Position>,
    pub groups: Vec<String>,
    /// The expected output, then the one at fault, then the others.
    pub panes: Vec<Pane>,
    pub wide: bool,
}

pub struct Pane {
    pub name: String,
    /// `expected`, `good` or `bad`.
    pub state: &'static str,
    pub remark: String,
    pub text: Runs,
    pub hex: Runs,
    /// Shown if there are no bytes.
    pub absent: String,
}

impl Outputs {
    /// `room` is the number of bytes to show of each output.
    pub fn of(divergence: &Divergence, room: usize) -> Self {
        let minimal = &divergence.minimal;
        let window = Window::of(minimal, room);
        let panes = window.panes(divergence);
        let groups = if divergence.outputs.len() > 1 { overview::agreement_groups(divergence) } else { Vec::new() };
        let difference = minimal.difference.or(window.difference.filter(|_| minimal.excerpt.is_none()));
        Self {
            stream: if minimal.stream == Stream::Stdout { "stdout" } else { "stderr" },
            difference: difference.filter(|_| minimal.json_differences.is_empty()),
            groups: groups.iter().map(|group| line(group.join(" = "))).collect(),
            wide: panes.iter().any(|pane| pane.text.width() > NARROW_WIDTH),
            panes,
        }
    }
}

/// The one window through which all the outputs of a divergence are seen.
struct Window<'a> {
    minimal: &'a Minimal,
    /// Within the bytes that the record holds.
    difference: Option<Position>,
    from: usize,
    room: usize,
}

impl<'a> Window<'a> {
    fn of(minimal: &'a Minimal, room: usize) -> Self {
        let Minimal { expected, actual, .. } = minimal;
        let difference = Position::of_first_difference(expected, actual).filter(|_| minimal.expected_sha256.is_none());
        let from = match difference {
            Some(at) if at.offset > room / 2 || at.line > OUTPUT_LINES / 2 => {
                let lead = char_start(expected, at.offset.saturating_sub(LEAD_BYTES));
                let line_end = memchr::memrchr_iter(b'\n', &expected[lead..at.offset]).take(LEAD_LINES + 1).last();
                lead + line_end.map_or(0, |end| end + 1)
            }
            _ => 0,
        };
        Self { minimal, difference, from, room }
    }

    fn panes(&self, divergence: &Divergence) -> Vec<Pane> {
        let Minimal { expected, actual, excerpt, expected_exit, expected_sha256, .. } = self.minimal;
        let is_suspect = |output: &&Output| output.implementation == divergence.implementation;
        let suspect = divergence.outputs.iter().find(is_suspect);
        let (expected_length, actual_length) = excerpt.map(|cut| (cut.expected_bytes, cut.actual_bytes)).unzip();

        let mut first = self.pane(
            "expected",
            "expected",
            &format!("exit code {expected_exit}"),
            self.dump(expected, actual, expected_length),
        );
        if let Some(hash) = expected_sha256 {
            first.absent = line(format!("SHA-256 {hash}, which no program gave"));
        }
        let end = suspect.map_or("", |output| &output.end);
        let second = self.pane(&divergence.implementation, "bad", end, self.dump(actual, expected, actual_length));
        let others = divergence.outputs.iter().filter(|output| !is_suspect(output)).map(|output| {
            let (state, length) = match output.agreement_group {
                0 => ("good", expected_length),
                group => {
                    ("bad", actual_length.filter(|_| suspect.is_some_and(|suspect| suspect.agreement_group == group)))
                }
            };
            self.pane(&output.implementation, state, &output.end, self.dump(&output.bytes, expected, length))
        });
        [first, second].into_iter().chain(others).collect()
    }

    /// `bytes` as they differ from `other`, and the length of the whole if they are known to be a part.
    fn dump(&self, bytes: &'a [u8], other: &[u8], length: Option<usize>) -> (Dump<'a>, Option<usize>) {
        let start = self.minimal.excerpt.map_or(0, |excerpt| excerpt.start);
        let goes_on = length.is_some_and(|length| length.saturating_sub(start) > bytes.len());
        let mut dump = Dump { bytes, start, goes_on, ..Dump::default() };
        if self.minimal.expected_sha256.is_none() {
            dump.marks = marks::differing(bytes, other);
            dump.difference = Position::of_first_difference(bytes, other).map(|at| at.offset);
        }
        (dump, length)
    }

    fn pane(&self, name: &str, state: &'static str, end: &str, (dump, length): (Dump, Option<usize>)) -> Pane {
        let hex_from = self.difference.map_or(0, |at| at.offset.saturating_sub(HEX_LEAD_BYTES));
        let size = length.map(|length| format!("{} in all", count(length, "byte")));
        let remarks: Vec<&str> = [end].into_iter().chain(size.as_deref()).filter(|text| !text.is_empty()).collect();
        Pane {
            name: line(name),
            state,
            remark: line(remarks.join("; ")),
            text: dump.text(self.from, self.room, OUTPUT_LINES),
            hex: dump.hex(hex_from, (self.room / 4).min(OUTPUT_LINES * 8)),
            absent: "(nothing)".to_owned(),
        }
    }
}
