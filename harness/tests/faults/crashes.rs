//! Programs that die, and how that is told from a rejection.

use serde_json::Value;

use crate::rig::{MODES, Rig, answering, echo, repeated, with};

fn invalid(exit: u8, stderr: &str, expected_exit: u8) -> Value {
    with(answering("invalid", exit, b"", stderr.as_bytes(), ""), "exit", expected_exit)
}

#[test]
fn a_crash_tells_how_it_ended_and_whether_the_output_matched() {
    for mode in MODES {
        let rig = Rig::new("");
        rig.among_others(echo("die"), mode, "crash").explains("(SIGUSR1); its output did not match");
        rig.among_others(echo("throw"), mode, "crash").explains("code 1").ran.says("ValueError: the last straw");
        rig.among_others(echo("right-but-1"), mode, "crash").explains("exited with code 1; its output matched");
    }
}

#[test]
fn a_program_that_always_crashes_is_given_up_and_others_still_run() {
    for mode in MODES {
        let rig = Rig::new("[impl.cat]\nrun = [\"sh\", \"-c\", \"cat\"]");
        rig.vectors("t", repeated("die", 50));
        let run = rig.run(&format!("--jobs 1 {mode}"));
        run.ran.exits(1);
        assert_eq!(["crash", "not-run", "pass"].map(|verdict| run.count(verdict)), [5, 45, 50]);
    }
}

#[test]
fn a_panic_that_exits_2_is_no_rejection() {
    for mode in MODES {
        let rig = Rig::new("");
        rig.among_others(invalid(2, "error: no\n", 2), mode, "pass");
        let panic = invalid(2, "panic: runtime error: index out of range\n", 2);
        rig.among_others(panic, mode, "crash").explains("does not start as a rejection's does");
    }
}

#[test]
fn the_manifest_may_say_what_a_rejection_is() {
    for mode in MODES {
        let rig = Rig::new("[rejection]\nexit = 65\nprefix = \"bad input\"");
        rig.among_others(invalid(65, "bad input: 7", 65), mode, "pass");
        rig.among_others(invalid(65, "error: 7", 65), mode, "crash");
        rig.among_others(invalid(2, "error: 7", 65), mode, "crash");
        rig.among_others(invalid(65, "bad input: 7", 0), mode, "mismatch").explains("rejected the input");
    }
}

#[test]
fn a_program_that_cannot_be_started_is_a_crash() {
    let rig = Rig::new("[impl.script]\nrun = [\"./script\"]");
    rig.write("script", "#!/no/such/interpreter\n").vectors("t", [echo("a")]).sh("chmod +x script");
    let run = rig.run("");
    run.explains("could not be started").gives(&["pass", "crash"]).exits(1);
}
