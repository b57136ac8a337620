//! Cases that lie in JSON and JSON Lines files, and are picked out by JSONPath.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;

use super::{Answer, Found};
use crate::model::case::Data;
use crate::model::json::{self, Node, Value};
use crate::model::text;
use crate::suite::{JsonLayout, Query, Reject};
use crate::system::{files, walk};

const SIZE_LIMIT: ByteSize = ByteSize::mib(256);

pub fn paths(root: &Path, layout: &JsonLayout, task: &str) -> Result<Vec<PathBuf>> {
    let files = walk::files_matching(root, layout.file.replace("{task}", task).as_ref())?;
    Ok(files
        .into_iter()
        .filter(|file| !file.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"._"))
        .collect())
}

/// `expects_json` tells that outputs are compared as JSON, so that an expected string keeps its quotes.
pub(super) fn read(root: &Path, layout: &JsonLayout, task: &str, expects_json: bool) -> Result<Vec<Found>> {
    let start = root.join(walk::split_glob(layout.file.replace("{task}", task).as_ref()).0);
    let mut found = Vec::new();
    for path in paths(root, layout, task)? {
        let below = path.strip_prefix(&start).ok().filter(|below| !below.as_os_str().is_empty());
        let name = below.or(path.file_name().map(Path::new)).unwrap_or(&path).with_extension("");
        let source = files::read_text(&path, SIZE_LIMIT)?;
        let reader = Reader { layout, expects_json, path: path.into(), source: source.as_bytes() };
        found.extend(reader.cases(&text::plain(name.as_os_str().as_encoded_bytes()))?);
    }
    Ok(found)
}

struct Reader<'a> {
    layout: &'a JsonLayout,
    expects_json: bool,
    path: Arc<Path>,
    source: &'a [u8],
}

impl Reader<'_> {
    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.path.display(), text::line_at(self.source, offset))
    }

    fn cases(&self, name: &str) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        for root in self.roots()? {
            let copy = Queryable::of(&root);
            let mut matches = match (&self.layout.each, &*copy.value) {
                (Some(each), value) => each.path.query(value).all(),
                (None, serde_json::Value::Array(items)) => items.iter().collect(),
                (None, value) => vec![value],
            };
            matches.sort_by_cached_key(|value| copy.original(value).span.start);
            for value in matches {
                let case = self.case(&copy, value, || format!("{name}/{}", found.len() + 1));
                found.push(case.with_context(|| self.place(copy.original(value).span.start))?);
            }
        }
        Ok(found)
    }

    /// The values at which `each` starts. Of JSON Lines that is each line, unless `each` starts with
    /// a bracket, as `$[?@.kind == 'a']` does, and so takes the lines as one array.
    fn roots(&self) -> Result<Vec<Node<'_>>> {
        let values = json::parse_sequence(self.source).map_err(|error| {
            let near = text::quoted(&self.source[error.offset..], 30);
            anyhow!("{}: not valid JSON: {}, near {near}", self.place(error.offset), error.what)
        })?;
        ensure!(!values.is_empty(), "{} is empty", self.path.display());
        let is_lines =
            values.len() > 1 || self.path.extension().is_some_and(|ending| ending == "jsonl" || ending == "ndjson");
        let picks_lines =
            self.layout.each.as_ref().is_none_or(|each| each.text.starts_with("$[") && !each.text.starts_with("$['"));
        Ok(if is_lines && picks_lines {
            vec![Node { span: 0..self.source.len(), value: Value::Array(values) }]
        } else {
            values
        })
    }

    fn case(&self, copy: &Queryable, case: &serde_json::Value, default_id: impl Fn() -> String) -> Result<Found> {
        let optional = |query: &Query| match query.path.query(case).at_most_one() {
            Ok(value) => Ok(value.map(|value| copy.original(value))),
            Err(_) => Err(anyhow!("`{}` matches more than one value in this case", query.text)),
        };
        let required = |query: &Query| optional(query)?.with_context(|| format!("this case has no `{}`", query.text));
        let must_be_rejected = match &self.layout.reject {
            Reject::All(all) => *all,
            Reject::Where(query) => match optional(query)?.map(|node| &node.value) {
                None | Some(Value::Null) => false,
                Some(Value::Bool(truth)) => *truth,
                Some(_) => bail!("`{}` should be true or false", query.text),
            },
        };
        let answer = match &self.layout.stdout {
            _ if must_be_rejected => Answer::Rejection,
            Some(query) => Answer::Stdout(self.bytes(required(query)?, self.expects_json)),
            None => Answer::OfReference,
        };
        let id = self.layout.id.as_ref().map(required).transpose()?;
        let id = id.map_or_else(default_id, |node| text::plain(self.bytes(node, false).inline().unwrap_or_default()));
        Ok(Found { id, file: Arc::clone(&self.path), stdin: self.bytes(required(&self.layout.stdin)?, false), answer })
    }

    /// A string's text, or any value as compact JSON.
    fn bytes(&self, node: &Node, as_json: bool) -> Data {
        match &node.value {
            Value::String(text) if !as_json => (**text).into(),
            _ => node.compact(self.source).as_slice().into(),
        }
    }
}

/// A document as the JSONPath library wants it. That form rounds numbers and drops repeated keys,
/// so each match is traced back to the original, by its address.
struct Queryable<'n> {
    value: Box<serde_json::Value>,
    originals: HashMap<*const serde_json::Value, &'n Node<'n>>,
}

impl<'n> Queryable<'n> {
    fn of(root: &'n Node<'n>) -> Self {
        let (value, mut originals) = (Box::new(copy(root)), HashMap::new());
        let mut pending = vec![(&*value, root)];
        while let Some((value, node)) = pending.pop() {
            originals.insert(std::ptr::from_ref(value), node);
            match &node.value {
                Value::Array(items) => pending.extend(value.as_array().into_iter().flatten().zip(items)),
                Value::Object(members) => {
                    // Of two equal keys the copy has the last, so a map is used to keep only that one.
                    let last: HashMap<_, _> =
                        members.iter().map(|(key, node)| (String::from_utf8_lossy(key.text()), node)).collect();
                    pending.extend(last.into_iter().map(|(key, node)| (&value[&*key], node)));
                }
                _ => {}
            }
        }
        Self { value, originals }
    }

    fn original(&self, value: &serde_json::Value) -> &'n Node<'n> {
        self.originals[&std::ptr::from_ref(value)]
    }
}

fn copy(node: &Node) -> serde_json::Value {
    let text = |node: &Node| String::from_utf8_lossy(node.text()).into_owned();
    match &node.value {
        Value::Null => serde_json::Value::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(digits) => digits.parse().unwrap_or_default(),
        Value::String(_) => text(node).into(),
        Value::Array(items) => items.iter().map(copy).collect(),
        Value::Object(members) => members.iter().map(|(key, value)| (text(key), copy(value))).collect(),
    }
}
