//! Reads numbers, and prints each in the fewest digits that identify it as an `f64` and an `f32`.

use std::error::Error;
use std::io::Write;

const MAX_BYTES: usize = 256;

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the input is too long".into());
    }
    let mut output = Vec::new();
    let mut buffer = ryu::Buffer::new();
    for word in std::str::from_utf8(input)?.split_whitespace() {
        write!(output, "{} ", buffer.format(word.parse::<f64>()?))?;
        writeln!(output, "{}", buffer.format(word.parse::<f32>()?))?;
    }
    Ok(output)
}
