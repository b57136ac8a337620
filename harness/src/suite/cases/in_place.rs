//! Turns the manifest's `[[cases]]` tables into tasks and cases.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use super::template::Template;
use super::{documents, files};
use crate::model::case::{Case, Data, Tags, tag};
use crate::model::comparison::Form;
use crate::model::names;
use crate::suite::vectors;
use crate::suite::{CasesEntry, Layout, Suite};
use crate::system::walk;

const LONGEST_ID: usize = 1000;

/// A case as a layout gives it.
pub(super) struct Found {
    pub id: String,
    pub file: Arc<Path>,
    pub stdin: Data,
    pub answer: Answer,
}

pub(super) enum Answer {
    Stdout(Data),
    Rejection,
    OfReference,
}

fn nothing_matches(entry: &CasesEntry) -> anyhow::Error {
    let what = match &entry.layout {
        Layout::Files(layout) if layout.only.is_some() => format!("no listed file matches `{}`", layout.stdin),
        Layout::Files(layout) => format!("no file matches `{}`", layout.stdin),
        Layout::Json(layout) => {
            format!("nothing matches `{}` in `{}`", layout.each.as_ref().map_or("$", |each| &each.text), layout.file)
        }
    };
    anyhow!("{}: {what}", entry.title)
}

/// The tasks that a table has cases for.
pub(super) fn tasks_of(suite: &Suite, entry: &CasesEntry) -> Result<BTreeSet<String>> {
    if let Some(task) = &entry.task {
        return Ok([task.clone()].into());
    }
    let templates = match &entry.layout {
        Layout::Files(layout) => files::templates(&suite.root, layout, None),
        Layout::Json(layout) => {
            vec![Template::new(&suite.root, &layout.file.replace("**/", "").replacen('*', "{id}", 1), None)]
        }
    };
    let mut tasks = BTreeSet::new();
    for template in templates {
        for (slots, path, _) in template.files()?.into_iter().filter(|(slots, ..)| !slots.task.is_empty()) {
            let task = String::from_utf8_lossy(&slots.task).into_owned();
            names::check_word(&task).map_err(|why| anyhow!("{}: {why}", path.display()))?;
            tasks.insert(task);
        }
    }
    ensure!(!tasks.is_empty(), nothing_matches(entry));
    Ok(tasks)
}

/// The cases that the tables give `task`. Their ids must differ from each other's, and from those of `stored`.
pub fn read(suite: &Suite, task: &str, stored: &[Case]) -> Result<Vec<Case>> {
    let comparison = suite.comparison(task);
    let mut cases = Vec::new();
    let mut files_by_id: HashMap<Arc<str>, Arc<Path>> = HashMap::new();
    for entry in suite.in_place.iter().filter(|entry| entry.task.as_ref().is_none_or(|own| own == task)) {
        let found = match &entry.layout {
            Layout::Files(layout) => files::read(&suite.root, layout, task)?,
            Layout::Json(layout) => documents::read(&suite.root, layout, task, comparison.stdout.form == Form::Json)?,
        };
        ensure!(!found.is_empty() || entry.task.is_none(), nothing_matches(entry));
        let others = entry.tags.iter().filter(|tag| ***tag != *tag::INVALID).cloned();
        let invalid: Tags = others.chain([tag::INVALID.into()]).collect();
        for Found { id, file, stdin, answer } in found {
            let mut case = Case::unanswered(&format!("{}{id}", entry.prefix), entry.tags.clone(), stdin);
            let is_usable = (1..=LONGEST_ID).contains(&case.id.len());
            ensure!(is_usable, "{}: an id must be 1 to {LONGEST_ID} bytes long", file.display());
            if let Some(other) = files_by_id.insert(Arc::clone(&case.id), Arc::clone(&file)) {
                return Err(repeated_id(task, &case, &file, &other));
            }
            match answer {
                Answer::Stdout(stdout) => case.stdout = stdout,
                Answer::Rejection => {
                    (case.stdout, case.exit, case.tags) = (Data::Any, comparison.rejection.exit, invalid.clone())
                }
                Answer::OfReference if suite.reference().is_ok_and(|reference| reference.has(task)) => {}
                Answer::OfReference => {
                    bail!("{}: with no `stdout`, these cases need a reference that has the task {task}", entry.title)
                }
            }
            cases.push(case);
        }
    }
    match stored.iter().filter(|_| !cases.is_empty()).find_map(|case| Some((case, files_by_id.get(&case.id)?))) {
        Some((case, file)) => Err(repeated_id(task, case, file, &vectors::path_of(&suite.vectors, task))),
        None => Ok(cases),
    }
}

fn repeated_id(task: &str, case: &Case, first: &Path, second: &Path) -> anyhow::Error {
    let (id, first, second) = (&case.id, first.display(), second.display());
    anyhow!("{first}: the id `{id}` of {task} is used in {second} too; set a `prefix`, or another `id`")
}

/// Where the tables' files lie, for those who must watch them or keep them from harm.
pub struct Whereabouts {
    templates: Vec<Template>,
    files: Vec<PathBuf>,
}

impl Whereabouts {
    pub fn of(suite: &Suite) -> Self {
        let (mut templates, mut files) = (Vec::new(), Vec::new());
        for entry in &suite.in_place {
            match &entry.layout {
                Layout::Files(layout) => {
                    templates.extend(files::templates(&suite.root, layout, entry.task.as_deref()));
                    files.extend(layout.only.iter().map(|list| suite.root.join(list)));
                }
                Layout::Json(layout) => {
                    files.extend(
                        documents::paths(&suite.root, layout, entry.task.as_deref().unwrap_or("*")).unwrap_or_default(),
                    );
                }
            }
        }
        Self { templates, files: files.iter().map(|file| walk::resolved(file)).collect() }
    }

    /// The files that hold cases now, each with its task if its path tells that.
    pub fn files(&self) -> Vec<(PathBuf, Option<String>)> {
        let fitting = self.templates.iter().flat_map(|template| template.files().unwrap_or_default());
        let with_task =
            fitting.map(|(slots, path, _)| (path, String::from_utf8(slots.task).ok().filter(|task| !task.is_empty())));
        with_task.chain(self.files.iter().map(|file| (file.clone(), None))).collect()
    }

    /// Whether a file at `path` is a case, or would be taken for one.
    pub fn holds(&self, path: &Path) -> bool {
        let spellings = [walk::resolved(path), super::template::tidy(&std::path::absolute(path).unwrap_or_default())];
        spellings
            .iter()
            .any(|path| self.files.contains(path) || self.templates.iter().any(|one| one.fit(path).is_some()))
    }
}
