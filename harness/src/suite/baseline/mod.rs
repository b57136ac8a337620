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
use crate::model::hash;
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
    /// Inputs that fuzzing found, each in `stdin`. `case` only names the entry.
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
    /// In `failures`: a hash of the case's input. If it is left out, the entry holds for any input with that id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    pub kind: Kind,
    /// A hash of the wrong output, without what the comparison overlooks. If it is left out, any failure of this kind is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// In `causes`: more pinned inputs, each with `right` or the hash of its wrong output.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub nearby: BTreeMap<String, String>,
    /// For people to write. Updates keep it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

impl Entry {
    /// An entry for a failure of this kind and fingerprint. A crash, a time-out or the like has no output to pin.
    pub fn new(implementation: &str, task: &str, case: &str, kind: Kind, fingerprint: u64) -> Self {
        let output = kind.is_mismatch().then(|| format!("{fingerprint:016x}"));
        Self {
            implementation: implementation.into(),
            task: task.into(),
            case: case.into(),
            stdin: None,
            kind,
            output,
            input: None,
            nearby: BTreeMap::new(),
            why: None,
        }
    }

    pub fn key(&self) -> (&str, &str, &str) {
        (&self.implementation, &self.task, &self.case)
    }

    pub fn covers(&self, kind: Kind, fingerprint: u64) -> bool {
        let is_same_output = |output: &String| u64::from_str_radix(output, 16) == Ok(fingerprint);
        kind == self.kind && self.output.as_ref().is_none_or(is_same_output)
    }

    /// The name of a new entry in `causes`.
    pub fn name_for(input: &[u8]) -> String {
        hash::short(input)[..10].to_owned()
    }

    /// Gives each wrong answer in `nearby` an entry of its own, which leaves only the inputs that must pass.
    fn split_off_nearby(&mut self) -> Vec<Self> {
        let wrong: BTreeMap<_, _>;
        (self.nearby, wrong) = std::mem::take(&mut self.nearby).into_iter().partition(|(_, output)| output == "right");
        let own_entry = |(input, output): (String, String)| Self {
            case: Self::name_for(input.as_bytes()),
            stdin: Some(input.as_bytes().into()),
            kind: Kind::WrongOutput,
            output: Some(output),
            nearby: BTreeMap::new(),
            ..self.clone()
        };
        wrong.into_iter().map(own_entry).collect()
    }
}

impl Baseline {
    /// The entries come sorted, and without lines that a merge has doubled. A missing file is an empty baseline.
    pub fn read(path: &Path) -> Result<Self> {
        if path.symlink_metadata().is_err() {
            return Ok(Self::default());
        }
        let text = files::read_text(path, SIZE_LIMIT)?;
        let is_conflict_mark =
            |line: &str| ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].iter().any(|mark| line.starts_with(mark));
        if let Some(line) = text.lines().position(is_conflict_mark) {
            bail!(
                "{}:{}: a merge conflict: keep the entries of both sides with a comma between them, and remove the marks",
                path.display(),
                line + 1
            );
        }
        let mut baseline: Self = format::parse_json(path, &text)?;
        if let Some(entry) = baseline.causes.iter().find(|entry| entry.stdin.is_none()) {
            bail!("{}: the entry {} in \"causes\" has no \"stdin\"", path.display(), entry.case);
        }
        let nearby: Vec<Entry> = baseline.causes.iter_mut().flat_map(Entry::split_off_nearby).collect();
        baseline.causes.extend(nearby);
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
