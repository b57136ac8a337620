//! Decodes quoted-printable text leniently. Prints the bytes, whether the strict decoder accepts the text too, and
//! then the bytes encoded anew.

use std::error::Error;
use std::io::Write;

use quoted_printable::{ParseMode, decode, encode_to_str};

const MAX_BYTES: usize = 4096;

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    if input.len() > MAX_BYTES {
        return Err("the input is too long".into());
    }
    let body = decode(input, ParseMode::Robust)?;
    let mut output = Vec::new();
    writeln!(output, "{}", body.escape_ascii())?;
    writeln!(output, "{}", if decode(input, ParseMode::Strict).is_ok() { "well-formed" } else { "malformed" })?;
    writeln!(output, "{}", encode_to_str(&body))?;
    Ok(output)
}
