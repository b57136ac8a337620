//! Cases with a file each.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::suite;
use crate::support::{Sandbox, column, verdicts};

const PAIRS: &str = "[[cases]]\ntask = 't'\nstdin = 'tests/{id}.in'\nstdout = 'tests/{id}.out'";

fn pair(sandbox: &Sandbox, name: &str, bytes: &[u8]) {
    sandbox.write(&format!("{name}.in"), bytes).write(&format!("{name}.out"), bytes);
}

#[test]
fn nested_folders_links_and_odd_bytes_run_where_they_lie_and_edits_show() {
    let sandbox = suite(&format!("{PAIRS}\ntags = ['mine']"));
    pair(&sandbox, "tests/deep/er/[a]", b"\xff\r\n");
    pair(&sandbox, "elsewhere/b", b"\xef\xbb\xbf1");
    symlink("../elsewhere", sandbox.path("tests/linked")).unwrap();
    symlink(".", sandbox.path("tests/loop")).unwrap();
    sandbox.write("tests/._junk.in", "");
    assert_eq!(column(&sandbox.record("run --tag mine").1, "case"), ["deep/er/[a]", "linked/b"]);

    sandbox.write("tests/deep/er/[a].in", "x".repeat(300));
    let (ran, record) = sandbox.record("run --no-shrink --html r.html --junit r.xml");
    ran.exits(1).says("deep/er/[a]");
    let divergence = &record["divergences"][0];
    assert_eq!(sandbox.sh(divergence["reproduce"].as_str().unwrap()).stdout, "x".repeat(300));
    sandbox.sh(divergence["rerun"].as_str().unwrap()).exits(1).says("1 mismatch").omits("1 pass");
    sandbox.conform("run --json tests/new.out").exits(2).says("no report is written there");
    assert!(!sandbox.path("vectors").exists());
}

#[test]
fn a_list_picks_cases_however_it_was_saved_and_rejections_have_their_own_table() {
    let invalid =
        "[[cases]]\ntask = 't'\nstdin = 'invalid/{id}.in'\nreject = true\nprefix = 'invalid/'\nonly = 'lists/v1'";
    let sandbox = suite(&format!("{PAIRS}\nonly = 'lists/v1'\n{invalid}"));
    pair(&sandbox, "tests/a", b"1");
    sandbox.write("tests/unlisted.in", "").write("invalid/a.in", "bad").write("invalid/b.in", "fine");
    sandbox.write(
        "lists/v1",
        "\u{feff}../tests/a.in\r\n../tests/a.out\r\n\r\n# a note\r\n..\\invalid\\a.in \r\n../invalid/b.in",
    );
    let (_, record) = sandbox.record("run --no-shrink");
    assert_eq!(column(&record, "case"), ["a", "invalid/a", "invalid/b"]);
    assert_eq!(verdicts(&record), ["pass", "pass", "mismatch"]);
    fs::remove_file(sandbox.path("invalid/b.in")).unwrap();
    sandbox.conform("run").exits(2).says("v1:6:").says("b.in is missing");
}

#[test]
fn a_folder_may_name_the_task_and_one_pattern_may_hold_another() {
    let sandbox = suite("[[cases]]\nstdin = 'p/{task}/{id}'\nstdout = 'p/{task}/{id}.a'");
    for name in ["p/sum/01", "p/sort/x/02"] {
        sandbox.write(name, "1").write(&format!("{name}.a"), "1");
    }
    sandbox.vectors("sum", [crate::support::case("stored", "1", "1")]);
    let (_, record) = sandbox.record("run");
    assert_eq!(
        (column(&record, "task"), column(&record, "case")),
        (vec!["sort", "sum", "sum"], vec!["x/02", "stored", "01"])
    );
    for command in
        ["list", "list sort", "doctor", "check sort -- cat", "vectors check", "vectors regen", "vectors export out"]
    {
        sandbox.conform(command).exits(0);
    }
    assert_eq!((sandbox.read("out/sort/x/02.out"), sandbox.sh("ls vectors").stdout), ("1".into(), "sum.json\n".into()));
    sandbox.write("p/sort/x/02.a", "2").conform("vectors check").exits(1).says("sort/x/02");
}

#[test]
fn without_an_output_the_reference_answers_and_its_crash_is_no_pass() {
    let sandbox = suite("[impl.loud]\nrun = ['sh', '-c', 'tr a A']\n[[cases]]\ntask = 't'\nstdin = 'in/{id}'");
    sandbox.write("in/a", "a").write("in/b", "b").write("in/c", "bad");
    assert_eq!(verdicts(&sandbox.record("run --no-shrink --impl loud").1), ["mismatch", "pass", "mismatch"]);
    sandbox.conform("run --no-shrink --reference loud").exits(1).says("FAIL cat / t").says("--reference loud");
    let (ran, record) = sandbox.write("cat.sh", "grep b").record("run --no-shrink --impl loud");
    ran.exits(2).says("neither answered nor rejected t/a");
    assert_eq!(verdicts(&record)[0], "not-run");
    sandbox.edit("conform.toml", "reference = 'cat'", "").conform("run").exits(2).says("need a reference");
}

#[test]
fn what_is_missing_repeated_or_too_large_is_an_error_that_names_the_file() {
    for (damage, words) in [
        ("rm tests/*", "no file matches `tests/{id}.in`"),
        ("touch tests/b.in", "b.in has no output"),
        ("touch tests/b.out", "b.out has no input"),
        ("ln -s gone tests/b.in", "b.in"),
        ("mkfifo tests/b.in", "b.in is not a regular file"),
        ("tail -n 4 conform.toml > again; cat again >> conform.toml", "the id `a` of t is used in"),
    ] {
        let sandbox = suite(PAIRS);
        pair(&sandbox, "tests/a", b"1");
        sandbox.sh(&format!("{damage}; conform run")).exits(2).says(words);
    }
    let sandbox = suite(PAIRS);
    pair(&sandbox, "tests/a", b"1");
    File::create(sandbox.path("tests/a.in")).unwrap().set_len((128 << 20) + 1).unwrap();
    sandbox.conform("run").exits(2).says("a.in is larger than the limit of 128.0 MiB");
}

#[test]
fn shards_hold_the_contents_of_case_files() {
    let sandbox = suite(PAIRS);
    pair(&sandbox, "tests/a", b"1");
    pair(&sandbox, "tests/b", b"1");
    let script = "conform run --shard 2/2 --json 2.json; conform report 1.json 2.json";
    sandbox.sh(&format!("conform run --shard 1/2 --json 1.json; {script}")).exits(0).says("All conform: 2 pass");
    pair(&sandbox, "tests/a", b"2");
    sandbox.sh(script).exits(2).says("different vectors");
}

#[test]
fn a_crash_says_whether_its_output_matched_the_file_under_the_comparison() {
    let sandbox = suite(&format!("{PAIRS}\n[compare]\nstdout = 'tokens'"));
    sandbox.write("cat.sh", "cat; exit 1").write("tests/a.in", "1  2").write("tests/a.out", "1 2\n");
    sandbox.conform("run --no-shrink").exits(1).says("its output matched");
    sandbox.write("tests/a.out", "1 3\n").conform("run --no-shrink").exits(1).says("its output did not match");
}
