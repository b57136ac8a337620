//! The `format` number that manifests, vector files and run records share, and reading the two
//! that are JSON.

use std::path::Path;

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files;

/// The version of the file's format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
#[schemars(extend("const" = 1))]
pub struct Format(u32);

impl Format {
    pub const CURRENT: Self = Self(1);
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            0 => Err("there is no format 0: write 1".to_owned()),
            1 => Ok(Self(number)),
            _ => Err(format!("format {number} needs a newer conform; this one reads format 1")),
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
        let cut = if error.is_eof() { "the file is cut short: " } else { "" };
        anyhow!("{}:{}: {cut}{error}", path.display(), error.line())
    })
}
