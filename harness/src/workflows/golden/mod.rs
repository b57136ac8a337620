//! Makes and checks golden vectors. The generator gives inputs, the reference gives answers,
//! oracles check the answers, and pitfalls check that the inputs can catch a bug.

mod answer;
pub mod catalog;
pub mod changes;
mod export;
pub mod generator;
mod import;
pub mod loose;
pub mod oracles;
pub mod pitfalls;
pub mod regression;
mod renew;

pub use answer::{Passed, answer};
pub use export::{export, files_in_the_way};
pub use import::{Import, import};
pub use renew::{Depth, Renewal, renew};

use std::fs::File;

use anyhow::Result;

use crate::model::case::{Case, Data};
use crate::model::text;
use crate::suite::Suite;
use crate::system::{files, lock};

/// Waits until no one else is changing the suite's vector files, and keeps the others out until the
/// result is dropped. Hold it from reading a file to writing it, or another writer's cases are lost.
pub fn lock_vectors(suite: &Suite) -> Result<File> {
    let lock = lock::folder(&suite.root)?;
    files::remove_drafts(&suite.vectors);
    Ok(lock)
}

/// A doubt about an answer, in words that show the case.
pub struct Dispute(pub String);

impl Dispute {
    fn new(task: &str, case: &Case, sides: [(&str, String); 2]) -> Self {
        let [(first, first_says), (second, second_says)] = sides;
        Self(format!(
            "{task}/{}: {first} and {second} disagree\ninput: {}\n{first}: {first_says}\n{second}: {second_says}",
            case.id,
            describe_data(&case.stdin)
        ))
    }
}

fn describe_data(data: &Data) -> String {
    match data {
        Data::Inline(bytes) => text::quoted(bytes, 300),
        Data::Hashed(digest) => format!("{} bytes with SHA-256 {}", digest.bytes, digest.sha256),
        Data::File(file) => file.read().map_or_else(|error| format!("{error:#}"), |bytes| text::quoted(&bytes, 300)),
        Data::Any | Data::Unanswered => "any output".to_owned(),
    }
}

fn answer_of(case: &Case) -> String {
    let stderr =
        case.stderr.as_ref().map(|stderr| format!(", stderr {}", text::quoted(stderr, 300))).unwrap_or_default();
    if case.exit == 0 {
        describe_data(&case.stdout) + &stderr
    } else {
        format!("{}, exit {}{stderr}", describe_data(&case.stdout), case.exit)
    }
}
