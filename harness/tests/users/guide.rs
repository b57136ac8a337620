//! Follows the README and the guides from top to bottom, so that they cannot go stale.
//!
//! In a guide, a fence marked `write=FILE` or `append=FILE` is saved. In a `console` fence each `$` line
//! is run, and must print the lines after it, in order and apart from spacing; `...` stands for any text. Each
//! must exit 0, or as the fence's `exit=N` says.

use std::fs;

use crate::FIXTURES;
use crate::support::{Ran, Sandbox, checkout, python};

/// A loaded machine must not cut shrinking short.
const PATIENCE: &str = "--shrink-time 5m";

/// Git commits only if it knows who does.
const AUTHOR: &str = "export GIT_AUTHOR_NAME=test GIT_COMMITTER_NAME=test EMAIL=test@example.com";

fn read(name: &str) -> String {
    fs::read_to_string(checkout().join(name)).unwrap()
}

/// The info string and the body of each fenced block.
fn fences(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|fence| fence.split_once('\n').unwrap())
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn run_command(sandbox: &Sandbox, command: &str, shown: &str, exit: i32) {
    let patient = ["conform run", "conform check", "conform compare"]
        .iter()
        .fold(command.to_owned(), |command, start| command.replace(start, &format!("{start} {PATIENCE}")));
    // Fuzzing would go on for ten seconds.
    let brief = patient.replace("--inputs street.txt", "--inputs street.txt --seed 1 --cases 20");
    // Suspects cost an instrumented build, so a sandbox goes without them unless they are asked for.
    let suspects = if shown.contains("suspects in") { "unset CONFORM_NO_SUSPECTS;" } else { "" };
    let ran = sandbox.sh(&format!("exec 2>&1; {AUTHOR}; {suspects} {brief}"));
    assert_eq!(ran.code, exit, "$ {command}\n{}", ran.stdout);
    let printed = squeezed(&ran.stdout);
    let mut rest = printed.as_str();
    for piece in shown.lines().flat_map(|line| line.split("...")).map(squeezed) {
        let found = rest.split_once(&piece);
        rest = found.unwrap_or_else(|| panic!("$ {command}\nshould print {piece:?}:\n{}", ran.stdout)).1;
    }
}

fn run_session(sandbox: &Sandbox, session: &str, exit: i32) {
    for step in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        run_command(sandbox, command, shown, exit);
    }
}

/// Follows a guide, and returns the info strings of the fences that it could not follow.
fn follow(sandbox: &Sandbox, guide: &str) -> Vec<String> {
    let (python, mut skipped) = (python(), Vec::new());
    for (info, body) in fences(&read(guide)) {
        let body = body.replace(r#""python3""#, &python);
        let mark = info.split_once(' ').and_then(|(_, mark)| mark.split_once('='));
        match (info, mark) {
            ("console", _) => run_session(sandbox, &body, 0),
            (_, Some(("exit", code))) => run_session(sandbox, &body, code.parse().unwrap()),
            (_, Some(("write", name))) => _ = sandbox.write(name, body),
            (_, Some(("append", name))) => _ = sandbox.write(name, sandbox.read(name) + &body),
            _ => skipped.push(info.to_owned()),
        }
    }
    skipped
}

/// A copy of two tasks of the checkout's suite, with its built reference and a learner's solutions.
fn game_suite() -> Sandbox {
    let sandbox = Sandbox::new();
    Ran::of(sandbox.command("conform").current_dir(checkout()).args(["exec", "rust", "--serve"])).exits(0);
    for name in ["conform.toml", "build/rust", "vectors/predict-diff.json", "vectors/linear-diff.json"] {
        sandbox.copy(name, name);
    }
    sandbox.edit("conform.toml", "build = [\"sh\", \"reference/build.sh\"]\n", "");
    sandbox.copy(&format!("{FIXTURES}/learner/table.py"), "solution.py");
    sandbox.copy(&format!("{FIXTURES}/learner/greedy.py"), "greedy.py");
    sandbox
}

#[test]
fn the_guide_from_three_inputs_to_a_green_pull_request_works_as_written() {
    assert_eq!(follow(&Sandbox::new(), "docs/guide.md"), [""; 0], "these fences would go untested");
}

#[test]
fn the_guide_to_a_suite_of_your_own_works_as_written() {
    let sandbox = Sandbox::new();
    assert_eq!(follow(&sandbox, "docs/your-own-suite.md"), [""; 0], "these fences would go untested");
    sandbox.conform("run").exits(0).says("known-failure");
}

#[test]
fn the_guide_to_existing_tests_works_as_written() {
    let sandbox = Sandbox::new();
    assert_eq!(follow(&sandbox, "docs/existing-tests.md"), [""; 0], "these fences would go untested");
    assert_eq!(sandbox.json("baseline.json")["failures"].as_array().unwrap().len(), 2);
}

/// Its `sh` fence installs from a URL, which `make test-install` tries.
#[test]
fn the_guide_to_checking_a_solution_works_as_written() {
    assert_eq!(follow(&game_suite(), "docs/checking-a-solution.md"), ["sh"]);
}

#[test]
fn the_readmes_two_ports_differ_as_shown() {
    let skipped = follow(&Sandbox::new(), "README.md");
    assert!(skipped.iter().all(|info| info == "sh" || info == "text"), "{skipped:?}");
}

#[test]
fn the_readmes_conform_commands_succeed() {
    let sandbox = game_suite();
    let readme = read("README.md");
    let lines = fences(&readme).filter(|(info, _)| *info == "sh").flat_map(|(_, body)| body.lines());
    let (commands, others): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.starts_with("conform "));
    // The next test looks up the targets.
    assert!(others.iter().all(|line| line.starts_with("make ")), "{others:?}");
    assert!(!commands.is_empty());
    for command in commands {
        run_command(&sandbox, command, "", 0);
    }
}

#[test]
fn the_readmes_make_targets_exist() {
    let (readme, makefile) = (read("README.md"), read("Makefile"));
    let uses = readme.split("`make ").skip(1).chain(readme.split("\nmake ").skip(1));
    let targets: Vec<&str> = uses.map(|rest| rest.split(['`', ' ', '\n']).next().unwrap()).collect();
    assert!(targets.contains(&"conformance") && targets.contains(&"test"), "{targets:?}");
    for target in targets {
        assert!(makefile.contains(&format!("\n{target}:")), "the Makefile has no target `{target}`");
    }
}

#[test]
fn the_readmes_report_is_what_its_bug_gives() {
    let sandbox = game_suite();
    let merge = "stack, y = stack[:len(stack)-2], x-m+y";
    sandbox.copy("go", "go").copy("scripts", "scripts");
    sandbox.edit("go/internal/task/linear_diff.go", merge, &format!("{merge}; break"));
    let readme = read("README.md");
    let report = fences(&readme).find(|(info, _)| *info == "text").unwrap().1;
    // Java and Python are left out, to spare their builds.
    let shown = report.replace(" = java = python", "").replace("target/release/", "");
    run_command(&sandbox, "conform run --impl go --task linear-diff", &shown, 1);
}
