//! The verdict of every case. In JSON it is one flat list; in memory the names that a million
//! results share are held once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::num::NonZeroU32;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::outcome::Outcome;
use crate::model::verdict::Verdict;

#[derive(Default)]
pub struct Results {
    pub cells: Vec<Cell>,
}

/// The results of one implementation on one task.
pub struct Cell {
    pub implementation: String,
    pub task: String,
    pub results: Vec<CaseResult>,
}

pub struct CaseResult {
    pub case: Arc<str>,
    pub verdict: Verdict,
    /// How many cases this stands for: 1, except where fuzzing has counted them together.
    pub count: u32,
    pub micros: u32,
    pub peak_kib: Option<NonZeroU32>,
    pub note: Option<Box<str>>,
}

impl CaseResult {
    pub fn not_run(case: Arc<str>) -> Self {
        Self { case, verdict: Verdict::NotRun, count: 1, micros: 0, peak_kib: None, note: None }
    }

    pub fn set(&mut self, verdict: Verdict, outcome: &Outcome, why_known: Option<&str>) {
        self.verdict = verdict;
        self.micros = outcome.time.as_micros().try_into().unwrap_or(u32::MAX);
        self.peak_kib = outcome.peak_memory.and_then(|bytes| NonZeroU32::new((bytes >> 10).try_into().ok()?));
        self.note = why_known.or(outcome.warning).map(Box::from);
    }
}

impl Results {
    pub fn iter(&self) -> impl Iterator<Item = (&Cell, &CaseResult)> {
        self.cells.iter().flat_map(|cell| cell.results.iter().map(move |result| (cell, result)))
    }
}

/// The result of one implementation on one case.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Result")]
struct Row<'a> {
    #[serde(rename = "impl", borrow)]
    implementation: Cow<'a, str>,
    #[serde(borrow)]
    task: Cow<'a, str>,
    #[serde(borrow)]
    case: Cow<'a, str>,
    verdict: Verdict,
    /// Given if the result stands for more cases than one, as those of fuzzing do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    /// Wall-clock microseconds. Served replies that arrive together share the wait equally.
    #[serde(default)]
    time_us: u32,
    /// Peak resident memory in KiB, given only if the case had a process of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    peak_memory_kib: Option<NonZeroU32>,
    /// A warning, or why the case is a known failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<Cow<'a, str>>,
}

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|(cell, result)| Row {
            implementation: cell.implementation.as_str().into(),
            task: cell.task.as_str().into(),
            case: (*result.case).into(),
            verdict: result.verdict,
            count: Some(result.count).filter(|&count| count != 1),
            time_us: result.micros,
            peak_memory_kib: result.peak_kib,
            note: result.note.as_deref().map(Cow::from),
        }))
    }
}

impl<'de> Deserialize<'de> for Results {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Results {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of results")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        let (mut places, mut at) = (HashMap::new(), 0);
        while let Some(row) = rows.next_element::<Row>()? {
            if self.cells.get(at).is_none_or(|cell| cell.implementation != row.implementation || cell.task != row.task)
            {
                let (implementation, task) = (row.implementation.into_owned(), row.task.into_owned());
                at = *places.entry((implementation.clone(), task.clone())).or_insert(self.cells.len());
                if at == self.cells.len() {
                    self.cells.push(Cell { implementation, task, results: Vec::new() });
                }
            }
            self.cells[at].results.push(CaseResult {
                case: row.case.into(),
                verdict: row.verdict,
                count: row.count.unwrap_or(1),
                micros: row.time_us,
                peak_kib: row.peak_memory_kib,
                note: row.note.map(Box::from),
            });
        }
        Ok(self)
    }
}

impl JsonSchema for Results {
    fn schema_name() -> Cow<'static, str> {
        "Results".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<Row>::json_schema(generator)
    }
}
