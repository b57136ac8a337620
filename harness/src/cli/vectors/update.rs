//! `vectors regen` and `vectors import`: the two that replace vector files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::review::{describe, describe_renewal, print_disputes, print_files};
use crate::check::session::Session;
use crate::cli::console::{Progress, say};
use crate::model::record::Status;
use crate::model::text::count;
use crate::suite::vectors;
use crate::suite::vectors::VectorFile;
use crate::system::interrupt;
use crate::workflows::golden::changes::Changes;
use crate::workflows::golden::{self, Dispute, Import, Renewal, loose};

pub fn regen(session: &Session, renewals: &[Renewal], dry_run: bool) -> Result<Status> {
    if in_doubt(renewals.iter().map(|renewal| &renewal.disputes)) {
        return Ok(Status::Red);
    }
    for renewal in renewals {
        say(&describe_renewal(renewal));
        print_disputes("warning", &renewal.outdated);
    }
    if dry_run {
        say("This was a dry run, so nothing was written.\n");
        return Ok(Status::Green);
    }
    write(&session.suite.vectors, renewals.iter().map(|renewal| (&renewal.old, &renewal.new)).collect())
}

pub fn import(session: &Session, progress: &Progress, dir: &Path, task: Option<&str>, replace: bool) -> Result<Status> {
    let (folders, passed_over) = loose::find(dir, task)?;
    let _lock = golden::lock_vectors(session.suite)?;
    let imports = session.threads.map(&folders, |folder| golden::import(session, folder, replace))?;
    progress.clear();
    if in_doubt(imports.iter().map(|import| &import.disputes)) {
        return Ok(Status::Red);
    }
    for import in &imports {
        say(&describe(&import.old, &import.new, None));
        print_disputes("warning", &import.warnings);
    }
    let total = |part: fn(&Import) -> usize| count(imports.iter().map(part).sum::<usize>(), "answer");
    let (from_files, from_reference) = (total(|one| one.answers_from_files), total(|one| one.answers_from_reference));
    say(&format!("Took {from_files} from files, and {from_reference} from the reference.\n"));
    print_files("passed over, as no case's input or answer", &passed_over);
    write(&session.suite.vectors, imports.iter().map(|import| (&import.old, &import.new)).collect())
}

/// Shows each task's disputes, and tells whether there were any.
fn in_doubt<'a>(by_task: impl Iterator<Item = &'a Vec<Dispute>>) -> bool {
    let any = by_task.filter(|disputes| print_disputes("error", disputes)).count() > 0;
    if any {
        say("The answers are in doubt, so nothing was written.\n");
    }
    any
}

/// Replaces each old file with the new one. All are prepared before any is replaced.
fn write(folder: &Path, mut files: Vec<(&VectorFile, &VectorFile)>) -> Result<Status> {
    files.retain(|(old, new)| old.seed != new.seed || !Changes::between(&old.cases, &new.cases).is_empty());
    let drafts = files
        .iter()
        .map(|(_, new)| (!new.cases.is_empty()).then(|| new.draft(folder)).transpose())
        .collect::<Result<Vec<_>>>()?;
    for (old, new) in &files {
        let now = VectorFile::read_or_empty(folder, &old.task)?;
        ensure!(
            now.cases == old.cases || now.cases == new.cases,
            "the vectors of {} changed meanwhile, so nothing was written",
            old.task
        );
    }
    interrupt::check()?;
    for ((_, new), draft) in files.iter().zip(drafts) {
        match draft {
            Some(draft) => draft.commit()?,
            None => fs::remove_file(vectors::path_of(folder, &new.task))
                .context("cannot remove a file that has no cases left")?,
        }
    }
    say(&format!("Wrote {}.\n", count(files.len(), "file")));
    Ok(Status::Green)
}
