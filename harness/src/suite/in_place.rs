//! The manifest's `[[cases]]` tables: where cases lie that are not in vector files.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::picks::{self, Condition, ConditionKey, EachKey, Stdin, StdinKey};
use crate::model::case::Tags;
use crate::model::json::Query;
use crate::model::names;

/// Cases that are read where they lie: a file for each, or, with `file`, many in one file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CasesTable {
    /// The task's name, unless `{task}` stands for it in the paths.
    task: Option<String>,
    /// A file of cases, or a glob. Its ending tells YAML, TOML, CSV and TSV from JSON and JSON Lines.
    file: Option<String>,
    /// With `file`: a regular expression whose named groups make an object of each line.
    line: Option<String>,
    /// With `file`: the JSONPath of the cases, or a list of paths from outer to inner. The other paths start at each case.
    each: Option<EachKey>,
    /// With `file`: the JSONPath of the id. Default: the file's name and the case's position.
    id: Option<String>,
    /// The input: a path with `{id}` in it, or with `file` a JSONPath or the parts of a JSON object.
    stdin: StdinKey,
    /// The expected output: a path with `{id}` in it, or with `file` a JSONPath. Without it, the reference answers.
    stdout: Option<String>,
    /// The cases that must be rejected.
    reject: Option<ConditionKey>,
    /// The cases that a rejection passes too.
    may_reject: Option<ConditionKey>,
    /// The cases that are left out, and counted.
    skip: Option<ConditionKey>,
    /// Without `file`: a list of the paths to take, a line each, relative to the list.
    only: Option<PathBuf>,
    /// Put before each id.
    #[serde(default)]
    prefix: String,
    #[serde(default)]
    tags: Tags,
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

/// The files of one case, or a file of many cases with the start of their ids.
pub(super) struct Listed {
    pub id: String,
    pub path: PathBuf,
    pub answer: Option<PathBuf>,
}

pub enum Layout {
    Files(FileLayout),
    Documents(Box<DocumentLayout>),
}

pub struct FileLayout {
    pub stdin: String,
    pub stdout: Option<String>,
    pub reject: bool,
    pub may_reject: bool,
    pub skip: bool,
    pub only: Option<PathBuf>,
}

pub struct DocumentLayout {
    pub file: String,
    pub line: Option<Regex>,
    /// From outer to inner. It is empty if the table does not say.
    pub each: Vec<Query>,
    pub id: Option<Query>,
    pub stdin: Stdin,
    pub stdout: Option<Query>,
    pub reject: Condition,
    pub may_reject: Condition,
    pub skip: Condition,
}

impl DocumentLayout {
    /// The members of a case that the paths name.
    pub fn names(&self) -> Vec<String> {
        let mut paths: Vec<&Query> = self.each.iter().chain(&self.id).chain(&self.stdout).collect();
        match &self.stdin {
            Stdin::Whole(path) => paths.push(path),
            Stdin::Parts(parts) => paths.extend(parts.iter().map(|part| &part.path)),
        }
        for condition in [&self.reject, &self.may_reject, &self.skip] {
            if let Condition::Where(path, _) = condition {
                paths.push(path);
            }
        }
        paths.into_iter().flat_map(Query::names).collect()
    }
}

fn require(holds: bool, complaint: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| complaint.to_owned())
}

impl CasesTable {
    pub fn check(self, title: String) -> Result<CasesEntry, String> {
        use Condition::All;
        let Self { task, file, line, each, id, stdin, stdout, reject, may_reject, skip, only, prefix, tags } = self;
        task.iter().try_for_each(|task| names::check_word(task))?;
        let is_blank = file.as_deref() == Some("") || only == Some(PathBuf::new());
        require(!is_blank, "`file` and `only` cannot be empty: name a file, or remove the key")?;
        let [reject, may_reject, skip] =
            [reject, may_reject, skip].map(|key| key.map_or(Ok(All(false)), ConditionKey::check));
        let conditions = [reject?, may_reject?, skip?];
        require(
            stdout.is_none() || !matches!(conditions[0], All(true)),
            "cases that must be rejected take no `stdout`",
        )?;
        let require_task = |path: &str| {
            require(task.is_some() || path.contains("{task}"), "these cases need a `task`, or {task} in their path")
        };
        let layout = match (file, stdin, conditions) {
            (Some(file), stdin, [reject, may_reject, skip]) => {
                require_task(&file)?;
                require(only.is_none(), "`only` goes with a file for each case; choose among JSON cases with `each`")?;
                let line = line.as_deref().map(picks::regex).transpose()?;
                let has_names = line.iter().all(|line| line.capture_names().flatten().next().is_some());
                require(has_names, "`line` needs named groups, such as (?<input>.*)")?;
                let [id, stdout] = [id, stdout].map(|text| text.as_deref().map(picks::query).transpose());
                let (each, stdin) = (each.map_or(Ok(Vec::new()), EachKey::check)?, stdin.check()?);
                let layout =
                    DocumentLayout { file, line, each, id: id?, stdin, stdout: stdout?, reject, may_reject, skip };
                Layout::Documents(Box::new(layout))
            }
            (None, StdinKey::Whole(stdin), [All(reject), All(may_reject), All(skip)])
                if each.is_none() && id.is_none() && line.is_none() =>
            {
                require_task(&stdin)?;
                let has_id = |path: &String| path.contains("{id}");
                require(
                    has_id(&stdin) && stdout.iter().all(has_id),
                    "a path needs {id} in it, as in \"tests/{id}.in\"",
                )?;
                require(stdout.as_ref() != Some(&stdin), "`stdin` and `stdout` name the same files")?;
                Layout::Files(FileLayout { stdin, stdout, reject, may_reject, skip, only })
            }
            (None, ..) => return Err("`each`, `id`, `line`, parts and JSONPaths need a `file` of cases".to_owned()),
        };
        Ok(CasesEntry { title, task, prefix, tags, layout, listing: Mutex::default() })
    }
}
