//! What the checkout's vectors hold, and what its four languages print.
//! It is a package of its own so that `make vectors` can renew the snapshots without a second build of the harness.

#[path = "../golden/suite.rs"]
mod suite;

use std::env;
use std::fmt::Write as _;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use sha2::{Digest, Sha256};
use suite::{LANGUAGES, ask, examples, has_tag, vector_files};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap()
}

/// The program that `CONFORM` names from the checkout's root, or else the one that `cargo test --workspace` builds.
fn conform() -> Command {
    let built = || env::current_exe().unwrap().parent().unwrap().with_file_name("conform");
    let path = env::var_os("CONFORM").map_or_else(built, |path| checkout().join(path));
    assert!(path.exists(), "{} is missing: run `make vectors` or `make test`", path.display());
    Command::new(path)
}

fn beside_this_file(assertion: impl FnOnce()) {
    insta::with_settings!({ snapshot_path => ".", prepend_module_to_snapshot => false }, { assertion() });
}

#[test]
fn digests() {
    let line = |(task, text, cases): (String, String, Vec<Value>)| {
        let hash: String = Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{task:14} {:4} cases  {hash}\n", cases.len())
    };
    let page: String = vector_files(checkout()).into_iter().map(line).collect();
    beside_this_file(|| insta::assert_snapshot!("digests", page));
}

#[test]
fn the_vectors_are_many_and_small_and_every_task_has_each_kind() {
    let files = vector_files(checkout());
    assert!(files.iter().map(|(_, _, cases)| cases.len()).sum::<usize>() >= 6000);
    assert!(files.iter().map(|(_, text, _)| text.len()).sum::<usize>() < 5_000_000);
    for (task, _, cases) in &files {
        for tag in ["example", "edge", "max", "layout", "invalid"] {
            assert!(cases.iter().any(|case| has_tag(case, tag)), "{task} has no {tag} case");
        }
    }
}

#[test]
fn outputs_on_the_examples() {
    let examples = examples(checkout());
    let replies = LANGUAGES.map(|language| ask(conform(), checkout(), language, &examples));
    let mut page = String::new();
    for (index, (task, input)) in examples.iter().enumerate() {
        writeln!(page, "{task}  \"{}\"", input.escape_ascii()).unwrap();
        for (language, own) in LANGUAGES.iter().zip(&replies) {
            // Checked here too, so that accepting a new snapshot cannot hide a divergence.
            assert_eq!(own[index], (0, replies[0][index].1.clone(), Vec::new()), "{language} on {task}");
            writeln!(page, "  {language:6}  \"{}\"", own[index].1.escape_ascii()).unwrap();
        }
    }
    beside_this_file(|| insta::assert_snapshot!("outputs_on_the_examples", page));
}
