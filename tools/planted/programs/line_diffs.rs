//! Reads two texts with a line `===` between them, and prints their differences by line. Where an added line follows a
//! removed one, it prints their differences by character too.

use std::error::Error;
use std::io::Write;

use diff::Result::{Both, Left, Right};

const MAX_BYTES: usize = 1000;

fn marked(change: diff::Result<char>) -> String {
    match change {
        Left(removed) => format!("[-{removed}]"),
        Right(added) => format!("[+{added}]"),
        Both(kept, _) => kept.to_string(),
    }
}

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the input is too long".into());
    }
    let text = str::from_utf8(input.strip_suffix(b"\n").unwrap_or(input))?;
    let (old, new) = text.split_once("\n===\n").ok_or("expected two texts")?;
    let changes = diff::lines(old, new);
    let mut output = Vec::new();
    for (at, change) in changes.iter().enumerate() {
        match change {
            Left(line) => writeln!(output, "- {line}")?,
            Right(line) => writeln!(output, "+ {line}")?,
            Both(line, _) => writeln!(output, "  {line}")?,
        }
        if let [.., Left(removed), Right(added)] = changes[..=at] {
            writeln!(output, "? {}", diff::chars(removed, added).into_iter().map(marked).collect::<String>())?;
        }
    }
    Ok(output)
}
