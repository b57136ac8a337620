//! The checkout's own suite: its four languages, its vector files and its schemas.
//! `make vectors` runs this binary to bring the snapshots up to date.

mod files;
mod languages;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use serde_json::Value;

/// Each vector file's task, text and cases, in name order.
fn vector_files() -> Vec<(String, String, Vec<Value>)> {
    let mut paths: Vec<_> =
        fs::read_dir(support::checkout().join("vectors")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path| {
        let text = fs::read_to_string(path).unwrap();
        let file: Value = serde_json::from_str(&text).unwrap();
        (file["task"].as_str().unwrap().to_owned(), text, file["cases"].as_array().unwrap().clone())
    };
    paths.into_iter().map(read).collect()
}

fn has_tag(case: &Value, tag: &str) -> bool {
    case["tags"].as_array().is_some_and(|tags| tags.iter().any(|own| own == tag))
}
