//! Annotations for GitHub Actions: workflow commands, one a line.

use std::path::{Component, Path, PathBuf};

use super::{details, overview};
use crate::model::record::{Divergence, Record};
use crate::model::text::{block, plain};

/// GitHub shows no more than this many errors of a step.
const MOST: usize = 10;
/// Folders of installed libraries, which GitHub has no page for.
const INSTALLED: [&str; 3] = [".conform", "node_modules", "site-packages"];

/// `folder` is the way from the repository's root to where conform was run.
pub fn annotations(record: &Record, folder: &Path) -> String {
    let problems = overview::problems(record).into_iter();
    let problems =
        problems.map(|problem| command(overview::label(problem.severity), "", "conform", &block(&problem.text)));
    let causes = overview::grouped(record).into_iter().take(MOST);
    let errors = causes.map(|(first, others)| {
        command(
            "error",
            &place(first, folder).unwrap_or_default(),
            &overview::entry_title(first, &others),
            &details::uncoloured(first, &others, false),
        )
    });
    problems.chain(errors).collect()
}

/// The properties that put an annotation on the failing port's best suspect in the repository.
fn place(divergence: &Divergence, folder: &Path) -> Option<String> {
    let mut own = divergence.suspects.iter().filter(|suspect| suspect.implementation == divergence.implementation);
    own.find_map(|suspect| {
        let mut file = PathBuf::new();
        for part in folder.join(&suspect.file).components() {
            match part {
                Component::Normal(name) if !INSTALLED.iter().any(|installed| name == *installed) => file.push(name),
                Component::ParentDir if file.pop() => {}
                Component::CurDir => {}
                _ => return None,
            }
        }
        Some(format!("file={},line={},", property(&file.to_string_lossy()), suspect.line))
    })
}

fn command(level: &str, place: &str, title: &str, message: &str) -> String {
    format!("::{level} {place}title={}::{}\n", property(title), data(message))
}

fn data(text: &str) -> String {
    text.trim_end().replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&plain(text)).replace(':', "%3A").replace(',', "%2C")
}
