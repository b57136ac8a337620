//! Writes cases as loose files: `TASK/ID.in`, `ID.out`, and `ID.json` for tags, exit code and stderr.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::loose::Details;
use crate::check::session::Session;
use crate::model::names;
use crate::suite::cases::TaskCases;
use crate::system::{files, interrupt};

/// The files that an export would replace with other contents.
pub fn files_in_the_way(session: &Session, cases: &TaskCases, into: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    if into.join(&cases.task).exists() {
        for_each_new_file(session, cases, into, |path, _| {
            found.extend(path.exists().then(|| path.to_owned()));
            Ok(())
        })?;
    }
    Ok(found)
}

pub fn export(session: &Session, cases: &TaskCases, into: &Path, replace: bool) -> Result<()> {
    for_each_new_file(session, cases, into, |path, bytes| {
        ensure!(replace || !path.exists(), "two cases would both be written to {}", path.display());
        files::replace(path, bytes)
    })
}

/// Gives `take` each file of the export that is not there yet with the same contents.
fn for_each_new_file(
    session: &Session,
    TaskCases { task, cases, .. }: &TaskCases,
    into: &Path,
    mut take: impl FnMut(&Path, &[u8]) -> Result<()>,
) -> Result<()> {
    const MARK: &[u8] = "\u{feff}".as_bytes();
    let is_text = session.suite.comparison(task).stdout.form.is_text();
    for case in cases {
        interrupt::check()?;
        let path = |ending: &str| into.join(task).join(format!("{}.{ending}", names::as_path(&case.id)));
        let mut offer = |path: PathBuf, bytes: &[u8]| {
            if fs::read(&path).is_ok_and(|old| old == bytes) { Ok(()) } else { take(&path, bytes) }
        };
        let stdout = session.required_stdout(task, case)?;
        // Whoever reads the file drops its first mark, so an answer that starts with one needs two.
        offer(path("out"), &[if is_text && stdout.starts_with(MARK) { MARK } else { b"" }, &stdout].concat())?;
        offer(path("in"), &session.input(task, case)?)?;
        let details = Details { tags: case.tags.clone(), exit: case.exit, stderr: case.stderr.clone() };
        if details != Details::default() || path("json").exists() {
            offer(path("json"), format!("{}\n", serde_json::to_string(&details)?).as_bytes())?;
        }
    }
    Ok(())
}
