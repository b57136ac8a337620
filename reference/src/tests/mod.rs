//! Tests of the library-like parts. Those of the command line and of real pipes are in the crate's `tests` folder.

mod cases;
mod games;
mod pitfalls;
mod reader;
mod recipes;
mod serve;

use std::sync::OnceLock;

use crate::generate::{self, Case, DEFAULT_SEED, Stdin, Tag};
use crate::protocol::{Failure, Outcome};
use crate::tasks::{self, Task};

/// A generated case with its bytes and the reference's answer.
struct Answered {
    case: Case,
    input: Vec<u8>,
    outcome: Outcome,
}

impl Answered {
    fn has(&self, tag: Tag) -> bool {
        self.case.tags.contains(&tag)
    }

    fn is_inline(&self) -> bool {
        matches!(self.case.stdin, Stdin::Inline(_))
    }
}

fn bytes(case: &Case) -> Vec<u8> {
    match &case.stdin {
        Stdin::Inline(bytes) => bytes.clone(),
        Stdin::Recipe(recipe) => recipe.bytes(),
    }
}

/// Answers all but the slow cases.
fn answered(task: &Task, cases: Vec<Case>) -> Vec<Answered> {
    let answer = |case| {
        let input = bytes(&case);
        Answered { outcome: (task.run)(&input), case, input }
    };
    cases.into_iter().filter(|case| !case.tags.contains(&Tag::Slow)).map(answer).collect()
}

/// Every task's golden cases for the default seed, answered once for all the tests.
fn golden() -> &'static [(&'static Task, Vec<Answered>)] {
    static GOLDEN: OnceLock<Vec<(&Task, Vec<Answered>)>> = OnceLock::new();
    GOLDEN.get_or_init(|| {
        tasks::ALL.iter().map(|&task| (task, answered(task, generate::golden(task, DEFAULT_SEED)))).collect()
    })
}

fn task(name: &str) -> &'static Task {
    tasks::find(name).unwrap()
}

/// The error line that a task gives for an input, without its `error: `.
fn rejection(name: &str, input: impl AsRef<[u8]>) -> String {
    match (task(name).run)(input.as_ref()) {
        Err(Failure::Rejected(rejection)) => rejection.to_string(),
        other => panic!("{name} did not reject its input: {other:?}"),
    }
}
