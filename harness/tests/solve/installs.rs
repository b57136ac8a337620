//! When dependencies are installed, and when they are not.

use crate::support::Sandbox;
use crate::{five_ports, run, suite};

const PRINT_IN_PYTHON: &str = "from shout import shout\nprint(shout(input()), end='')\n";
const PRINT_IN_JS: &str = "process.stdout.write(require('shout')(require('fs').readFileSync(0, 'utf8')));\n";
const PRINT_IN_GO: &str =
    "package main\nimport (\"fmt\"; \"example.com/shout\")\nfunc main() { fmt.Print(shout.Shout(\"a\")) }\n";
const PRINT_IN_RUST: &str = "fn main() { print!(\"{}\", shout::shout(\"a\")); }\n";

/// Puts a script in the place of `tool` for `command`. It can start the real one as `$real`.
fn with_tool(sandbox: &Sandbox, tool: &str, script: &str, command: &str) -> crate::Ran {
    sandbox.write(&format!(".conform/tools/{tool}"), format!("#!/bin/sh\n{script}\n"));
    let path = "PATH=\"$PWD/.conform/tools:$PATH\"";
    sandbox.sh(&format!("chmod +x .conform/tools/*; export real=$(command -v {tool}); {path}; {command}"))
}

#[test]
fn two_runs_at_once_share_an_install_and_a_changed_archive_gets_a_new_one() {
    let sandbox = five_ports();
    suite(sandbox.write("print.py", PRINT_IN_PYTHON), "source", "print.py");
    let both = sandbox.sh("conform run & first=$!; conform run && wait $first");
    assert_eq!(both.exits(0).stderr.matches("installing requirements.txt").count(), 1);
    sandbox.sh("python3 libraries/make_wheel.py '?'").exits(0);
    run(&sandbox).exits(1).says("installing").says("a?");
}

#[test]
fn a_failed_or_interrupted_install_is_tried_again() {
    let sandbox = five_ports();
    suite(&sandbox, "solve", "port.go");
    let failure = "echo 'no route to the modules' >&2; exit 1";
    with_tool(&sandbox, "go", failure, "conform run").exits(2).says("cannot install go.mod").says("no route to the");
    let stop = "kill -INT $(cat .conform/pid); sleep 60";
    let stopped = with_tool(&sandbox, "go", stop, "echo $$ >.conform/pid; exec conform run");
    assert_ne!(stopped.says("installing go.mod").code, 0);
    run(&sandbox).exits(0).says("installing go.mod");
}

#[test]
fn a_missing_tool_is_named() {
    let sandbox = five_ports();
    suite(&sandbox, "solve", "Port.java")
        .sh("conform=$(command -v conform); PATH=/nowhere \"$conform\" run")
        .exits(2)
        .says("needs `mvn` to install pom.xml, and it was not found: install Maven");
}

#[test]
fn a_change_to_the_dependency_file_is_never_judged_by_the_old_build() {
    let sandbox = five_ports();
    run(suite(&sandbox, "solve", "port.go")).exits(0);
    sandbox.sh("cp -R libraries/go libraries/other").exits(0);
    sandbox.edit("libraries/other/shout.go", "!", "?").edit("go.mod", "libraries/go", "libraries/other");
    run(&sandbox).exits(1).says("installing").says("a?");
    run(sandbox.edit("go.mod", "libraries/other", "libraries/go")).exits(0).omits("installing");
}

#[test]
fn the_users_own_environment_is_used_as_it_is() {
    let sandbox = five_ports();
    let own = "python3 -m venv --without-pip .venv && cd .venv/lib/*/site-packages && echo 'shout = \"{}!\".format' >shout.py";
    sandbox.write("requirements.txt", "not a requirement\n").sh(own).exits(0);
    run(suite(&sandbox, "solve", "port.py")).exits(0).omits("installing");
}

#[test]
fn a_source_that_imports_no_package_ignores_the_files_beside_it() {
    let sandbox = five_ports();
    sandbox.write("helper.py", "import os, sys as system\nMARK = '!'\n");
    for (file, code) in [
        ("alone.py", "from helper import MARK\nprint(input() + MARK, end='')\n"),
        ("alone.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Print(\"a!\") }\n"),
        ("alone.rs", "fn main() { let shout = \"a!\"; print!(\"{shout}\"); }\n"),
        ("A.java", "import java.io.*;\nclass A { public static void main(String[] a) { System.out.print(\"a!\"); } }"),
    ] {
        run(suite(sandbox.write(file, code), "source", file)).exits(0).omits("installing");
    }
}

#[test]
fn a_source_keeps_a_package_of_which_the_file_beside_it_says_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("elsewhere/shout.py", "shout = '{}!'.format\n").write("requirements.txt", "--no-index\nunrelated\n");
    suite(sandbox.write("print.py", PRINT_IN_PYTHON), "source", "print.py");
    sandbox.sh("PYTHONPATH=elsewhere conform run").exits(0).omits("installing");
}

#[test]
fn a_compiled_source_gets_the_packages_that_it_imports() {
    let sandbox = five_ports();
    for (file, code) in [("print.go", PRINT_IN_GO), ("print.rs", PRINT_IN_RUST)] {
        run(suite(sandbox.write(file, code), "source", file)).exits(0).says("installing");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_gets_packages_only_if_it_imports_them_and_has_none() {
    let sandbox = five_ports();
    run(suite(sandbox.write("alone.js", "process.stdout.write('a!');"), "source", "alone.js"))
        .exits(0)
        .omits("installing");
    run(suite(sandbox.write("print.js", PRINT_IN_JS), "source", "print.js")).exits(0).says("installing package.json");
    sandbox.write("node_modules/shout/index.js", "module.exports = () => 'mine';");
    run(suite(&sandbox, "solve", "port.mjs")).exits(1).says("mine").omits("installing");
}

#[test]
fn an_old_revision_gets_an_install_of_its_own() {
    let sandbox = five_ports();
    suite(&sandbox, "solve", "port.go").edit("libraries/go/shout.go", "!", "?");
    sandbox.commit();
    let same = sandbox.conform("run --no-shrink --since HEAD");
    assert_eq!(same.exits(0).says("1 known-failure").stderr.matches("installing go.mod").count(), 2);
    sandbox.edit("libraries/go/shout.go", "?", ".").conform("run --no-shrink --since HEAD").exits(1);
}
