//! The failing input beside its passing twin, with the edit between them marked.

use super::dump::{self, Dump, Runs};
use super::line;
use crate::model::record::Divergence;
use crate::model::text::{is_binary, plain};
use crate::report::overview;

const INPUT_LINES: usize = 200;
const MOST_VARIANTS: usize = 50;
const HEX_BYTES: usize = 512;
const PREVIEW_BYTES: usize = 48;

pub struct Inputs {
    /// Where the failing input comes from.
    pub provenance: String,
    pub is_hex: bool,
    pub failing: Runs,
    pub twin: Option<Runs>,
    /// The other minimal inputs, if it has any.
    pub variants: String,
    /// The failing input around the edit, short enough for a closed card.
    pub preview: Runs,
}

impl Inputs {
    /// `room` is the number of bytes to show of each.
    pub fn of(divergence: &Divergence, room: usize) -> Self {
        let Divergence { minimal, passing, case, .. } = divergence;
        let (input, twin) = (&minimal.stdin[..], passing.as_deref());
        let goes_on = minimal.stdin_bytes > input.len();
        let failing = Dump { goes_on, ..Dump::against(input, twin.unwrap_or(input)) };
        let (edit, is_hex) = (failing.difference.unwrap_or(0), is_binary(input));
        let show = |dump: &Dump| {
            let room = if is_hex { room.min(HEX_BYTES) } else { room };
            let from = dump::lead_in(input, edit, room, INPUT_LINES);
            if is_hex { dump.hex(from, room) } else { dump.text(from, room, INPUT_LINES) }
        };
        Self {
            provenance: line(overview::provenance(minimal, case)),
            is_hex,
            failing: show(&failing),
            twin: twin.map(|twin| show(&Dump { goes_on, ..Dump::against(twin, input) })),
            variants: plain(overview::variants(divergence, MOST_VARIANTS)),
            preview: failing.glimpse(edit, PREVIEW_BYTES, is_hex),
        }
    }
}
