//! The serve loop, on streams in memory.

use std::io::{self, Read};

use crate::oracle::Oracle;
use crate::program::{Program, serve};
use crate::protocol::MAX_INPUT;

/// The replies after the greeting, and the error that ended the loop, if one did.
fn exchange(program: &Program, requests: impl Read) -> (String, Option<String>) {
    let mut replies = Vec::new();
    let error = serve(program, requests, &mut replies).err().map(|error| error.to_string());
    (String::from_utf8(replies).unwrap().strip_prefix("conform 1\n").unwrap().to_owned(), error)
}

fn rejected(line: &str) -> String {
    format!("2 0 {}\nerror: {line}\n", line.len() + 8)
}

#[test]
fn answers_and_rejections_come_in_order() {
    let requests = b"predict-diff 3\n1 7nope 1\nxdivisor-game 0\ndivisor-game 1\n2";
    let replies = [
        "0 2 0\n7\n",
        &rejected(r#"task: expected a known task, found "nope""#),
        &rejected("N: expected an integer, found end of input"),
        "0 5 0\ntrue\n",
    ];
    assert_eq!(exchange(&Program::reference(), &requests[..]), (replies.concat(), None));
}

#[test]
fn an_oversized_input_is_skipped() {
    let header = format!("predict-diff {}\n", MAX_INPUT + 1);
    let requests =
        header.as_bytes().chain(io::repeat(b' ').take(MAX_INPUT as u64 + 1)).chain(&b"predict-diff 3\n1 7"[..]);
    let replies = rejected("input: expected at most 67108864 bytes, found more") + "0 2 0\n7\n";
    assert_eq!(exchange(&Program::reference(), requests), (replies, None));
}

#[test]
fn a_broken_request_ends_the_loop_after_the_earlier_replies() {
    for broken in
        ["predict-diff\n", "predict-diff \n", "predict-diff +1\n1", "predict-diff 1", "predict-diff 9\n1 7", "\n"]
    {
        let (replies, error) = exchange(&Program::reference(), format!("predict-diff 3\n1 7{broken}").as_bytes());
        assert_eq!(replies, "0 2 0\n7\n");
        assert!(error.is_some_and(|error| error.starts_with("request: ")), "{broken:?}");
    }
    assert!(exchange(&Program::reference(), io::repeat(b'x')).1.is_some(), "a header has a bounded length");
}

#[test]
fn an_oracle_declines_with_exit_3() {
    assert_eq!(exchange(&Oracle::Rules.program(), &b"divisor-game 4\n1000"[..]), ("3 0 0\n".to_owned(), None));
}
