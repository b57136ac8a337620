//! The outputs of one divergence side by side, cut to a bounded size. What is shown is chosen from
//! their bytes, never from the record's offsets, which need not agree with them.

use super::dump::{self, Dump, Runs};
use super::line;
use crate::model::diff::Position;
use crate::model::record::{Divergence, Minimal, Output, Stream};
use crate::model::text::{count, is_binary};

const OUTPUT_LINES: usize = 12;
const HEX_LEAD_BYTES: usize = 16;
/// Outputs with longer lines than this get wider panes.
const NARROW_WIDTH: usize = 16;

pub struct Outputs {
    pub stream: &'static str,
    /// The first byte that differs, unless JSON paths say where the difference is.
    pub difference: Option<Position>,
    /// Whether the hex view is the one to start with.
    pub is_binary: bool,
    /// The expected output, then the one at fault, what it was before, and the others.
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
        let difference = minimal.difference.or(window.difference.filter(|_| minimal.excerpt.is_none()));
        Self {
            stream: if minimal.stream == Stream::Stdout { "stdout" } else { "stderr" },
            difference: difference.filter(|_| minimal.json_differences.is_empty()),
            is_binary: is_binary(&minimal.expected) || (minimal.expected.is_empty() && is_binary(&minimal.actual)),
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
        let from = difference.map_or(0, |at| dump::lead_in(expected, at.offset, room, OUTPUT_LINES));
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
        let mut others: Vec<_> = divergence.outputs.iter().filter(|output| !is_suspect(output)).collect();
        others.sort_by_key(|output| !output.is_old);
        let others = others.into_iter().map(|output| {
            let (state, length) = match output.agreement_group {
                0 => ("good", expected_length),
                group => {
                    ("bad", actual_length.filter(|_| suspect.is_some_and(|suspect| suspect.agreement_group == group)))
                }
            };
            let name = format!("{}{}", if output.is_old { "before: " } else { "" }, output.implementation);
            self.pane(&name, state, &output.end, self.dump(&output.bytes, expected, length))
        });
        [first, second].into_iter().chain(others).collect()
    }

    /// `bytes` as they differ from `other`, and the length of the whole if they are known to be a part.
    fn dump(&self, bytes: &'a [u8], other: &[u8], length: Option<usize>) -> (Dump<'a>, Option<usize>) {
        let start = self.minimal.excerpt.map_or(0, |excerpt| excerpt.start);
        let goes_on = length.is_some_and(|length| length.saturating_sub(start) > bytes.len());
        let other = if self.minimal.expected_sha256.is_none() { other } else { bytes };
        (Dump { start, goes_on, ..Dump::against(bytes, other) }, length)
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
