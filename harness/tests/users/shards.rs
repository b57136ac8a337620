//! `--shard`, and the merging of shards by `conform report`.

use serde_json::{Value, json};

use crate::support::{Sandbox, case};
use crate::{column, extend, sum_suite};

/// Four tasks of uneven sizes, and a partial port that gets negative values wrong.
fn suite() -> Sandbox {
    let sandbox = sum_suite();
    for (task, size) in [("a", 4), ("b", 2), ("c", 4)] {
        let value = |n: i32| if n % 2 == 0 { n } else { -n };
        sandbox.vectors(
            task,
            (0..size).map(|n| case(&format!("n{n}"), &format!("1\n{}\n", value(n)), &format!("{}\n", value(n)))),
        );
    }
    extend(
        &sandbox,
        "[impl.part]\nrun = ['awk', '-v', 'unsigned=1', '-f', 'sum.awk', 'task={task}']\ntasks = ['a', 'c']",
    );
    sandbox
}

fn run_shards(sandbox: &Sandbox, flags: &str, count: usize) -> Vec<Value> {
    let run = |index| {
        let ran = sandbox.conform(&format!("run --no-shrink {flags} --shard {index}/{count} --json {index}.json"));
        assert_ne!(ran.code, 2, "{}", ran.both());
        sandbox.json(&format!("{index}.json"))
    };
    (1..=count).map(run).collect()
}

fn rows(record: &Value) -> Vec<[&str; 4]> {
    let columns = ["impl", "task", "case", "verdict"].map(|field| column(record, field));
    (0..columns[0].len()).map(|at| columns.each_ref().map(|column| column[at])).collect()
}

fn divergences(record: &Value) -> Vec<Value> {
    let essence = |d: &Value| json!([d["impl"], d["task"], d["cases"], d["minimal"]["stdin_bytes"]]);
    record["divergences"].as_array().unwrap().iter().map(essence).collect()
}

#[test]
fn shards_are_even_hold_each_case_once_and_merge_into_the_unsharded_record() {
    let sandbox = suite();
    for (flags, count) in
        [("", 1), ("", 3), ("--slow", 5), ("--impl part", 3), ("--impl part", 8), ("--task a,sum --case *n*", 2)]
    {
        let (unsharded, whole) = sandbox.record(&format!("run --no-shrink {flags}"));
        let shards = run_shards(&sandbox, flags, count);

        let first = whole["plan"]["impls"][0].as_str().unwrap();
        let sizes: Vec<_> =
            shards.iter().map(|shard| rows(shard).iter().filter(|row| row[0] == first).count()).collect();
        assert!(sizes.iter().max().unwrap() - sizes.iter().min().unwrap() <= 1, "{flags}: {sizes:?}");
        let (mut dealt, mut all) = (shards.iter().flat_map(rows).collect::<Vec<_>>(), rows(&whole));
        dealt.sort();
        all.sort();
        assert_eq!(dealt, all, "{flags}");

        let backwards: Vec<_> = (1..=count).rev().map(|index| format!("{index}.json")).collect();
        let (ran, merged) = sandbox.record(&format!("report {}", backwards.join(" ")));
        ran.exits(unsharded.exits(1).code);
        assert_eq!(rows(&merged), rows(&whole), "{flags}");
        assert_eq!(divergences(&merged), divergences(&whole), "{flags}");
    }
}

#[test]
fn a_shard_is_the_same_on_any_machine() {
    let shard = |jobs: usize| suite().record(&format!("run --no-shrink --shard 2/3 --jobs {jobs}")).1;
    let (one, other) = (shard(1), shard(4));
    assert_eq!((rows(&one), &one["plan"]), (rows(&other), &other["plan"]));
}

#[test]
fn green_shards_merge_to_green_but_not_with_one_missing_or_repeated() {
    let sandbox = suite();
    run_shards(&sandbox, "--impl awk", 3);
    sandbox.conform("report 1.json 2.json 3.json").exits(0).says("All conform: 16 pass");
    sandbox.conform("report 1.json 3.json --json merged.json").exits(2).says("shard 2/3 is missing");
    sandbox.conform("report 1.json").exits(2).says("shard 2/3 is missing");
    sandbox.conform("report 1.json 2.json 2.json 3.json").exits(2).says("shard 2/3 is repeated");
    assert!(!sandbox.path("merged.json").exists());

    let mut cut = sandbox.json("2.json");
    cut["results"].as_array_mut().unwrap().pop();
    sandbox
        .write("2.json", cut.to_string())
        .conform("report 1.json 2.json 3.json")
        .exits(2)
        .says("each case of sum once");
}

#[test]
fn shards_of_different_runs_are_refused() {
    let sandbox = suite();
    run_shards(&sandbox, "--impl awk", 2);
    let merge_with = |flags: &str| {
        sandbox.conform(&format!("run --no-shrink {flags} --json other.json"));
        sandbox.conform("report 1.json other.json")
    };
    merge_with("--impl awk --shard 2/3").exits(2).says("one of 3 shards");
    merge_with("--impl awk").exits(2).says("a whole run");
    merge_with("--shard 2/2").exits(2).says("different implementations");
    merge_with("--impl awk --shard 2/2 --slow").exits(2).says("different vectors or filters for sum");
    merge_with("--impl awk --shard 2/2 --task a,b,sum").exits(2).says("different vectors or filters for c");

    sandbox.write("vectors/b.json", sandbox.read("vectors/b.json").replace('\n', "\r\n"));
    merge_with("--impl awk --shard 2/2").exits(0);
    sandbox.edit("vectors/b.json", r#""1\n0\n""#, r#""1\n00\n""#);
    merge_with("--impl awk --shard 2/2").exits(2).says("different vectors or filters for b");
}

#[test]
fn a_shard_that_cannot_be_or_is_empty_is_an_error() {
    let sandbox = suite();
    for shard in ["0/2", "3/2", "1/0", "2"] {
        sandbox.conform(&format!("run --shard {shard}")).exits(2).says("expected I/N");
    }
    sandbox.conform("run --task b --shard 3/3").exits(2).says("this shard is empty");
}
