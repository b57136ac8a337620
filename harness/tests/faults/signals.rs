//! Signals to the harness itself.

use std::fs;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::rig::{MODES, Rig, echo, eventually};
use crate::support::verdicts;

const CAUGHT: [(Signal, i32); 2] = [(Signal::INT, 130), (Signal::TERM, 143)];

/// Runs a shell command that becomes conform, and signals it once a program has made `waiting`.
fn signalled(rig: &Rig, script: &str, signal: Signal) -> Child {
    let harness = rig.command("sh").args(["-c", script]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the program is waiting", || fs::remove_dir(rig.path("waiting")).is_ok());
    kill_process(Pid::from_child(&harness), signal).unwrap();
    harness
}

fn stuck_at_the_third_case() -> Rig {
    let rig = Rig::new("");
    rig.vectors("t", ["a", "right-but-1", "escape-and-wait", "d"].map(echo));
    rig
}

#[test]
fn an_interrupted_run_kills_its_children_and_reports_what_it_has() {
    for (signal, code) in CAUGHT {
        for mode in MODES {
            let rig = stuck_at_the_third_case();
            let script = format!("exec conform run --jobs 1 {mode} --json record.json > report");
            assert_eq!(signalled(&rig, &script, signal).wait().unwrap().code(), Some(code));
            assert_eq!(rig.processes(), [""; 0]);
            let record = rig.json("record.json");
            assert_eq!(verdicts(&record), ["pass", "crash", "not-run", "not-run"]);
            assert_eq!(record["interrupted"], true);
            assert!(rig.read("report").contains("Interrupted: 1 pass, 1 crash, 2 not-run"));
        }
    }
}

#[test]
fn programs_do_not_outlive_a_harness_that_is_killed_outright() {
    for mode in MODES {
        let rig = stuck_at_the_third_case();
        let status = signalled(&rig, &format!("exec conform run {mode}"), Signal::KILL).wait().unwrap();
        assert_eq!(status.code(), None);
        eventually("no process is left", || rig.processes().is_empty());
    }
}

#[test]
fn an_interrupted_build_is_killed_and_made_again() {
    let rig = Rig::new("build = [\"sh\", \"build.sh\"]\nsources = [\"program.py\"]");
    rig.write("build.sh", "mkdir waiting; sleep 600").vectors("t", [echo("a")]);
    assert_eq!(signalled(&rig, "exec conform run", Signal::INT).wait().unwrap().code(), Some(130));
    rig.write("build.sh", "");
    rig.run("").ran.exits(0).says("building p");
}

#[test]
fn a_run_under_nohup_survives_a_hangup() {
    let rig = Rig::new("build = [\"sh\", \"-c\", \"mkdir waiting; until [ -e go ]; do sleep 0.05; done\"]");
    rig.vectors("t", [echo("a")]);
    let mut harness = signalled(&rig, "exec nohup conform run", Signal::HUP);
    rig.write("go", "");
    assert_eq!(harness.wait().unwrap().code(), Some(0));
}

#[test]
fn an_interrupted_regeneration_leaves_the_golden_files_whole() {
    let generator =
        r#"[ "$1" = tasks ] && exec printf 'a\nb\n'; printf '{"id": "c", "stdin": "%s"}\n' "$(cat "$2.word")""#;
    for (signal, code) in CAUGHT {
        let rig = Rig::new("[generator]\nrun = [\"sh\", \"generator.sh\"]");
        rig.edit("conform.toml", "format = 1\n", "format = 1\nreference = \"p\"\n").write("generator.sh", generator);
        rig.write("a.word", "old").write("b.word", "old").conform("vectors regen").exits(0);
        let golden = || rig.sh("ls -A vectors; cat vectors/*").stdout;
        let before = golden();
        rig.write("a.word", "new").write("b.word", "escape-and-wait");
        assert_eq!(signalled(&rig, "exec conform vectors regen --jobs 1", signal).wait().unwrap().code(), Some(code));
        assert!(rig.read("log").contains("new"));
        assert_eq!(golden(), before);
        assert_eq!(rig.processes(), [""; 0]);
    }
}
