//! `baseline.json`: the failures that a suite has accepted, each pinned to how it fails. It holds a
//! failure a line, in order, so that it reviews and merges as code does.

mod changes;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use changes::Changes;

use crate::model::case::Bytes;
use crate::model::verdict::Kind;
use crate::model::version::Format;
use crate::system::files::{self, Draft};
use crate::system::format;

const SIZE_LIMIT: ByteSize = ByteSize::mib(256);

/// What `conform run --update-baseline` and `conform fuzz --update-baseline` write.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    #[serde(rename = "format")]
    _format: Format,
    /// Cases of the suite that are known to fail.
    #[serde(default)]
    pub failures: Vec<Entry>,
    /// Causes that fuzzing found. `case` is the cause's id, and `stdin` its minimal input.
    #[serde(default)]
    pub causes: Vec<Entry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(rename = "impl")]
    pub implementation: String,
    pub task: String,
    pub case: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stdin: Option<Bytes>,
    pub kind: Kind,
    /// A hash of the wrong output, without what the comparison overlooks. If it is left out, any failure of this kind is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// Causes only: other inputs with the same trigger, and what the program did with each.
    #[serde(default, skip_serializing_if = "Nearby::is_empty")]
    pub nearby: Nearby,
    /// For people to write. Updates keep it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

pub type Nearby = BTreeMap<String, Pin>;

/// `right`, or a hash of the wrong output.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pin(String);

impl Pin {
    pub fn right() -> Self {
        Self("right".to_owned())
    }

    pub fn wrong(fingerprint: u64) -> Self {
        Self(format!("{fingerprint:016x}"))
    }
}

impl Entry {
    /// An entry for a failure of this kind and fingerprint. A crash, a time-out or the like has no output to pin.
    pub fn new(implementation: &str, task: &str, case: &str, kind: Kind, fingerprint: u64) -> Self {
        let output = kind.is_mismatch().then(|| Pin::wrong(fingerprint).0);
        Self {
            implementation: implementation.into(),
            task: task.into(),
            case: case.into(),
            stdin: None,
            kind,
            output,
            nearby: Nearby::new(),
            why: None,
        }
    }

    pub fn key(&self) -> (&str, &str, &str) {
        (&self.implementation, &self.task, &self.case)
    }

    pub fn covers(&self, kind: Kind, fingerprint: u64) -> bool {
        let is_same_output = |output: &String| u64::from_str_radix(output, 16) == Ok(fingerprint);
        kind == self.kind && kind != Kind::UnexpectedPass && self.output.as_ref().is_none_or(is_same_output)
    }
}

impl Baseline {
    /// The entries come sorted, and without lines that a merge has doubled. A missing file is an empty baseline.
    pub fn read(path: &Path) -> Result<Self> {
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let text = files::read_text(path, SIZE_LIMIT)?;
        if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
            bail!(
                "{}:{}: a merge left conflict marks here: keep the lines of both sides, and remove the marks",
                path.display(),
                line + 1
            );
        }
        let mut baseline: Self = format::parse_json(path, &with_commas_mended(&text))?;
        for entries in [&mut baseline.failures, &mut baseline.causes] {
            entries.sort_by(|a, b| a.key().cmp(&b.key()));
            entries.dedup();
        }
        Ok(baseline)
    }

    /// The first entry for a case. The entries must be sorted.
    pub fn find(&self, key: (&str, &str, &str)) -> Option<&Entry> {
        self.failures.get(self.failures.partition_point(|entry| entry.key() < key)).filter(|entry| entry.key() == key)
    }

    fn write(&self, path: &Path) -> Result<()> {
        let write = |out: &mut dyn Write| {
            write!(out, "{{\"format\": {}, \"failures\": ", serde_json::json!(Format::CURRENT))?;
            format::write_lines(out, &self.failures)?;
            if !self.causes.is_empty() {
                write!(out, ", \"causes\": ")?;
                format::write_lines(out, &self.causes)?;
            }
            Ok(writeln!(out, "}}")?)
        };
        Draft::new(path)?.fill(write)?.commit()
    }
}

/// Whoever deletes or merges lines is apt to leave a comma too many or too few. Each line that is a
/// whole entry gets one exactly if another entry follows it.
fn with_commas_mended(text: &str) -> String {
    let is_entry =
        |line: &str| line.trim_start().starts_with("{\"impl\"") && line.trim_end_matches([',', ' ']).ends_with('}');
    let lines: Vec<&str> = text.lines().collect();
    let mend = |(at, line): (usize, &&str)| match lines[at + 1..].iter().find(|next| !next.trim().is_empty()) {
        Some(next) if is_entry(line) => {
            format!(
                "{}{}\n",
                line.trim_end_matches([',', ' ']),
                if next.trim_start().starts_with('{') { "," } else { "" }
            )
        }
        _ => format!("{line}\n"),
    };
    lines.iter().enumerate().map(mend).collect()
}
