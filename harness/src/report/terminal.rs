//! The report for a terminal or a CI log. Colour is added here and stripped where it is not wanted.

use std::collections::HashSet;
use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::details;
use super::overview::{self, Counts, Matrix};
use crate::model::record::{Divergence, Record, Severity, Status};
use crate::model::text::{block, count, plain, quoted};

const GREEN: Style = AnsiColor::Green.on_default();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const BOLD: Style = Style::new().bold();

/// Later divergences get one line each.
const MOST_IN_FULL: usize = 10;

/// With `lists_failures`, every divergence is shown in full, and with all its cases.
pub fn render(record: &Record, lists_failures: bool) -> String {
    let mut out = String::new();
    let causes = overview::grouped(record);
    let (in_full, in_brief) =
        causes.split_at(if lists_failures { causes.len() } else { causes.len().min(MOST_IN_FULL) });
    for (first, others) in in_full {
        let _ = writeln!(
            out,
            "{RED}FAIL {}{RED:#}\n{}",
            plain(overview::entry_title(first, others)),
            details::coloured(first, others, lists_failures)
        );
    }
    for (first, others) in in_brief {
        let _ = writeln!(out, "{RED}FAIL{RED:#} {}", one_line(first, others));
    }
    if !in_brief.is_empty() {
        let _ =
            writeln!(out, "See these in full with --list-failures or --html, or select one with --impl and --task.\n");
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

fn one_line(divergence: &Divergence, others: &[&Divergence]) -> String {
    let other_tasks: HashSet<_> =
        others.iter().map(|other| &other.task).filter(|task| **task != divergence.task).collect();
    let more = if other_tasks.is_empty() {
        String::new()
    } else {
        format!(", and in {}", count(other_tasks.len(), "other task"))
    };
    let hints: String = divergence.hints.iter().map(|hint| format!(" [{}]", hint.id)).collect();
    let example = format!("such as {}: {}", divergence.case, quoted(&divergence.minimal.stdin, 40));
    plain(format!("{}{more}, {example}{hints}", overview::entry_title(divergence, others)))
}

fn table(record: &Record) -> String {
    let matrix = Matrix::of(record);
    let Matrix { impls, tasks, .. } = &matrix;
    let waiting: HashSet<(&str, &str)> =
        record.waiting.iter().map(|(name, task)| (name.as_str(), task.as_str())).collect();
    let entry = |implementation, task| match matrix.cell(implementation, task).map(|cell| Counts::of([cell])) {
        Some(counts) => (counts.text(), if counts.is_green() { GREEN } else { RED }),
        None if waiting.contains(&(implementation, task)) => ("not yet rerun".to_owned(), YELLOW),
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
    let width = |column: usize| rows.iter().map(|row| row[column].0.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..=impls.len()).map(width).collect();
    let mut out = String::new();
    for row in &rows {
        let _ = write!(out, "{}{}{0:#}{}", row[0].1, row[0].0, " ".repeat(widths[0] - row[0].0.width()));
        for ((text, style), width) in row.iter().zip(&widths).skip(1) {
            let _ = write!(out, "  {}{style}{text}{style:#}", " ".repeat(width - text.width()));
        }
        out.push('\n');
    }
    out
}
