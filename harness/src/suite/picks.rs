//! The keys of a `[[cases]]` table that pick something out of each case: as they are written, and checked.

use std::collections::BTreeMap;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::json::Query;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a JSONPath, or a list of them")]
pub enum EachKey {
    One(String),
    Nested(Vec<String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "expected true, false, a JSONPath or { path = …, is = … }")]
pub enum ConditionKey {
    All(bool),
    Where(String),
    Equal { path: String, is: serde_json::Value },
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a path, or a table in which each part is a JSONPath or { path, optional, find }"
)]
pub enum StdinKey {
    Whole(String),
    Parts(BTreeMap<String, PartKey>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub enum PartKey {
    Path(String),
    Detailed {
        path: String,
        /// Whether a case may lack it. It is then left out of the input.
        #[serde(default)]
        optional: bool,
        /// A regular expression. The part is the list of its matches in the value's text.
        find: Option<String>,
    },
}

/// Which cases something holds for.
pub enum Condition {
    All(bool),
    /// Those with this value at the path; without one, those with anything but null or false.
    Where(Query, Option<serde_json::Value>),
}

pub enum Stdin {
    Whole(Query),
    Parts(Vec<Part>),
}

/// A member of the JSON object that is a program's input.
pub struct Part {
    pub name: String,
    pub path: Query,
    pub is_optional: bool,
    pub find: Option<Regex>,
}

pub fn query(text: &str) -> Result<Query, String> {
    Query::parse(text).map_err(|error| format!("`{text}` is no JSONPath, such as \"$.input\": {error}"))
}

pub fn regex(text: &str) -> Result<Regex, String> {
    Regex::new(text).map_err(|error| format!("`{text}` is no regular expression: {error}"))
}

impl EachKey {
    pub fn check(self) -> Result<Vec<Query>, String> {
        match self {
            Self::One(path) => Ok(vec![query(&path)?]),
            Self::Nested(paths) if paths.is_empty() => Err("`each` needs at least one JSONPath".to_owned()),
            Self::Nested(paths) => paths.iter().map(|path| query(path)).collect(),
        }
    }
}

impl ConditionKey {
    pub fn check(self) -> Result<Condition, String> {
        Ok(match self {
            Self::All(all) => Condition::All(all),
            Self::Where(path) => Condition::Where(query(&path)?, None),
            Self::Equal { path, is } => Condition::Where(query(&path)?, Some(is)),
        })
    }
}

impl StdinKey {
    pub fn check(self) -> Result<Stdin, String> {
        let part = |(name, key)| {
            let (path, is_optional, find) = match key {
                PartKey::Path(path) => (path, false, None),
                PartKey::Detailed { path, optional, find } => (path, optional, find),
            };
            Ok(Part { name, path: query(&path)?, is_optional, find: find.as_deref().map(regex).transpose()? })
        };
        match self {
            Self::Whole(path) => query(&path).map(Stdin::Whole),
            Self::Parts(parts) if parts.is_empty() => Err("`stdin` needs at least one part".to_owned()),
            Self::Parts(parts) => parts.into_iter().map(part).collect::<Result<_, _>>().map(Stdin::Parts),
        }
    }
}
