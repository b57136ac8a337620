//! Annotations for GitHub Actions: workflow commands, one a line.

use super::{details, overview};
use crate::model::record::Record;
use crate::model::text::{block, plain};

/// GitHub shows no more than this many errors of a step.
const MOST: usize = 10;

pub fn annotations(record: &Record) -> String {
    let problems = overview::problems(record).into_iter();
    let problems = problems.map(|problem| command(overview::label(problem.severity), "conform", &block(&problem.text)));
    let causes = overview::grouped(record).into_iter().take(MOST);
    let errors = causes.map(|(first, others)| {
        command("error", &overview::entry_title(first, &others), &details::uncoloured(first, &others, false))
    });
    problems.chain(errors).collect()
}

fn command(level: &str, title: &str, message: &str) -> String {
    let data = |text: &str| text.trim_end().replace('%', "%25").replace('\n', "%0A");
    let title = data(&plain(title)).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} title={title}::{}\n", data(message))
}
