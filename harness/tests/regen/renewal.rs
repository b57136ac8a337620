use std::fs;

use serde_json::json;

use crate::support::Sandbox;
use crate::{FILE, stored, suite};

#[test]
fn regenerating_gives_the_same_bytes_and_they_pass() {
    let sandbox = suite();
    let first = sandbox.read(FILE);
    fs::remove_dir_all(sandbox.path("vectors")).unwrap();
    sandbox.conform("vectors regen").exits(0).says("7 cases added").says("by-hand confirms 5, 1 unchecked");
    assert_eq!(sandbox.read(FILE), first);
    sandbox.conform("vectors check").exits(0).says("No drift").says("off-by-one: double 1/5");
    sandbox.conform("run --slow").exits(0).says("14 pass");
}

#[test]
fn large_data_is_stored_by_hash_and_rebuilt_when_the_cache_is_damaged() {
    let sandbox = suite();
    let long = stored(&sandbox, "long");
    assert_eq!((long["stdin"]["bytes"].as_u64(), long["stdout"]["bytes"].as_u64()), (Some(6001), Some(6000)));
    sandbox.write(&format!(".conform/cache/{}", long["stdin"]["sha256"].as_str().unwrap()), "2 2 2");
    sandbox.conform("run --slow").exits(0);

    fs::remove_dir_all(sandbox.path(".conform")).unwrap();
    sandbox.write("new-recipe", "");
    sandbox.conform("run --slow").exits(2).says("double/long").says("12 pass, 2 not-run");
    sandbox.conform("vectors regen").exits(2).says("recipe now gives other bytes");
}

#[test]
fn a_new_case_changes_no_other() {
    let sandbox = suite();
    let before = sandbox.read(FILE);
    sandbox.write("one-more", "");
    sandbox.conform("vectors check --quick").exits(1).says("1 case added: random-3").says("conform vectors regen");
    sandbox.conform("vectors regen --dry-run").exits(0).says("1 case added: random-3");
    assert_eq!(sandbox.read(FILE), before);
    sandbox.conform("vectors regen").exits(0).omits("CHANGED");
    assert!(before.lines().all(|line| sandbox.read(FILE).contains(line)));
    fs::remove_file(sandbox.path("one-more")).unwrap();
    sandbox.conform("vectors regen").exits(0).says("1 case removed: random-3");
}

#[test]
fn a_seed_is_remembered() {
    let sandbox = suite();
    sandbox.conform("vectors regen --seed 9007199254740993").exits(0).says("3 cases with a new input");
    assert_eq!(sandbox.json(FILE)["seed"], "9007199254740993");
    sandbox.conform("vectors check").exits(0);
}

#[test]
fn a_changed_answer_is_called_out() {
    let sandbox = suite();
    sandbox.write("wrong-reference", "").write("wrong-oracle", "");
    sandbox.conform("vectors check --quick").exits(1);
    let ran = sandbox.conform("vectors regen");
    ran.exits(0).says("1 case with a CHANGED ANSWER: big").says(r"was   | 1800\n").says(r"now   | 1801\n");
}

#[test]
fn answers_in_doubt_are_shown_and_never_written() {
    for (fault, code, told) in [
        ("wrong-reference", 1, r#"input: "7 900\n""#),
        ("misprint", 1, "double/example: the generator and the reference disagree"),
        ("crashes", 2, "neither answered nor rejected double/big"),
    ] {
        let sandbox = suite();
        let before = sandbox.read(FILE);
        sandbox.write(fault, "").write("one-more", "").conform("vectors regen").exits(code).says(told);
        assert_eq!(sandbox.read(FILE), before, "{fault}");
    }
}

#[test]
fn a_generator_need_not_tag_the_inputs_that_are_rejected() {
    let sandbox = suite();
    let before = sandbox.read(FILE);
    assert!(before.contains("\"invalid\""));
    sandbox.write("untagged", "").conform("vectors regen").exits(0);
    assert_eq!(sandbox.read(FILE), before);
}

#[test]
fn a_pitfall_that_survives_or_does_not_work_fails_the_check() {
    let sandbox = suite();
    sandbox.write("harmless-pitfall", "").conform("vectors check").exits(1).says("off-by-one survives on double");
    sandbox.edit("conform.toml", "\"suite.py\", \"pitfall\"", "\"missing.py\"");
    sandbox.conform("vectors check").exits(1).says("off-by-one answers no case");
}

#[test]
fn a_pitfall_that_crashes_is_tried_on_every_case() {
    let sandbox = suite();
    sandbox.write("fifty", "").conform("vectors regen").exits(0);
    sandbox.write("crashing-pitfall", "").conform("vectors check").exits(0).says("double 51/52");
}

#[test]
fn hand_written_cases_are_left_alone_even_when_wrong() {
    let sandbox = suite();
    sandbox.edit(FILE, "\"cases\": [\n", "\"cases\": [\n{\"id\": \"mine\", \"stdin\": \"3\", \"stdout\": \"6\\n\"},\n");
    sandbox.conform("vectors check").exits(0);
    sandbox.edit(FILE, "\"stdout\": \"6\\n\"", "\"stdout\": \"7\\n\"").write("one-more", "");
    sandbox.conform("vectors regen").exits(0).says("warning: double/mine");
    assert_eq!(stored(&sandbox, "mine")["stdout"], "7\n");
    sandbox.conform("vectors check").exits(1).says("double/mine");
    sandbox.edit(FILE, "\"random-0\"", "\"other\"").edit(FILE, "\"mine\"", "\"random-0\"");
    sandbox.conform("vectors regen").exits(2).says("rename one");
}

#[test]
fn a_file_saved_with_a_bom_and_crlf_has_not_drifted() {
    let sandbox = suite();
    sandbox.write(FILE, format!("\u{feff}{}", sandbox.read(FILE).replace('\n', "\r\n")));
    sandbox.conform("vectors check").exits(0);
}

#[test]
fn a_run_finds_the_drift_that_a_check_does() {
    let sandbox = suite();
    sandbox.conform("run --slow --drift").exits(0);
    sandbox.write("wrong-reference", "");
    sandbox.conform("run --drift").exits(1).says("1 case with a CHANGED ANSWER: big");
}

#[test]
fn drift_does_not_ask_the_reference_what_it_has_just_passed() {
    let sandbox = Sandbox::new();
    let manifest = "format = 1\nreference = 'a'\n[impl.a]\nrun = ['sh', '-c', 'tee -a .conform/asked']\n";
    sandbox.write("conform.toml", manifest).write(".conform/asked", "");
    let case = |id| json!({"id": id, "tags": [id], "stdin": id, "stdout": id, "origin": "reference"});
    sandbox.vectors("t", [case("1"), case("2")]);
    sandbox.conform("run --drift --tag 1").exits(0);
    assert_eq!(sandbox.read(".conform/asked"), "12");
}
