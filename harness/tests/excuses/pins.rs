//! A pin excuses one input, with one outcome.

use crate::number::{DROPS_THE_SIGN, FUZZ, Number, RIGHT, minimal_inputs};
use crate::support::{Sandbox, column, verdicts};

fn pinned(port: &str) -> Number {
    let suite = Number::with(port);
    suite.conform(&format!("{FUZZ} --update-baseline")).exits(0).says("1 added");
    suite
}

#[test]
fn run_replays_a_pinned_input_and_holds_it_to_its_outcome() {
    let suite = pinned(DROPS_THE_SIGN);
    assert_eq!(suite.json("baseline.json")["causes"][0]["stdin"], "-1\n");
    let (ran, record) = suite.record("run");
    ran.exits(0).says("Excused: 1 failure of port, by the baseline.");
    assert_eq!(verdicts(&record), ["pass", "pass", "pass", "pass", "pass", "pass", "known-failure"]);
    suite.conform(&format!("run --case {}", column(&record, "case")[6])).exits(0).says("1 known-failure");

    suite.port("return 2 * n if n >= 0 else 0").conform("run").exits(1).says("another way than the baseline says");
    suite.conform("run --update-baseline").exits(0).says("1 changed");
    suite.port(RIGHT).conform("run").exits(1).says("1 unexpected-pass");
    suite.conform(FUZZ).exits(0).says("no longer fails on \"-1\\n\"");
    suite.conform("run --update-baseline").exits(0).says("1 dropped");
    suite.conform("run").exits(0).says("All conform: 6 pass in");
}

#[test]
fn another_input_with_the_pinned_bug_is_red_and_is_listed_last_with_the_reason() {
    let suite = pinned(DROPS_THE_SIGN);
    suite.edit("baseline.json", "\"kind\"", "\"why\": \"It has no sign.\", \"kind\"");
    suite.port("return 1 // 0 if n == 0 else 2 * abs(n)");
    let ran = suite.conform(FUZZ);
    ran.exits(1).says("It looks like a failure that the baseline pins. It has no sign.");
    assert!(ran.stdout.find("port / double: crash").unwrap() < ran.stdout.find("port / double: mismatch").unwrap());
}

#[test]
fn a_second_bug_beside_a_pinned_one_is_red() {
    let rejects = "if n < 0: raise RejectionError('negative')\nreturn 2 * n";
    let adds_one = "return 2 * abs(n) + (n < -10**12)";
    for (first, second) in [(rejects, "raise RejectionError('no')"), (DROPS_THE_SIGN, adds_one)] {
        pinned(first).port(second).conform(FUZZ).exits(1);
    }
}

#[test]
fn a_pinned_hang_excuses_no_other_and_unrun_inputs_are_never_green() {
    let suite = Number::with("while n < 0: pass\nreturn 2 * n");
    suite.append("[limits]\ntime = '500ms'");
    suite.conform("fuzz --seed 1 --cases 600 --no-shrink --update-baseline").exits(0).says("timeout on");
    suite.conform("run").exits(0).says("1 known-failure");
    let (ran, record) =
        suite.port("while n not in (3, 17, 250): pass\nreturn 2 * n").record("fuzz --seed 1 --cases 600 --no-shrink");
    ran.exits(1);
    assert!(verdicts(&record).contains(&"not-run") && verdicts(&record).contains(&"timeout"), "{}", ran.stdout);
}

#[test]
fn a_run_with_a_time_waits_out_only_its_first_hang() {
    // The port notes each hang, so that they are counted and the test is not timed.
    let suite = Number::with(
        "while n not in (3, 17, 250): open('hangs', 'a').write('x'); __import__('time').sleep(600)\nreturn 2 * n",
    );
    suite.append("[limits]\ntime = '1s'");
    suite.conform("fuzz --seed 1 --time 1ms --jobs 1").exits(1).says("timeout in 1 case");
    assert!(suite.read("hangs").len() <= 3, "{}", suite.read("hangs"));
}

#[test]
fn the_pin_of_a_stored_case_does_not_follow_its_id_to_another_input() {
    let suite = Number::with("if n > 99: raise RejectionError('large')\nreturn 2 * n");
    suite.conform("run --update-baseline").exits(0).says("1 added");
    suite.conform("run").exits(0);
    suite.write("in/250", "251\n").conform("run").exits(1);
}

#[test]
fn a_port_that_keeps_state_is_named_and_not_pinned() {
    let suite = Number::with(
        "seen = globals().setdefault('seen', set())\nold = abs(n) in seen\nseen.add(abs(n))\nreturn 2 * n + (old and n > 1000)",
    );
    let (ran, record) = suite.record(&format!("{FUZZ} --update-baseline"));
    ran.exits(1).says("unstable").says("but passed in a fresh process");
    assert!(minimal_inputs(&record).len() == 1 && !suite.path("baseline.json").exists(), "{}", ran.stdout);
}

#[test]
fn shards_merge_with_their_pinned_inputs() {
    let suite = pinned(DROPS_THE_SIGN);
    suite.sh("conform run --shard 1/2 --json 1.json && conform run --shard 2/2 --json 2.json").exits(0);
    assert_eq!(verdicts(&suite.record("report 2.json 1.json").1), verdicts(&suite.record("run").1));
}

#[test]
fn a_merge_conflict_is_named_by_its_line_and_nothing_is_written() {
    let suite = pinned(DROPS_THE_SIGN);
    let conflict =
        suite.read("baseline.json").replace("\n{\"impl\"", "\n<<<<<<< ours\n=======\n>>>>>>> theirs\n{\"impl\"");
    for command in ["run", "run --update-baseline", "fuzz --update-baseline"] {
        suite.write("baseline.json", &conflict).conform(command).exits(2).says("baseline.json:3: a merge conflict");
        assert_eq!(suite.read("baseline.json"), conflict);
    }
}

#[test]
fn a_released_baseline_with_nearby_inputs_opens_whole_as_pins() {
    let sandbox = Sandbox::new();
    sandbox.copy("harness/tests/formats/1-nearby", ".");
    let cause = sandbox.json("baseline.json")["causes"][0].clone();
    let right = cause["nearby"].as_object().unwrap().values().filter(|pin| *pin == "right").count();
    let wrong = 1 + cause["nearby"].as_object().unwrap().len() - right;
    assert!(right > 0 && wrong > 1);
    for command in ["run", "run --update-baseline", "run"] {
        sandbox.conform(command).exits(0).says(&format!("{} pass, {wrong} known-failure", 2 + right));
    }
    assert_eq!(sandbox.read("baseline.json").matches("It rounds toward zero.").count(), wrong);
    sandbox.edit("port.py", "-(-n // 2)", "-(-n // 2) + (n == -4)").conform("run").exits(1).says("-4");
}
