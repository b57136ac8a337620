//! Reads the checkout's vectors and asks its programs. The `snapshots` package uses this file too.

use std::fs;
use std::io::{BufRead, Read, Seek, Write};
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// Each vector file's task, text and cases, in name order.
pub fn vector_files(checkout: &Path) -> Vec<(String, String, Vec<Value>)> {
    let mut paths: Vec<_> =
        fs::read_dir(checkout.join("vectors")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path| {
        let text = fs::read_to_string(path).unwrap();
        let file: Value = serde_json::from_str(&text).unwrap();
        (file["task"].as_str().unwrap().to_owned(), text, file["cases"].as_array().unwrap().clone())
    };
    paths.into_iter().map(read).collect()
}

pub fn has_tag(case: &Value, tag: &str) -> bool {
    case["tags"].as_array().is_some_and(|tags| tags.iter().any(|own| own == tag))
}

pub const LANGUAGES: [&str; 4] = ["rust", "go", "java", "python"];

/// Exit code, stdout and stderr.
type Reply = (usize, Vec<u8>, Vec<u8>);

/// Speaks the serve protocol without the harness's own code for it.
pub fn ask(mut conform: Command, checkout: &Path, language: &str, requests: &[(String, Vec<u8>)]) -> Vec<Reply> {
    let frames =
        requests.iter().flat_map(|(task, input)| [format!("{task} {}\n", input.len()).as_bytes(), input].concat());
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(&frames.collect::<Vec<u8>>()).and_then(|()| stdin.rewind()).unwrap();
    conform.current_dir(checkout).args(["exec", language, "--serve"]);
    let output = conform.stdin(stdin).output().unwrap();
    assert!(output.status.success(), "{language}: {}", String::from_utf8_lossy(&output.stderr));
    let mut rest = output.stdout.strip_prefix(b"conform 1\n").unwrap();
    let mut reply = || {
        let mut header = String::new();
        rest.read_line(&mut header).unwrap();
        let fields: Vec<usize> = header.split_whitespace().map(|field| field.parse().unwrap()).collect();
        let (mut stdout, mut stderr) = (vec![0; fields[1]], vec![0; fields[2]]);
        rest.read_exact(&mut stdout).and_then(|()| rest.read_exact(&mut stderr)).unwrap();
        (fields[0], stdout, stderr)
    };
    requests.iter().map(|_| reply()).collect()
}

pub fn examples(checkout: &Path) -> Vec<(String, Vec<u8>)> {
    let of_task = |(task, _, cases): (String, String, Vec<serde_json::Value>)| {
        let examples = cases.into_iter().filter(|case| has_tag(case, "example"));
        examples.map(move |case| (task.clone(), case["stdin"].as_str().unwrap().into()))
    };
    vector_files(checkout).into_iter().flat_map(of_task).collect()
}
