//! The report for a terminal or a CI log. Colour is added here and stripped where it is not wanted.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::overview::{self, Counts, Matrix};
use crate::diff;
use crate::judge::{Kind, Verdict};
use crate::record::{Divergence, Minimal, Record, Severity, Status, Stream};
use crate::text::{block, plain};

const GREEN: Style = AnsiColor::Green.on_default();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const BOLD: Style = Style::new().bold();

/// Later divergences get one line each.
const MOST_IN_FULL: usize = 10;
const INPUT_LINES: usize = 6;
const STDERR_HEAD: usize = 2;
const STDERR_TAIL: usize = 4;
const PROSE_WIDTH: usize = 100;

pub fn render(record: &Record) -> String {
    let mut out = String::new();
    for divergence in record.divergences.iter().take(MOST_IN_FULL) {
        let _ = writeln!(out, "{RED}FAIL {}{RED:#}\n{}", plain(overview::title(divergence)), details(divergence));
    }
    for divergence in record.divergences.iter().skip(MOST_IN_FULL) {
        let hints: String = divergence.hints.iter().map(|hint| format!(" [{}]", hint.id)).collect();
        let line = format!("{}, such as {}{hints}", overview::title(divergence), divergence.case);
        let _ = writeln!(out, "{RED}FAIL{RED:#} {}", plain(line));
    }
    if record.divergences.len() > MOST_IN_FULL {
        let _ = writeln!(out, "Select one of these with --impl and --task, or see them all with --html.\n");
    }
    for problem in overview::problems(record) {
        let style = if problem.severity == Severity::Warning { YELLOW } else { RED };
        let _ = writeln!(out, "{style}{}:{style:#} {}\n", overview::label(problem.severity), block(&problem.text));
    }
    out += &table(record);
    out.push('\n');
    for line in overview::qualifications(record) {
        let _ = writeln!(out, "{}", plain(line));
    }
    let style = if record.status() == Status::Green { GREEN.bold() } else { RED };
    let _ = writeln!(out, "{style}{}{style:#}", overview::headline(record));
    out
}

/// All that is known of one divergence, without colour, for the formats that quote it.
pub fn plain_details(divergence: &Divergence) -> String {
    anstream::adapter::strip_str(&details(divergence)).to_string()
}

fn details(divergence: &Divergence) -> String {
    let Divergence { minimal, kind, .. } = divergence;
    let mut out = String::new();
    for hint in &divergence.hints {
        let _ = writeln!(out, "  {YELLOW}hint{YELLOW:#}     {BOLD}{}{BOLD:#}", plain(&hint.id));
        wrapped(&mut out, "", &hint.text);
    }
    if *kind != Kind::WrongOutput {
        wrapped(&mut out, "it", &divergence.summary);
    }
    if *kind != Kind::UnexpectedPass {
        input(&mut out, divergence);
        difference(&mut out, *kind, minimal);
    }
    if minimal.stream == Stream::Stdout {
        let mut lines: Vec<_> = divergence.stderr.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').collect();
        if lines.len() > STDERR_HEAD + 1 + STDERR_TAIL {
            lines.splice(STDERR_HEAD..lines.len() - STDERR_TAIL, [&b"..."[..]]);
        }
        for (index, line) in lines.iter().enumerate() {
            let line = &line[..crate::text::char_start(line, 160)];
            let line = line.trim_ascii_end().split(|&byte| byte == b'\t').map(plain).collect::<Vec<_>>().join("    ");
            let _ = writeln!(out, "  {:8} | {line}", if index == 0 { "stderr" } else { "" });
        }
    }
    if divergence.outputs.len() > 1 {
        let groups: Vec<String> =
            overview::agreement_groups(divergence).iter().map(|group| group.join(" = ")).collect();
        let _ = writeln!(out, "  agree    {}", plain(groups.join("  vs  ")));
    }
    let rerun = divergence.rerun.as_ref().filter(|rerun| **rerun != divergence.reproduce);
    for (label, command) in [("run", Some(&divergence.reproduce)), ("or", rerun)] {
        if let Some(command) = command.filter(|command| !command.is_empty()) {
            let _ = writeln!(out, "  {label:8} {BOLD}{}{BOLD:#}", plain(command));
        }
    }
    out
}

/// Prose behind a margin, so that no line can start with a CI command.
fn wrapped(out: &mut String, mut label: &str, prose: &str) {
    let mut lines = vec![String::new()];
    for word in plain(prose).split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + word.len() < PROSE_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!(" {word}")),
        }
    }
    for line in lines {
        let _ = writeln!(out, "  {:8} |{line}", std::mem::take(&mut label));
    }
}

fn input(out: &mut String, Divergence { minimal, case, .. }: &Divergence) {
    let _ = writeln!(out, "  input    {}", plain(overview::provenance(minimal, case)));
    let mut lines = minimal.stdin.split_inclusive(|&byte| byte == b'\n');
    for line in lines.by_ref().take(INPUT_LINES) {
        let _ = writeln!(out, "           | {}", diff::clipped(line));
    }
    if lines.next().is_some() {
        let _ = writeln!(out, "           | ...");
    }
}

fn difference(out: &mut String, kind: Kind, minimal: &Minimal) {
    let stream = if minimal.stream == Stream::Stdout { "stdout" } else { "stderr" };
    if let Some(hash) = &minimal.expected_sha256 {
        let _ = writeln!(out, "  {stream}   should have the SHA-256 {}, which no program gave", plain(hash));
        return;
    }
    if kind.verdict() != Verdict::Mismatch && minimal.actual.is_empty() {
        return;
    }
    if let Some(at) = minimal.difference {
        let _ = writeln!(out, "  {stream}   differs at byte {}, line {}, column {}", at.offset, at.line, at.column);
    }
    for line in diff::lines(&minimal.expected, &minimal.actual, ["expected", "actual  "]) {
        let _ = writeln!(out, "  {line}");
    }
}

fn table(record: &Record) -> String {
    let matrix = Matrix::of(record);
    let Matrix { impls, tasks, .. } = &matrix;
    let entry = |implementation, task| match matrix.cell(implementation, task).map(|cell| Counts::of([cell])) {
        Some(counts) => (counts.text(), if counts.is_green() { GREEN } else { RED }),
        None => ("-".to_owned(), Style::new()),
    };
    // A name from a record could start with "::", and here it would start a line.
    let name = |name: &str| plain(name.trim_start()).replace("::", r":\x3a");
    let mut rows = vec![["task"].iter().chain(impls).map(|title| (name(title), BOLD)).collect::<Vec<_>>()];
    for task in tasks {
        rows.push(
            [(name(task), Style::new())]
                .into_iter()
                .chain(impls.iter().map(|implementation| entry(implementation, task)))
                .collect(),
        );
    }
    let width = |column: usize| rows.iter().map(|row| row[column].0.chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..=impls.len()).map(width).collect();
    let mut out = String::new();
    for row in &rows {
        let _ = write!(out, "{}{:width$}{0:#}", row[0].1, row[0].0, width = widths[0]);
        for ((text, style), width) in row.iter().zip(&widths).skip(1) {
            let _ = write!(out, "  {style}{text:>width$}{style:#}");
        }
        out.push('\n');
    }
    out
}
