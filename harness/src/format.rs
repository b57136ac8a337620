//! The `format` number that manifests, vector files and run records share, and reading the two
//! that are JSON.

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
    let text = files::read_text(path, limit)?;
    serde_json::from_str(&text).map_err(|error| {
        let newer = serde_json::from_str::<FormatOnly>(&text).err().filter(|e| e.is_data());
        let error = newer.unwrap_or(error);
        anyhow!("{}:{}:{}: {}", path.display(), error.line(), error.column(), describe(&error, &text))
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
