//! Cases that have a file for the input and one for the output. They are only listed here, and are
//! read when they run.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;

use super::template::{Slots, Template, tidy};
use super::{Answer, Found};
use crate::model::case::{CaseFile, Data};
use crate::model::text;
use crate::suite::FileLayout;
use crate::system::files;

const LIST_LIMIT: ByteSize = ByteSize::mib(64);

/// The templates of the inputs and of the outputs.
pub fn templates(root: &Path, layout: &FileLayout, task: Option<&str>) -> Vec<Template> {
    [&layout.stdin].into_iter().chain(&layout.stdout).map(|path| Template::new(root, path, task)).collect()
}

pub(super) fn read(root: &Path, layout: &FileLayout, task: &str) -> Result<Vec<Found>> {
    let templates = templates(root, layout, Some(task));
    let listed = layout.only.as_ref().map(|list| listed_cases(&root.join(list), &templates)).transpose()?;
    let mut sides = Vec::new();
    for template in &templates {
        let belongs_elsewhere = |path: &Path| {
            templates.iter().any(|other| other.fixed_length() > template.fixed_length() && other.fit(path).is_some())
        };
        let files = template.files()?.into_iter().filter(|(slots, path, _)| {
            listed.as_ref().is_none_or(|listed| listed.contains(slots)) && !belongs_elsewhere(path)
        });
        sides.push(files.map(|(slots, path, bytes)| (slots, CaseFile { path, bytes })).collect::<BTreeMap<_, _>>());
    }
    let (inputs, mut outputs) = (sides.remove(0), sides.pop());
    if let Some((slots, lone)) = outputs.iter().flatten().find(|(slots, _)| !inputs.contains_key(slots)) {
        bail!("{} has no input: {} is missing", lone.path.display(), templates[0].path(slots).display());
    }
    let mut found = Vec::new();
    for (slots, input) in inputs {
        let answer = match &mut outputs {
            Some(outputs) => Answer::Stdout(checked(outputs.remove(&slots).with_context(|| {
                format!("{} has no output: {} is missing", input.path.display(), templates[1].path(&slots).display())
            })?)?),
            None if layout.reject => Answer::Rejection,
            None => Answer::OfReference,
        };
        found.push(Found {
            id: text::plain(&slots.id),
            file: input.path.as_path().into(),
            stdin: checked(input)?,
            answer,
        });
    }
    Ok(found)
}

fn checked(file: CaseFile) -> Result<Data> {
    let limit = CaseFile::SIZE_LIMIT;
    ensure!(file.bytes <= limit.0, "{} is larger than the limit of {limit}", file.path.display());
    Ok(Data::File(file.into()))
}

/// The cases whose input or output a list names. Its other lines may belong to other tables.
fn listed_cases(list: &Path, templates: &[Template]) -> Result<HashSet<Slots>> {
    let mut listed = HashSet::new();
    for (number, line) in (1..).zip(files::read_text(list, LIST_LIMIT)?.replace("\r\n", "\n").split(['\n', '\r'])) {
        let path: PathBuf = tidy(&list.with_file_name(line.trim().replace('\\', "/")));
        let fitting = templates.iter().filter_map(|template| Some((template.fixed_length(), template.fit(&path)?)));
        if let Some((_, slots)) = fitting.max().filter(|_| !line.trim().is_empty() && !line.starts_with('#')) {
            ensure!(path.exists(), "{}:{number}: {} is missing", list.display(), path.display());
            listed.insert(slots);
        }
    }
    Ok(listed)
}
