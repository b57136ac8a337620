//! The one-line error for bad input, which is the same bytes in every language.

use std::fmt::{self, Display};
use std::io;

use super::MAX_INPUT;

/// How many bytes of a token an error shows.
const SHOWN_BYTES: usize = 32;

pub type Parsed<T> = Result<T, Rejection>;

/// Names a place in the input, such as `n` or `a[2]`, without allocating.
#[derive(Clone, Copy)]
pub enum Field {
    Scalar(&'static str),
    Element(&'static str, usize),
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Field::Scalar(name) => f.write_str(name),
            Field::Element(name, index) => write!(f, "{name}[{index}]"),
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Wanted {
    Between(i64, i64),
    Text(String),
}

impl From<&str> for Wanted {
    fn from(text: &str) -> Self {
        Wanted::Text(text.to_owned())
    }
}

#[derive(Debug, PartialEq)]
pub struct Rejection {
    pub field: String,
    pub wanted: Wanted,
    found: String,
}

impl Rejection {
    pub fn new(field: impl Display, wanted: impl Into<Wanted>, found: impl Display) -> Self {
        Rejection { field: field.to_string(), wanted: wanted.into(), found: found.to_string() }
    }

    pub fn oversized() -> Self {
        Rejection::new("input", Wanted::Text(format!("at most {MAX_INPUT} bytes")), "more")
    }
}

impl Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: expected ", self.field)?;
        match &self.wanted {
            Wanted::Between(low, high) => write!(f, "an integer from {low} to {high}")?,
            Wanted::Text(text) => f.write_str(text)?,
        }
        write!(f, ", found {}", self.found)
    }
}

impl std::error::Error for Rejection {}

impl From<Rejection> for io::Error {
    fn from(rejection: Rejection) -> Self {
        io::Error::other(rejection)
    }
}

/// A token as an error shows it: quoted, in ASCII, and cut if long.
pub fn quote(token: &[u8]) -> String {
    let mut shown = String::from('"');
    for &byte in token.iter().take(SHOWN_BYTES) {
        if byte.is_ascii_graphic() && byte != b'"' && byte != b'\\' {
            shown.push(char::from(byte));
        } else {
            shown += &format!("\\x{byte:02x}");
        }
    }
    shown + if token.len() > SHOWN_BYTES { "\"..." } else { "\"" }
}
