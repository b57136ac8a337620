//! Checkers in the styles of testlib and Kattis.

use crate::suite;
use crate::support::{Sandbox, case, verdicts};

/// Any order of the same lines is right.
fn checked(keys: &str, script: &str) -> Sandbox {
    let sandbox = suite(&format!("[compare]\nchecker = 'same'\n[checker.same]\n{keys}"));
    sandbox.write("same.sh", format!("echo >> calls\n{script}"));
    sandbox
        .vectors("t", [case("equal", "a\n", "a\n"), case("turned", "b\na\n", "a\nb\n"), case("wrong", "c\n", "a\n")]);
    sandbox
}

#[test]
fn a_testlib_checker_is_built_is_asked_only_when_the_bytes_differ_and_is_quoted() {
    let keys = "run = ['sh', 'built.sh', '{input}', '{actual}', '{expected}']\nbuild = ['cp', 'same.sh', 'built.sh']\nrefuse = [1, 2]";
    let sandbox =
        checked(keys, "[ -s $1 ] && sort $2 | cmp -s - $3 || { echo wrong answer: other lines >&2; exit 2; }");
    sandbox.conform("run --case equal").exits(0);
    assert!(!sandbox.path("calls").exists());
    let (ran, record) = sandbox.record("run");
    assert_eq!(verdicts(&record), ["pass", "pass", "mismatch"]);
    ran.exits(1).says("wrong answer: other lines").says("Compared by: checker same.");
}

#[test]
fn a_kattis_checker_reads_stdin_and_leaves_its_message_in_a_folder() {
    let keys = "run = ['sh', 'same.sh', '{input}', '{expected}', '{scratch}']\naccept = 42\nrefuse = [43]";
    let sandbox = checked(keys, "sort | cmp -s - $2 && exit 42\necho no such line > $3judgemessage.txt; exit 43");
    let (ran, record) = sandbox.record("run");
    assert_eq!(verdicts(&record), ["pass", "pass", "mismatch"]);
    ran.exits(1).says("no such line");
}

#[test]
fn a_crash_says_nothing_of_an_output_that_the_checker_did_not_see() {
    let sandbox = checked("run = ['sh', 'same.sh', '{expected}']", "sort | cmp -s - $1");
    sandbox.write("cat.sh", "cat; exit 1");
    sandbox.conform("run --case turned").exits(1).says("exited with code 1").omits("its output");
    sandbox.conform("run --case equal").exits(1).says("exited with code 1; its output matched");
}

#[test]
fn any_other_end_of_a_checker_is_an_error_and_never_a_verdict() {
    for script in ["exit 0", "echo no jury answer >&2; exit 3", "kill -9 $$"] {
        let sandbox = checked("run = ['sh', 'same.sh']\naccept = 42", script);
        let (ran, record) = sandbox.record("run");
        assert_eq!(verdicts(&record), ["pass", "not-run", "not-run"]);
        ran.exits(2).says("neither accepted nor refused");
        sandbox.conform("run --update-baseline").exits(2);
        assert!(!sandbox.path("baseline.json").exists());
    }
}

#[test]
fn a_checker_that_dies_with_the_code_of_a_refusal_has_not_refused() {
    let keys = format!("run = [{}, 'same.py', '{{expected}}', '{{actual}}']", crate::support::python());
    let read = "import sys\nexpected, actual = (sorted(open(name)) for name in sys.argv[1:])\n";
    for (code, exit, words) in [
        ("import no_such_module", 2, "No module named"),
        ("def broken(", 2, "does not accept the expected output"),
        ("sys.exit('cannot open the dictionary')", 2, "does not accept the expected output"),
        ("[expected.index(line) for line in actual]", 2, "an error that it did not catch"),
        ("sys.exit(0 if expected == actual else 'ValueError: other lines')", 1, "other lines"),
    ] {
        let sandbox = checked(&keys, "");
        sandbox
            .write("same.py", format!("{read}{code}"))
            .conform("run --no-shrink --case wrong")
            .exits(exit)
            .says(words);
        sandbox.conform("run --no-shrink --case wrong --update-baseline");
        assert_eq!(sandbox.path("baseline.json").exists(), exit == 1, "{code}");
    }
}

#[test]
fn a_blank_answer_file_does_not_pass_a_silent_program() {
    let sandbox = checked("run = ['sh', 'same.sh', '{input}']", "cmp -s - $1 || { echo not the input; exit 1; }");
    sandbox.vectors("t", [case("dummy", "a\n", ""), case("blank", "", "")]).conform("run").exits(0);
    let (ran, record) = sandbox.write("cat.sh", "").record("run");
    assert_eq!(verdicts(&record), ["mismatch", "pass"]);
    ran.exits(1).says("not the input");
}
