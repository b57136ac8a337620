//! Expected against actual, in a few lines of visible bytes around the first difference.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Position, hunks};
use crate::model::text::{char_start, visible};

const EXPECTED: Style = AnsiColor::Green.on_default();
const ACTUAL: Style = AnsiColor::Red.on_default();

/// The bytes shown of one line, and of those how many come before the difference.
const WIDTH: usize = 64;
const LEAD: usize = 24;
/// The bytes after the difference that are compared, and the lines shown of each side.
const WINDOW: usize = 1024;
const MOST_LINES: usize = 3;

/// Lines that begin with one of the two `labels`, which should be of one width, or with spaces.
pub fn lines(expected: &[u8], actual: &[u8], labels: [&str; 2]) -> Vec<String> {
    let Some(at) = Position::of_first_difference(expected, actual) else { return Vec::new() };
    let line_start = at.offset + 1 - at.column;
    let start = char_start(expected, at.offset.saturating_sub(LEAD)).max(line_start);
    let margin = " ".repeat(labels[0].len());
    let elided = if start > line_start { "..." } else { "" };
    let mut lines = Vec::new();
    if let Some(context) = expected[..line_start].split_inclusive(|&byte| byte == b'\n').next_back() {
        lines.push(format!("{margin} | {}", clipped(context)));
    }
    let [old, new]: [Vec<_>; 2] = [expected, actual]
        .map(|side| side[start..side.len().min(start + WINDOW)].split_inclusive(|&byte| byte == b'\n').collect());
    let (removed, added) = hunks(&old, &new).into_iter().next().unwrap_or_default();
    for (label, style, side, changed) in [(labels[0], EXPECTED, old, removed), (labels[1], ACTUAL, new, added)] {
        let first = side.first().map_or_else(|| "(nothing)".to_owned(), |line| clipped(line));
        lines.push(format!("{style}{label} | {elided}{first}{style:#}"));
        if label == labels[1] {
            let before = visible(&actual[start..char_start(actual, at.offset).max(start)]).width();
            lines.push(format!("{margin} | {}^", " ".repeat(elided.len() + before)));
        }
        let more = side[..changed.end].iter().skip(1).take(MOST_LINES - 1);
        lines.extend(more.map(|line| format!("{style}{margin} | {}{style:#}", clipped(line))));
    }
    lines
}

/// One line of bytes, cut to fit the screen.
fn clipped(line: &[u8]) -> String {
    let cut = char_start(line, WIDTH);
    visible(&line[..cut]) + if cut < line.len() { "..." } else { "" }
}
