use super::*;

/// Each sample is an input, the expected output and the actual one.
fn hint_of(samples: &[[&str; 3]], rule: &StdoutRule) -> Option<Hint> {
    let samples = samples.iter().map(|texts| texts.map(str::as_bytes));
    hint(&samples.map(|[input, expected, actual]| Sample { input, expected, actual }).collect::<Vec<_>>(), rule)
}

fn hint_for(pairs: &[(&str, &str)]) -> Option<Hint> {
    hint_of(&pairs.iter().map(|&(expected, actual)| ["", expected, actual]).collect::<Vec<_>>(), &StdoutRule::default())
}

fn id_for(expected: &str, actual: &str) -> Option<String> {
    hint_for(&[(expected, actual)]).map(|hint| hint.id)
}

#[test]
fn each_symptom_is_named() {
    for (expected, actual, id) in [
        ("1\n2\n", "1\r\n2\r\n", "line-ending"),
        ("1\n", "1", "final-newline"),
        ("1\n", "1\n\n", "final-newline"),
        ("1 2\n", "1 2 \n", "whitespace"),
        ("true\n", "True\n", "letter-case"),
        ("1E2", "1e2", "letter-case"),
        ("ÉCOLE", "éCOLE", "letter-case"),
        ("1 15 10\n", "1 15.0 10.0\n", "number-format"),
        ("12000000 0\n", "1.2E7 -0.0\n", "number-format"),
        ("1000\n", "1,000\n", "number-format"),
        (r#"{"v":100000000000000000000}"#, r#"{"v":1.0E20}"#, "number-format"),
        (r#"{"a1":"x&y","b":2}"#, r#"{"b": 2, "a1": "x\u0026y"}"#, "json-layout"),
        ("124.27375", "124.27374999999999", "float-precision"),
        (r#"{"a":[0.3],"b":1}"#, r#"{"b": 1, "a": [0.30000000000000004]}"#, "float-precision"),
        ("9007199254740993", "9007199254740992", "precision-53"),
        ("id=12345678901234567891", "id=12345678901234567000", "precision-53"),
        ("9223372036854775808", "-9223372036854775808", "overflow-64"),
        ("2147483648\n", "-2147483648\n", "overflow-32"),
        ("2160000000\n", "-2134967296\n", "overflow-32"),
        ("1080000000\n", "-1067483648\n", "overflow-32"),
        ("12.5", "12,5", "decimal-comma"),
        ("é", "e\u{301}", "unicode-form"),
        ("café", "caf?", "encoding"),
        ("café?", "caf\u{fffd}\u{fffd}?", "encoding"),
        (r#"["café"]"#, r#"["caf\u00c3\u00a9"]"#, "encoding"),
        ("\u{feff}1\r\n", "1\n", "encoding"),
        ("5 x\n", "-5 x\n", "sign"),
        ("a\nb\nc\n", "c\na\nb\n", "line-order"),
        ("1\n2\n", "1\n", "truncated"),
        ("1\n", "", "no-output"),
        ("1\n2\n", "debug\n1\ndebug\n2\n", "extra-output"),
    ] {
        assert_eq!(id_for(expected, actual).as_deref(), Some(id), "{expected:?} against {actual:?}");
    }
}

#[test]
fn a_symptom_is_found_in_the_middle_of_a_long_output() {
    let around = |line: &str| ["17 4\n".repeat(5000), line.to_owned(), "8 305\n".repeat(5000)].concat();
    for (line, id) in [
        ("5\r\n", Some("line-ending")),
        ("-5\n", Some("sign")),
        ("x\n5\n", Some("extra-output")),
        ("", None),
        ("6\n", None),
    ] {
        assert_eq!(id_for(&around("5\n"), &around(line)).as_deref(), id, "{line:?}");
    }
}

#[test]
fn unrelated_outputs_show_none() {
    for (expected, actual) in [
        ("5\n", "6\n"),
        ("5\n", "15\n"),
        ("123\n", "12\n"),
        ("1 2\n", "12\n"),
        ("15\n", "1,5\n"),
        ("15\n", "15.5\n"),
        ("5 7\n", "-5 8\n"),
        ("1\n", "-1\n"),
        ("left\n", "right\n"),
        ("inning", "in"),
        ("", "x\n"),
        ("0.5", "0.6"),
        ("1000000.5", "1000000.6"),
        ("100000000000000", "100000000000001"),
        ("9007199254740993", "9007199254740994"),
        ("0\n", "-9223372036854775808\n"),
        ("café", "cafe"),
        ("é", "ü"),
        ("a", "?"),
        (r#"["1"]"#, "[1]"),
        (r#"["a b"]"#, r#"["a  b"]"#),
        ("[1,2]", "[2,1]"),
    ] {
        assert_eq!(id_for(expected, actual), None, "{expected:?} against {actual:?}");
    }
}

#[test]
fn a_dash_inside_a_word_is_no_sign() {
    assert_eq!(id_for("top-10-tips", "top10-tips"), None);
    assert_eq!(id_for("x=-10", "x=10").as_deref(), Some("sign"));
}

#[test]
fn a_hint_must_fit_every_failure() {
    assert!(hint_for(&[("5", "-5"), ("7", "8")]).is_none());
    assert_eq!(hint_for(&[("1", "-1"), ("5", "-5")]).unwrap().id, "sign");
}

#[test]
fn a_hint_about_the_input_is_given_only_when_the_input_bears_it_out() {
    let rows = [r#"[{"k":1,"v":"b"},{"k":1,"v":"a"}]"#, r#"[{"k":1,"v":"a"},{"k":1,"v":"b"}]"#];
    let unrelated = [r#"[{"k":1,"v":"b"},{"k":2,"v":"a"}]"#, r#"[{"k":2,"v":"a"},{"k":1,"v":"b"}]"#];
    for (sample, id) in [
        (["0.125", "13%", "12%"], Some("rounded-tie")),
        (["[-2.675]", "[-2.68]", "[-2.67]"], Some("rounded-tie")),
        (["0.126", "13%", "12%"], None),
        (["5", "1", "0"], None),
        (["2.5", "4", "1"], None),
        (["{{ -1 % 2 }}", "1", "-1"], Some("remainder-sign")),
        (["7 -3", "-2", "1"], Some("remainder-sign")),
        (["3\n-1 2 0", "1", "-1"], None),
        (["1 % 2", "1", "-1"], None),
        (["c 2\nb 1\na 1\n", "b 1\na 1\nc 2\n", "a 1\nb 1\nc 2\n"], Some("unstable-sort")),
        (["c 2\na 1\nb 1\n", "b 1\na 1\nc 2\n", "a 1\nb 1\nc 2\n"], Some("line-order")),
        (["b 1\na 2\n", "b 1\na 2\n", "a 2\nb 1\n"], Some("line-order")),
        ([rows[0], rows[0], rows[1]], Some("unstable-sort")),
        ([unrelated[0], unrelated[0], unrelated[1]], None),
        (["b a", r#"{"a":1,"b":1}"#, r#"{"b":1,"a":1}"#], Some("key-order")),
        (["7", r#"{"a":1,"b":1}"#, r#"{"b":1,"a":1}"#], Some("json-layout")),
    ] {
        assert_eq!(hint_of(&[sample], &StdoutRule::default()).map(|hint| hint.id).as_deref(), id, "{sample:?}");
    }
}

#[test]
fn the_order_of_keys_is_named() {
    let sample = [r#"{"\uff5e":1,"😀":2,"a":0}"#, r#"{"a":0,"～":1,"😀":2}"#, r#"{"a":0,"😀":2,"～":1}"#];
    let text = hint_of(&[sample], &StdoutRule::default()).unwrap().text;
    assert!(text.contains("expected keys are sorted by code point. The program's are sorted by UTF-16"), "{text}");
    assert!(!text.contains("[compare]"));
}

#[test]
fn a_setting_is_offered_only_for_what_is_no_part_of_the_answer() {
    let text = |sample| hint_of(&[sample], &StdoutRule::default()).unwrap().text;
    assert!(text(["", "1\n", "1\r\n"]).contains(r#"stdout = "lines" under"#));
    assert!(text(["", r#"{"a":1}"#, r#"{"a": 1}"#]).contains(r#"stdout = "json" under"#));
    assert!(text(["", "[0.3]", "[0.30000000000000004]"]).contains(r#"stdout = "json" and relative = 1e-9"#));
    for sample in [
        ["", "9007199254740993", "9007199254740992"],
        ["1E2", "1E2", "1e2"],
        ["poes\t", "poes\t", "poes"],
        ["a\r\n", "a\r\n", "a\n"],
        ["[1.0]", "[1]", "[ 1.0]"],
    ] {
        assert!(!text(sample).contains("[compare]"), "{sample:?}");
    }
}

#[test]
fn a_flush_is_blamed_only_at_the_end_of_a_buffer() {
    let long = "abc".repeat(2000);
    assert!(hint_for(&[(&long, &long[..4096])]).unwrap().text.contains("flush"));
    assert!(!hint_for(&[("1\n2\n", "1\n")]).unwrap().text.contains("flush"));
}
