//! A report replaces nothing that a run reads, says what was left out, and is never a stale one.

use crate::rig::{Rig, echo, tagged};

const ALL_REPORTS: &str = "--json r.json --junit r.xml --html r.html --markdown r.md";

#[test]
fn no_earlier_report_survives_a_run_that_cannot_start() {
    for (file, command) in [("vectors/t.json", "run"), ("conform.toml", "fuzz"), ("conform.toml", "report gone.json")] {
        let rig = Rig::new("");
        rig.vectors("t", [echo("a")]).conform(&format!("run {ALL_REPORTS}")).exits(0);
        rig.write(file, "{").conform(&format!("{command} {ALL_REPORTS}")).exits(2);
        rig.sh("ls r.*").omits("r.json").omits("r.xml").omits("r.html").omits("r.md");
    }
}

#[test]
fn a_report_is_never_written_over_what_the_command_reads() {
    let rig = Rig::new("build = ['true']\nsources = ['lib']");
    rig.vectors("t", [echo("a")]).write("sol.py", "print(input())").write("lib/helper.py", "");
    rig.sh("ln -s conform.toml link && conform run --json r.json").exits(0);
    let everything = || rig.sh("ls vectors; cat conform.toml vectors/* *.py lib/* r.json").stdout;
    let before = everything();
    for command in [
        "run --json vectors/t.json",
        "run --json vectors/new.json",
        "run --markdown conform.toml",
        "run --markdown link",
        "run --html lib/../program.py",
        "run --junit lib/helper.py",
        "check t sol.py --html sol.py",
        "check t --html sol.py -- python3 sol.py",
        "report r.json --html r.json",
        "report r.json --json vectors/t.json",
    ] {
        rig.conform(command).exits(2).says("no report is written there");
        assert_eq!(everything(), before, "{command}");
    }
}

#[test]
fn a_task_or_an_implementation_that_would_be_judged_on_nothing_is_an_error() {
    let rig = Rig::new("[impl.q]\nrun = ['false']\ntasks = ['tt']");
    rig.vectors("t", [echo("a")]).conform("run").exits(2).says("q names the task `tt`").says("nearest is `t`");
    rig.vectors("tt", [echo("a")]).conform("run --impl p,q --task t").exits(2).says("no case is selected for q");
    rig.vectors("tt", []).conform("run --impl p").exits(2).says("`tt` has no case");
}

#[test]
fn the_summary_counts_the_cases_that_were_left_out() {
    let rig = Rig::new("tasks = ['t']");
    rig.vectors("t", [echo("a"), tagged(echo("b"), "slow"), tagged(echo("c"), "layout")]).vectors("u", [echo("d")]);
    let ran = rig.conform(&format!("run {ALL_REPORTS}"));
    ran.exits(0).says("Left out: 1 case tagged slow; add --slow").says("1 case in tasks that no chosen");
    assert!(["r.json", "r.html", "r.md"].iter().all(|name| rig.read(name).contains("tagged slow")));
    rig.conform("check t -- cat").exits(0).says("1 case tagged layout; add --layout");
    rig.conform("run --slow --task t").exits(0).omits("Left out");
}

#[test]
fn every_junit_suite_and_test_has_a_time_and_every_test_a_class() {
    let rig = Rig::new("[impl.unbuilt]\nrun = ['true']\nbuild = ['false']");
    rig.vectors("t", [echo("a")]).conform("run --junit r.xml").exits(2);
    let text = rig.read("r.xml");
    let xml = roxmltree::Document::parse(&text).unwrap();
    let having =
        |tag: &str, key: &str| xml.descendants().filter(|n| n.has_tag_name(tag) && n.has_attribute(key)).count();
    assert_eq!([having("testsuite", "time"), having("testcase", "time"), having("testcase", "classname")], [3; 3]);
}

#[test]
fn an_error_while_explaining_costs_no_verdict() {
    let rig = Rig::new("");
    // The input's file is checked once and then trusted, so its loss shows only when it is next read.
    let hash = "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865";
    rig.write(&format!(".conform/cache/{hash}"), "1\n");
    rig.write("conform.toml", "format = 1\n[impl.p]\nrun = ['sh', '-c', 'rm .conform/cache/*; echo 2']");
    rig.vectors("t", [serde_json::json!({"id": "a", "stdin": {"sha256": hash, "bytes": 2}, "stdout": "1\n"})]);
    let run = rig.run("");
    run.gives(&["mismatch"]).exits(2).says("FAIL p / t").says("error:");
}
