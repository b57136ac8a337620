//! Turns the manifest's `[[cases]]` tables into tasks and cases.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use super::template::Template;
use super::{TaskCases, documents, files};
use crate::model::case::{Case, Data, Tags, tag};
use crate::model::comparison::Form;
use crate::model::names;
use crate::suite::in_place::Listing;
use crate::suite::vectors;
use crate::suite::{CasesEntry, Layout, Suite};
use crate::system::{interrupt, walk};

const LONGEST_ID: usize = 1000;

/// A case as a layout gives it.
pub(super) struct Found {
    pub id: String,
    pub stdin: Data,
    pub answer: Answer,
    pub may_reject: bool,
}

pub(super) enum Answer {
    Stdout(Data),
    Rejection,
    OfReference,
    Skipped,
}

/// Looks for the table's files, of which there must be some.
fn list(suite: &Suite, entry: &CasesEntry) -> Result<Arc<Listing>> {
    let task = entry.task.as_deref();
    let (listing, which, pattern) = match &entry.layout {
        Layout::Files(layout) => (
            files::list(suite, layout, task)?,
            if layout.only.is_some() { "listed file" } else { "file" },
            &layout.stdin,
        ),
        Layout::Documents(layout) => (documents::list(&suite.root, layout, task)?, "file", &layout.file),
    };
    ensure!(!listing.is_empty(), "{}: no {which} matches `{pattern}`", entry.title);
    for (task, files) in &listing {
        names::check_word(task).map_err(|why| anyhow!("{}: {why}", files[0].path.display()))?;
    }
    Ok(Arc::new(listing))
}

/// The tasks that a table has cases for.
pub(super) fn tasks_of(suite: &Suite, entry: &CasesEntry) -> Result<Vec<String>> {
    if let Some(task) = &entry.task {
        return Ok(vec![task.clone()]);
    }
    let listing = list(suite, entry)?;
    Ok(entry.listing.lock().unwrap().insert(listing).keys().cloned().collect())
}

/// The cases that the tables give `task`. Their ids must differ from each other's, and from those of `stored`.
pub fn read(suite: &Suite, task: &str, stored: &[Case]) -> Result<TaskCases> {
    let comparison = suite.comparison(task);
    let has_reference = suite.reference().is_ok_and(|reference| reference.has(task));
    let mut tables = Vec::new();
    for entry in suite.in_place.iter().filter(|entry| entry.task.as_ref().is_none_or(|own| own == task)) {
        let known = entry.listing.lock().unwrap().clone();
        tables.push((entry, known.map_or_else(|| list(suite, entry), Ok)?));
    }
    let (mut cases, mut files_by_id) = (Vec::new(), HashMap::<Arc<str>, &PathBuf>::new());
    let (mut skipped, mut repeats) = (Vec::new(), HashMap::new());
    for (entry, listing) in &tables {
        let [invalid, rejectable] = [tag::INVALID, tag::MAY_REJECT].map(|added| -> Tags {
            entry.tags.iter().filter(|tag| ***tag != *added).cloned().chain([added.into()]).collect()
        });
        for listed in listing.get(task).into_iter().flatten() {
            interrupt::check()?;
            let mut take = |Found { id, stdin, answer, may_reject }| {
                let tags = if may_reject { &rejectable } else { &entry.tags };
                let mut case = Case::unanswered(&format!("{}{id}", entry.prefix), tags.clone(), stdin);
                let is_usable = (1..=LONGEST_ID).contains(&case.id.len());
                ensure!(is_usable, "{}: an id must be 1 to {LONGEST_ID} bytes long", listed.path.display());
                let written = Arc::clone(&case.id);
                while matches!(entry.layout, Layout::Documents(_)) && files_by_id.contains_key(&case.id) {
                    let number = repeats.entry(Arc::clone(&written)).and_modify(|number| *number += 1).or_insert(2);
                    case.id = format!("{written}-{number}").into();
                }
                if let Some(other) = files_by_id.insert(Arc::clone(&case.id), &listed.path) {
                    return Err(repeated_id(task, &case, &listed.path, other));
                }
                match answer {
                    Answer::Stdout(stdout) => case.stdout = stdout,
                    Answer::Rejection => {
                        (case.stdout, case.exit, case.tags) = (Data::Any, comparison.rejection.exit, invalid.clone())
                    }
                    Answer::Skipped => {
                        skipped.push(case);
                        return Ok(());
                    }
                    Answer::OfReference if has_reference => {}
                    Answer::OfReference => {
                        bail!(
                            "{}: with no `stdout`, these cases need a reference that has the task {task}",
                            entry.title
                        )
                    }
                }
                cases.push(case);
                Ok(())
            };
            match &entry.layout {
                Layout::Files(layout) => take(files::read(layout, listed, comparison.stdout.form)?)?,
                Layout::Documents(layout) => {
                    documents::read(layout, listed, comparison.stdout.form == Form::Json, &mut take)?
                }
            }
        }
    }
    match stored.iter().filter(|_| !cases.is_empty()).find_map(|case| Some((case, files_by_id.get(&case.id)?))) {
        Some((case, file)) => Err(repeated_id(task, case, file, &vectors::path_of(&suite.vectors, task))),
        None => Ok(TaskCases { task: task.to_owned(), cases, skipped }),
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
                Layout::Documents(layout) => {
                    let glob = layout.file.replace("{task}", entry.task.as_deref().unwrap_or("*"));
                    files.extend(walk::files_matching(&suite.root, glob.as_ref()).unwrap_or_default());
                }
            }
        }
        Self { templates, files: files.iter().map(|file| walk::resolved(file)).collect() }
    }

    /// The files that hold cases now, each with its task if its path tells that.
    pub fn files(&self) -> Vec<(PathBuf, Option<String>)> {
        let with_task = self.templates.iter().flat_map(|template| {
            template.candidates().flatten().filter_map(|path| {
                let task = String::from_utf8(template.fit(&path)?.task).ok();
                Some((path, task.filter(|task| !task.is_empty())))
            })
        });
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
