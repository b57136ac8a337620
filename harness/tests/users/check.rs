//! `conform check` and `conform list`, whatever the solution's language.

use crate::support::{Ran, Sandbox, case, hints, verdicts};
use crate::{column, sum_suite};

const RIGHT: &str = "-- awk -f sum.awk";

/// Checks an awk program that sees only the line of values.
fn check_awk(sandbox: &Sandbox, flags: &str, action: &str) -> (Ran, serde_json::Value) {
    sandbox.write("my solution.awk", format!("NR == 2 {{ {action} }}"));
    sandbox.record(&format!("check sum --jobs 1 {flags} -- awk -f 'my solution.awk'"))
}

#[test]
fn invalid_layout_and_slow_cases_are_left_out_unless_asked_for() {
    let sandbox = sum_suite();
    let chosen = |flags: &str| {
        let (ran, record) = sandbox.record(&format!("check sum {flags} {RIGHT}"));
        ran.exits(0);
        column(&record, "case").join(" ")
    };
    assert_eq!(chosen(""), "one example mixed long");
    assert_eq!(chosen("--invalid"), "one short example mixed long");
    assert_eq!(chosen("--layout"), "one example spaced mixed long");
    assert_eq!(chosen("--slow"), "one example costly mixed long");
    assert_eq!(chosen("--tag slow"), "costly");
    sandbox.conform(&format!("check sum --case short {RIGHT}")).exits(2).says("add --invalid");
}

#[test]
fn small_cases_run_first_and_the_first_failure_ends_the_check() {
    let sandbox = sum_suite();
    let (ran, record) = check_awk(&sandbox, "--no-shrink", r#"print NF >> "sizes"; print $1"#);
    ran.exits(1);
    assert_eq!(verdicts(&record), ["pass", "mismatch", "not-run", "not-run"]);
    // The failing case runs once more, to try the command that the report prints.
    assert_eq!(sandbox.read("sizes"), "1\n2\n2\n");
}

#[test]
fn a_failure_is_shrunk_named_and_reproduced_by_the_printed_command() {
    let sandbox = sum_suite();
    let action = "for (i = 1; i <= NF; i++) s += $i < 0 ? -$i : $i; print s";
    let (ran, record) = check_awk(&sandbox, "--shrink-time 5m --html r.html --junit r.xml", action);
    ran.exits(1).says("Negative values are added as if they were positive.").omits("--ignore-trailing-space");
    let divergence = &record["divergences"][0];
    assert_eq!(divergence["minimal"]["stdin"], "1\n-1\n");
    assert!(hints(divergence).contains(&"pitfall:sign-dropped"));
    assert!(sandbox.read("r.html").contains("sign-dropped") && sandbox.read("r.xml").contains("sign-dropped"));
    let printed = ran.stdout.lines().find_map(|line| line.strip_prefix("  run ")).unwrap();
    assert_eq!(sandbox.sh(printed).exits(0).stdout, "1\n");
}

#[test]
fn trailing_space_counts_unless_it_is_to_be_ignored() {
    let sandbox = sum_suite();
    let printing = |format: &str| format!("for (i = 1; i <= NF; i++) s += $i; printf \"{format}\", s");
    for format in [r"%d \n", "%d", r"%d\r\n", r"%d\n\n"] {
        check_awk(&sandbox, "", &printing(format)).0.exits(1).says("--ignore-trailing-space");
        check_awk(&sandbox, "--ignore-trailing-space", &printing(format)).0.exits(0).says("4 pass");
    }
    for format in [r" %d\n", r"%d0 \n"] {
        check_awk(&sandbox, "--ignore-trailing-space", &printing(format)).0.exits(1).omits("overlooks");
    }
    sandbox.vectors("sum", [case("padded", "1\n5\n", "5 \n\n")]);
    sandbox.conform(&format!("check sum --ignore-trailing-space {RIGHT}")).exits(0);
}

#[test]
fn a_slow_but_right_program_is_told_the_size_that_it_ran_out_of_time_at() {
    let action = r#"if (NF > 10) system("sleep 600"); for (i = 1; i <= NF; i++) s += $i; print s"#;
    let (ran, record) = check_awk(&sum_suite(), "--time-limit 3s", action);
    ran.exits(1);
    assert_eq!(verdicts(&record), ["pass", "pass", "pass", "timeout"]);
    let summary = record["divergences"][0]["summary"].as_str().unwrap();
    assert!(summary.contains(r#"size of 41 tokens (first line "40"); it was right on 7 tokens"#), "{summary}");
}

#[test]
fn a_command_runs_where_it_was_typed_and_gets_no_more_arguments() {
    let sandbox = sum_suite();
    sandbox.write("mine/run.sh", r#"[ "$*" = "--slow {x}" ] && exec awk -f ../sum.awk"#);
    sandbox.sh("cd mine && conform check sum -- sh run.sh --slow '{x}'").exits(0).says("4 pass");
}

#[test]
fn a_check_that_cannot_be_made_says_what_to_do() {
    let sandbox = sum_suite();
    sandbox.write("sum.rb", "").write("sum.py", "");
    for (arguments, advice) in [
        ("sum sum.rb", "put any other command after --"),
        ("sum missing.py", "missing.py is not a file"),
        ("sun sum.py", "the nearest is `sum`"),
        ("sum.py sum", "the task comes before the file"),
        ("sum -- no-such-program", "`no-such-program`, which was not found"),
    ] {
        sandbox.conform(&format!("check {arguments}")).exits(2).says(advice);
    }
}

#[test]
fn list_shows_the_tasks_and_one_task_with_its_examples() {
    let sandbox = sum_suite();
    sandbox.vectors("unworded", [case("only", "", "")]);
    sandbox.conform("list").exits(0).says("7 cases  Add up a row\n").says("unworded").omits("The input is");
    sandbox
        .conform("list sum")
        .exits(0)
        .says("| The input is n, then n integers.")
        .says("Input of example\n  | 2\n  | 3 4\nOutput\n  | 7\n")
        .omits("mixed");
    sandbox.conform("list sun").exits(2).says("the nearest is `sum`");
}

#[test]
fn without_vector_files_the_cases_come_from_the_generator() {
    let sandbox = sum_suite();
    std::fs::remove_dir_all(sandbox.path("vectors")).unwrap();
    let line = r#"{"id": "made", "tags": ["example"], "stdin": "2\n8 9\n"}"#;
    sandbox.write("generate.sh", format!("if [ $1 = tasks ]; then echo sum; else printf '%s\\n' '{line}'; fi"));
    crate::extend(&sandbox, "[generator]\nrun = ['sh', 'generate.sh']");
    sandbox.conform("list").exits(0).says("sum  Add up a row");
    sandbox.conform("list sum").exits(0).says("| 17");
    sandbox.conform(&format!("check sum {RIGHT}")).exits(0).says("1 pass");
    sandbox.conform("check sum -- echo 0").exits(1);
    assert!(!sandbox.path("vectors").exists());
}
