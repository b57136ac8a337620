//! What fuzzing takes from the programs' code: words, and inputs that reach new lines.

use crate::support::Sandbox;

const CORPUS: &str = ".conform/corpus/echo.txt";

/// Each of the conditions is a line of its own, and the output tells nothing until all of them hold.
const LOCK: &str = "\
def opens(data):
    if b'north' in data:
        if b'gate' in data:
            if b'swing' in data:
                if b'wide' in data:
                    return True
    return False
";

/// The port calls a library that the manifest does not name.
fn suite(library: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = "format = 1\nreference = 'right'\n[[cases]]\ntask = 'echo'\nstdin = 'cases/{id}.in'\n\
                    [impl.right]\nsolve = 'right.py'\n[impl.port]\nsolve = 'port.py'\nenv = { PYTHONPATH = 'installed' }\n";
    sandbox
        .write("conform.toml", manifest)
        .write("cases/plain.in", "a cup of tea")
        .write("installed/lock.py", library)
        .write("right.py", "def solve(task, data):\n    return b''\n")
        .write("port.py", "import lock\ndef solve(task, data):\n    return bytes(lock.opens(data))\n");
    sandbox
}

#[test]
fn words_come_from_a_library_that_the_program_runs() {
    let sandbox = suite("def opens(data):\n    return b'sesame' in data\n");
    sandbox.conform("fuzz --seed 1 --cases 500 --no-feedback --shrink-time 1m").exits(1).says("sesame");
    assert!(!sandbox.path(CORPUS).exists());
}

#[test]
fn feedback_gets_past_conditions_that_mutations_alone_do_not() {
    let (sandbox, fuzz) = (suite(LOCK), "fuzz --seed 1 --no-shrink --fail-fast --cases");
    sandbox.conform(&format!("{fuzz} 40000 --no-feedback")).exits(0);
    sandbox.conform(&format!("{fuzz} 40000")).exits(1).says("lines reached");
}

#[test]
fn the_corpus_is_the_same_on_any_number_of_threads_and_lasts_until_it_is_damaged() {
    let (one, other, fuzz) = (suite(LOCK), suite(LOCK), "fuzz --seed 1 --cases 1000");
    one.conform(&format!("{fuzz} -j 1")).exits(0).omits("from earlier runs");
    other.conform(&format!("{fuzz} -j 3")).exits(0);
    assert_eq!(one.read(CORPUS), other.read(CORPUS));
    // This is `north` alone, to which a longer input was trimmed.
    assert!(one.read(CORPUS).contains("accepted bm9ydGg=\n"), "{}", one.read(CORPUS));
    one.conform(fuzz).exits(0).says("from earlier runs");
    one.edit(CORPUS, "accepted", "acc").conform(fuzz).exits(0).says("is damaged").omits("from earlier runs");
    assert!(one.read(".conform/corpus/echo.damaged").contains("acc "));
}

#[test]
fn without_coverage_the_run_says_so_and_takes_words_from_the_sources() {
    let sandbox = suite("");
    let port = "import sys\nsys.stdout.write('!' * (b'sesame' in sys.stdin.buffer.read()))\n";
    let table = format!("run = ['{}', '-S', 'port.py']\nsources = ['port.py']", crate::support::python());
    sandbox.write("port.py", port).edit("conform.toml", "solve = 'port.py'", &table);
    let ran = sandbox.conform("fuzz --seed 1 --cases 300 --fail-fast --no-shrink");
    ran.exits(1).says("sesame").says("No coverage feedback from port");
}
