//! Writes cases as loose files: `TASK/ID.in`, `ID.out`, and `ID.json` for tags, exit code and stderr.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::loose::Details;
use crate::check::session::Session;
use crate::model::names;
use crate::suite::cases::TaskCases;
use crate::system::{files, interrupt};

/// Returns the files that were there already, with other contents.
pub fn export(session: &Session, TaskCases { task, cases }: &TaskCases, into: &Path) -> Result<Vec<PathBuf>> {
    let mut replaced = Vec::new();
    for case in cases {
        interrupt::check()?;
        let path = |ending: &str| into.join(task).join(format!("{}.{ending}", names::as_path(&case.id)));
        let mut write = |ending, bytes: &[u8]| {
            let path = path(ending);
            match fs::read(&path) {
                Ok(old) if old == bytes => return Ok(()),
                Ok(_) => replaced.push(path.clone()),
                Err(_) => {}
            }
            let make_folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            make_folder.and_then(|()| fs::write(&path, bytes)).with_context(|| files::cannot_write(&path))
        };
        write("out", &session.required_stdout(task, case)?)?;
        write("in", &session.input(task, case)?)?;
        let details = Details { tags: case.tags.clone(), exit: case.exit, stderr: case.stderr.clone() };
        if details != Details::default() || path("json").exists() {
            write("json", format!("{}\n", serde_json::to_string(&details)?).as_bytes())?;
        }
    }
    Ok(replaced)
}
