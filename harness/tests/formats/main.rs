//! Files as released versions wrote them. Each folder is one format, and is never edited.

#[path = "../support/mod.rs"]
mod support;

use support::Sandbox;

fn released(format: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("harness/tests/formats/{format}"), ".");
    sandbox
}

#[test]
fn a_format_1_manifest_and_its_vectors_still_run() {
    let sandbox = released("1");
    let before = sandbox.json("record.json");
    let (ran, now) = sandbox.record("run --slow");
    ran.exits(1);
    assert_eq!(support::verdicts(&now), support::verdicts(&before));
    sandbox.conform("vectors check").exits(0);
}

#[test]
fn a_format_1_record_opens_whole() {
    let sandbox = released("1");
    sandbox.conform("report record.json --json again.json").exits(1).says("pitfall:shouts");
    assert_eq!(sandbox.json("again.json"), sandbox.json("record.json"));
}

#[test]
fn a_format_1_baseline_still_excuses_its_failures_and_no_others() {
    let sandbox = released("1-baseline");
    sandbox.conform("run").exits(0).says("2 known-failure");
    sandbox.conform("fuzz --seed 1 --cases 1").exits(0).omits("warning");
    sandbox.edit("port.sh", "tr b x", "tr b y").conform("run").exits(1);
}

#[test]
fn format_1_shards_still_merge() {
    let sandbox = released("1");
    sandbox.conform("report shard-2.json shard-1.json --json merged.json").exits(1);
    assert_eq!(support::verdicts(&sandbox.json("merged.json")), support::verdicts(&sandbox.json("record.json")));
}
