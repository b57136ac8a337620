//! A fork of Python passes a case only if it does what a fresh process does.

use std::collections::HashSet;
use std::fs;

use crate::sum_suite;
use crate::support::{Sandbox, case, checkout, verdicts};

/// The server puts a function of its own in the place of this built-in one.
const IS_WARM: &str = "type(sys.getrecursionlimit) is not type(len)";

/// The programs in `programs` are named for whether they are right, and for what is odd about them.
#[test]
fn odd_programs_are_judged_as_when_fresh() {
    let sandbox = sum_suite(4);
    sandbox.copy("harness/tests/warm/programs", ".");
    let names = fs::read_dir(checkout().join("harness/tests/warm/programs")).unwrap();
    let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(".py") && !name.starts_with("numbers")).collect();
    assert!(names.len() > 5);
    for name in names.iter().filter(|name| !name.contains("numpy") || sandbox.sh("python3 -c 'import numpy'").code == 0)
    {
        let limit = if name.contains("loop") { "2s" } else { "1m" };
        // With one seed all the cases share a server, so one that leaves anything behind would be seen.
        let check = |flags: &str| {
            let flags = format!("--jobs 1 --no-shrink --time-limit {limit} --json record.json {flags}");
            (sandbox.sh(&format!("PYTHONHASHSEED=1 conform check sum {name} {flags}")), sandbox.json("record.json"))
        };
        let ((ran, warm), (_, fresh)) = (check(""), check("--fresh"));
        assert_eq!(verdicts(&warm), verdicts(&fresh), "{name}\n{}", ran.both());
        assert_eq!(ran.code, i32::from(name.starts_with("wrong")), "{name}\n{}", ran.both());
    }
}

/// Writes a right `sum.py` that runs `code`, and notes for each case whether it ran warm and the value of `note`.
fn write_noting(sandbox: &Sandbox, code: &str, note: &str) {
    let program = format!(
        "import os, sys\n{code}\nn, *values = map(int, open('/dev/stdin').read().split())\n\
         with open('notes', 'a') as notes: notes.write(f'{{{IS_WARM}}} {{n}} {{{note}}}\\n')\nprint(sum(values))\n"
    );
    sandbox.write("sum.py", program);
}

/// The notes of the cases that a passing check ran warm, and of those that it ran fresh.
fn notes(sandbox: &Sandbox, script: &str) -> [Vec<String>; 2] {
    sandbox.write("notes", "").sh(script).exits(0);
    let mut lines: Vec<String> = sandbox.read("notes").lines().map(str::to_owned).collect();
    lines.sort();
    ["True ", "False "]
        .map(|start| lines.iter().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect())
}

/// The different values among some notes.
fn values(notes: Vec<String>) -> HashSet<String> {
    notes.iter().map(|note| note.split_once(' ').unwrap().1.to_owned()).collect()
}

const CHECK: &str = "conform check sum sum.py --time-limit 1m";

/// Every case runs warm, and notes what it notes in a fresh process. Returns those notes.
fn notes_the_same(sandbox: &Sandbox, cases: usize) -> Vec<String> {
    let ([warm, _], [none, fresh]) = (notes(sandbox, CHECK), notes(sandbox, &format!("{CHECK} --fresh")));
    assert_eq!((warm.len(), none.len()), (cases, 0));
    assert_eq!(warm, fresh);
    warm
}

#[test]
fn each_case_has_the_same_hash_seed_warm_and_fresh() {
    let sandbox = sum_suite(24);
    write_noting(&sandbox, "", "hash(\"word\")");
    assert!(values(notes_the_same(&sandbox, 24)).len() > 8);
    let [warm, _] = notes(&sandbox, &format!("PYTHONHASHSEED=99 {CHECK}"));
    let own = sandbox.sh("PYTHONHASHSEED=99 python3 -c 'print(hash(\"word\"))'").stdout;
    assert_eq!(values(warm), [own.trim().to_owned()].into());
    let [warm, fresh] = notes(&sandbox, &format!("PYTHONHASHSEED=random {CHECK} --case 'n?'"));
    assert_eq!((warm.len(), values(fresh).len()), (0, 9));
}

#[test]
fn a_program_that_prints_a_set_fails_in_either_order() {
    let sandbox = Sandbox::new();
    sandbox.write("conform.toml", "format = 1\n").write("set.py", "print(' '.join({'left', 'right'}))\n");
    for order in ["left right\n", "right left\n"] {
        sandbox.vectors("words", (0..40).map(|n| case(&format!("n{n}"), &format!("{n}\n"), order)));
        let (ran, record) = sandbox.record("check words set.py --no-shrink");
        ran.exits(1).says("mismatch");
        let command = record["divergences"][0]["reproduce"].as_str().unwrap();
        assert!(command.contains("PYTHONHASHSEED="), "{command}");
        assert_ne!(sandbox.sh(command).exits(0).stdout, order);
    }
}

#[test]
fn forks_of_one_server_draw_their_own_random_numbers() {
    let sandbox = sum_suite(3);
    write_noting(&sandbox, "import random", "random.getrandbits(64)");
    let [warm, _] = notes(&sandbox, &format!("PYTHONHASHSEED=1 {CHECK}"));
    assert_eq!(values(warm).len(), 3);
}

#[test]
fn stdin_is_opened_in_the_same_way() {
    let sandbox = Sandbox::new();
    sandbox.write("conform.toml", "format = 1\n");
    sandbox.vectors("sum", [case("long", &format!("9000\n{}\n", "1 ".repeat(9000)), "9000\n")]);
    let facts = "s = sys.stdin\nfacts = len(s.buffer.read1()), len(s.buffer.peek()), s.seekable(), s.write_through, \
                 s.line_buffering, repr(s), repr(s.buffer), repr(s.buffer.raw), s.seek(0)";
    write_noting(&sandbox, facts, "facts");
    notes_the_same(&sandbox, 1);
}

#[test]
fn recursion_goes_exactly_as_deep_in_every_thread() {
    let sandbox = sum_suite(1);
    let code = "import colorsys, threading
def deepest(depth):
    try: return deepest(depth + 1)
    except RecursionError: return depth
depths = [deepest(0)]
thread = threading.Thread(target=lambda: depths.append(deepest(0)))
thread.start()
thread.join()";
    write_noting(&sandbox, code, "depths");
    assert!(notes_the_same(&sandbox, 1)[0].contains(", "));
}

#[test]
fn a_case_that_comes_near_a_limit_or_looks_at_its_stack_gets_a_fresh_process() {
    let sandbox = sum_suite(2);
    sandbox.write("conform.toml", "format = 1\n[limits]\nmemory = '64MiB'\n");
    // Only a warm case sleeps, so a busy machine leaves the fresh one its whole limit.
    let slow = format!("import time\ntime.sleep(2 * ({IS_WARM}))");
    for (code, limit) in [("burst = len(b'x' * (34 << 20))", "1m"), (&slow, "4s"), ("sys._getframe()", "1m")] {
        write_noting(&sandbox, code, "0");
        let [_, fresh] = notes(&sandbox, &format!("conform check sum sum.py --time-limit {limit}"));
        assert!(["1 0", "2 0"].iter().all(|note| fresh.iter().any(|found| found == note)), "{code}: {fresh:?}");
    }
    write_noting(&sandbox, "burst = len(b'x' * (60 << 20))", "0");
    sandbox.conform("check sum sum.py --no-shrink").exits(1).says("memory-limit");
}
