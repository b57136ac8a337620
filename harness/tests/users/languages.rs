//! `conform check TASK FILE` for each file ending, and its cache of builds.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Ran, Sandbox};
use crate::{FIXTURES, sum_suite};

/// The suite, with the right solution of the same ending saved as `name`.
fn with_solution(name: &str) -> Sandbox {
    let sandbox = sum_suite();
    sandbox.copy(&format!("{FIXTURES}/solutions/sum.{}", name.rsplit('.').next().unwrap()), name);
    sandbox
}

fn check(sandbox: &Sandbox, name: &str) -> Ran {
    Ran::of(sandbox.command("conform").args(["check", "sum", "--no-shrink", name]))
}

/// A solution passes as Windows would save it, fails after an edit, and its command shows that again.
fn is_judged(ending: &str, right: &str, wrong: &str) {
    let name = format!("my sum-1.{ending}");
    let sandbox = with_solution(&name);
    sandbox.write(&name, format!("\u{feff}{}", sandbox.read(&name).replace('\n', "\r\n")));
    check(&sandbox, &name).exits(0).says("4 pass");
    check(&sandbox, &name).exits(0).omits("building");
    sandbox.edit(&name, right, wrong);
    let ran = check(&sandbox, &name);
    let printed = ran.exits(1).stdout.lines().find_map(|line| line.strip_prefix("  run ")).unwrap();
    assert_eq!(sandbox.sh(&format!("export LC_ALL=C; {printed}")).exits(0).stdout, "-5\n");
}

#[test]
fn python() {
    is_judged("py", "print(sum", "print(-sum");
}

#[test]
fn go() {
    is_judged("go", "+=", "-=");
}

#[test]
fn java_with_a_class_that_is_not_named_for_its_file() {
    is_judged("java", "total +=", "total -=");
}

#[test]
fn rust() {
    is_judged("rs", "|word| word", "|word| -word");
}

#[test]
fn c() {
    is_judged("c", "+=", "-=");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    is_judged("cpp", "+=", "-=");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    is_judged("js", "String(values", "String(-values");
}

#[test]
fn java_with_a_package_line_and_no_public_class() {
    let sandbox = with_solution("Main.java");
    sandbox.edit("Main.java", "public class Adder", "package org.example.week1;\nclass Other {}\nclass Größe");
    check(&sandbox, "Main.java").exits(0).says("4 pass");
    sandbox.edit("Main.java", "void main", "void start");
    check(&sandbox, "Main.java").exits(2).says("no class with a main method");
}

#[test]
fn a_build_is_kept_until_a_file_that_it_read_changes() {
    let c = ("main.c", "#include <stdio.h>", "#include \"my lib/io.h\"", "my lib/io.h", "#include <stdio.h>\n");
    let rust = ("main.rs", "fn main", "mod parts;\nfn main", "parts/mod.rs", "");
    for (name, old, new, included, contents) in [c, rust] {
        let sandbox = with_solution(name);
        sandbox.edit(name, old, new).write(included, contents);
        check(&sandbox, name).exits(0).says("building");
        sandbox.write("other.rs", "").write("other.h", "").write(name, sandbox.read(name));
        check(&sandbox, name).exits(0).omits("building");
        sandbox.write(included, "not code");
        check(&sandbox, name).exits(2).says("failed to build");
    }
}

#[test]
fn java_is_built_again_when_a_class_beside_it_changes() {
    let sandbox = with_solution("mine/Main.java");
    let helper = |sign: i32| format!("class H {{ static final int SIGN = {sign}; }}");
    sandbox.edit("mine/Main.java", "total +=", "total += H.SIGN *").write("mine/H.java", helper(1));
    check(&sandbox, "mine/Main.java").exits(0);
    check(&sandbox, "mine/Main.java").exits(0).omits("building");
    sandbox.write("mine/H.java", helper(-1));
    check(&sandbox, "mine/Main.java").exits(1);
}

#[test]
fn go_in_a_module_is_built_again_only_when_a_package_that_it_imports_changes() {
    let sandbox = with_solution("sum.go");
    sandbox
        .write("go.mod", "module sum\ngo 1.22\nrequire example.test/lib v0.0.0\nreplace example.test/lib => ./lib\n");
    sandbox.write("lib/go.mod", "module example.test/lib\ngo 1.22\n");
    sandbox.write("lib/lib.go", "package lib\nimport \"example.test/lib/deep\"\nvar Sign = deep.Sign\n");
    sandbox.write("lib/deep/deep.go", "package deep\nvar Sign = 1\n");
    sandbox.edit("sum.go", "package main", "package main\nimport \"example.test/lib\"");
    sandbox.write("sum.go", sandbox.read("sum.go") + "func init() { if lib.Sign != 1 { panic(0) } }\n");
    check(&sandbox, "sum.go").exits(0).says("building");
    check(&sandbox, "sum.go").exits(0).omits("building");
    check(sandbox.edit("lib/deep/deep.go", "= 1", "= -1"), "sum.go").exits(1);
    check(sandbox.write("lib/deep/new.go", "package deep\nfunc init() { Sign = 1 }\n"), "sum.go").exits(0);
    check(&sandbox, "sum.go").exits(0).omits("building");
}

#[test]
fn a_compile_error_is_shown_and_the_last_good_build_is_not_run() {
    let sandbox = with_solution("sum.c");
    check(&sandbox, "sum.c").exits(0);
    sandbox.edit("sum.c", "total += value", "total += vaule");
    for _ in 0..2 {
        check(&sandbox, "sum.c").exits(2).says("sum.c:6").says("vaule").says("4 not-run").omits("pass");
    }
}

#[test]
fn a_missing_toolchain_is_no_pass() {
    let sandbox = with_solution("sum.go");
    let ran =
        Ran::of(sandbox.command(crate::support::CONFORM).env("PATH", "/nowhere").args(["check", "sum", "sum.go"]));
    ran.exits(2).says("install Go");
}

#[test]
fn a_wrapper_round_python_is_started_once_and_not_for_each_case() {
    let sandbox = with_solution("sum.py");
    sandbox.write("shims/python3", format!("#!/bin/sh\necho >>starts\nexec {} \"$@\"\n", crate::support::python()));
    fs::set_permissions(sandbox.path("shims/python3"), fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.sh(r#"PATH="$PWD/shims:$PATH" conform check sum sum.py"#).exits(0).says("4 pass");
    assert_eq!(sandbox.read("starts"), "\n");
}
