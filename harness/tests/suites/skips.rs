//! `reject`, `may-reject` and `skip` in a table of cases, and an implementation's `skip-exit`.

use serde_json::Value;

use crate::suite;
use crate::support::{Sandbox, verdicts};

/// Answers an input as `answer.sh` does, alone or serving.
const PORT: &str = r#"[ "$1" = --serve ] || exec sh answer.sh fresh
mkdir -p .conform; echo conform 1
while read -r task size; do
  dd bs=1 count="$size" 2>/dev/null | sh answer.sh served >.conform/out$$ 2>.conform/err$$
  echo $? $(wc -c <.conform/out$$) $(wc -c <.conform/err$$); cat .conform/out$$ .conform/err$$
done"#;

/// The reference `cat`, and a port that copies its input `$in` unless one of the shell's `arms` matches it.
fn with_port(cases: &str, keys: &str, arms: &str) -> Sandbox {
    let port = "[impl.port]\nrun = ['sh', 'port.sh']\nserve = true\nskip-exit = 3";
    let sandbox = suite(&format!("{port}\n[[cases]]\ntask = 't'\nfile = 'c.yml'\nstdin = '$.in'\nid = '$.in'\n{keys}"));
    sandbox.write("c.yml", cases).write("port.sh", PORT).write("cat.sh", "cat");
    answer(&sandbox, arms);
    sandbox
}

fn answer(sandbox: &Sandbox, arms: &str) {
    sandbox
        .write("answer.sh", format!("in=$(cat; echo .); in=${{in%.}}\ncase $in in {arms} *) printf %s \"$in\";; esac"));
}

fn minimal(record: &Value) -> &Value {
    assert_eq!(record["divergences"].as_array().unwrap().len(), 1);
    &record["divergences"][0]["minimal"]
}

const REJECT: &str = "echo error: no >&2; exit 2";

#[test]
fn conditions_choose_the_cases_to_reject_to_tolerate_and_to_leave_out() {
    let cases = "[{in: x1, error: too long}, {in: a, error: null}, {in: x2, result: maybe}, {in: x3, result: valid},
  {in: b, result: maybe}, {off: 0}, {in: c, off: false}]";
    let keys = "stdout = '$.in'\nreject = '$.error'\nmay-reject = { path = '$.result', is = 'maybe' }\nskip = '$.off'";
    let sandbox = with_port(cases, keys, &format!("x*) {REJECT};; b) echo wrong;;"));
    let (ran, record) = sandbox.record("run --impl port --no-shrink");
    assert_eq!(verdicts(&record), ["pass", "pass", "pass", "mismatch", "mismatch", "pass"]);
    ran.says("Left out: 1 case marked by `skip`.");
    sandbox.conform("run --case c/6").exits(2).says("those that match are marked by `skip`");
}

#[test]
fn a_skip_is_green_and_counted_in_every_report() {
    let sandbox = with_port("[{in: a}, {in: s1}, {in: s2}]", "", "s*) exit 3;;");
    for mode in ["", "--fresh"] {
        let ran = sandbox.conform(&format!("run {mode} --junit r.xml --html r.html --markdown r.md"));
        ran.exits(0).says("4 pass, 2 skipped");
        for report in ["r.xml", "r.html", "r.md"] {
            assert!(sandbox.read(report).contains("2 skipped"), "{report}");
        }
    }
    sandbox.sh("printf s | conform try t").exits(0).says("code 3");
    sandbox.write("answer.sh", "tee .conform/in$$ | grep -q s && exit 3; cat .conform/in$$");
    sandbox.conform("fuzz --cases 20 --seed 1").exits(0).says(" skipped");
}

#[test]
fn an_implementation_that_skips_everything_is_not_green_even_in_shards() {
    let sandbox = with_port("[{in: s1}, {in: s2}]", "", "s*) exit 3;;");
    let shards = "conform run --shard 1/2 --json 1.json && conform run --shard 2/2 --json 2.json";
    sandbox.conform("run").exits(1).says("every case of port was skipped");
    sandbox.sh(shards).exits(0).says("warning: every case of port");
    sandbox.conform("report 1.json 2.json").exits(1).says("every case of port was skipped");
    sandbox.edit("c.yml", "s2", "a").sh(&format!("{shards} && conform report 1.json 2.json")).exits(0);
    answer(&sandbox, "?*|'') exit 3;;");
    sandbox.conform("fuzz --cases 10 --seed 1").exits(1).says("every case of port was skipped");
}

#[test]
fn a_case_that_the_reference_declines_passes_nobody() {
    let sandbox = with_port("[{in: a}, {in: s}, {in: x, odd: true}]", "may-reject = '$.odd'", "");
    sandbox.edit("conform.toml", "task-argument", "skip-exit = 4\ntask-argument");
    sandbox.write("cat.sh", format!("in=$(cat); case $in in s) exit 4;; x) {REJECT};; esac; printf %s $in"));
    let (ran, record) = sandbox.record("run");
    assert_eq!(verdicts(&record), ["pass", "skipped", "skipped"].repeat(2));
    ran.exits(0).says("the reference gave no answer");
    sandbox.write("cat.sh", "exit 4").conform("fuzz --cases 10 --seed 1").exits(1).omits(" pass");
}

#[test]
fn a_skip_in_only_one_mode_is_unstable() {
    for mode in ["served", "fresh"] {
        let sandbox = with_port("[{in: a}]", "", &format!("a) [ $1 = {mode} ] && exit 3; printf a;;"));
        assert_eq!(verdicts(&sandbox.record("run --impl port").1), ["unstable"]);
    }
}

#[test]
fn shrinking_takes_a_skip_or_an_allowed_rejection_for_neither_a_failure_nor_a_pass() {
    for otherwise in ["exit 3", REJECT] {
        let sandbox = with_port("[{in: abq}]", "may-reject = true", &format!("*q*) exit 1;; ?*|'') {otherwise};;"));
        let (_, record) = sandbox.record("run --impl port");
        assert_eq!(minimal(&record)["stdin"], "q");
        assert!(!record.to_string().contains("\"passing\""), "{record}");
    }
}

#[test]
fn a_pinned_case_may_be_skipped_and_an_old_allowance_excuses_nothing() {
    let sandbox = with_port("[{in: a}, {in: x}]", "stdout = '$.in'\nmay-reject = true", &format!("x) {REJECT};;"));
    sandbox.sh("mkdir .old && cp *.* .old").exits(0);
    sandbox.edit("conform.toml", "may-reject = true", "");
    sandbox.conform("run --no-shrink --since .old").exits(1).says("wrongly rejects");
    sandbox.conform("run --no-shrink --update-baseline").exits(0);
    answer(&sandbox, "x) exit 3;;");
    assert_eq!(verdicts(&sandbox.record("run --impl port").1), ["pass", "skipped"]);
    sandbox.edit("conform.toml", "stdout =", "skip = { path = '$.in', is = 'x' }\nstdout =").conform("run").exits(0);
}

#[test]
fn the_code_of_a_rejection_or_a_crash_cannot_mean_a_skip() {
    for code in [1, 101, 127, 139] {
        suite(&format!("skip-exit = {code}")).conform("run").exits(2).says("the exit code of an uncaught error");
    }
    suite("skip-exit = 2").conform("run").exits(2).says("the exit code of a rejection");
}
