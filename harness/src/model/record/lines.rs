//! What a record says about lines of source code.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A line that the minimal input runs, and that passing inputs near it seldom or never do.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Suspect {
    #[serde(rename = "impl")]
    pub implementation: String,
    /// From the folder where conform was run. It is absolute if it lies outside that folder and the suite's.
    pub file: String,
    pub line: NonZeroU32,
    /// The start of the line. It is empty if the source was not found.
    #[serde(default)]
    pub text: String,
    /// The lines just above it and just below it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<String>,
}

/// How much of one implementation the inputs of a run reached.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Reach {
    #[serde(rename = "impl")]
    pub implementation: String,
    /// How many lines could run, and how many did.
    pub lines: usize,
    pub reached: usize,
    /// How many inputs are not counted, because they hung or killed their process.
    pub left_out: usize,
    /// The largest parts that no input reached.
    pub unreached: Vec<Gap>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Gap {
    pub file: String,
    pub first: u32,
    pub last: u32,
    /// How many of the lines from the first to the last could run.
    pub lines: usize,
}
