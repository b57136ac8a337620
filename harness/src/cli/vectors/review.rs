//! What a reviewer is told of new vectors.

use std::path::PathBuf;

use crate::cli::complain;
use crate::model::text::{count, plain};
use crate::suite::vectors::VectorFile;
use crate::workflows::golden::changes::Changes;
use crate::workflows::golden::{Dispute, Renewal};

/// The disputes shown of one task.
const MOST_DISPUTES: usize = 3;

/// Prints the first few, and tells whether there were any.
pub fn print_disputes(label: &str, disputes: &[Dispute]) -> bool {
    disputes.iter().take(MOST_DISPUTES).for_each(|dispute| complain(label, &dispute.0));
    if disputes.len() > MOST_DISPUTES {
        complain(label, &format!("and {} more like these", disputes.len() - MOST_DISPUTES));
    }
    !disputes.is_empty()
}

/// A warning that names each of the files, if there are any.
pub fn print_files(what_happened: &str, files: &[PathBuf]) {
    if !files.is_empty() {
        let names: String =
            files.iter().map(|file| format!("\n{}", plain(file.as_os_str().as_encoded_bytes()))).collect();
        complain("warning", &format!("{} {what_happened}:{names}", count(files.len(), "file")));
    }
}

/// A task's line, and its changes if it has any.
pub fn describe(old: &VectorFile, new: &VectorFile, coverage: Option<String>) -> String {
    let changes = Changes::between(&old.cases, &new.cases);
    let state = if changes.is_empty() { ", unchanged" } else { "" };
    let coverage = coverage.map(|coverage| format!(" ({coverage})")).unwrap_or_default();
    format!(
        "{}\n{}",
        plain(format!("{}: {}{state}{coverage}", new.task, count(new.cases.len(), "case"))),
        changes.render()
    )
}

pub fn describe_renewal(renewal: &Renewal) -> String {
    let in_place = (renewal.in_place > 0).then(|| format!("{} more in place", renewal.in_place));
    let remarks: Vec<String> = in_place.into_iter().chain(renewal.coverage.as_ref().map(ToString::to_string)).collect();
    describe(&renewal.old, &renewal.new, (!remarks.is_empty()).then(|| remarks.join("; ")))
}
