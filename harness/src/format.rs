//! The `format` number that all of conform's files share, and reading and writing those that are JSON.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{files, text};

/// The version of the file's format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "u32", extend("const" = 1))]
pub struct Format(u32);

impl Format {
    pub const CURRENT: Self = Self(1);
}

impl Default for Format {
    fn default() -> Self {
        Self::CURRENT
    }
}

impl TryFrom<Value> for Format {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value.as_u64() {
            Some(1) => Ok(Self::CURRENT),
            Some(2..) => Err(format!("format {value} needs a newer conform; this one reads format 1")),
            _ => Err("`format` should be the plain number 1".to_owned()),
        }
    }
}

/// A file with all but its format ignored. When a file does not parse, this is tried too: a newer
/// format is a better explanation than whichever of its keys came first.
#[derive(Deserialize)]
pub struct FormatOnly {
    #[serde(rename = "format")]
    _format: Option<Format>,
}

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
