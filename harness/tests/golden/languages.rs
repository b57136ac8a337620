use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::suite::{LANGUAGES, ask, examples};
use crate::support::{Sandbox, checkout};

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
    for (task, example) in examples(&checkout()) {
        let strategy = odd_input(example);
        requests.extend((0..150).map(|_| (task.clone(), strategy.new_tree(&mut runner).unwrap().current())));
    }
    let sandbox = Sandbox::new();
    let [reference, ports @ ..] =
        LANGUAGES.map(|language| ask(sandbox.command("conform"), &checkout(), language, &requests));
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
