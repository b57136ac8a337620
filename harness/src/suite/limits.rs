//! The manifest's limits for each case, and how they change for a task or a tag.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::limits::Limits;

/// A span of wall-clock time, such as "10s" or "500ms".
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "String")]
pub struct Time(pub Duration);

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
        time.map(Self).ok_or_else(|| {
            format!("expected a time above zero with its unit, such as \"10s\" or \"500ms\", found \"{text}\"")
        })
    }
}

impl TryFrom<toml::Value> for Time {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        written(&value).parse()
    }
}

/// Any value as text, so that a bare number gets the same advice as a string with no unit.
fn written(value: &toml::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// An amount of bytes, such as "64MiB".
#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "String")]
struct Size(u64);

impl TryFrom<toml::Value> for Size {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let text = written(&value);
        let size = text.parse::<ByteSize>().ok().filter(|size| size.0 > 0 && text.ends_with(char::is_alphabetic));
        size.map(|size| Self(size.0))
            .ok_or_else(|| format!("expected a size above zero with its unit, such as \"64MiB\", found \"{text}\""))
    }
}

/// The limits of a task or a tag. One that is left out is inherited.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Override {
    time: Option<Time>,
    memory: Option<Size>,
    output: Option<Size>,
}

/// Limits for each case.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LimitRules {
    /// Wall-clock time. Default "10s".
    time: Option<Time>,
    /// Resident memory of the program and its children. Default "2GiB".
    memory: Option<Size>,
    /// Length of stdout. Default "64MiB".
    output: Option<Size>,
    /// Limits for the cases of a task.
    task: BTreeMap<String, Override>,
    /// Limits for the cases with a tag. Of those that a case's task and tags set, the largest holds.
    tag: BTreeMap<String, Override>,
}

impl LimitRules {
    pub fn of(&self, task: &str, tags: &[Arc<str>]) -> Limits {
        let by_tag = tags.iter().filter_map(|tag| self.tag.get(&**tag));
        let mut set = Override::default();
        for rule in self.task.get(task).into_iter().chain(by_tag) {
            set.time = set.time.max(rule.time);
            set.memory = set.memory.max(rule.memory);
            set.output = set.output.max(rule.output);
        }
        Limits {
            time: set.time.or(self.time).map_or(Limits::DEFAULT.time, |time| time.0),
            memory: set.memory.or(self.memory).map_or(Limits::DEFAULT.memory, |size| size.0),
            output: set.output.or(self.output).map_or(Limits::DEFAULT.output, |size| size.0),
        }
    }

    /// Gives every case the same time limit.
    pub fn force_time(&mut self, time: Time) {
        self.time = Some(time);
        for rule in self.task.values_mut().chain(self.tag.values_mut()) {
            rule.time = None;
        }
    }

    pub fn tasks(&self) -> impl Iterator<Item = &str> {
        self.task.keys().map(String::as_str)
    }
}
