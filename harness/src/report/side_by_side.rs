//! What `conform try` prints: a column for each different answer to one input.

use unicode_width::UnicodeWidthStr;

use crate::input::form::is_text;
use crate::model::outcome::{End, Outcome};
use crate::model::text::{hex, plain, visible};

/// The columns share this width, and none is narrower than the second.
const SCREEN_WIDTH: usize = 120;
const LEAST_WIDTH: usize = 24;
const MOST_ROWS: usize = 200;

/// The programs that agree, and the outcome of the first.
pub struct Answer {
    pub names: Vec<String>,
    pub outcome: Outcome,
}

pub fn render(answers: &[Answer]) -> String {
    let room = (SCREEN_WIDTH / answers.len().max(1)).saturating_sub(3).max(LEAST_WIDTH);
    let in_hex = answers.iter().any(|answer| !is_text(&answer.outcome.stdout));
    let columns: Vec<Vec<String>> = answers.iter().map(|answer| column(answer, room, in_hex)).collect();
    let widths: Vec<usize> = columns.iter().map(|rows| rows.iter().map(|row| row.width()).max().unwrap_or(0)).collect();
    let line = |number: usize| {
        let cell = |(rows, width): (&Vec<String>, &usize)| {
            let text = rows.get(number).map_or("", String::as_str);
            format!("| {text}{} ", " ".repeat(width - text.width()))
        };
        columns.iter().zip(&widths).map(cell).collect::<String>().trim_end().to_owned() + "\n"
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}

fn column(Answer { names, outcome }: &Answer, room: usize, in_hex: bool) -> Vec<String> {
    let wrapped = |text: String| {
        let mut rows = vec![String::new()];
        for c in text.chars() {
            rows.extend(rows.last().is_some_and(|row| row.width() >= room).then(String::new));
            rows.last_mut().into_iter().for_each(|row| row.push(c));
        }
        rows
    };
    let lines = |bytes: &[u8]| -> Vec<String> {
        let start = &bytes[..bytes.len().min(room * (MOST_ROWS + 1))];
        start.split_inclusive(|&byte| byte == b'\n').map(visible).flat_map(wrapped).collect()
    };
    let mut rows = match in_hex {
        true => outcome.stdout.chunks((room / 3).min(16)).take(MOST_ROWS + 1).map(hex).collect(),
        false => lines(&outcome.stdout),
    };
    if rows.len() > MOST_ROWS {
        rows.splice(MOST_ROWS.., ["...".to_owned()]);
    }
    if outcome.end != End::Exit(0) {
        rows.extend(wrapped(plain(format!("({})", outcome.end))).into_iter().chain(lines(outcome.stderr_tail())));
    }
    [wrapped(plain(names.join(" = "))), vec!["-".repeat(3)], rows].concat()
}
