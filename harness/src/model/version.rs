//! The `format` number that all of conform's files share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
