use std::fs;

use serde_json::json;

use crate::{FILE, stored, suite};

#[test]
fn export_and_import_lose_nothing() {
    let sandbox = suite();
    let (before, word) = (sandbox.read(FILE), stored(&sandbox, "word"));
    sandbox.conform("vectors export out").exits(0);
    assert_eq!(sandbox.read("out/double/long.out"), "2\n".repeat(3000));
    sandbox.conform("vectors import out").exits(0).says("unchanged");
    assert_eq!(sandbox.read(FILE), before);

    fs::remove_dir_all(sandbox.path("vectors")).unwrap();
    sandbox.conform("vectors import out").exits(0).omits("warning");
    for key in ["tags", "stdin", "stdout", "exit", "stderr"] {
        assert_eq!(stored(&sandbox, "word")[key], word[key]);
    }
    sandbox.conform("run --slow").exits(0).says("14 pass");
}

#[test]
fn imported_cases_survive_and_those_without_an_answer_follow_the_reference() {
    let sandbox = suite();
    sandbox
        .write("in/bare.in", "600\n")
        .write("in/given.in", "4\n")
        .write("in/given.out", "8\n")
        .write("in/binary.in", b"\xff");
    sandbox.conform("vectors import in").exits(2).says("--task");
    sandbox.conform("vectors import in --task double").exits(0).says("3 cases added").says("rejects double/binary");
    assert_eq!(stored(&sandbox, "binary")["stdin"], json!({"base64": "/w=="}));
    assert_eq!(stored(&sandbox, "bare")["stdout"], "1200\n");
    sandbox.write("wrong-reference", "").write("wrong-oracle", "").conform("vectors regen --seed 1").exits(0);
    assert_eq!([&stored(&sandbox, "bare")["stdout"], &stored(&sandbox, "given")["stdout"]], ["1201\n", "8\n"]);
}

#[test]
fn an_answer_is_never_traded_for_the_references_and_loses_its_mark_only_as_text() {
    let sandbox = suite();
    sandbox.write("in/double/crlf.IN", "4 5\r\n").write("in/double/crlf.OUT", "\u{feff}8\r\n10");
    sandbox.write("in/double/wide.in", "4").write("in/double/wide.out", b"\xff\xfe8\0\r\0\n\0");
    sandbox.conform("vectors import in").exits(0).says("only in how it was saved");
    assert_eq!(stored(&sandbox, "crlf")["stdout"], "\u{feff}8\r\n10");
    sandbox.write("conform.toml", sandbox.read("conform.toml") + "\n[compare]\nstdout = 'lines'");
    sandbox.conform("vectors import in --replace").exits(0).omits("warning");
    assert_eq!([&stored(&sandbox, "crlf")["stdout"], &stored(&sandbox, "wide")["stdout"]], ["8\r\n10", "8\r\n"]);
}

#[test]
fn an_import_overwrites_no_case_unasked() {
    let sandbox = suite();
    sandbox.write("a/double/one.in", "1").conform("vectors import a").exits(0);
    let before = sandbox.read(FILE);
    sandbox.write("b/double/one.in", "2").conform("vectors import b").exits(2).says("--replace");
    sandbox.write("c/double/big.in", "2").conform("vectors import c --replace").exits(2).says("generated case");
    sandbox.write("d/double/lone.out", "2").conform("vectors import d").exits(2).says("lone.out has no .in");
    assert_eq!(sandbox.read(FILE), before);
    sandbox.conform("vectors import b --replace").exits(0);
    assert_eq!(stored(&sandbox, "one")["stdout"], "4\n");
}
