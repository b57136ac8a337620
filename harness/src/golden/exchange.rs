//! Cases as loose files: `TASK/ID.in`, `ID.out`, and `ID.json` for tags, exit code and stderr.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::cases::TaskCases;
use crate::session::Session;
use crate::vectors::{Bytes, Case, Origin, Tags};
use crate::{files, format, names};

const SIZE_LIMIT: ByteSize = ByteSize::mib(128);

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Details {
    tags: Tags,
    exit: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<Bytes>,
}

pub fn export(session: &Session, file: &TaskCases, into: &Path) -> Result<()> {
    let (task, folder) = (&file.task, into.join(&file.task));
    fs::create_dir_all(&folder).with_context(|| files::cannot_write(&folder))?;
    for case in &file.cases {
        crate::process::interrupt::check()?;
        let path = |ending: &str| folder.join(format!("{}.{ending}", case.id));
        let write =
            |ending, bytes: &[u8]| fs::write(path(ending), bytes).with_context(|| files::cannot_write(&path(ending)));
        let stdout = session.expected(task, case, &[])?;
        write(
            "out",
            &stdout.with_context(|| {
                format!("the output of {task}/{} is stored by hash, and the reference does not print it", case.id)
            })?,
        )?;
        write("in", &session.input(task, case)?)?;
        let details = Details { tags: case.tags.clone(), exit: case.exit, stderr: case.stderr.clone() };
        if details != Details::default() || path("json").exists() {
            write("json", format!("{}\n", serde_json::to_string(&details)?).as_bytes())?;
        }
    }
    Ok(())
}

/// The folders that hold cases, by task: `from` itself if `task` is given and it has no such subfolder.
pub fn folders(from: &Path, task: Option<&str>) -> Result<Vec<(String, PathBuf)>> {
    let entries = files::list(from)?;
    let found = match task {
        Some(task) => {
            vec![(task.to_owned(), Some(from.join(task)).filter(|own| own.is_dir()).unwrap_or_else(|| from.to_owned()))]
        }
        None if entries.iter().any(|entry| has_ending(entry, "in")) => {
            bail!(
                "{} holds .in files: name their task with --task, or move them into a folder named for it",
                from.display()
            )
        }
        None => {
            let has_cases = |folder: &PathBuf| {
                files::list(folder)
                    .is_ok_and(|files| files.iter().any(|file| has_ending(file, "in") || has_ending(file, "out")))
            };
            entries
                .into_iter()
                .filter(has_cases)
                .map(|folder| (folder.file_name().unwrap_or_default().to_string_lossy().into_owned(), folder))
                .collect()
        }
    };
    ensure!(!found.is_empty(), "found no TASK/ID.in under {}", from.display());
    for (task, folder) in &found {
        names::check_word(task).map_err(|why| anyhow!("{}: {why}", folder.display()))?;
    }
    Ok(found)
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The cases in `folder`. One without a `.out` gets its answer, now and later, from the reference.
pub(super) fn read(folder: &Path) -> Result<Vec<Case>> {
    let all = files::list(folder)?;
    let by_name: HashMap<_, _> =
        all.iter().map(|path| ((path.file_stem(), path.extension().map(|e| e.to_ascii_lowercase())), path)).collect();
    let sibling = |path: &Path, ending: &str| {
        by_name.get(&(path.file_stem(), Some(ending.into()))).map(|found| found.to_path_buf())
    };
    if let Some(lone) = all.iter().find(|path| has_ending(path, "out") && sibling(path, "in").is_none()) {
        bail!("{} has no .in file", lone.display());
    }
    let case = |path: &PathBuf| -> Result<Case> {
        let id = path
            .file_stem()
            .and_then(|stem| stem.to_str())
            .with_context(|| format!("{}: the name is not UTF-8", path.display()))?;
        names::check_id(id).map_err(|why| anyhow!("{}: {why}", path.display()))?;
        let details: Details =
            sibling(path, "json").map(|json| format::read_json(&json, SIZE_LIMIT)).transpose()?.unwrap_or_default();
        let case = Case::unanswered(id, details.tags, files::read(path, SIZE_LIMIT)?.as_slice().into());
        Ok(match sibling(path, "out") {
            Some(out) => Case {
                stdout: files::read(&out, SIZE_LIMIT)?.as_slice().into(),
                exit: details.exit,
                stderr: details.stderr,
                ..case
            },
            None => Case { origin: Some(Origin::Reference), ..case },
        })
    };
    let cases = all.iter().filter(|path| has_ending(path, "in")).map(case).collect::<Result<Vec<_>>>()?;
    ensure!(!cases.is_empty(), "found no .in file in {}", folder.display());
    Ok(cases)
}
