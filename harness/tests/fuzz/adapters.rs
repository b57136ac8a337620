//! The adapters as users get them.

use crate::support::{Sandbox, case};

fn work_as_shipped(languages: &str) {
    let sandbox = Sandbox::new();
    sandbox.conform(&format!("init --lang {languages}")).exits(0);
    sandbox.conform("doctor").exits(0);
    sandbox.conform("run").exits(0);
    sandbox.conform("fuzz --seed 1 --cases 3000").exits(0);
}

#[test]
fn they_pass_doctor_and_agree_on_mutants() {
    work_as_shipped("python,go,java,rust");
}

#[test]
#[ignore = "needs Node.js"]
fn so_does_javascript() {
    work_as_shipped("python,js");
}

/// A suite with the adapter of `language` as its only program. `code` is put before `first_line` of its `solve`.
fn with_code_in_solve(language: &str, file: &str, first_line: &str, code: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("conform.toml", format!("format = 1\n[impl.port]\nsource = '{file}'\nserve = true\n"));
    sandbox.vectors("runs", [case("a", "a\n", "1a\n")]);
    sandbox.write(file, sandbox.conform(&format!("adapter {language}")).stdout);
    sandbox.edit(file, first_line, &format!("{code}{first_line}"));
    sandbox
}

/// The program's `solve` runs `sh child.sh`. The child notes what it can read, and what has been replied so far.
fn keeps_requests_from_children_and_flushes_between_slow_cases(sandbox: &Sandbox) {
    sandbox.write("child.sh", "cat >>stolen; cp replies seen; sleep 0.06\n").write("replies", "");
    // The second request ends beyond the adapter's buffer, so its end is still in the pipe during the first.
    let long = "b".repeat(70_000);
    sandbox.write("requests", format!("runs 1\naruns {}\n{long}runs 1\ncruns 1\nd", long.len()));
    sandbox.sh("cat requests | conform exec port --serve >replies").exits(0);
    assert_eq!(sandbox.read("stolen"), "");
    assert_eq!(sandbox.read("seen"), "conform 1\n0 3 0\n1a\n0 7 0\n70000b\n0 3 0\n1c\n");
}

#[test]
fn a_child_of_solve_gets_no_requests_and_slow_replies_are_flushed() {
    let python = "    __import__('subprocess').run(['sh', 'child.sh'])\n";
    let java = r#"new ProcessBuilder("sh", "child.sh").inheritIO().start().waitFor();"#;
    let rust = r#"std::process::Command::new("sh").arg("child.sh").status()?;"#;
    let go = r#"child, _ := os.StartProcess("/bin/sh", []string{"sh", "child.sh"},
        &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, os.Stderr}}); child.Wait();"#;
    for (language, file, first_line, code) in [
        ("python", "port.py", "    if data.translate", python),
        ("java", "Port.java", "StringBuilder output =", java),
        ("rust", "port.rs", "let mut output =", rust),
        ("go", "port.go", "var output []byte", go),
    ] {
        keeps_requests_from_children_and_flushes_between_slow_cases(&with_code_in_solve(
            language, file, first_line, code,
        ));
    }
}

#[test]
#[ignore = "needs Node.js"]
fn the_same_holds_in_javascript() {
    let code = "require('child_process').spawnSync('sh', ['child.sh'], { stdio: 'inherit' });";
    keeps_requests_from_children_and_flushes_between_slow_cases(&with_code_in_solve(
        "js",
        "port.js",
        "const lines =",
        code,
    ));
}

fn prints_to_stderr_while_loading(sandbox: &Sandbox) {
    let ran = sandbox.sh("echo a | conform exec port runs");
    assert_eq!((&*ran.stdout, &*ran.stderr), ("1a\n", "loading\n"));
    sandbox.conform("run").exits(0);
}

#[test]
fn a_go_variable_above_solve_prints_to_stderr() {
    let code = "var _, _ = fmt.Println(\"loading\")\n";
    prints_to_stderr_while_loading(&with_code_in_solve("go", "port.go", "// solve returns", code));
}

#[test]
#[ignore = "needs Node.js"]
fn so_does_an_imported_es_module() {
    let sandbox = with_code_in_solve("js", "port.mjs", "// Keep this call first", "import './noisy.mjs';\n");
    prints_to_stderr_while_loading(sandbox.write("noisy.mjs", "console.log('loading');\n"));
}

#[test]
fn compare_serves_a_file_that_was_made_from_an_adapter() {
    let sandbox = Sandbox::new();
    sandbox
        .sh("conform adapter python > a.py && { echo 'open(\"starts\", \"a\").write(\".\")'; cat a.py; } > b.py")
        .exits(0);
    sandbox.write("in", "aab\n").conform("compare a.py b.py --inputs in --cases 2000 --jobs 1").exits(0);
    assert!(sandbox.read("starts").len() < 10);
}
