//! The report as Markdown, for a CI job summary.

use std::fmt::Write;

use super::details;
use super::overview::{self, Counts, Matrix};
use crate::model::record::Record;
use crate::model::text::{block, plain};

/// Keeps a summary well under GitHub's limit of 1 MiB.
const MOST_IN_FULL: usize = 50;

pub fn render(record: &Record) -> String {
    let mut out = format!("## conform: {}\n\n", overview::headline(record));
    let matrix = Matrix::of(record);
    let Matrix { impls, tasks, .. } = &matrix;
    let row = |first: &str, rest: Vec<String>| format!("| {first} | {} |\n", rest.join(" | "));
    out += &row("Task", impls.iter().map(|name| inline(name)).collect());
    out += &row("---", vec!["---:".to_owned(); impls.len()]);
    for task in tasks {
        let entry = |implementation: &&str| match matrix.cell(implementation, task).map(|cell| Counts::of([cell])) {
            Some(counts) if counts.is_green() => counts.text(),
            Some(counts) => format!("**{}**", counts.text()),
            None => "-".to_owned(),
        };
        out += &row(&inline(task), impls.iter().map(entry).collect());
    }
    for line in overview::qualifications(record) {
        let _ = write!(out, "\n{}\n", inline(&line));
    }
    for problem in overview::problems(record) {
        let _ =
            write!(out, "\n{}", fenced(&format!("{}: {}\n", overview::label(problem.severity), block(&problem.text))));
    }
    for (index, (divergence, others)) in overview::grouped(record).into_iter().enumerate() {
        let _ = write!(out, "\n### {}\n", inline(&overview::entry_title(divergence, &others)));
        if index < MOST_IN_FULL {
            let _ = write!(out, "\n{}", fenced(&details::uncoloured(divergence, &others, false)));
        }
    }
    out
}

/// Text in which no character can start markup, a link or a mention.
fn inline(text: &str) -> String {
    let is_inert = |c: char| !c.is_ascii_punctuation() || matches!(c, '-' | '/' | ',');
    let escape = |c: char| if is_inert(c) { c.to_string() } else { format!("\\{c}") };
    plain(text).chars().map(escape).collect::<String>().replace("\\: ", ": ")
}

/// A code block whose fence is longer than any run of backticks in it.
fn fenced(lines: &str) -> String {
    let longest = lines.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{lines}{fence}\n")
}
