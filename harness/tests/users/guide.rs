//! Follows docs/your-own-suite.md from top to bottom, so that the page cannot go stale.
//!
//! A fence marked `write=FILE` or `append=FILE` is saved. In a `console` fence each `$` line is run,
//! and must print the lines after it, in order and apart from spacing; `...` stands for any text.
//! Each must exit 0, or as the fence's `exit=N` says.

use std::fs;

use crate::support::{Sandbox, checkout, python};

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn run_session(sandbox: &Sandbox, session: &str, exit: i32) {
    for step in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        // A loaded machine must not cut shrinking short.
        let patient = command.replace("conform run", "conform run --shrink-time 5m");
        let ran = sandbox.sh(&format!("exec 2>&1; {patient}"));
        assert_eq!(ran.code, exit, "$ {command}\n{}", ran.stdout);
        let printed = squeezed(&ran.stdout);
        let mut rest = printed.as_str();
        for piece in shown.lines().flat_map(|line| line.split("...")).map(squeezed) {
            let found = rest.split_once(&piece);
            rest = found.unwrap_or_else(|| panic!("$ {command}\nshould print {piece:?}:\n{}", ran.stdout)).1;
        }
    }
}

#[test]
fn the_guide_to_a_suite_of_your_own_works_as_written() {
    let page = fs::read_to_string(checkout().join("docs/your-own-suite.md")).unwrap();
    let (sandbox, python) = (Sandbox::new(), python());
    for fence in page.split("```").skip(1).step_by(2) {
        let (info, body) = fence.split_once('\n').unwrap();
        let body = body.replace(r#""python3""#, &python);
        let mark = info.split_once(' ').and_then(|(_, mark)| mark.split_once('='));
        match (info, mark) {
            ("console", _) => run_session(&sandbox, &body, 0),
            (_, Some(("exit", code))) => run_session(&sandbox, &body, code.parse().unwrap()),
            (_, Some(("write", name))) => _ = sandbox.write(name, body),
            (_, Some(("append", name))) => _ = sandbox.write(name, sandbox.read(name) + &body),
            _ => panic!("the fence `{info}` would go untested"),
        }
    }
    sandbox.conform("run").exits(0).says("known-failure");
}
