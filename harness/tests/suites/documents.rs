//! Cases in JSON and JSON Lines files.

use crate::suite;
use crate::support::{column, verdicts};

const TABLE: &str = "[[cases]]\ntask = 't'\nstdin = '$.input'\nstdout = '$.output'\nreject = '$.fails'\n";

#[test]
fn values_keep_their_digits_their_order_and_their_escapes() {
    let sandbox = suite(&format!("{TABLE}file = 'spec/**/*.json'\neach = \"$.tests[?@.type == 'copy']\""));
    let tests = r#"{"tests": [
        {"type": "copy", "input": {"b": 9007199254740993, "a": [1.10, "\u00e9 \" "], "a": 1e400},
         "output": "{\"b\":9007199254740993,\"a\":[1.10,\"\\u00e9 \\\" \"],\"a\":1e400}"},
        {"type": "other"},
        {"type": "copy", "input": "bad", "fails": true},
        {"type": "copy", "input": "\u00e9\n", "output": "é\n", "fails": false}
    ]}"#;
    sandbox.write("spec/a/b.json", format!("\u{feff}{}", tests.replace('\n', "\r\n")));
    let (ran, record) = sandbox.record("run");
    ran.exits(0);
    assert_eq!(column(&record, "case"), ["a/b/1", "a/b/2", "a/b/3"]);
}

#[test]
fn under_json_an_expected_string_keeps_its_quotes() {
    let sandbox = suite(&format!("[compare]\nstdout = 'json'\n{TABLE}file = 'cases.json'"));
    sandbox.write("cases.json", r#"[{"input": "\"1\"", "output": "1"}, {"input": "1", "output": "1"}]"#);
    assert_eq!(verdicts(&sandbox.record("run --no-shrink").1), ["pass", "mismatch"]);
}

#[test]
fn json_lines_are_taken_a_line_at_a_time_or_as_one_list_and_any_id_is_safe() {
    for each in ["", "each = '$'", "each = '$[*]'", "each = '$[?@.input]'"] {
        let sandbox = suite(&format!("{TABLE}file = 'cases.jsonl'\nid = '$.name'\n{each}"));
        let lines = [r#"{"name": "../../up", "input": 1, "output": 1}"#, "", r#"{"name": 7, "input": 2, "output": 2}"#];
        let (ran, record) = sandbox.write("cases.jsonl", lines.join("\r\n")).record("run");
        ran.exits(0);
        assert_eq!(column(&record, "case"), ["../../up", "7"]);
        assert_eq!(
            sandbox
                .sh("conform vectors export out && find out -name '*.in' | wc -l")
                .stdout
                .lines()
                .last()
                .map(str::trim),
            Some("2")
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    let deep = "[".repeat(100_000);
    for (contents, words) in [
        ("[\n{\"input\": 1}]", "c.json:2: this case has no `$.output`"),
        ("[\n\n{\"output\": 1}]", "c.json:3: this case has no `$.input`"),
        ("[\n{\"input\": 1,}]", "c.json:2: not valid JSON"),
        ("[]", "nothing matches"),
        ("", "c.json is empty"),
        (&deep, "nested more than 1,000 deep"),
    ] {
        suite(&format!("{TABLE}file = 'c.json'")).write("c.json", contents).conform("run").exits(2).says(words);
    }
    suite(&format!("{TABLE}file = 'c.json'\neach = 'tests'"))
        .conform("run")
        .exits(2)
        .says("conform.toml:")
        .says("no JSONPath");
}

#[test]
fn a_repeated_id_is_numbered_and_a_skipped_case_keeps_its_number() {
    let sandbox = suite(&format!("{TABLE}file = 'c.yml'\nid = '$.input'\nskip = '$.off'"));
    let cases = "- &a {input: a, output: a}\n- {input: a-2, output: a-2}\n- {input: a, off: true}\n- *a";
    assert_eq!(column(&sandbox.write("c.yml", cases).record("run").1, "case"), ["a", "a-2", "a-4"]);
}

#[test]
fn ignored_paths_are_left_out_of_the_verdict_the_report_and_the_baseline() {
    let compare = "[compare]\nstdout = 'json'\nignore = ['$.id', '$.rows[*].at']";
    let sandbox = suite(&format!("{compare}\n{TABLE}file = 'c.yml'"));
    let cases = "- {input: {id: 1, rows: [{at: 1, n: 1}]}, output: {rows: [{n: 1, at: 2}]}}
- {input: {id: 5, n: 1}, output: {id: 6, n: 2}}";
    let (ran, record) = sandbox.write("c.yml", cases).record("run");
    assert_eq!(verdicts(&record), ["pass", "mismatch"]);
    ran.says("differs at $.n").omits("at $.id").says("json, without $.id");
    sandbox.conform("run --update-baseline").exits(0);
    sandbox.write("cat.sh", "sed s/5/7/").conform("run").exits(0).says("1 known-failure");
}
