//! Reads an RFC 3339 time stamp or a duration such as `2h 30min`. Prints it in its usual form, and in seconds.

use std::error::Error;
use std::time::UNIX_EPOCH;

use humantime::{format_duration, format_rfc3339, parse_duration, parse_rfc3339_weak};

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let text = std::str::from_utf8(input)?.trim();
    let (usual, span) = if text.contains(':') {
        let time = parse_rfc3339_weak(text)?;
        (format_rfc3339(time).to_string(), time.duration_since(UNIX_EPOCH)?)
    } else {
        let span = parse_duration(text)?;
        (format_duration(span).to_string(), span)
    };
    Ok(format!("{usual}\n{}.{:09}\n", span.as_secs(), span.subsec_nanos()).into_bytes())
}
