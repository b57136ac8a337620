//! Cases that have a file for the input and one for the output. They are only listed here, and are
//! read when they run.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::template::{Slots, Template};
use super::{Answer, Found, Whereabouts, only};
use crate::model::case::{CaseFile, Data};
use crate::model::comparison::Form;
use crate::model::text;
use crate::suite::in_place::{Listed, Listing};
use crate::suite::{FileLayout, Suite};
use crate::system::{files, interrupt};

/// The templates of the inputs and of the outputs.
pub fn templates(root: &Path, layout: &FileLayout, task: Option<&str>) -> Vec<Template> {
    [&layout.stdin].into_iter().chain(&layout.stdout).map(|path| Template::new(root, path, task)).collect()
}

/// The cases of a table. Without `task`, each file's path tells its task.
pub(super) fn list(suite: &Suite, layout: &FileLayout, task: Option<&str>) -> Result<Listing> {
    let templates = templates(&suite.root, layout, task);
    let paths: Box<dyn Iterator<Item = Result<PathBuf>>> = match &layout.only {
        Some(list) => Box::new(only::paths(&suite.root.join(list), &templates)?.into_iter().map(Ok)),
        None => Box::new(templates.iter().flat_map(Template::candidates)),
    };
    let (mut cases, all_tables) = (BTreeMap::new(), LazyCell::new(|| Whereabouts::of(suite)));
    for path in paths {
        let path = interrupt::check().and(path)?;
        let fitting = templates.iter().filter_map(|template| Some((template.fixed_length(), template.fit(&path)?)));
        if let Some((_, slots)) = fitting.max() {
            cases.insert(slots, path);
        } else if let Some(template) = templates.iter().find(|one| one.nearly_fits(&path) && !all_tables.holds(&path)) {
            bail!("{} would not be run, as its name only nearly fits `{}`: rename it", path.display(), template.text);
        }
    }
    // Where only the inputs' path has {task}, one output serves every task that has its id.
    let task_of = |slots: &Slots| task.map_or_else(|| String::from_utf8_lossy(&slots.task).into_owned(), str::to_owned);
    let ids: HashSet<&[u8]> = cases.keys().filter(|slots| !slots.task.is_empty()).map(|slots| &slots.id[..]).collect();
    let mut listing = Listing::new();
    for (slots, seen) in &cases {
        if task_of(slots).is_empty() {
            ensure!(ids.contains(&slots.id[..]), "{} has no input in any task", seen.display());
            continue;
        }
        let (path, answer) = (templates[0].path(slots), templates.get(1).map(|outputs| outputs.path(slots)));
        listing.entry(task_of(slots)).or_default().push(Listed { id: text::plain(&slots.id), path, answer });
    }
    Ok(listing)
}

/// `form` is how the outputs are compared.
pub(super) fn read(layout: &FileLayout, Listed { id, path, answer }: &Listed, form: Form) -> Result<Found> {
    if layout.skip {
        return Ok(Found { id: id.clone(), stdin: Data::Any, answer: Answer::Skipped, may_reject: false });
    }
    let stdin = Data::File(case_file(path, "input", answer.as_ref().unwrap_or(path))?.into());
    let answer = match answer.as_ref().map(|answer| case_file(answer, "output", path)).transpose()? {
        Some(file) if form.is_text() && text::has_mark(&files::start_of(&file.path, 3)) => {
            Answer::Stdout(text::unmarked(&file.read()?).as_ref().into())
        }
        Some(file) => Answer::Stdout(Data::File(file.into())),
        None if layout.reject => Answer::Rejection,
        None => Answer::OfReference,
    };
    Ok(Found { id: id.clone(), stdin, answer, may_reject: layout.may_reject })
}

/// The file at `path`, which is the `part` that belongs to `partner`.
fn case_file(path: &Path, part: &str, partner: &Path) -> Result<CaseFile> {
    let (found, limit) = (path.metadata(), CaseFile::SIZE_LIMIT);
    let found =
        found.with_context(|| format!("{} has no {part}: cannot read {}", partner.display(), path.display()))?;
    ensure!(found.is_file(), "{} is not a regular file", path.display());
    ensure!(found.len() <= limit.0, "{} is larger than the limit of {limit}", path.display());
    Ok(CaseFile { path: path.to_owned(), bytes: found.len() })
}
