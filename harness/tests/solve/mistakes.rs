//! What a user is told of a `solve` file that cannot work.

use crate::support::Sandbox;
use crate::{run, suite};

fn are_refused(files: &[(&str, &str, &str)]) {
    let sandbox = Sandbox::new();
    for (file, code, message) in files {
        run(suite(sandbox.write(file, code), "solve", file)).exits(2).says(message);
    }
}

#[test]
fn a_file_with_no_solve() {
    are_refused(&[
        ("a.py", "def other(): pass\n", "a.py has no function `solve"),
        ("b.py", "raise SystemExit(0)\n", "b.py exits while it is loaded"),
        ("a.go", "package main\n", "a.go has no function `solve"),
        ("A.java", "class A {}\n", "A.java has no method `static byte[] solve"),
        ("a.rs", "fn solve() {}\n", "a.rs has no function `pub fn solve"),
        ("a.c", "", "a.c cannot be a `solve` file"),
        ("c.py", &Sandbox::new().conform("adapter python").stdout, "c.py holds a pasted adapter"),
    ]);
}

#[test]
fn an_error_names_the_users_file_and_line() {
    are_refused(&[
        ("a.py", "\nimport no_such_module\n", "/a.py\", line 2"),
        ("a.go", "package words\n\nfunc solve(string, []byte) ([]byte, error) { return unknown }\n", "a.go:3"),
        ("b.go", "package main\n\nfunc solve() {}\n", "b.go:3"),
        ("A.java", "class A {\n  static byte[] solve(String t, byte[] in) { return unknown; }\n}\n", "é/A.java:2"),
        ("a.rs", "\npub fn solve() { unknown }\n", "é/a.rs:2"),
    ]);
}

#[test]
#[ignore = "needs Node.js"]
fn the_same_holds_in_javascript() {
    are_refused(&[
        ("a.js", "function solve() {}\n", "a.js exports no function `solve"),
        ("b.js", "process.exit(0);\n", "b.js did not finish loading"),
        ("c.mjs", "\nexport function solve( {;\n", "c.mjs:2"),
    ]);
}

#[test]
fn solve_stands_alone_in_its_table() {
    let sandbox = Sandbox::new();
    sandbox.write("conform.toml", "format = 1\n[impl.a]\nsolve = 'a.py'\nsource = 'a.py'\n");
    run(&sandbox).exits(2).says("conform.toml:2: `solve` takes the place of");
    sandbox.write("conform.toml", "format = 1\n[generator]\nsolve = 'a.py'\n");
    run(&sandbox).exits(2).says("only an implementation, an oracle or a pitfall takes `solve`");
}
