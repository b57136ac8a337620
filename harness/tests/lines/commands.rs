//! The `coverage` key, and what happens when there are no lines to be had.

use super::support::{Sandbox, verdicts};
use super::{run, suite, suspects};

const PORT: &str = "input=$(cat)\ncase $input in *!*)\n  echo 99\n  exit\nesac\necho ${#input}\n";

fn with_command(script: &str) -> Sandbox {
    let sandbox = suite("run = ['sh', 'port.sh']\ncoverage = ['sh', 'cover.sh', '{lcov}']");
    sandbox.write("port.sh", PORT).write("cover.sh", format!("touch was-run\n{script}\n"));
    sandbox
}

#[test]
fn a_coverage_command_gives_suspects_and_no_verdict() {
    let lines = r#"printf 'SF:port.sh\nDA:1,1\nDA:3,%s\nend_of_record\n' "$(grep -c !)" > "$1""#;
    let (ran, record) = run(&with_command(&format!("{lines}; echo nonsense; exit 9")), "run --impl port");
    ran.exits(1).says("port.sh:3  echo 99");
    assert_eq!(verdicts(&record), ["pass", "pass", "pass", "mismatch"]);
}

#[test]
fn a_green_run_and_no_suspects_start_no_instrumented_program() {
    let sandbox = with_command("");
    run(&sandbox, "run --case 'c[012]'").0.exits(0);
    run(&sandbox, "run --no-suspects").0.exits(1).omits("suspect");
    assert!(!sandbox.path("was-run").exists());
}

#[test]
fn a_broken_command_costs_one_line_unless_coverage_is_asked_for() {
    for (script, cause) in [
        ("echo '<xml>' > \"$1\"", "wrote bad LCOV: line 1 is \"<xml>\""),
        (": > \"$1\"", "wrote LCOV that has no lines"),
        ("echo 'error: install covertool' >&2; exit 3", "wrote no LCOV: error: install covertool"),
    ] {
        let sandbox = with_command(script);
        let (ran, record) = run(&sandbox, "run --impl port");
        ran.exits(1).says("warning: port has no suspect lines: ").says(cause);
        assert_eq!(record["problems"].as_array().unwrap().len(), 1);
        assert!(!record["problems"][0]["text"].as_str().unwrap().contains('\n'));
        let (ran, record) = run(&sandbox, "run --impl port --case c0 --coverage lines.info");
        ran.exits(2).says("error: port has no coverage: ").says(cause);
        assert_eq!(verdicts(&record), ["pass"]);
    }
}

#[test]
fn a_plain_command_has_no_suspects_and_no_warning() {
    let sandbox = suite("run = ['sh', 'port.sh']");
    let (ran, record) = run(sandbox.write("port.sh", PORT), "run");
    ran.exits(1).omits("warning");
    assert_eq!(suspects(&record, "port"), [""; 0]);
    run(&sandbox, "run --coverage lines.info").0.exits(2).says("no `coverage` command");
}

#[test]
fn a_missing_tool_and_a_failed_build_are_named() {
    let sandbox = suite("source = 'port.c'\nenv = { PATH = 'tools' }");
    sandbox.write("port.c", "int puts(const char *);\nint main(void) { puts(\"3\"); }\n");
    let refuse = "[ \"$1\" != --coverage ] || { echo 'error: no libgcov'; exit 1; }";
    let path = shlex::try_quote(&std::env::var("PATH").unwrap()).unwrap().into_owned();
    sandbox.write("cc", format!("#!/bin/sh\n{refuse}\nPATH={path} exec cc \"$@\"\n"));
    sandbox.sh("mkdir tools && chmod +x cc && mv cc tools").exits(0);
    sandbox.edit("conform.toml", "'tools'", &format!("{:?}", sandbox.path("tools")));
    run(&sandbox, "run").0.exits(1).says("port has no suspect lines: it needs the gcov").says("install GCC");
    sandbox.sh("ln -s \"$(command -v gcov)\" tools").exits(0);
    run(&sandbox, "run").0.exits(1).says("failed to build").says("error: no libgcov");
}

#[test]
fn a_wrong_constant_has_no_suspects() {
    let port = "import sys\nprint(len(sys.stdin.read()) % 3)\n";
    let (ran, record) = run(suite("source = 'port.py'").write("port.py", port), "run");
    ran.exits(1).omits("warning").says("mismatch").says("passes");
    assert_eq!(suspects(&record, "port"), [""; 0]);
}
