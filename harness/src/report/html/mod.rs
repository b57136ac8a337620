//! The report as one self-contained page. Text from the record is made visible here, and the
//! templates escape it. The script only adds comforts: all the content is in the markup.

mod about;
mod anchors;
mod card;
mod cases;
mod dump;
mod grid;
mod marks;
mod outputs;
mod reproduce;
mod slowest;
mod suspects;
mod trace;

use anyhow::Result;
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::overview::{self, Counts, Matrix};
use crate::model::record::{Record, Severity, Status};
use crate::model::text::{char_start, plain};
use card::Card;
use cases::{Cases, OtherCases};
use grid::Grid;
use slowest::Ranking;

const STYLE: &str = concat!(
    include_str!("../../../templates/report/page.css"),
    include_str!("../../../templates/report/matrix.css"),
    include_str!("../../../templates/report/card.css"),
);
const SCRIPT: &str = concat!(
    include_str!("../../../templates/report/page.js"),
    include_str!("../../../templates/report/filter.js"),
    include_str!("../../../templates/report/address.js"),
);

const MOST_PROBLEMS: usize = 50;
/// The bytes shown of a name or a sentence, and of a problem, which may quote a compiler.
const LINE_BYTES: usize = 1000;
const PROBLEM_BYTES: usize = 8 << 10;

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page {
    policy: String,
    status: &'static str,
    headline: String,
    /// Whether the run is red although no case is.
    is_red_by_problem: bool,
    facts: Vec<(&'static str, String)>,
    qualifications: Vec<String>,
    notices: Vec<Notice>,
    notices_left_out: usize,
    grid: Grid,
    cards: Vec<Card>,
    other_cases: Vec<OtherCases>,
    rankings: Vec<Ranking>,
}

struct Notice {
    label: &'static str,
    text: String,
}

pub fn render(record: &Record) -> Result<String> {
    let mut problems = overview::problems(record);
    // Warnings go last, so that they cannot crowd out the reason for a red run.
    problems.sort_by_key(|problem| problem.severity == Severity::Warning);
    let notices = problems.iter().take(MOST_PROBLEMS).map(|problem| Notice {
        label: overview::label(problem.severity),
        text: paragraph(problem.text.as_bytes(), PROBLEM_BYTES),
    });
    let (matrix, anchors) = (Matrix::of(record), anchors::of(&record.divergences));
    let cases = Cases::of(record, &matrix);
    let status = record.status();
    let page = Page {
        policy: policy(),
        status: if status == Status::Green { "good" } else { "bad" },
        headline: overview::headline(record),
        is_red_by_problem: status == Status::Red
            && record.divergences.is_empty()
            && Counts::of(&record.results.cells).is_green(),
        facts: about::facts(record),
        qualifications: about::qualifications(record),
        notices: notices.collect(),
        notices_left_out: problems.len().saturating_sub(MOST_PROBLEMS),
        grid: Grid::of(&matrix, &anchors),
        cards: card::all(record, &anchors, cases.failing),
        other_cases: cases.others,
        rankings: slowest::rankings(&matrix),
    };
    Ok(page.render()?)
}

/// Lets the page use its own style sheet and script, and nothing else.
fn policy() -> String {
    let [style, script] = [STYLE, SCRIPT].map(|source| STANDARD.encode(Sha256::digest(source)));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; base-uri 'none'; form-action 'none'"
    )
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// The first `limit` bytes, and an ellipsis if there are more.
fn clip(bytes: &[u8], limit: usize) -> (&[u8], &'static str) {
    let cut = char_start(bytes, limit);
    (&bytes[..cut], if cut < bytes.len() { "…" } else { "" })
}

/// A name or a sentence.
fn line(text: impl AsRef<[u8]>) -> String {
    let (kept, more) = clip(text.as_ref(), LINE_BYTES);
    plain(kept) + more
}

/// A message that keeps its line breaks and tabs.
fn paragraph(message: &[u8], limit: usize) -> String {
    let (kept, more) = clip(message.trim_ascii_end(), limit);
    let with_tabs = |line: &[u8]| line.split(|&byte| byte == b'\t').map(plain).collect::<Vec<_>>().join("\t");
    kept.split(|&byte| byte == b'\n').map(with_tabs).collect::<Vec<_>>().join("\n") + more
}
