//! Hints and reports, on a suite small enough to read whole.

use serde_json::{Value, json};

use crate::support::{Ran, Sandbox, case, hints};

/// The reference, `right`, and an implementation named for each bug.
fn suite(bugs: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let python = crate::support::python();
    let table = |kind: &str, bug: &str| format!("[{kind}]\nrun = [{python}, \"-S\", \"sum.py\", \"{bug}\"]\n");
    let impls: String = ["right"].iter().chain(bugs).map(|bug| table(&format!("impl.{bug}"), bug)).collect();
    let pitfall = table("pitfall.drops-signs", "abs") + "why = \"It adds sizes. Keep each sign.\"\n";
    sandbox
        .write("conform.toml", format!("format = 1\nreference = \"right\"\n{impls}{pitfall}"))
        .write("sum.py", include_str!("sum.py"));
    let short = json!({"id": "short", "tags": ["invalid"], "stdin": "3\n5 6\n", "stdout": "", "exit": 2, "stderr": "error: wrong count\n"});
    sandbox.vectors(
        "sum",
        [
            case("plain", "2\n5 6\n", "11\n"),
            case("mixed", "4\n70 0 -31 9\n", "48\n"),
            case("negative", "3\n-8 -9 -10\n", "-27\n"),
            short,
        ],
    );
    sandbox
}

fn hints_of<'a>(record: &'a Value, implementation: &str) -> Vec<&'a str> {
    record["divergences"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|divergence| divergence["impl"] == implementation)
        .flat_map(hints)
        .collect()
}

#[test]
fn terminal_markdown_and_annotations() {
    let sandbox = suite(&["abs", "crash", "crlf", "lax"]);
    let (ran, mut record) = sandbox.record("run --shrink-time 2m");
    ran.exits(1);
    record["seconds"] = 1.0.into();
    sandbox.write("record.json", record.to_string());
    let again = sandbox.conform("report record.json --markdown summary.md");
    assert_eq!(again.exits(1).stdout.rsplit_once(" in ").unwrap().0, ran.stdout.rsplit_once(" in ").unwrap().0);
    insta::assert_snapshot!("terminal", again.stdout);
    insta::assert_snapshot!("markdown", sandbox.read("summary.md"));

    let mut on_github = sandbox.command("conform");
    on_github.args(["report", "record.json"]).env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "job.md");
    let log = Ran::of(&mut on_github).stdout;
    assert_eq!(log.lines().filter(|line| line.starts_with("::error title=")).count(), 4);
    assert_eq!(sandbox.read("job.md"), sandbox.read("summary.md"));
}

#[test]
fn junit_has_one_failure_for_each_red_task() {
    let sandbox = suite(&["abs"]);
    sandbox.conform("run --no-shrink --junit junit.xml").exits(1);
    let text = sandbox.read("junit.xml");
    let xml = roxmltree::Document::parse(&text).unwrap();
    assert_eq!(
        (xml.root_element().attribute("tests"), xml.root_element().attribute("failures")),
        (Some("2"), Some("1"))
    );
    let failure = xml.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.parent().unwrap().attribute("classname"), Some("abs"));
    assert!(failure.text().unwrap().contains("pitfall:drops-signs"));
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let sandbox = suite(&["crlf"]);
    sandbox.record("run --no-shrink").0.omits("\x1b");
    sandbox.sh("CLICOLOR_FORCE=1 conform report record.json").says("\x1b[");
    sandbox.sh("CLICOLOR_FORCE=1 NO_COLOR=1 conform report record.json").omits("\x1b");
}

#[test]
fn faults_of_form_are_named() {
    let (_, record) = suite(&["bare", "spaced", "mute", "chatty"]).record("run --no-shrink");
    for (bug, hint) in
        [("bare", "final-newline"), ("spaced", "whitespace"), ("mute", "truncated"), ("chatty", "extra-output")]
    {
        assert_eq!(hints_of(&record, bug), [hint]);
    }
}

#[test]
fn one_case_that_looks_like_a_wrong_sign_is_not_enough() {
    let (_, record) = suite(&["abs"]).record("run --case negative --no-shrink");
    assert_eq!(hints_of(&record, "abs"), ["pitfall:drops-signs"]);
}

#[test]
fn a_vector_is_stale_only_if_all_agree_against_it() {
    let sandbox = suite(&["lax", "crlf"]);
    sandbox.vectors("sum", [json!({"id": "old", "stdin": "2\n5 6\n", "stdout": "12\n", "origin": "reference"})]);
    assert_eq!(hints_of(&sandbox.record("run").1, "lax"), [""; 0]);
    let (ran, record) = sandbox.record("run --impl lax");
    assert_eq!(hints_of(&record, "lax"), ["stale-vector"]);
    ran.says("expected  vs  right = lax").says("vectors regen --task sum");
    sandbox.conform("vectors regen --task sum").exits(0);
    sandbox.conform("run --impl lax").exits(0);
}

#[test]
fn shrinking_says_when_its_budget_ran_out_or_there_is_no_reference() {
    let sandbox = suite(&["abs"]);
    sandbox.conform("run --shrink-time 1ms").exits(1).says("stopped at its budget");
    sandbox.edit("conform.toml", "reference = \"right\"\n", "");
    sandbox.conform("run").exits(1).says("not shrunk: this needs a reference");
}
