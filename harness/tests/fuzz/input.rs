//! The manifest's `[input]` tables.

use crate::ports::minimal_inputs;
use crate::support::Sandbox;

/// The port differs on each input for which `condition` holds.
fn suite(input_table: &str, condition: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = "format = 1\nreference = 'right'\n[[cases]]\ntask = 'echo'\nstdin = 'cases/{id}.in'\n\
                    [impl.right]\nsolve = 'right.py'\n[impl.port]\nsolve = 'port.py'\n";
    sandbox
        .write("conform.toml", format!("{manifest}{input_table}"))
        .write("cases/plain.in", "tea")
        .write("right.py", "def solve(task, data):\n    return b'same'\n")
        .write("port.py", format!("def solve(task, data):\n    return b'other' if {condition} else b'same'\n"));
    sandbox
}

const FUZZ: &str = "fuzz --seed 1 --cases 1500 --no-feedback --shrink-time 1m";

#[test]
fn fuzzing_keeps_to_the_pattern_and_a_task_may_have_its_own() {
    let sandbox = suite("[input]\npattern = '[a-z]+'\n", "not (data.isalpha() and data.islower())");
    sandbox.conform(FUZZ).exits(0).says("Fuzzed 1500 cases");
    sandbox.edit("conform.toml", "[input]", "[input.task.echo]\npattern = '[a-zA-Z]+'\n[input]");
    let (ran, record) = sandbox.record(FUZZ);
    let minimal = minimal_inputs(&record);
    assert!(minimal.iter().all(|input| input.chars().all(|c| c.is_ascii_alphabetic())), "{}", ran.exits(1).stdout);
    ran.exits(1);
}

#[test]
fn shrinking_keeps_to_the_pattern() {
    let sandbox = suite("[input]\npattern = 'te[a-z]+'\n", "True");
    let (ran, record) = sandbox.record("run --shrink-time 1m");
    assert_eq!(minimal_inputs(&record), ["tea"], "{}", ran.stdout);
}

#[test]
fn a_word_list_gives_a_word_that_is_in_no_code() {
    let sandbox = suite("[input]\nwords = ['words.txt']\n", "bytes(reversed(b'ajnortic')) in data");
    sandbox.write("words.txt", "one\r\ntwo\r\n").conform(FUZZ).exits(0);
    sandbox.write("words.txt", "one\r\ncitronja\r\n").conform(FUZZ).exits(1).says("citronja");
}

#[test]
fn a_mistake_in_the_table_is_named() {
    for (table, told) in [
        ("[input]\npattern = '[a-z'", "the pattern `[a-z` does not compile"),
        ("[input]\npattern = 'a)(b'", "does not compile"),
        ("[input]\npattern = 'te'", "`te` in [input] does not match the whole input of echo/plain"),
        ("[input]\npattern = 'tea'", "no new input of echo matches the pattern"),
        ("[input]\nwords = ['lost.txt']", "lost.txt"),
        ("[input.task.ecko]\npattern = '.*'", "[input.task.ecko] names no task"),
    ] {
        suite(table, "False").conform(FUZZ).exits(2).says(told);
    }
}
