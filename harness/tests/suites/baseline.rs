//! Accepted failures stay green only while they fail just as they did.

use crate::suite;
use crate::support::{Sandbox, case};

/// The port `p` runs the script in the file that its input names. `b` and `c` fail, and are accepted.
fn accepted(tables: &str) -> Sandbox {
    let sandbox = suite(&format!("[impl.p]\nrun = ['sh', '-c', 'sh $(cat).sh']\n{tables}"));
    sandbox.write("a.sh", "printf a").write("b.sh", "echo '[1, 2]'").write("c.sh", "exit 1");
    sandbox.vectors("t", ["c", "b", "a"].map(|id| case(id, id, id)));
    sandbox.conform("run --update-baseline").exits(0).says("2 added").says("p / t / b: wrong-output");
    sandbox
}

#[test]
fn another_wrong_answer_a_new_crash_a_new_failure_and_a_pass_are_all_red() {
    for (file, script) in
        [("b.sh", "echo 2"), ("b.sh", "exit 1"), ("c.sh", "echo 2"), ("a.sh", "echo 2"), ("b.sh", "printf b")]
    {
        let sandbox = accepted("");
        sandbox.conform("run").exits(0).says("4 pass, 2 known-failure");
        sandbox.write(file, script).conform("run --no-shrink").exits(1);
        sandbox.conform("run --update-baseline").exits(0);
        sandbox.conform("run").exits(0);
    }
}

#[test]
fn the_pin_overlooks_what_the_comparison_does() {
    let sandbox = accepted("[compare]\nstdout = 'json'");
    sandbox.write("b.sh", "echo '[1.0,2]'").conform("run").exits(0);
    sandbox
        .write("b.sh", "echo '[2,1]'")
        .conform("run --no-shrink")
        .exits(1)
        .says("another way than the baseline says");
}

#[test]
fn an_update_keeps_reasons_and_leaves_alone_what_it_did_not_select() {
    let sandbox = accepted("");
    let lines: Vec<String> = sandbox.read("baseline.json").lines().map(str::to_owned).collect();
    assert!(
        lines.len() == 4 && lines[1].contains(r#""case": "b""#) && lines[2].contains(r#""case": "c""#),
        "{lines:?}"
    );
    sandbox.edit("baseline.json", r#""wrong-output""#, r#""wrong-output", "why": "Upstream's bug.""#);
    sandbox.write("b.sh", "echo 3").write("c.sh", "printf c");
    sandbox.conform("run --update-baseline --case b").exits(0).says("0 added, 1 changed, 0 dropped");
    sandbox.conform("run --update-baseline --impl cat").exits(0).says("holds 2 known failures");
    sandbox.conform("run --update-baseline").exits(0).says("dropped  p / t / c: crash");
    assert_eq!(sandbox.json("baseline.json")["failures"][0]["why"], "Upstream's bug.");
}

#[test]
fn an_entry_for_a_case_or_a_program_that_is_gone_is_red_until_the_next_update() {
    for (file, old, new) in [("vectors/t.json", r#""id":"b""#, r#""id":"d""#), ("conform.toml", "[impl.p]", "[impl.q]")]
    {
        let sandbox = accepted("");
        sandbox.edit(file, old, new).conform("run --no-shrink").exits(1).says("that the suite does not have");
        sandbox.conform("run --update-baseline").exits(0).says("holds 2 known failures");
        sandbox.conform("run").exits(0);
    }
}

#[test]
fn shards_update_one_file_together_and_merge_to_green() {
    let sandbox = accepted("");
    let whole = sandbox.read("baseline.json");
    sandbox.sh("rm baseline.json; for i in 1 2 3; do conform run --update-baseline --shard $i/3 & done; wait");
    assert_eq!(sandbox.read("baseline.json"), whole);
    sandbox.sh("for i in 1 2; do conform run --shard $i/2 --json $i.json; done; conform report 1.json 2.json").exits(0);
}

#[test]
fn a_file_as_a_merge_or_an_editor_leaves_it_is_read_or_explained() {
    let sandbox = accepted("");
    let text = sandbox.read("baseline.json");
    let lines: Vec<&str> = text.lines().collect();
    sandbox.write(
        "baseline.json",
        format!(
            "\u{feff}{}",
            [lines[0], &format!("{},", lines[2]), lines[1], lines[1].trim_end_matches(','), lines[3]].join("\r\n")
        ),
    );
    sandbox.conform("run").exits(0);
    for (damaged, words) in
        [(text.replace("[\n", "[\n<<<<<<< HEAD\n"), "a merge conflict"), (text.replace("1,", "2,"), "newer conform")]
    {
        sandbox
            .write("baseline.json", &damaged)
            .conform("run --update-baseline")
            .exits(2)
            .says("baseline.json:")
            .says(words);
        assert_eq!(sandbox.read("baseline.json"), damaged);
    }
}

#[test]
fn any_number_of_crashes_is_accepted_at_once_and_the_file_may_lie_elsewhere() {
    let sandbox = suite("[impl.p]\nrun = ['false']");
    sandbox.edit("conform.toml", "format = 1", "format = 1\nbaseline = 'ci/known.json'");
    sandbox.vectors("t", (0..40).map(|number| case(&format!("c{number}"), "1", "1")));
    sandbox.conform("run --update-baseline").exits(0).says("ci/known.json holds 40");
    sandbox.conform("run").exits(0).says("40 known-failure");
    sandbox
        .edit("conform.toml", "['false']", "['no-such-program']")
        .conform("run --update-baseline")
        .exits(2)
        .says("holds 40");
}
