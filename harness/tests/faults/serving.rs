//! Workers that die, break the protocol, or differ from a fresh process.

use crate::rig::{FRESH, Rig, SERVED, answering, brief, echo, repeated, tagged, with};

fn ten_with_third(third: &str) -> impl Iterator<Item = serde_json::Value> {
    (1..=10).map(move |number| if number == 3 { echo(third) } else { echo(&format!("c{number}")) })
}

#[test]
fn the_case_that_kills_a_worker_is_blamed_even_if_earlier_replies_were_lost() {
    for rig in [Rig::new(""), Rig::with_habit("buffered")] {
        rig.vectors("t", ten_with_third("die"));
        let mut expected = ["pass"; 10];
        expected[2] = "crash";
        rig.run("--jobs 1").gives(&expected).exits(1);
        assert!(rig.read("log").contains("served c10\n"));
    }
}

#[test]
fn the_case_that_hangs_a_buffering_worker_is_blamed() {
    let rig = Rig::with_habit("buffered");
    rig.edit("conform.toml", "60s", "2s");
    let run = rig.among_others(brief(echo("sleep")), SERVED, "timeout");
    assert!(run.result(0)["note"].is_null());
}

#[test]
fn cases_whose_buffered_replies_take_longer_than_one_limit_pass() {
    // Quick cases at the start make the harness send the slow ones ahead all together.
    for quick in [0, 21] {
        let rig = Rig::with_habit("buffered");
        rig.edit("conform.toml", "60s", "1s").vectors("t", repeated("fine", quick).chain(repeated("doze", 60)));
        let run = rig.run("--jobs 1");
        assert_eq!((run.ran.code, run.count("pass")), (0, quick + 60), "{}", run.ran.both());
    }
}

#[test]
fn a_worker_that_dies_only_after_many_requests_is_unstable() {
    for cases in [50, 200] {
        let rig = Rig::with_habit("mortal");
        rig.vectors("t", repeated("fine", cases));
        let run = rig.run("--jobs 1");
        run.explains("exited with code 3").ran.exits(1);
        assert!((1..=5).contains(&run.count("unstable")), "{}", run.ran.both());
        assert_eq!(run.count("unstable") + run.count("pass"), cases);
    }
}

#[test]
fn a_broken_frame_is_named_for_what_it_looks_like() {
    let rig = Rig::new("");
    rig.among_others(echo("stray"), SERVED, "protocol").explains("stray line").explains("debug: here");
    rig.among_others(echo("huge"), SERVED, "protocol").explains("huge length");
    rig.among_others(brief(echo("short")), SERVED, "protocol").explains("wrong length");
}

#[test]
fn a_worker_that_never_flushes_is_told_so() {
    let rig = Rig::with_habit("unflushed");
    rig.edit("conform.toml", "60s", "1s").vectors("t", repeated("fine", 10));
    let run = rig.run("--jobs 1");
    run.explains("never flushes").ran.exits(1);
    assert_eq!((run.count("timeout"), run.count("not-run")), (2, 8));
}

#[test]
fn a_program_that_does_not_serve_is_told_so() {
    let rig = Rig::new("[impl.plain]\nrun = [\"false\"]\nserve = true");
    rig.vectors("t", [echo("a"), echo("b")]);
    rig.run("").explains("does it offer --serve?").gives(&["pass", "pass", "protocol", "protocol"]);
}

#[test]
fn state_kept_between_cases_is_unstable() {
    let rig = Rig::new("");
    rig.among_others(echo("remember"), FRESH, "pass");
    rig.among_others(echo("remember"), SERVED, "unstable").explains("state is kept between cases");
    rig.vectors("t", repeated("remember", 40));
    let run = rig.run("--jobs 1");
    assert_eq!((run.count("pass"), run.count("unstable")), (1, 39));
}

#[test]
fn a_fresh_process_that_differs_in_any_way_is_unstable() {
    let rig = Rig::new("");
    rig.among_others(tagged(echo("wrong-when-fresh"), "example"), SERVED, "unstable").explains("passed while serving");
    rig.among_others(echo("wrong-both-ways"), SERVED, "unstable").explains(r#"printed "fresh\n" in a fresh process"#);
    rig.among_others(answering("wrong", 0, b"no", b"", "yes"), SERVED, "mismatch");
}

#[test]
fn examples_and_one_invalid_case_also_get_their_own_process() {
    let rig = Rig::new("");
    let invalid = |id| tagged(with(answering(id, 2, b"", b"error: no", ""), "exit", 2), "invalid");
    let example = |word| tagged(echo(word), "example");
    rig.vectors("t", [example("one"), echo("plain"), invalid("bad"), invalid("worse"), example("two")]);
    rig.run("--jobs 1").gives(&["pass"; 5]);
    let served = "served one\nserved plain\nserved unhex\nserved unhex\nserved two\n";
    assert_eq!(rig.read("log"), format!("{served}fresh one\nfresh two\nfresh unhex\n"));
    rig.write("log", "");
    rig.run("--jobs 1 --fresh");
    assert_eq!(rig.read("log"), served.replace("served", "fresh"));
}
