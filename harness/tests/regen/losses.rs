//! No import, export or save loses what a person made, or leaves an input out without a word.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Sandbox, case};
use crate::{FILE, stored, suite};

#[test]
fn imports_at_the_same_time_are_all_kept() {
    let sandbox = suite();
    sandbox.vectors("double", (0..5000).map(|number| case(&format!("c{number}"), "1", "2\n")));
    std::thread::scope(|scope| {
        for number in 0..4 {
            let sandbox = sandbox.write(&format!("{number}/double/new-{number}.in"), "3");
            scope.spawn(move || sandbox.conform(&format!("vectors import {number}")).exits(0).code);
        }
    });
    assert!((0..4).all(|number| stored(&sandbox, &format!("new-{number}"))["stdout"] == "6\n"));
}

#[test]
fn a_hand_written_answer_changes_only_with_replace_and_keeps_its_tags() {
    for answer_file in [None, Some("8\n")] {
        let sandbox = suite();
        sandbox.vectors("double", [json!({"id": "a", "tags": ["mine"], "stdin": "4", "stdout": "nine\n"})]);
        let before = sandbox.read(FILE);
        sandbox.write("in/double/a.in", "4");
        answer_file.map(|answer| sandbox.write("in/double/a.out", answer));
        sandbox.conform("vectors import in").exits(2).says("hand-written answer").says("--replace");
        assert_eq!(sandbox.read(FILE), before);
        sandbox.conform("vectors import in --replace").exits(0);
        assert_eq!(
            [&stored(&sandbox, "a")["stdout"], &stored(&sandbox, "a")["tags"]],
            [&json!("8\n"), &json!(["mine"])]
        );
    }
}

#[test]
fn every_input_of_a_contest_package_is_taken_and_every_other_file_named() {
    let sandbox = suite();
    let pairs = [
        ("a.in", "a.ans"),
        ("sub/b.in", "sub/b.out"),
        ("C.INP", "C.OUT"),
        ("input_1.txt", "output_1.txt"),
        ("07", "07.a"),
    ];
    for (input, answer) in pairs {
        sandbox.write(&format!("in/double/{input}"), "1").write(&format!("in/double/{answer}"), "given\n");
    }
    sandbox.write("in/double/bare.in", "1").write("in/double/notes.md", "").write("in/README", "");
    let ran = sandbox.conform("vectors import in");
    ran.exits(0).says("Took 5 answers from files, and 1 answer from the reference").says("notes.md").says("README");
    assert!(["a", "sub-b", "C", "1", "07"].iter().all(|id| stored(&sandbox, id)["stdout"] == "given\n"));
    sandbox.write("in/double/a.out", "other\n").conform("vectors import in").exits(2).says("different answers");
    sandbox.write("two/double/x-y.in", "1").write("two/double/x/y.in", "2");
    sandbox.conform("vectors import two").exits(2).says("would both be the case `x-y`");
}

#[test]
fn an_import_takes_or_refuses_all_that_the_files_say() {
    let sandbox = suite();
    let before = sandbox.read(FILE);
    for (name, contents, words) in [
        ("double/a.json", r#"{"exit": 2, "stderr": "error: no"}"#, "a.json gives an exit code or stderr"),
        ("double/a.json", r#"{"tags": ["invalid"]}"#, "the reference accepts it"),
        ("b.in", "1", "b.in is an input outside"),
        ("input/b.txt", "1", "b.txt is an input outside"),
    ] {
        sandbox.write("in/double/a.in", "1").write(&format!("in/{name}"), contents);
        sandbox.sh("conform vectors import in --task double; code=$?; rm -r in; exit $code").exits(2).says(words);
        assert_eq!(sandbox.read(FILE), before);
    }
    sandbox
        .write("in/double/a.in", "1")
        .write("in/double/a.out", "2\n")
        .write("in/double/.b.in", "")
        .write("in/other/c.in", "");
    sandbox.conform("vectors import in --task double").exits(0).says("in/double/.b.in").says("in/other");
    sandbox.write("in/double/a.json", r#"{"stderr": "note"}"#).conform("vectors import in --task double").exits(0);
    assert_eq!(stored(&sandbox, "a")["stderr"], "note");
}

#[test]
fn an_export_changes_a_file_only_with_replace() {
    let sandbox = suite();
    sandbox.sh("conform vectors export out && conform vectors export out").exits(0).omits("replaced");
    sandbox.write("out/double/big.out", "mine").sh("rm out/double/long.in").exits(0);
    sandbox.conform("vectors export out").exits(2).says("big.out").says("--replace");
    assert!(sandbox.read("out/double/big.out") == "mine" && !sandbox.path("out/double/long.in").exists());
    sandbox
        .conform("vectors export out --replace")
        .exits(0)
        .says("1 file with other contents replaced")
        .says("big.out");
}

#[test]
fn a_rewritten_file_keeps_its_mode_and_a_killed_writers_draft_is_cleared() {
    let sandbox = suite();
    fs::set_permissions(sandbox.path(FILE), fs::Permissions::from_mode(0o664)).unwrap();
    sandbox.write("vectors/.conform-draft-a1b2c3", "{").write("vectors/.tmpA1b2C3", "{");
    sandbox.write("one-more", "").sh("umask 077; conform vectors regen").exits(0).says("Wrote 1 file");
    assert_eq!(fs::metadata(sandbox.path(FILE)).unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(sandbox.sh("LC_ALL=C ls -A vectors").stdout, ".tmpA1b2C3\ndouble.json\n");
}

#[test]
fn more_tasks_than_open_files_can_be_imported() {
    let sandbox = Sandbox::new();
    for task in 0..150 {
        sandbox.write(&format!("in/t{task}/a.in"), "1").write(&format!("in/t{task}/a.out"), "1");
    }
    sandbox
        .write("conform.toml", "format = 1")
        .sh("ulimit -n 64; conform vectors import in")
        .exits(0)
        .says("150 files");
}

#[test]
fn the_references_known_failures_are_as_green_in_a_check_as_in_a_run() {
    let sandbox = suite();
    sandbox.write("crashes", "").edit(
        "conform.toml",
        "[impl.port]",
        "known-failures = [{ case = 'double/big', why = '' }]\n[impl.port]",
    );
    sandbox.conform("run").exits(0).says("1 known-failure");
    sandbox.conform("vectors check").exits(0);
}

#[test]
fn known_failures_are_about_the_suites_own_cases_alone() {
    let sandbox = suite();
    sandbox.edit("conform.toml", "[generator]", "known-failures = [{ case = 'double/*-[01]', why = '' }]\n[generator]");
    sandbox.conform("fuzz --cases 50").exits(0);
    sandbox.vectors("double", [case("other", "1", "2\n")]).sh("mv vectors other; conform run --vectors other").exits(0);
}
