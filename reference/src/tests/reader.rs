//! The input grammar and the exact bytes of each error.

use super::{rejection, task};
use crate::protocol::Failure;
use crate::random::Random;
use crate::tasks;

#[test]
fn integers_are_decimal_and_of_any_length() {
    let zeros = "0".repeat(5000);
    for (token, value) in [("010", "10"), ("+7", "7"), ("-0", "0"), (&format!("-{zeros}9"), "-9")] {
        let input = format!("\u{feff}\r\n1\x0b\x0c\t{token}");
        assert_eq!((task("predict-diff").run)(input.as_bytes()), Ok(format!("{value}\n")));
    }
}

#[test]
fn each_fault_in_a_row_has_its_line() {
    let faults: [(&[u8], &str); 10] = [
        (b"", "n: expected an integer, found end of input"),
        (b"\xff\xfe1\0", "input: expected UTF-8 text, found UTF-16"),
        (b"\xfe\xff\x001", "input: expected UTF-8 text, found UTF-16"),
        (b"4 5 3 7, x", r#"a[2]: expected an integer, found "7,""#),
        (b"+01001", r#"n: expected an integer from 1 to 1000, found "+01001""#),
        (b"2 1", "a[1]: expected an integer, found end of input"),
        (b"1 1 2", r#"input: expected end of input, found "2""#),
        (b"1 -", r#"a[0]: expected an integer, found "-""#),
        (b"1 \"\\\x7f\xa0~", r#"a[0]: expected an integer, found "\x22\x5c\x7f\xa0~""#),
        (b"\xef\xbb\xbf\xef\xbb\xbf1", r#"n: expected an integer, found "\xef\xbb\xbf1""#),
    ];
    for (input, line) in faults {
        assert_eq!(rejection("predict-diff", input), line);
    }
}

#[test]
fn a_token_is_cut_after_32_bytes() {
    let line = format!("a[0]: expected an integer from 0 to 10000000, found \"{}\"", "9".repeat(32));
    assert_eq!(rejection("max-collect", format!("1 {}", "9".repeat(32))), line);
    assert_eq!(rejection("max-collect", format!("1 {}", "9".repeat(33))), line + "...");
}

#[test]
fn each_other_field_is_named_with_its_limits() {
    let faults = [
        ("stone-game-k", "2 3", r#"K: expected an integer from 1 to 2, found "3""#),
        ("stone-game-2", "1 0", r#"p[0]: expected an integer from 1 to 10000, found "0""#),
        ("end-bonus", "1 -1", r#"B: expected an integer from 0 to 10000, found "-1""#),
        ("divisor-game", "0", r#"N: expected an integer from 1 to 1000000, found "0""#),
        ("range-queries", "3 1 1 1 0", r#"Q: expected an integer from 1 to 1000000, found "0""#),
        ("range-queries", "3 1 1 1 2 0 0 2 1", r#"j[1]: expected an integer from 2 to 2, found "1""#),
        ("crossover", "1 2 5 05", r#"size[1]: expected an integer above 5, found "05""#),
        ("crossover", "1 2 5 0", r#"size[1]: expected an integer from 1 to 22, found "0""#),
        (
            "oracle-fuzz",
            "9223372036854775808 1",
            r#"seed: expected an integer from 0 to 9223372036854775807, found "9223372036854775808""#,
        ),
    ];
    for (name, input, line) in faults {
        assert_eq!(rejection(name, input), line);
    }
}

#[test]
fn each_fault_in_traits_has_its_line() {
    let faults = [
        ("state=tree score", r#"trait[1]: expected key=value, found "score""#),
        ("Kind=x", r#"trait[0]: expected outcome, state, impartial, sum-of-games or closed-form, found "Kind""#),
        ("state=tree STATE=x", r#"trait[1]: expected a new key, found "STATE""#),
        ("STATE=A=b", r#"state: expected index, interval, tree or visited-set, found "A=b""#),
        ("impartial=", r#"impartial: expected yes or no, found """#),
        ("", "outcome: expected score or win-loss, found end of input"),
        ("outcome=score", "state: expected index, interval, tree or visited-set, found end of input"),
    ];
    for (input, line) in faults {
        assert_eq!(rejection("classify", input), line);
    }
}

#[test]
fn damaged_and_arbitrary_bytes_give_an_answer_or_one_printable_line() {
    let mut random = Random::new(1, 2);
    for task in tasks::ALL {
        for _ in 0..500 {
            let mut input = task.examples[0].0.as_bytes().to_vec();
            for _ in 0..random.pick(&[1, 1, 2, 50]) {
                let (at, any) = (random.size(0..=input.len() - 1), random.output() as u8);
                input[at] = random.pick(&[any, any, b' ', b'0', b'1', b'-', b'+', b'=']);
            }
            match (task.run)(&input) {
                Ok(output) => assert!(output.ends_with('\n')),
                Err(Failure::Rejected(why)) => assert!(why.to_string().bytes().all(|byte| matches!(byte, b' '..=b'~'))),
                Err(other) => panic!("{}: {other:?}", task.name),
            }
        }
    }
}
