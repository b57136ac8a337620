//! The report as one self-contained page. Text from the record is made visible here, and the
//! templates escape it. The script only adds comforts: all the content is in the markup.

mod card;
mod dump;
mod grid;
mod marks;

use anyhow::Result;
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::overview;
use crate::record::{Record, Status};
use crate::text::{char_start, plain};
use card::Card;
use grid::Grid;

const STYLE: &str = include_str!("../../../templates/report/style.css");
const SCRIPT: &str = include_str!("../../../templates/report/script.js");

const MOST_PROBLEMS: usize = 50;
/// The bytes shown of a name or a sentence, and of a problem, which may quote a compiler.
const LINE_BYTES: usize = 1000;
const PROBLEM_BYTES: usize = 8 << 10;
/// The bytes shown of each output: an equal share of `SHARED_ROOM`, within these bounds.
const SHARED_ROOM: usize = 16 << 10;
const LEAST_ROOM: usize = 192;
const MOST_ROOM: usize = 1024;

#[derive(Template)]
#[template(path = "report/page.html")]
struct Page {
    policy: String,
    status: &'static str,
    headline: String,
    qualifications: Vec<String>,
    notices: Vec<Notice>,
    notices_left_out: usize,
    grid: Grid,
    cards: Vec<Card>,
}

struct Notice {
    label: &'static str,
    text: String,
}

pub fn render(record: &Record) -> Result<String> {
    let problems = overview::problems(record);
    let notices = problems.iter().take(MOST_PROBLEMS).map(|problem| Notice {
        label: overview::label(problem.severity),
        text: paragraph(problem.text.as_bytes(), PROBLEM_BYTES),
    });
    let grid = Grid::of(record);
    let room = (SHARED_ROOM / record.divergences.len().max(1)).clamp(LEAST_ROOM, MOST_ROOM);
    let page = Page {
        policy: policy(),
        status: if record.status() == Status::Green { "good" } else { "bad" },
        headline: overview::headline(record),
        qualifications: overview::qualifications(record).into_iter().map(line).collect(),
        notices: notices.collect(),
        notices_left_out: problems.len().saturating_sub(MOST_PROBLEMS),
        cards: record.divergences.iter().map(|divergence| Card::of(divergence, room)).collect(),
        grid,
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
