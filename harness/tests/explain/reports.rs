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
        [("bare", "final-newline"), ("spaced", "whitespace"), ("mute", "no-output"), ("chatty", "extra-output")]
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
    // The port that disagrees is asked even when the run leaves it out.
    assert_eq!(hints_of(&sandbox.record("run --impl lax").1, "lax"), [""; 0]);
    sandbox.edit("conform.toml", "\"sum.py\", \"crlf\"", "\"sum.py\", \"lax\"");
    sandbox.edit("vectors/sum.json", "\"reference\"", "\"hand\"").conform("run").says("A person gave").omits("regen");
    sandbox.edit("vectors/sum.json", "\"hand\"", "\"reference\"");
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

/// A suite whose reference copies its input, beside a shell script for each of `ports`.
fn scripts(ports: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut manifest = "format = 1\nreference = 'right'\n".to_owned();
    for (name, script) in [("right", "cat")].iter().chain(ports) {
        manifest += &format!("[impl.{name}]\nrun = ['sh', '{name}.sh']\n");
        sandbox.write(&format!("{name}.sh"), script);
    }
    sandbox.write("conform.toml", manifest).vectors("t", [case("a", "abc\n", "abc\n")]);
    sandbox
}

#[test]
fn a_reference_that_all_the_others_contradict_is_outvoted() {
    let sandbox = scripts(&[("a", "tr b x"), ("b", "tr b x")]);
    assert_eq!(hints_of(&sandbox.record("run").1, "a"), ["outvoted"]);
    let sandbox = scripts(&[("a", "tr b x"), ("b", "tr b x"), ("c", "cat")]);
    assert_eq!(hints_of(&sandbox.record("run --impl a,b").1, "a"), [""; 0]);
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_a_file_written_in_place_of_stdout_is_named() {
    let sandbox = scripts(&[("once", "mkdir tried 2> /dev/null || cat"), ("filer", "cat > output.txt")]);
    let (ran, record) = sandbox.record("run --jobs 1");
    assert_eq!((hints_of(&record, "once"), hints_of(&record, "filer")), (vec!["flaky"], vec!["no-output"]));
    ran.says("wrote output.txt instead");
}

#[test]
fn rejections_in_other_words_are_named_with_the_setting_that_accepts_them() {
    let sandbox = scripts(&[("other", "echo error: invalid >&2; exit 2")]);
    sandbox.write("right.sh", "echo error: bad >&2; exit 2");
    sandbox.vectors("t", [json!({"id": "a", "stdin": "x", "stdout": "", "exit": 2, "stderr": "error: bad\n"})]);
    let (ran, record) = sandbox.record("run");
    assert_eq!(hints_of(&record, "other"), ["error-wording"]);
    ran.says("mismatch on stderr in 1 case").says("\"exit\"");
}

#[test]
fn the_printed_command_shows_a_failure_that_a_pipe_would_hide() {
    let sandbox = scripts(&[("picky", "if [ -f /dev/stdin ]; then echo file; else cat; fi")]);
    let record = sandbox.record("run").1;
    assert_eq!(sandbox.sh(record["divergences"][0]["reproduce"].as_str().unwrap()).stdout, "file\n");
}

#[test]
fn one_bug_in_several_tasks_is_shown_once_and_every_case_can_be_found() {
    let sandbox = suite(&["crlf"]);
    sandbox.vectors("again", [case("only", "1\n4\n", "4\n")]);
    let (ran, record) = sandbox.record("run --list-failures --junit r.xml");
    ran.says("1 divergence").says("also in  | ").says("| sum/mixed\n").says("| again/only\n");
    let [first, second] = [0, 1].map(|at| &record["divergences"][at]);
    assert!(first["cause"].is_string() && first["cause"] == second["cause"] && first["id"] != second["id"]);
    assert_eq!(second["failing"], json!(["plain", "negative", "mixed"]));
    assert!(["sum/plain", "sum/negative", "sum/mixed"].iter().all(|id| sandbox.read("r.xml").contains(id)));
}

#[test]
fn a_case_asked_for_by_name_shows_what_each_implementation_printed() {
    let sandbox = scripts(&[("loud", "tr a-z A-Z; echo note >&2")]);
    let ran = sandbox.conform("run --case a --no-shrink");
    ran.says("right: pass; it exited with code 0\n  stdout   | abc\\n").says("stdout   | ABC\\n\n  stderr   | note");
}

#[test]
fn a_record_says_which_run_it_is_and_holds_drift() {
    let sandbox = scripts(&[("a", "cat")]);
    sandbox.edit("conform.toml", "[impl.a]", "[impl.a]\nversion = ['echo', 'Shell 1']");
    sandbox.vectors("t", [case("a", "1", "1"), json!({"id": "b", "stdin": "1", "stdout": "2", "origin": "reference"})]);
    sandbox.sh("git init -q && git -c user.name=n -c user.email=n@example.com -c commit.gpgsign=false commit -q --allow-empty -m m");
    let (ran, record) = sandbox.record("run --drift --case a --html r.html");
    ran.exits(1).says("drift in the vectors of t");
    assert!(sandbox.read("r.html").contains("drift in the vectors of t"));
    let about = &record["about"];
    assert_eq!((&about["filters"], &about["toolchains"]["a"]), (&json!(["--case a"]), &json!("Shell 1")));
    assert!(sandbox.sh("git rev-parse HEAD").stdout.starts_with(about["commit"].as_str().unwrap()));
}
