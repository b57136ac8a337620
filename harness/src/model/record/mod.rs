//! The run record: all that a run found, as data. Every report is a function of it alone.

mod causes;
mod divergence;
mod lines;
mod merge;
mod results;
mod shard;

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use causes::link_causes;
pub use divergence::{Divergence, Excerpt, Hint, JsonDifference, Minimal, Output, Shrinking, Stream};
pub use lines::{Gap, Reach, Suspect};
pub use merge::merge;
pub use results::{CaseResult, Cell, Results};
pub use shard::Shard;

use crate::model::verdict::Verdict;
use crate::model::version::Format;

/// What `conform run --json` writes.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Record {
    pub format: Format,
    #[serde(default)]
    pub plan: Outline,
    /// Which run this was. Records of the first release do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<About>,
    /// Wall-clock time, builds included; of merged shards, the longest.
    #[serde(default)]
    pub seconds: f64,
    /// Whether a signal ended the run early.
    #[serde(default)]
    pub interrupted: bool,
    #[serde(default)]
    pub problems: Vec<Problem>,
    #[serde(default)]
    pub divergences: Vec<Divergence>,
    /// How many failures each rule, the baseline and `--since` excused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<Excused>,
    /// Under `--coverage`: how much of each implementation the inputs reached.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub coverage: Vec<Reach>,
    /// One for each implementation and case: by implementation, then task, then case.
    pub results: Results,
    /// Under `--watch`, the implementations and tasks that are still to be run again.
    #[serde(skip)]
    pub waiting: Vec<(String, String)>,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct About {
    /// When it began, in RFC 3339.
    pub date: String,
    /// The Git commit of the suite, with "-dirty" after it if tracked files had changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// The command line.
    pub command: String,
    /// The flags in it that chose implementations and cases, such as "--task sum".
    pub filters: Vec<String>,
    /// The version of conform, and of each implementation's toolchain where that is known.
    pub toolchains: BTreeMap<String, String>,
}

/// What was selected, before sharding.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Outline {
    pub impls: Vec<String>,
    pub tasks: Vec<TaskOutline>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Cases that passed the filters and were still not run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    /// In a shard: a hash of each implementation's sources, where they are known. Shards of other sources are refused.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sources: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct LeftOut {
    pub cases: usize,
    pub why: String,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct TaskOutline {
    pub name: String,
    pub cases: usize,
    /// In a shard: a hash of the selected cases, by which shards of other vectors are refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
    /// How its outputs were compared, unless it was byte for byte.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparison: Option<String>,
}

/// The failures of one implementation that have one excuse.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Excused {
    #[serde(rename = "impl")]
    pub implementation: String,
    pub by: ExcuseKind,
    /// What the rule matches, or the revision.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub what: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub why: String,
    pub cases: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ExcuseKind {
    Rule,
    Pin,
    Since,
}

/// Something wrong that belongs to no one case.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    pub severity: Severity,
    pub text: String,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn warning(text: String) -> Self {
        Self { severity: Severity::Warning, text }
    }

    pub fn failure(text: String) -> Self {
        Self { severity: Severity::Failure, text }
    }

    pub fn error(text: String) -> Self {
        Self { severity: Severity::Error, text }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// Changes no exit code.
    Warning,
    /// The run is red.
    Failure,
    /// Part of the run could not be made.
    Error,
}

/// How a command came out. The number is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Status {
    Green = 0,
    Red = 1,
    Incomplete = 2,
}

impl Status {
    pub fn red_if(failed: bool) -> Self {
        if failed { Self::Red } else { Self::Green }
    }
}

impl Record {
    pub fn new(plan: Outline, problems: Vec<Problem>) -> Self {
        let (divergences, results) = (Vec::new(), Results::default());
        Self {
            format: Format::CURRENT,
            plan,
            about: None,
            seconds: 0.0,
            interrupted: false,
            problems,
            divergences,
            excused: Vec::new(),
            coverage: Vec::new(),
            results,
            waiting: Vec::new(),
        }
    }

    /// Adds the counts of another part of the same run.
    pub fn add_excused(&mut self, more: Vec<Excused>) {
        let key = |one: &Excused| (one.implementation.clone(), one.by, one.what.clone(), one.why.clone());
        let mut places: HashMap<_, _> = self.excused.iter().map(key).zip(0..).collect();
        for new in more {
            match *places.entry(key(&new)).or_insert(self.excused.len()) {
                place if place < self.excused.len() => self.excused[place].cases += new.cases,
                _ => self.excused.push(new),
            }
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        // A buffer of a known type here spares a virtual call for each of millions of tokens.
        let mut out = std::io::BufWriter::with_capacity(1 << 16, out);
        serde_json::to_writer(&mut out, self)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }

    /// Its problems, and one for each implementation that has skipped every case. Other shards may hold
    /// cases that it does not skip, so in a shard that is a warning.
    pub fn all_problems(&self) -> Vec<Problem> {
        let skips_all = |name: &&String| {
            let cells = self.results.cells.iter().filter(|cell| cell.implementation == **name);
            let mut results = cells.flat_map(|cell| &cell.results).peekable();
            self.waiting.is_empty() && results.peek().is_some() && results.all(|one| one.verdict == Verdict::Skipped)
        };
        let severity = if self.plan.shard.is_some() { Severity::Warning } else { Severity::Failure };
        let problem = |name| Problem {
            severity,
            text: format!("every case of {name} was skipped, so nothing shows that it conforms"),
        };
        self.problems.iter().cloned().chain(self.plan.impls.iter().filter(skips_all).map(problem)).collect()
    }

    pub fn status(&self) -> Status {
        let problems = self.all_problems();
        let has = |severity| problems.iter().any(|problem| problem.severity == severity);
        if self.interrupted || !self.waiting.is_empty() || has(Severity::Error) || self.results.iter().next().is_none()
        {
            return Status::Incomplete;
        }
        let all_green = self.results.iter().all(|(_, result)| result.verdict.is_green());
        Status::red_if(has(Severity::Failure) || !all_green || !self.divergences.is_empty())
    }
}
