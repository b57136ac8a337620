//! The built program, through its arguments and real pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamedp"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(mut child: Child, stdin: &str) -> (i32, String, String) {
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn stdout(arguments: &[&str], stdin: &str) -> String {
    let (exit, stdout, stderr) = finish(start(arguments), stdin);
    assert_eq!((exit, &*stderr), (0, ""), "{arguments:?}");
    stdout
}

fn error(arguments: &[&str], stdin: &str) -> String {
    let (exit, stdout, stderr) = finish(start(arguments), stdin);
    assert_eq!((exit, &*stdout), (2, ""), "{arguments:?}");
    stderr
}

#[test]
fn the_reference_the_oracles_and_a_pitfall_answer_both_ways() {
    let programs: [(&[&str], &str); 4] = [
        (&[], "222\n"),
        (&["oracle", "rules"], "222\n"),
        (&["oracle", "second"], "222\n"),
        (&["pitfall", "greedy"], "-222\n"),
    ];
    for (program, answer) in programs {
        assert_eq!(stdout(&[program, &["predict-diff"]].concat(), "4\n1 5 233 7\n"), answer);
        let replies = stdout(&[program, &["--serve"]].concat(), "predict-diff 12\n4\n1 5 233 7\n");
        assert_eq!(replies, format!("conform 1\n0 {} 0\n{answer}", answer.len()));
    }
    assert_eq!(finish(start(&["oracle", "rules", "divisor-game"]), "1000"), (3, String::new(), String::new()));
}

#[test]
fn mistakes_exit_2_with_one_line() {
    for arguments in [&[][..], &["predict-diff", "extra"], &["--serve", "extra"]] {
        assert_eq!(error(arguments, ""), "error: usage: gamedp TASK, or gamedp --serve\n");
    }
    for arguments in
        [&["nope"][..], &["statement", "nope"], &["generate", "cases", "nope"], &["oracle", "rules", "nope"]]
    {
        assert_eq!(error(arguments, ""), "error: task: expected a known task, found \"nope\"\n");
    }
    assert_eq!(error(&["divisor-game"], "x"), "error: N: expected an integer, found \"x\"\n");
    assert!(error(&["pitfall", "nope", "predict-diff"], "").starts_with("error: pitfall: "));
    assert!(error(&["generate", "recipe", "predict-diff", "v9"], "").starts_with("error: recipe: "));
}

#[test]
fn a_reply_is_flushed_while_the_next_request_is_half_sent() {
    let mut child = start(&["--serve"]);
    let (sender, lines) = mpsc::channel();
    let replies = BufReader::new(child.stdout.take().unwrap());
    thread::spawn(move || replies.lines().try_for_each(|line| sender.send(line.unwrap())));
    let next_line = || lines.recv_timeout(Duration::from_secs(60)).unwrap();

    assert_eq!(next_line(), "conform 1");
    child.stdin.as_mut().unwrap().write_all(b"predict-diff 3\n1 7predict-diff 3\n1").unwrap();
    assert_eq!([next_line(), next_line()], ["0 2 0", "7"]);
    assert_eq!(
        finish(child, ""),
        (2, String::new(), "error: request: expected 3 bytes, found end of input\n".to_owned())
    );
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    // More than a pipe holds, so the write fails whenever the reading end closes.
    let mut child = start(&["experiment", "input", "linear-diff", "2"]);
    drop(child.stdout.take());
    assert_eq!(finish(child, ""), (2, String::new(), String::new()));
}

#[test]
fn every_task_has_a_statement_and_costs() {
    let (tasks, costs) = (stdout(&["generate", "tasks"], ""), stdout(&["experiment", "costs"], ""));
    assert_eq!(costs.lines().count(), tasks.lines().count());
    for (task, costs) in tasks.lines().zip(costs.lines()) {
        assert!(costs.starts_with(&format!("{task}\tO(")) && costs.split('\t').count() == 3);
        let statement = stdout(&["statement", task], "");
        let headings: Vec<_> = statement.lines().skip(1).filter(|line| line.starts_with(char::is_alphabetic)).collect();
        assert_eq!(headings, ["Rules", "Input", "Limits", "Output"]);
        assert!(statement.is_ascii() && statement.lines().nth(1) == Some(""), "{task}");
    }
}

#[test]
fn cases_are_json_lines_whose_recipes_can_be_rebuilt() {
    let lines = stdout(&["generate", "cases", "predict-diff"], "");
    assert_eq!(lines, stdout(&["generate", "cases", "predict-diff", "42"], ""));
    assert_ne!(lines, stdout(&["generate", "cases", "predict-diff", "-any text \u{e9}"], ""));
    assert!(lines.starts_with(r#"{"id":"example-1","tags":["example"],"stdin":"4\n5 3 7 10\n","stdout":"5\n"}"#));

    let cases: Vec<serde_json::Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let case = |id: &str| cases.iter().find(|case| case["id"] == id).unwrap();
    assert!(case("bad-utf-16-le")["stdin"]["base64"].as_str().unwrap().starts_with("//40"));
    let rebuilt = stdout(&["generate", "recipe", "predict-diff", case("max")["recipe"].as_str().unwrap()], "");
    assert!(rebuilt.starts_with("1000\n"));
    assert_eq!(rebuilt, stdout(&["experiment", "input", "predict-diff", "1"], ""));
}

#[test]
fn the_manifest_is_toml_that_names_the_program_given() {
    let path = "a b'\u{e9}/\"game\\dp\"";
    let manifest: toml::Table = stdout(&["manifest", "--program", path], "").parse().unwrap();
    assert_eq!(manifest["impl"]["rust"]["run"], vec![path].into());
    assert_eq!(manifest["oracle"]["second"]["run"], vec![path, "oracle", "second"].into());
    assert_eq!(manifest["pitfall"]["tie-right"]["tasks"], vec!["first-move", "move-sequence"].into());
    assert!(stdout(&["manifest"], "").contains("[generator]\nrun = [\"gamedp\", \"generate\"]\n"));
}

#[test]
fn the_crossover_experiment_prints_two_times_a_size() {
    let report = stdout(&["experiment", "crossover", "42", "3"], "");
    let fields: Vec<f64> = report.split_whitespace().map(|field| field.parse().unwrap()).collect();
    assert!(matches!(fields[..], [3.0, recursion, table] if recursion > 0.0 && table > 0.0), "{report}");
}

#[test]
fn the_depth_experiment_outlives_a_stack_overflow() {
    assert_eq!(stdout(&["experiment", "depth", "10"], ""), "bottom-up ok 503\ntop-down ok 503\n");
    assert!(stdout(&["experiment", "depth", "5000", "32"], "").contains("\ntop-down failed SIG"));
}
