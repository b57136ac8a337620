use std::fmt::Write as _;
use std::io::{BufRead, Read};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Sandbox, checkout};
use crate::{has_tag, vector_files};

const LANGUAGES: [&str; 4] = ["rust", "go", "java", "python"];

/// Exit code, stdout and stderr.
type Reply = (usize, Vec<u8>, Vec<u8>);

/// Speaks the serve protocol without the harness's own code for it.
fn ask(language: &str, requests: &[(String, Vec<u8>)]) -> Vec<Reply> {
    let sandbox = Sandbox::new();
    let frames =
        requests.iter().flat_map(|(task, input)| [format!("{task} {}\n", input.len()).as_bytes(), input].concat());
    sandbox.write("requests", frames.collect::<Vec<u8>>());
    let mut command = sandbox.command("conform");
    command.current_dir(checkout()).args(["exec", language, "--serve"]);
    let output = command.stdin(std::fs::File::open(sandbox.path("requests")).unwrap()).output().unwrap();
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

fn examples() -> Vec<(String, Vec<u8>)> {
    let of_task = |(task, _, cases): (String, String, Vec<serde_json::Value>)| {
        let examples = cases.into_iter().filter(|case| has_tag(case, "example"));
        examples.map(move |case| (task.clone(), case["stdin"].as_str().unwrap().into()))
    };
    vector_files().into_iter().flat_map(of_task).collect()
}

#[test]
fn outputs_on_the_examples() {
    let examples = examples();
    let replies = LANGUAGES.map(|language| ask(language, &examples));
    let mut page = String::new();
    for (index, (task, input)) in examples.iter().enumerate() {
        writeln!(page, "{task}  \"{}\"", input.escape_ascii()).unwrap();
        for (language, own) in LANGUAGES.iter().zip(&replies) {
            // Checked here too, so that accepting a new snapshot cannot hide a divergence.
            assert_eq!(own[index], (0, replies[0][index].1.clone(), Vec::new()), "{language} on {task}");
            writeln!(page, "  {language:6}  \"{}\"", own[index].1.escape_ascii()).unwrap();
        }
    }
    insta::assert_snapshot!(page);
}

/// Bytes, or an example with a few stretches replaced by what parsers treat in different ways.
fn odd_input(example: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let pattern = r"[ \t\r\n\x0b\x0c\x1c\u{85}\u{a0}\u{feff}]{1,2}|[-+]?0{0,30}[0-9]{1,2}|-?[0-9]{19,22}|[_,.exE=\\\x22\u{663}\u{ff11}\u{212a}]";
    let piece = prop_oneof![4 => pattern.prop_map(String::into_bytes), 1 => prop::collection::vec(any::<u8>(), 0..3)];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, piece), 1..3);
    let edited = edits.prop_map(move |edits| {
        let mut bytes = example.clone();
        for (at, length, piece) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), piece);
        }
        bytes
    });
    prop_oneof![5 => edited, 1 => prop::collection::vec(any::<u8>(), 0..60)]
}

#[test]
fn the_four_readers_agree_on_arbitrary_bytes() {
    let mut runner = TestRunner::deterministic();
    let mut requests = Vec::new();
    for (task, example) in examples() {
        let strategy = odd_input(example);
        requests.extend((0..150).map(|_| (task.clone(), strategy.new_tree(&mut runner).unwrap().current())));
    }
    let [reference, ports @ ..] = LANGUAGES.map(|language| ask(language, &requests));
    for (index, (task, input)) in requests.iter().enumerate() {
        let (exit, stdout, stderr) = &reference[index];
        let is_one_error_line = stderr.starts_with(b"error: ")
            && stderr.iter().position(|byte| !(32..127).contains(byte)) == Some(stderr.len() - 1);
        assert!(
            *exit == 0 || (*exit == 2 && stdout.is_empty() && is_one_error_line),
            "{task} on {}",
            input.escape_ascii()
        );
        for (language, replies) in LANGUAGES[1..].iter().zip(&ports) {
            assert_eq!(replies[index], reference[index], "{language}, {task} on {}", input.escape_ascii());
        }
    }
    let accepted = reference.iter().filter(|(exit, ..)| *exit == 0).count();
    assert!(accepted > requests.len() / 20 && accepted < requests.len() / 2, "{accepted} were valid");
}
