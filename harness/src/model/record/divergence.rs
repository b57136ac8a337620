//! The failures of one implementation on one task that one fix would mend, with all that is needed to make it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Suspect;
use crate::model::case::Bytes;
use crate::model::diff::Position;
use crate::model::verdict::Kind;

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Divergence {
    /// The same from run to run, for as long as the cause is. Records of the first release have none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    #[serde(rename = "impl")]
    pub implementation: String,
    pub task: String,
    pub kind: Kind,
    /// How many cases fail in this way.
    pub cases: usize,
    /// The id of the smallest of them.
    pub case: String,
    /// The ids of all of them. A case that shows two causes is listed under both. Fuzzing lists only the first few.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failing: Vec<String>,
    /// Shared by the divergences that a report shows as one entry: those of several ports or tasks with one minimal input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// What the edit from the minimal input to its passing twin takes away, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trigger: Option<String>,
    /// An input, one small edit away from the minimal one, on which the programs agree. At most its first 64 KiB.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passing: Option<Bytes>,
    /// Other minimal inputs that were taken for the same bug, smallest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Bytes>,
    /// Given if it looks like a failure that the baseline pins: that entry's `why`, which may be empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub like_pinned: Option<String>,
    /// Of a crash: the line of stderr that names its cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exception: Option<String>,
    /// What the checker said of the minimal input's output.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checker: Option<String>,
    /// What the program did with the minimal input.
    pub summary: String,
    pub minimal: Minimal,
    pub hints: Vec<Hint>,
    /// The lines that most likely cause it, best first: up to five of the port's, then up to five of the reference's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suspects: Vec<Suspect>,
    /// Its stderr; if that is long, its start and its end.
    pub stderr: Bytes,
    /// What each implementation of the run makes of the minimal input.
    pub outputs: Vec<Output>,
    /// A shell command that shows the failure, from the folder where conform was run.
    pub reproduce: String,
    /// If `reproduce` reads the input from a saved file: the same command, without that redirection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// A shell command that runs the smallest failing case again, in any checkout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rerun: Option<String>,
}

impl Divergence {
    pub fn has_the_input_of(&self, other: &Self) -> bool {
        (&self.task, &self.minimal.stdin) == (&other.task, &other.minimal.stdin)
    }
}

/// The smallest input found that fails in this way.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Minimal {
    /// At most its first 64 KiB.
    pub stdin: Bytes,
    /// The length of all of it.
    pub stdin_bytes: usize,
    pub shrinking: Shrinking,
    /// The stream that `expected` and `actual` hold.
    pub stream: Stream,
    pub expected: Bytes,
    pub actual: Bytes,
    pub expected_exit: u8,
    /// Given if no program printed the expected bytes, which the vectors store by hash. `expected` is then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_sha256: Option<String>,
    /// Given if the outputs are long, and only the part around the first difference is here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<Excerpt>,
    /// Where the whole outputs first differ, if they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Position>,
    /// If both outputs are JSON: the first few places where their values differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub json_differences: Vec<JsonDifference>,
    /// What is wrong with the output, where the first differing byte does not show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Whether it is another input than the failing case's own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub changed: bool,
    /// Whether conform made the failing case's input by mutating another, so that it may not be a valid one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub mutated: bool,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct JsonDifference {
    /// A JSONPath, such as `$.items[0].name`.
    pub path: String,
    /// The start of the value, as compact JSON. There is none if that side lacks the member.
    pub expected: Option<String>,
    pub actual: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stream {
    #[default]
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// The offset at which `expected`, `actual` and every other output begin.
    pub start: usize,
    /// The lengths of the whole outputs.
    pub expected_bytes: usize,
    pub actual_bytes: usize,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Shrinking {
    /// The length of the failing case's own input.
    pub from_bytes: usize,
    /// How many smaller inputs were tried.
    pub tries: usize,
    pub seconds: f64,
    /// Why shrinking stopped short or did not start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Hint {
    pub id: String,
    pub text: String,
}

impl Hint {
    const PITFALL: &str = "pitfall:";

    pub fn new(id: &str, text: impl Into<String>) -> Self {
        Self { id: id.to_owned(), text: text.into() }
    }

    pub fn of_pitfall(name: &str, why: &str) -> Self {
        Self::new(&format!("{}{name}", Self::PITFALL), why)
    }

    pub fn is_pitfall(&self) -> bool {
        self.id.starts_with(Self::PITFALL)
    }
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Output {
    #[serde(rename = "impl")]
    pub implementation: String,
    /// Equal for those that agree with each other; 0 for those that pass.
    #[serde(rename = "camp")]
    pub agreement_group: usize,
    /// How it ended, in words.
    pub end: String,
    /// The same part of the same stream as `minimal.actual`.
    pub bytes: Bytes,
    /// Whether this is the failing port at the revision of `--since`.
    #[serde(default, rename = "old", skip_serializing_if = "std::ops::Not::not")]
    pub is_old: bool,
}
