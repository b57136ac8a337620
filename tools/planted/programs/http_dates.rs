//! Reads an HTTP date or a count of seconds since 1970, and prints the moment in both forms.

use std::error::Error;
use std::time::{Duration, UNIX_EPOCH};

/// The library panics after the year 9999.
const LAST_SECOND: u64 = 253_402_300_799;

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let text = std::str::from_utf8(input)?.trim();
    let moment = match text.parse::<u64>() {
        Ok(seconds) if seconds > LAST_SECOND => return Err("the moment is too late".into()),
        Ok(seconds) => UNIX_EPOCH + Duration::from_secs(seconds),
        Err(_) => httpdate::parse_http_date(text)?,
    };
    let seconds = moment.duration_since(UNIX_EPOCH)?.as_secs();
    Ok(format!("{seconds}\n{}\n", httpdate::fmt_http_date(moment)).into_bytes())
}
