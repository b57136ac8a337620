//! Programs that would block a careless parent, and children that outlive them.

use crate::rig::{FRESH, MODES, Rig, SERVED, brief, echo, tagged};
use crate::support::case;

fn five_megabytes(first_line: &str) -> String {
    format!("{first_line}\n{}", "0123456789".repeat(500_000))
}

#[test]
fn echoing_while_still_reading_passes() {
    let input = five_megabytes("stream");
    for mode in MODES {
        Rig::new("").among_others(case("big", &input, &input), mode, "pass");
    }
}

#[test]
fn a_megabyte_of_stderr_passes_and_little_of_it_is_kept() {
    for mode in MODES {
        let rig = Rig::new("");
        rig.among_others(echo("chatter"), mode, "pass");
        let run = rig.among_others(echo("chatter-and-die"), mode, "crash");
        let kept = run.divergence()["stderr"].as_str().unwrap();
        assert!(kept.len() < 10_000 && kept.ends_with("the last straw\n"), "{kept}");
    }
}

#[test]
fn answering_without_reading_passes() {
    for mode in MODES {
        Rig::new("").among_others(case("big", &five_megabytes("deaf"), "deaf\n"), mode, "pass");
    }
}

#[test]
fn hanging_with_the_input_unread_is_a_timeout() {
    for mode in MODES {
        Rig::new("").among_others(brief(case("big", &five_megabytes("sleep"), "")), mode, "timeout");
    }
}

#[test]
fn a_child_that_holds_stdout_open_is_killed_with_a_warning() {
    for word in ["orphan", "escape"] {
        // An example has a process of its own in a served run too.
        for (mode, case) in [(FRESH, echo(word)), (SERVED, tagged(echo(word), "example"))] {
            let run = Rig::new("").among_others(case, mode, "pass");
            run.ran.says("warning").says("left a child process running");
            assert!(run.result(2)["note"].is_string() && run.result(3)["note"].is_null());
        }
    }
}

#[test]
fn a_child_in_its_own_session_does_not_survive_a_timeout() {
    for mode in MODES {
        let rig = Rig::new("");
        rig.among_others(brief(echo("escape-and-wait")), mode, "timeout");
        assert!(rig.path("waiting").exists());
    }
}
