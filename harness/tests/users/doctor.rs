//! `conform doctor` on sound suites, broken ones, and each mistake that a worker can make.

use crate::support::{Ran, Sandbox, case, python};
use crate::{FIXTURES, extend, sum_suite};

fn examine(mistake: &str) -> Ran {
    let sandbox = Sandbox::new();
    let manifest = format!("format = 1\n[impl.worker]\nrun = [{}, '-ES', 'worker.py', '{mistake}']\n", python());
    sandbox.copy(&format!("{FIXTURES}/worker.py"), "worker.py").write("conform.toml", manifest + "serve = true\n");
    sandbox.vectors("copy", [case("first", "a\n", "a\n"), case("second", "bc\n", "bc\n")]);
    sandbox.conform("doctor")
}

#[test]
fn a_sound_worker_passes() {
    examine("none").exits(0).says("ok    --serve").says("2 cases in 1 task").omits("FAIL");
}

#[test]
fn each_protocol_mistake_is_named() {
    let mistakes = [
        ("no-serve", "must offer --serve"),
        ("usage", "before the greeting"),
        ("no-greeting", "where the greeting"),
        ("crlf", r#""conform 1\r\n" where the greeting"#),
        ("no-flush", "flush before it waits"),
        ("stray", r#""debug\n" outside a reply"#),
        ("long", "announced a length of 3 bytes and sent 2"),
        ("short", "wrong length"),
        ("state", "may keep state"),
        ("one-shot", "exited with code 0 while serving"),
        ("drops-buffer", "not those sent ahead"),
        ("farewell", "print nothing more"),
        ("bad-end", "must exit 0"),
    ];
    // Several of them are waited out, so they wait together.
    std::thread::scope(|scope| {
        for (mistake, finding) in mistakes {
            scope.spawn(move || {
                examine(mistake).exits(1).says("ok    valid input").says("FAIL  --serve").says(finding);
            });
        }
    });
}

#[test]
fn toolchains_are_shown_with_their_versions_or_how_to_get_them() {
    let sandbox = sum_suite();
    sandbox.copy(&format!("{FIXTURES}/solutions/sum.py"), "sum.py");
    extend(&sandbox, "[impl.python]\nrun = ['python3', 'sum.py']");
    extend(&sandbox, "[impl.own]\nrun = ['awk', '-f', '{task}.awk']\nversion = ['echo', 'Own 4.2']");
    extend(&sandbox, "[impl.absent]\nrun = ['no-such-tool']\ninstall = 'ask for the disc'");
    sandbox.conform("doctor --impl own").exits(0).says("toolchain: Own 4.2").says("passes sum/example");
    sandbox.conform("doctor --impl python").exits(1).says("toolchain: Python 3.").says("exit with code 2 and start");
    sandbox.conform("doctor").exits(2).says("ask for the disc").says("Own 4.2");
}

#[test]
fn the_rest_of_the_suite_is_examined_too() {
    for (tables, code, finding) in [
        ("[generator]\nrun = ['echo', 'sum']\n", 2, "FAIL  generator"),
        ("[oracle.gone]\nrun = ['./gone']", 2, "FAIL  oracles"),
        ("[impl.b]\nrun = ['false']\nbuild = ['false']", 2, "failed to build"),
        ("[impl.b]\nrun = ['echo']", 1, "`conform run` explains the mismatch"),
        ("[impl.b]\nrun = ['echo']\ntasks = ['sun']", 2, "FAIL  manifest"),
        ("[limits.task.sun]", 0, "warn  manifest"),
        ("[[impl.awk.known-failures]]\ncase = 'sum/gone'\nwhy = ''", 1, "FAIL  manifest"),
    ] {
        let sandbox = sum_suite();
        extend(&sandbox, tables);
        sandbox.conform("doctor").exits(code).says(finding);
    }
    let sandbox = sum_suite();
    sandbox.sh("rm sum.txt && conform doctor").exits(2).says("FAIL  statements");
    sandbox.sh("rm -r vectors && conform doctor").exits(2).says("FAIL  vectors");
}
