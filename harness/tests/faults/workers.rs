//! A worker's own faults are red, whichever case they strike and whether or not that case is excused.

use crate::rig::{Rig, SERVED, brief, echo, repeated, tagged};

fn modelled(fault: &str, when: &str, modes: &str, more: &str) -> Rig {
    let rig = Rig::new(more);
    rig.write("model.py", include_str!("model.py"));
    rig.edit("conform.toml", "\"program.py\"", &format!("'model.py', '{fault}', '{when}', '{modes}'"));
    rig
}

#[test]
fn a_worker_that_does_not_end_quietly_is_told_what_it_did() {
    for (fault, what) in [("crash", "SIGABRT"), ("noise", r#"printed "noise\n""#), ("hang", "still running after")] {
        let rig = modelled(fault, "end", "served", "");
        rig.vectors("t", [brief(echo("a"))]);
        rig.run(SERVED).gives(&["pass"]).exits(1).says("when its input ends").says(what);
    }
}

#[test]
fn a_broken_stand_alone_mode_is_found_in_every_task_with_no_tag_to_go_by() {
    let rig = modelled("noise", "end", "fresh", "");
    rig.vectors("t", [echo("a"), echo("b")]).vectors("u", [echo("c")]);
    rig.run(SERVED).gives(&["unstable", "pass", "unstable"]).exits(1);
}

#[test]
fn a_worker_that_always_hangs_on_its_seventh_request_is_unstable_and_is_given_up() {
    for cases in [8, 140] {
        let rig = modelled("hang", "request-7", "served", "");
        rig.vectors("t", repeated("fine", cases).map(brief));
        let run = rig.run("--jobs 1");
        run.explains("had a worker that ran past the time limit").ran.exits(1);
        assert!(run.count("unstable") == 1 && run.count("pass") < 30, "{}", run.ran.both());
    }
}

#[test]
fn a_known_failure_does_not_cover_its_worker() {
    let rig = modelled("crash", "request-4", "served", "known-failures = [{ case = 't/d', why = 'It is wrong.' }]");
    let wrong = crate::support::case("d", "d\n", "other\n");
    rig.vectors("t", [echo("a"), echo("b"), echo("c"), wrong, echo("e")]);
    for jobs in ["--jobs 1", "--jobs 2"] {
        rig.run(jobs).gives(&["pass", "pass", "pass", "unstable", "pass"]).exits(1);
    }
}

#[test]
fn floods_in_fresh_processes_are_not_all_held_at_once() {
    let rig = Rig::new("[limits.task.t]\noutput = '8MiB'");
    let examples = repeated("flood-when-fresh", 40).chain([echo("probe")]).map(|case| tagged(case, "example"));
    rig.vectors("t", examples);
    assert_eq!(rig.run("--jobs 1").count("unstable"), 40);
    assert!(rig.harness_mib("VmHWM") < 100);
}
