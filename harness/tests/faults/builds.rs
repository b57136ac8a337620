//! When programs are built, and what a build that fails costs.

use std::fs;

use crate::rig::{MODES, Rig, echo, repeated};
use crate::support::Ran;

/// Beside `p`, a program that is its sources joined together. Each build adds a line to `builds`.
fn built() -> Rig {
    let rig = Rig::new("[impl.built]\nrun = [\"sh\", \"out\"]\nbuild = [\"sh\", \"build.sh\"]\nsources = [\"src\"]");
    rig.write("build.sh", "echo >> builds\n: > out\nsleep 0.2\ncat src/* > out\n");
    rig.write("src/1", "cat\n").write("src/2", "exit 0\n").vectors("t", [echo("a")]);
    rig.write(".gitignore", "log\n");
    rig
}

fn builds(rig: &Rig) -> usize {
    rig.read("builds").lines().count()
}

#[test]
fn a_failed_build_gives_the_compilers_words_and_the_others_still_run() {
    let rig = built();
    rig.write("build.sh", "echo 'main.c:3: expected ;' >&2\nexit 1\n");
    for mode in MODES {
        rig.run(mode).gives(&["pass", "not-run"]).exits(2).says("built failed to build").says("main.c:3: expected ;");
    }
}

#[test]
fn a_missing_toolchain_says_how_to_install_it_and_the_others_still_run() {
    for commands in ["run = [\"out\"]\nbuild = [\"no-such-tool\"]", "run = [\"no-such-tool\"]"] {
        let rig = Rig::new(&format!("[impl.absent]\n{commands}\ninstall = \"apt install the-tool\""));
        rig.vectors("t", [echo("a")]);
        rig.run("").gives(&["pass", "not-run"]).exits(2).says("`no-such-tool`").says("apt install the-tool");
    }
}

#[test]
fn a_source_edited_with_its_mtime_kept_or_deleted_is_rebuilt() {
    let rig = built();
    rig.run("").gives(&["pass", "pass"]);
    rig.sh("cp -p src/2 old && echo 'exit 1' > src/2 && touch -r old src/2").exits(0);
    rig.run("").gives(&["pass", "crash"]);
    fs::remove_file(rig.path("src/2")).unwrap();
    rig.run("").gives(&["pass", "pass"]);
    assert_eq!(builds(&rig), 3);
}

#[test]
fn a_deleted_output_or_a_changed_command_is_rebuilt() {
    let rig = built();
    rig.run("").ran.exits(0);
    fs::remove_file(rig.path("out")).unwrap();
    rig.run("").ran.exits(0);
    rig.edit("conform.toml", "\"build.sh\"", "\"build.sh\", \"-O2\"");
    rig.run("").ran.exits(0);
    assert_eq!(builds(&rig), 3);
}

#[test]
fn a_warm_run_of_one_task_neither_builds_nor_opens_other_vectors() {
    let rig = built();
    rig.run("").ran.exits(0).says("building built");
    rig.write("vectors/other.json", "reading this would be an error").sh("touch src/*");
    rig.run("--task t").ran.exits(0).omits("building");
    assert_eq!(builds(&rig), 1);
    rig.conform("run").exits(2).says("other.json");
}

#[test]
fn two_runs_at_once_build_once_and_are_both_right() {
    let rig = built();
    rig.vectors("t", repeated("fine", 10));
    std::thread::scope(|scope| {
        for mode in MODES {
            let rig = &rig;
            scope.spawn(move || rig.conform(&format!("run {mode} --json same.json")).exits(0).says("20 pass").code);
        }
    });
    assert_eq!(builds(&rig), 1);
    assert_eq!(rig.json("same.json")["results"].as_array().unwrap().len(), 20);
    assert_eq!(rig.processes(), [""; 0]);
}

#[test]
fn exec_builds_silently_and_becomes_the_program() {
    let rig = built();
    rig.write("src/2", "echo \"$$ $*\" >&2\nexit 7\n");
    let Ran { code, stdout, stderr } = rig.sh("echo in > in; echo $$ > pid; exec conform exec built t --help < in");
    assert_eq!((code, &*stdout, stderr), (7, "in\n", format!("{} t --help\n", rig.read("pid").trim())));
    assert_eq!(rig.sh(r"printf 't 2\nhi' | conform exec p --serve").exits(0).stdout, "conform 1\n0 2 0\nhi");
    rig.conform("exec biult t").exits(2).says("`built`");
    assert_eq!(rig.processes(), [""; 0]);
}
