use super::*;

fn hint_for(pairs: &[(&str, &str)]) -> Option<Hint> {
    let narrow = |all: Symptoms, (expected, actual): &(&str, &str)| {
        all.narrowed(expected.as_bytes(), actual.as_bytes(), &StdoutRule::default())
    };
    pairs.iter().fold(Symptoms { all_wording: false, ..Symptoms::ALL }, narrow).hint()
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
fn a_hint_must_fit_every_failure() {
    assert!(hint_for(&[("5", "-5"), ("7", "8")]).is_none());
    assert_eq!(hint_for(&[("1", "-1"), ("5", "-5")]).unwrap().id, "sign");
}

#[test]
fn a_setting_is_given_where_one_would_accept_the_output() {
    let text = |expected, actual| hint_for(&[(expected, actual)]).unwrap().text;
    assert!(text("1\n", "1\r\n").contains(r#"stdout = "lines" under"#));
    assert!(text(r#"{"a":1}"#, r#"{"a": 1}"#).contains(r#"stdout = "json" under"#));
    assert!(text("[0.3]", "[0.30000000000000004]").contains(r#"stdout = "json", absolute = 1e-9"#));
    assert!(!text("9007199254740993", "9007199254740992").contains("[compare]"));

    assert!(text(r#"["A"]"#, r#"["a"]"#).contains("ignore-case = true"));
    let as_json = StdoutRule { form: Form::Json, ..StdoutRule::default() };
    let symptoms = Symptoms { all_wording: false, ..Symptoms::ALL }.narrowed(br#"["A"]"#, br#"["a"]"#, &as_json);
    assert!(!symptoms.hint().unwrap().text.contains("[compare]"));
}
