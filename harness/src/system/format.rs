//! Reads and writes conform's JSON files, with errors that name the place.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::text;
use crate::model::version::FormatOnly;
use crate::system::files;

pub fn read_json<T: DeserializeOwned>(path: &Path, limit: ByteSize) -> Result<T> {
    parse_json(path, &files::read_text(path, limit)?)
}

/// `path` is only for the message of an error.
pub fn parse_json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let newer = serde_json::from_str::<FormatOnly>(text).err().filter(|e| e.is_data());
        let error = newer.unwrap_or(error);
        anyhow!("{}:{}:{}: {}", path.display(), error.line(), error.column(), describe(&error, text))
    })
}

/// What is wrong, without the place. The parser's words for bad syntax say little, so the text is shown too.
fn describe(error: &serde_json::Error, json: &str) -> String {
    let words = error.to_string();
    let words = words.rsplit_once(" at line ").map_or(&*words, |(words, _place)| words);
    if error.is_eof() {
        format!("the file is {}", if json.trim().is_empty() { "empty" } else { "cut short" })
    } else if error.is_syntax() {
        let line = json.lines().nth(error.line().saturating_sub(1)).unwrap_or_default().as_bytes();
        let near = &line[text::char_start(line, error.column().saturating_sub(20))..];
        format!("not valid JSON: {words}, near {}", text::quoted(near, 40))
    } else {
        words.to_owned()
    }
}

/// Writes a list with an item on each line, which is how it reads best in a diff.
pub fn write_lines(out: &mut dyn Write, items: &[impl Serialize]) -> Result<()> {
    write!(out, "[")?;
    for (index, item) in items.iter().enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        item.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Spaced))?;
    }
    Ok(write!(out, "\n]")?)
}

/// JSON on one line, with a space after each comma and colon.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> std::io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> std::io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> std::io::Result<()> {
        out.write_all(b": ")
    }
}
