use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

fn within(form: Form, absolute: Option<f64>, relative: Option<f64>) -> StdoutRule {
    StdoutRule { tolerance: Tolerance { absolute, relative }, ..StdoutRule::of(form) }
}

#[track_caller]
fn check(rule: StdoutRule, accepted: &[(&str, &str)], refused: &[(&str, &str)]) {
    for (pairs, verdict) in [(accepted, true), (refused, false)] {
        for (expected, actual) in pairs {
            assert_eq!(
                rule.accepts(expected.as_bytes(), actual.as_bytes()),
                verdict,
                "{expected:?} against {actual:?}"
            );
        }
    }
}

#[test]
fn lines_overlook_only_the_space_at_their_ends() {
    let accepted = [("a\nb\n", "a \r\nb"), ("a\n", "a\n\n\n"), ("", "\n")];
    let refused = [
        ("a\nb", "a\n\nb"),
        ("a", " a"),
        ("a b", "a  b"),
        ("ab", "a\rb"),
        ("a", "A"),
        ("a", ""),
        ("a", "a\nb"),
        ("a", "\u{feff}a"),
        ("\u{feff}a", "a"),
    ];
    check(StdoutRule::of(Form::Lines), &accepted, &refused);
    check(StdoutRule { ignores_case: true, ..StdoutRule::of(Form::Lines) }, &[("Yes", "YES ")], &[("k", "\u{212a}")]);
}

#[test]
fn tokens_are_text_unless_there_is_a_tolerance() {
    let refused =
        [("1 2", "12"), ("1", "1.0"), ("1", "01"), ("1 2", "1"), ("1", "1 2"), ("1 2", "1\u{a0}2"), ("1", "")];
    check(StdoutRule::of(Form::Tokens), &[("1 2\n", "\t1\r\n 2")], &refused);
}

#[test]
fn a_tolerance_is_exact_at_its_edge_and_at_any_size() {
    let accepted =
        [("0.1", "0.2"), ("1", "1.0"), ("x 1e2", "x 100.1"), ("nan", "NaN"), ("inf", "+Infinity"), ("0", "-0.0")];
    let refused = [
        ("0.1", "0.2000000000000000000001"),
        ("9007199254740993", "9007199254740992"),
        ("1", "nan"),
        ("nan", "1"),
        ("inf", "-inf"),
        ("inf", "1e999"),
        ("1e999", "inf"),
        ("1", "1e999999999999"),
        ("16", "0x10"),
        ("1", "1x"),
        ("0", "."),
        ("0", "-"),
    ];
    check(within(Form::Tokens, Some(0.1), None), &accepted, &refused);
    let refused = [("0", "1e-300"), ("99", "110"), ("inf", "1"), ("1e400", "2e400")];
    check(within(Form::Tokens, None, Some(0.1)), &[("110", "99"), ("-100", "-110"), ("1e400", "1.1e400")], &refused);
    check(
        within(Form::Json, Some(1.0), Some(0.1)),
        &[("[0, 100]", "[1, 110]")],
        &[("[0]", "[2]"), (r#""1""#, r#""1.1""#)],
    );
}

#[test]
fn json_overlooks_only_how_a_value_is_written() {
    let accepted = [
        (r#"{"a":"x&é😀","b":[1,2]}"#, "{ \"b\": [1.0, 20e-1],\n\"\\u0061\": \"x\\u0026\\u00e9\\ud83d\\ude00\" }\n"),
        ("100000000000000000000", "1.0E20"),
        ("[NaN,-Infinity]", "[NaN, -Infinity]"),
    ];
    let refused = [
        ("9007199254740993", "9007199254740992"),
        ("0.1", "0.10000000000000001"),
        (r#"{"a":1}"#, r#"{"a":1,"a":1}"#),
        (r#"{"a":1,"b":1}"#, r#"{"a":1,"a":1}"#),
        (r#"{"a":1,"a":1}"#, r#"{"a":1, "a":1}"#),
        (r#"{"a":null}"#, "{}"),
        ("{}", r#"{"a":null}"#),
        ("[1,2]", "[2,1]"),
        ("[1]", "[1,]"),
        ("1", "1 1"),
        ("\u{feff}1", "1"),
        ("{}", "{} x"),
        ("1", "\"1\""),
        ("1", "true"),
        ("[]", "{}"),
        ("null", ""),
        ("NaN", "null"),
        ("Infinity", "1e999"),
        (r#""é""#, r#""e\u0301""#),
        (r#""\ud800""#, r#""\ufffd""#),
        (r#""\ud800""#, r#""\ud801""#),
        ("not json", "not  json"),
    ];
    check(StdoutRule::of(Form::Json), &accepted, &refused);
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-2..3).prop_map(Value::from),
        "[a1é]{0,1}".prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map("[ab]", inner, 0..3).prop_map(|members| json!(members)),
        ]
    })
}

/// The same value with its keys reversed, its strings escaped and its numbers spelled as floats.
fn respelled(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(" ,\n");
    match value {
        Value::Number(number) => format!("{number}.00E+0"),
        Value::String(text) => {
            format!("\"{}\"", text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect::<String>())
        }
        Value::Array(items) => format!("[ {} ]", joined(items.iter().map(respelled).collect())),
        Value::Object(members) => {
            format!(
                "{{{}}}",
                joined(members.iter().rev().map(|(key, value)| format!("\"{key}\" : {}", respelled(value))).collect())
            )
        }
        other => other.to_string(),
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 2000, ..crate::seeded() })]

    #[test]
    fn json_passes_exactly_when_the_values_are_equal(expected in values(), other in values()) {
        let (rule, text) = (StdoutRule::of(Form::Json), expected.to_string());
        for actual in [&expected, &other] {
            let written = respelled(actual);
            prop_assert_eq!(rule.accepts(text.as_bytes(), written.as_bytes()), expected == *actual);
            prop_assert_eq!(rule.canonical(text.as_bytes()) == rule.canonical(written.as_bytes()), expected == *actual);
        }
    }

    #[test]
    fn lines_and_tokens_pass_exactly_when_their_pieces_are_equal(expected in "[a \r\n]{0,5}", actual in "[a \r\n]{0,5}") {
        let lines = |text: &str| text.trim_end().split('\n').map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        let tokens = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        for (form, equal) in [(Form::Lines, lines(&expected) == lines(&actual)), (Form::Tokens, tokens(&expected) == tokens(&actual))] {
            let (rule, expected, actual) = (StdoutRule::of(form), expected.as_bytes(), actual.as_bytes());
            prop_assert_eq!(rule.accepts(expected, actual), equal);
            prop_assert_eq!(rule.canonical(expected) == rule.canonical(actual), equal);
        }
    }

    #[test]
    fn a_tolerance_agrees_with_integer_arithmetic(base: i64, gap in -20..20_i128, bound in 0..20_i32, scale in -40..40_i32) {
        let [expected, actual] = [0, gap].map(|add| format!("{}e{scale}", i128::from(base) + add));
        let rule = within(Form::Tokens, format!("{bound}e{scale}").parse().ok(), None);
        prop_assert_eq!(rule.accepts(expected.as_bytes(), actual.as_bytes()), gap.abs() <= bound.into());
    }
}
