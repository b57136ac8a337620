//! Reads a JSON document, and prints it compactly and then with indentation.

use std::error::Error;

const MAX_BYTES: usize = 512;

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the document is too long".into());
    }
    let document = json::parse(std::str::from_utf8(input)?)?;
    Ok(format!("{}\n{}\n", document.dump(), document.pretty(2)).into_bytes())
}
