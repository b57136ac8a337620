//! Picks a case's id, input and answer out of its value in a document.

use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};

use super::formats::{Document, Shape};
use super::scope::Scope;
use super::{Answer, Found};
use crate::model::case::Data;
use crate::model::comparison::{Tolerance, trees};
use crate::model::json::{self, Fault, Query, Value};
use crate::model::text;
use crate::suite::DocumentLayout;
use crate::suite::picks::{Condition, Part, Stdin};

pub struct Reader<'a> {
    pub layout: &'a DocumentLayout,
    /// Whether an expected string keeps its quotes.
    pub expects_json: bool,
    pub path: &'a Path,
    pub document: &'a Document,
}

impl Reader<'_> {
    pub fn error(&self, value: &str, what: &str) -> Error {
        anyhow!("{}:{}: {what}", self.path.display(), self.document.line_of(value).unwrap_or(1))
    }

    /// The error for a `query` that failed on the value `root`.
    pub fn fault(&self, fault: &Fault, query: &Query, root: &str) -> Error {
        let value = if self.document.line_of(fault.value).is_some() { fault.value } else { root };
        self.error(value, &format!("{}, under `{}`", fault.what, query.text))
    }

    pub fn case(&self, case: &Scope, default_id: impl Fn() -> String) -> Result<Found> {
        let DocumentLayout { id, stdin, stdout, reject, may_reject, skip, .. } = self.layout;
        let id_from = |id: Option<&str>| id.map_or_else(&default_id, |id| text::plain(bytes(id, false)));
        // A case is often switched off because it is not whole, so nothing more is asked of it.
        if self.holds(skip, case)? {
            let id = id_from(
                id.as_ref().map(|id| self.optional(id, case)).transpose()?.flatten().filter(|id| *id != "\"\""),
            );
            return Ok(Found { id, stdin: Data::Any, answer: Answer::Skipped, may_reject: false });
        }
        let data = |bytes: Vec<u8>| Data::from(bytes.as_slice());
        let stdin = match stdin {
            Stdin::Whole(path) => bytes(self.required(path, case, "")?, false),
            Stdin::Parts(parts) => self.object_of(parts, case)?,
        };
        let answer = match stdout {
            _ if self.holds(reject, case)? => Answer::Rejection,
            Some(path) => Answer::Stdout(data(bytes(self.required(path, case, "")?, self.expects_json))),
            None => Answer::OfReference,
        };
        let id = id_from(id.as_ref().map(|id| self.required(id, case, "")).transpose()?);
        ensure!(!id.is_empty(), self.error(case.value, "this case's id is empty"));
        Ok(Found { id, stdin: data(stdin), answer, may_reject: self.holds(may_reject, case)? })
    }

    fn optional<'s>(&self, path: &Query, case: &'s Scope) -> Result<Option<&'s str>> {
        match case.matches(path).map_err(|fault| self.fault(&fault, path, case.value))?[..] {
            [] => Ok(None),
            [value] => Ok(Some(value)),
            _ => Err(self.error(case.value, &format!("`{}` matches more than one value in this case", path.text))),
        }
    }

    fn required<'s>(&self, path: &Query, case: &'s Scope, advice: &str) -> Result<&'s str> {
        self.optional(path, case)?.ok_or_else(|| {
            let names: Vec<String> = case.names().take(12).map(|name| text::quoted(name.as_bytes(), 60)).collect();
            let has = if names.is_empty() { String::new() } else { format!("; it has {}", names.join(", ")) };
            self.error(case.value, &format!("this case has no `{}`{has}{advice}", path.text))
        })
    }

    fn object_of(&self, parts: &[Part], case: &Scope) -> Result<Vec<u8>> {
        const ADVICE: &str = ". If a case may lack this part, write it as { path = …, optional = true }";
        let mut members = Vec::new();
        for Part { name, path, is_optional, find } in parts {
            let value =
                if *is_optional { self.optional(path, case)? } else { Some(self.required(path, case, ADVICE)?) };
            let value = match (value, find) {
                (None, _) => continue,
                (Some(value), None) => bytes(value, true),
                (Some(value), Some(pattern)) => {
                    let text = String::from_utf8_lossy(&bytes(value, false)).into_owned();
                    serde_json::to_vec(&pattern.find_iter(&text).map(|found| found.as_str()).collect::<Vec<_>>())?
                }
            };
            members.push([json::quote(name).as_bytes(), b":", &value].concat());
        }
        Ok([b"{", &members.join(&b',')[..], b"}"].concat())
    }

    fn holds(&self, condition: &Condition, case: &Scope) -> Result<bool> {
        let (path, wanted) = match condition {
            Condition::All(all) => return Ok(*all),
            Condition::Where(path, wanted) => (path, wanted),
        };
        let Some(value) = self.optional(path, case)? else { return Ok(false) };
        if self.document.shape != Shape::Rows {
            return Ok(wanted.as_ref().map_or(!matches!(value, "null" | "false"), |wanted| is_same(wanted, value)));
        }
        // A cell is only text, so it is compared with how a value would be typed into it.
        let cell = bytes(value, false);
        match (wanted, &cell.trim_ascii().to_ascii_lowercase()[..]) {
            (Some(serde_json::Value::String(wanted)), _) => Ok(wanted.as_bytes() == cell),
            (Some(wanted), word) => Ok(wanted.to_string().as_bytes() == word),
            (None, b"0" | b"no" | b"n" | b"f" | b"-") => Err(self.error(
                case.value,
                &format!(
                    "`{}` is {value}, which would count as true: leave it empty, or use {{ path, is }}",
                    path.text
                ),
            )),
            (None, word) => Ok(!matches!(word, b"" | b"false" | b"null")),
        }
    }
}

fn is_same(wanted: &serde_json::Value, value: &str) -> bool {
    let wanted = wanted.to_string();
    let trees = json::parse(wanted.as_bytes()).ok().zip(json::parse(value.as_bytes()).ok());
    trees.is_some_and(|(wanted, value)| trees::same(&wanted, &value, Tolerance::default()))
}

/// A string's text, or any value as compact JSON.
fn bytes(value: &str, as_json: bool) -> Vec<u8> {
    match (!as_json && value.starts_with('"')).then(|| json::parse(value.as_bytes()).map(|node| node.value)) {
        Some(Ok(Value::String(text))) => text.into_owned(),
        _ => json::compact(value.as_bytes()),
    }
}
