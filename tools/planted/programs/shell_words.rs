//! Splits a command line into words as a POSIX shell does. Prints each word, and then the line quoted anew.

use std::error::Error;
use std::io::Write;

const MAX_BYTES: usize = 4096;

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the input is too long".into());
    }
    let words = shlex::split(std::str::from_utf8(input)?).ok_or("a quotation or an escape is not finished")?;
    let mut output = Vec::new();
    for word in &words {
        writeln!(output, "{word:?}")?;
    }
    writeln!(output, "{}", shlex::try_join(words.iter().map(String::as_str))?)?;
    Ok(output)
}
