//! The command line's mistakes, and how a manifest's commands reach their programs.

use std::fs;

use crate::rig::{MODES, Rig, answering, echo, tagged};
use crate::support::{Ran, case};

#[test]
fn a_filter_that_is_mistyped_or_selects_nothing_is_an_error() {
    let rig = Rig::new("[impl.python]\nrun = [\"true\"]");
    rig.vectors("reverse", [tagged(echo("first"), "edge"), echo("second"), tagged(echo("third"), "slow")]);
    for (flags, words) in [
        ("--impl pyhton", "nearest is `python`"),
        ("--task revrse", "nearest is `reverse`"),
        ("--case secnod", "nearest is `second`"),
        ("--tag egde", "nearest is `edge`"),
        ("--tag edge --case second", "no case is selected"),
        ("--case third", "add --slow"),
    ] {
        rig.conform(&format!("run {flags}")).exits(2).says(words);
    }
    assert!(!rig.path("log").exists());
}

#[test]
fn a_report_with_nowhere_to_go_is_refused_before_the_run() {
    let rig = Rig::new("");
    rig.vectors("t", [echo("a")]);
    for flag in ["--json", "--junit", "--html", "--markdown"] {
        for path in ["program.py/report", "vectors"] {
            rig.conform(&format!("run {flag} {path}")).exits(2).says(&format!("cannot write {path}"));
        }
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    // Another test's child may hold a copy of the reader between its fork and its exec.
    crate::rig::eventually("the pipe is closed", || std::io::Write::write(&mut &writer, b"!").is_err());
    Ran::of(rig.command("conform").arg("run").stdout(writer)).exits(2).says("closed pipe").omits("panic");
    assert!(!rig.path("log").exists());
}

#[test]
fn a_reader_that_leaves_during_the_run_costs_no_other_report() {
    let rig = Rig::new("build = [\"sh\", \"-c\", \"touch begun; until [ -e left ]; do sleep 0.05; done\"]");
    rig.vectors("t", [echo("a")]);
    let reader = "until [ -e begun ]; do sleep 0.05; done; exec <&-; touch left";
    rig.sh(&format!("{{ conform run --json r.json; echo $? > code; }} | {{ {reader}; }}")).omits("panic");
    assert_eq!(rig.read("code"), "0\n");
    assert_eq!(rig.json("r.json")["results"][0]["verdict"], "pass");
}

#[test]
fn printed_commands_work_under_a_folder_that_needs_quoting() {
    let long = "y".repeat(300);
    for (printed, mode) in ["n", &long].into_iter().zip(MODES) {
        let rig = Rig::new("");
        rig.vectors("t", [answering("it's [1]", 0, printed.as_bytes(), b"", "yes"), echo("fine")]);
        let above = |script: &str| rig.sh(&format!("cd .. && {script}"));
        let ran = above(&format!("conform run {mode} --config \"a b'é/conform.toml\""));
        let printed_after = |label| ran.exits(1).stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        assert_eq!(above(printed_after("  run  ")).exits(0).stdout, printed);
        above(printed_after("  rerun  ")).exits(1).says("1 mismatch").omits("1 pass");
    }
}

#[test]
fn the_task_goes_where_the_manifest_puts_it() {
    let rig = Rig::new("");
    rig.edit("conform.toml", "\"program.py\"", "\"{task}.py\"");
    fs::rename(rig.path("program.py"), rig.path("a.py")).unwrap();
    rig.write("b.py", rig.read("a.py").replace("self.line + self.rest()", "b'%d' % len(sys.argv) + self.rest()"));
    rig.vectors("a", [echo("one"), echo("two")]).vectors("b", [case("arguments", "\n", "1")]);
    rig.run("--fresh").gives(&["pass"; 3]);
    assert_eq!(rig.sh("echo | conform exec p b").exits(0).stdout, "1");
    // A worker has one argument more, `--serve`, so this program's two modes differ.
    rig.vectors("b", [case("arguments", "\n", "2")]);
    rig.run("--jobs 1").explains("passed while serving").gives(&["pass", "pass", "unstable"]);
}

#[test]
fn env_and_unset_reach_the_build_the_run_and_exec() {
    let rig = Rig::new(
        "[impl.sh]\nrun = [\"sh\", \"show.sh\"]\nbuild = [\"sh\", \"-c\", \"sh show.sh > seen\"]\n\
         env = { SET = \"a b\" }\nunset = [\"GONE\"]",
    );
    let seen = "a b, unset, kept\n";
    rig.write("show.sh", "echo \"$SET, ${GONE-unset}, $KEPT\"").vectors("t", [case("c", "", seen)]);
    let in_environment = |command| rig.sh(&format!("SET=old GONE=here KEPT=kept conform {command}"));
    in_environment("run --impl sh").exits(0);
    assert_eq!(rig.read("seen"), seen);
    assert_eq!(in_environment("exec sh t").stdout, seen);
}

#[test]
fn a_partial_port_runs_what_it_has_and_shows_its_holes() {
    let rig = Rig::new("tasks = [\"sort-*\"]");
    rig.vectors("search", [echo("die")]).vectors("sort-up", [echo("a")]);
    for mode in MODES {
        let run = rig.run(mode);
        let mut rows = run.gives(&["pass"]).exits(0).stdout.lines();
        assert!(rows.any(|row| row.split_whitespace().eq(["search", "-"])), "{}", run.ran.stdout);
    }
    rig.conform("run --task search").exits(2).says("no case is selected");
}
