//! One comparison holds in every command.

use serde_json::json;

use crate::suite;
use crate::support::{case, verdicts};

#[test]
fn each_task_is_judged_by_its_own_comparison_and_the_report_says_which() {
    let sandbox = suite(
        "[compare]\nstdout = 'json'\nabsolute = 1e-3\n[compare.task.exact]\nstdout = 'bytes'\n\
         [compare.task.words]\nstdout = 'tokens'\nignore-case = true",
    );
    sandbox.vectors("exact", [case("a", "1 ", "1")]);
    sandbox.vectors("tree", [case("a", r#"{"b": 1.0005, "a": 2}"#, r#"{"a":2,"b":1}"#), case("b", "[1.002]", "[1]")]);
    sandbox.vectors("words", [case("a", "YES\n1.0005", "yes 1"), case("b", "yes", "yes 1")]);
    let (ran, record) = sandbox.record("run --no-shrink");
    assert_eq!(verdicts(&record), ["mismatch", "pass", "mismatch", "pass", "mismatch"]);
    ran.exits(1).says("Compared by: json, absolute tolerance 1e-3, in tree.").says("any letter case, in words.");
}

#[test]
fn with_rejections_by_exit_the_words_do_not_count_but_a_crash_is_still_none() {
    let rejected = json!({"id": "a", "stdin": "bad", "stdout": "", "exit": 2, "stderr": "error: other words\n"});
    suite("").vectors("t", [rejected.clone()]).conform("run").exits(1);
    let sandbox = suite("[compare]\nrejections = 'exit'");
    sandbox.vectors("t", [rejected]).conform("run").exits(0);
    for (script, code) in
        [("echo x; echo debug >&2; echo error: y >&2; exit 2", 0), ("echo panic >&2; exit 2", 1), ("true", 1)]
    {
        sandbox.write("cat.sh", script).conform("run").exits(code);
    }
}

#[test]
fn a_mistake_in_a_comparison_is_an_error_and_a_key_with_no_effect_a_warning() {
    for (keys, code, words) in [
        ("stdout = 'tokens'\nabsolute = -1e-6", 2, "0 or more"),
        ("stdout = 'tokens'\nrelative = nan", 2, "0 or more"),
        ("stdout = 'yaml'", 2, "`tokens`"),
        ("checker = 'gone'", 2, "no [checker.gone]"),
        ("task.tt.stdout = 'lines'", 2, "names the task `tt`"),
        ("stdout = 'tokens'\nabsolute = 1e6", 2, "slip for 1e-6"),
        ("stdout = 'tokens'\nabsolute = 1_000", 0, "tolerance 1e3"),
        ("absolute = 1e-6", 0, "has no effect"),
    ] {
        suite(&format!("[compare]\n{keys}")).vectors("t", [case("a", "1", "1")]).conform("run").exits(code).says(words);
    }
}

#[test]
fn an_output_stored_by_hash_is_rebuilt_or_is_an_error() {
    let hashed = json!({"sha256": "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865", "bytes": 2});
    let sandbox = suite("[impl.float]\nrun = ['sh', '-c', 'echo 1.0']\n[compare]\nstdout = 'json'");
    sandbox.vectors("t", [json!({"id": "a", "stdin": "1\n", "stdout": hashed})]).conform("run").exits(0);
    sandbox.edit("conform.toml", "reference = 'cat'\n", "").conform("run").exits(2).says("stored by hash");
}

#[test]
fn oracles_pitfalls_drift_and_fuzzing_follow_the_comparison() {
    let padded = "run = ['sh', '-c', 'sh cat.sh && echo']";
    let sandbox = suite(&format!("[compare]\nstdout = 'tokens'\n[impl.padded]\n{padded}\n[oracle.padded]\n{padded}"));
    sandbox.vectors("t", [json!({"id": "a", "stdin": "1 2", "stdout": "1\n2\n", "origin": "reference"})]);
    sandbox.conform("vectors check").exits(0).says("padded confirms 1").says("No drift");
    sandbox.conform("fuzz --cases 30 --seed 1").exits(0);
    sandbox.write("conform.toml", sandbox.read("conform.toml") + &format!("[pitfall.padded]\n{padded}\nwhy = ''"));
    sandbox.conform("vectors check").exits(1).says("padded survives");
}

#[test]
fn the_agree_line_overlooks_what_the_comparison_does() {
    let says = |name: &str, script: &str| format!("[impl.{name}]\nrun = ['sh', '-c', '{script}']\n");
    let impls = [
        says("a", "echo 2"),
        says("b", "echo 2.0"),
        says("c", "echo error: c >&2; exit 2"),
        says("d", "echo error: d >&2; exit 2"),
    ];
    let sandbox = suite(&format!("{}[compare]\nstdout = 'json'", impls.concat()));
    sandbox.vectors("t", [case("a", "1", "1")]).conform("run --no-shrink").says("expected = cat  vs  a = b  vs  c = d");
}

#[test]
fn check_takes_a_comparison_and_a_tolerance() {
    let sandbox = suite("");
    sandbox.vectors("t", [case("a", "", "[0.5]\n")]).vectors("u", [case("a", "", "0.5\n")]);
    for (arguments, code) in [
        ("t -- echo '[ 0.50 ]'", 1),
        ("t --compare json -- echo '[ 0.50 ]'", 0),
        ("t --compare json --tolerance 1e-2 -- echo '[0.501]'", 0),
        ("u --tolerance 1e-2 -- echo 0.501", 0),
        ("u --tolerance 1e-4 -- echo 0.501", 1),
        ("u --tolerance -1 -- echo 0.5", 2),
    ] {
        sandbox.conform(&format!("check {arguments}")).exits(code);
    }
}

#[test]
fn a_byte_order_mark_is_content_unless_it_is_an_answer_files_own() {
    for form in ["lines", "tokens", "json"] {
        let sandbox = suite(&format!("[compare]\nstdout = '{form}'"));
        sandbox.vectors("t", [case("a", "1", "\u{feff}1")]).conform("run --no-shrink").exits(1);
        sandbox.sh("conform vectors export out && rm -r vectors && conform vectors import out").exits(0);
        assert_eq!(sandbox.json("vectors/t.json")["cases"][0]["stdout"], "\u{feff}1");

        let table = "[[cases]]\ntask = 'u'\nstdin = '{id}.i'\nstdout = '{id}.o'";
        sandbox.write("conform.toml", sandbox.read("conform.toml") + table).write("a.i", "1");
        for (saved, code) in [(&b"\xef\xbb\xbf1\r\n"[..], 0), (b"\xff\xfe1\0", 0), ("\u{feff}\u{feff}1".as_bytes(), 1)]
        {
            sandbox.write("a.o", saved).conform("run --no-shrink --task u").exits(code);
        }
    }
}
