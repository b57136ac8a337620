//! The manifest's `[[cases]]` tables: where cases lie that are not in vector files.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::case::Tags;
use crate::model::json::Query;
use crate::model::names;

/// Cases that are read where they lie: a file for each, or, with `file`, many in a JSON file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CasesTable {
    /// The task's name, unless `{task}` stands for it in the paths.
    task: Option<String>,
    /// A JSON or JSON Lines file, or a glob.
    file: Option<String>,
    /// With `file`: the JSONPath of the cases. The other paths start at each match.
    each: Option<String>,
    /// With `file`: the JSONPath of the id. Default: the file's name and the case's position.
    id: Option<String>,
    /// The input: a path with `{id}` in it, or with `file` a JSONPath.
    stdin: String,
    /// The expected output, given likewise. Without it, the reference answers.
    stdout: Option<String>,
    /// `true` if the inputs must be rejected; or with `file` the JSONPath of a boolean that says so.
    reject: Option<Reject<String>>,
    /// Without `file`: a list of the paths to take, a line each, relative to the list.
    only: Option<PathBuf>,
    /// Put before each id.
    #[serde(default)]
    prefix: String,
    #[serde(default)]
    tags: Tags,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false or a JSONPath")]
#[schemars(rename = "Reject")]
pub enum Reject<Path> {
    All(bool),
    Where(Path),
}

/// A `[[cases]]` table that has been checked.
pub struct CasesEntry {
    /// Where it stands in the manifest, for messages.
    pub title: String,
    pub task: Option<String>,
    pub prefix: String,
    pub tags: Tags,
    pub layout: Layout,
    /// The files that were found when the suite's tasks were last named. A table with `{task}` in its
    /// paths is searched once for all its tasks, and not once for each.
    pub(super) listing: Mutex<Option<Arc<Listing>>>,
}

/// A table's files, by task.
pub(super) type Listing = BTreeMap<String, Vec<Listed>>;

/// The files of one case, or a JSON file of cases with the start of their ids.
pub(super) struct Listed {
    pub id: String,
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

pub enum Layout {
    Files(FileLayout),
    Json(Box<JsonLayout>),
}

pub struct FileLayout {
    pub stdin: String,
    pub stdout: Option<String>,
    pub reject: bool,
    pub only: Option<PathBuf>,
}

pub struct JsonLayout {
    pub file: String,
    pub each: Option<Query>,
    pub id: Option<Query>,
    pub stdin: Query,
    pub stdout: Option<Query>,
    pub reject: Reject<Query>,
}

fn query(text: String) -> Result<Query, String> {
    Query::parse(&text).map_err(|error| format!("`{text}` is no JSONPath, such as \"$.input\": {error}"))
}

fn require(holds: bool, complaint: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| complaint.to_owned())
}

impl CasesTable {
    pub fn check(self, title: String) -> Result<CasesEntry, String> {
        let Self { task, file, each, id, stdin, stdout, reject, only, prefix, tags } = self;
        task.iter().try_for_each(|task| names::check_word(task))?;
        let has_task = task.is_some() || file.as_ref().unwrap_or(&stdin).contains("{task}");
        require(has_task, "these cases need a `task`, or {task} in their path")?;
        let is_blank = file.as_deref() == Some("") || only == Some(PathBuf::new());
        require(!is_blank, "`file` and `only` cannot be empty: name a file, or remove the key")?;
        let reject = reject.unwrap_or(Reject::All(false));
        require(
            stdout.is_none() || !matches!(reject, Reject::All(true)),
            "cases that must be rejected take no `stdout`",
        )?;
        let layout = match (file, reject) {
            (Some(file), reject) => {
                require(only.is_none(), "`only` goes with a file for each case; choose among JSON cases with `each`")?;
                let reject = match reject {
                    Reject::All(all) => Reject::All(all),
                    Reject::Where(path) => Reject::Where(query(path)?),
                };
                let [each, id, stdout] = [each, id, stdout].map(|text| text.map(query).transpose());
                Layout::Json(Box::new(JsonLayout {
                    file,
                    each: each?,
                    id: id?,
                    stdin: query(stdin)?,
                    stdout: stdout?,
                    reject,
                }))
            }
            (None, Reject::All(reject)) if each.is_none() && id.is_none() => {
                let has_id = |path: &String| path.contains("{id}");
                require(
                    has_id(&stdin) && stdout.iter().all(has_id),
                    "a path needs {id} in it, as in \"tests/{id}.in\"",
                )?;
                require(stdout.as_ref() != Some(&stdin), "`stdin` and `stdout` name the same files")?;
                Layout::Files(FileLayout { stdin, stdout, reject, only })
            }
            (None, _) => return Err("`each`, `id` and a JSONPath in `reject` need a JSON `file`".to_owned()),
        };
        Ok(CasesEntry { title, task, prefix, tags, layout, listing: Mutex::default() })
    }
}
