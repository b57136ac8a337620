//! Several bugs at once, in one port and one task, over JSON and over text.

mod pairs;
mod ports;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use ports::{COMMAND_BUGS, ORDER_BUGS, REPORT_BUGS, bugs_shown, minimal_inputs, suite};

fn drawn(strategy: impl Strategy<Value = String>, count: usize) -> Vec<String> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn numbers() -> impl Strategy<Value = Vec<i64>> {
    prop::collection::vec(
        prop_oneof![8 => 0..500_i64, 1 => -99..0_i64, 1 => 1_000_000_000..2_100_000_000_i64, 1 => Just(2_000_000_000)],
        0..7,
    )
}

fn word() -> impl Strategy<Value = String> {
    prop_oneof![9 => "[a-z]{1,6}", 2 => "[A-Z][a-z]{1,4}", 1 => "[a-z]{0,3}[éñüж][a-z]{0,2}", 1 => "[a-z]{0,3}[😀🎉][a-z]{0,2}", 1 => "tea"]
}

fn words() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(word(), 1..6)
}

fn id() -> impl Strategy<Value = i64> {
    prop_oneof![4 => 0..100_000_i64, 1 => (1_i64 << 54)..i64::MAX]
}

fn joined<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
}

/// Checks that every bug is shown, in few divergences, each by an input that shows one bug of its source's.
fn come_apart(task: &str, bugs: &str, inputs: Vec<String>) -> Value {
    let sandbox = suite(task, bugs, inputs.clone());
    let (ran, record) = sandbox.record("run --shrink-time 1m --list-failures");
    let divergences = record["divergences"].as_array().unwrap();
    let (of_sources, of_minimal) = (bugs_shown(task, bugs, &inputs), bugs_shown(task, bugs, &minimal_inputs(&record)));
    let of_case = |id: &Value| &of_sources[id.as_str().unwrap().parse::<usize>().unwrap()];
    for (divergence, shown) in divergences.iter().zip(&of_minimal) {
        // A crash hides what else is wrong with its input, so only the crash is asked of it.
        let is_crash = divergence["kind"] == "crash";
        let shown: BTreeSet<String> = shown.iter().filter(|bug| !is_crash || *bug == "crash").cloned().collect();
        assert!(
            shown.len() == 1 && shown.is_subset(of_case(&divergence["case"])),
            "{shown:?} in {divergence}\n{}",
            ran.stdout
        );
        let failing = divergence["failing"].as_array().unwrap();
        assert!(failing.iter().all(|id| shown.is_subset(of_case(id))), "a case without {shown:?} is in {divergence}");
        assert_eq!(divergence["cases"], failing.len());
    }
    let planted: BTreeSet<String> = bugs.split(',').map(str::to_owned).collect();
    assert_eq!(of_minimal.into_iter().flatten().collect::<BTreeSet<_>>(), planted, "{}", ran.stdout);
    assert!(divergences.len() * 2 <= planted.len() * 3, "{}", ran.stdout);
    for (number, _) in of_sources.iter().enumerate().filter(|(_, shown)| !shown.is_empty()) {
        ran.says(&format!("| {task}/{number}\n"));
    }
    record
}

#[test]
fn nine_bugs_over_json_come_apart_and_keep_their_ids_when_one_is_mended() {
    let name = (words(), prop_oneof![9 => Just(""), 1 => Just("\t")]).prop_map(|(words, end)| words.join(" ") + end);
    let tags = prop::collection::vec(prop_oneof![30 => word(), 1 => Just(String::new())], 0..5);
    let orders = (id(), name, numbers(), tags).prop_map(|(id, name, amounts, tags)| {
        json!({"id": id, "name": name, "amounts": amounts, "tags": tags}).to_string()
    });
    let inputs = drawn(orders, 150);
    let record = come_apart("order", ORDER_BUGS, inputs.clone());
    let divergences = record["divergences"].as_array().unwrap();
    let length = divergences.iter().find(|one| one["minimal"]["json_differences"][0]["path"] == "$.length").unwrap();
    assert_eq!(length["trigger"], "a character above U+FFFF in `$.name`");

    let ids = |record: &Value| {
        record["divergences"].as_array().unwrap().iter().map(|one| one["id"].to_string()).collect::<BTreeSet<_>>()
    };
    let mended = suite("order", &ORDER_BUGS.replace("utf16,", ""), inputs).record("run --shrink-time 1m").1;
    assert_eq!(ids(&record).difference(&ids(&mended)).collect::<Vec<_>>(), [&length["id"].to_string()]);
}

#[test]
fn seven_bugs_behind_keywords_come_apart() {
    let lines = prop_oneof![
        2 => ("sum|max", numbers()).prop_map(|(keyword, numbers)| format!("{keyword} {}", joined(&numbers)).trim().to_owned()),
        1 => (-50..99).prop_map(|number| format!("half {number}")),
        1 => id().prop_map(|id| format!("id {id}")),
        3 => ("len|upper|sort", words()).prop_map(|(keyword, words)| format!("{keyword} {}", joined(&words))),
    ];
    come_apart("command", COMMAND_BUGS, drawn(lines.prop_map(|line| line + "\n"), 300));
}

#[test]
fn seven_bugs_in_labelled_lines_come_apart() {
    let reports = (words(), numbers(), words())
        .prop_map(|(title, numbers, words)| format!("{}\n{}\n{}\n", joined(&title), joined(&numbers), joined(&words)));
    come_apart("report", REPORT_BUGS, drawn(reports, 200));
}

#[test]
fn the_groups_are_the_same_for_any_order_of_the_cases_and_any_number_of_threads() {
    let report = (words(), numbers(), words())
        .prop_map(|(title, numbers, words)| format!("{}\n{}\n{}\n", joined(&title), joined(&numbers), joined(&words)));
    let mut runner = TestRunner::deterministic();
    let mut inputs = drawn(report, 60);
    let mut results = BTreeSet::new();
    for jobs in 1..=4 {
        inputs = Just(inputs).prop_shuffle().new_tree(&mut runner).unwrap().current();
        // A case's id is its place, so the cases are told by their inputs.
        let record =
            suite("report", REPORT_BUGS, inputs.clone()).record(&format!("run --shrink-time 1m --jobs {jobs}")).1;
        let group = |one: &Value| {
            let input = |id: &Value| inputs[id.as_str().unwrap().parse::<usize>().unwrap()].clone();
            let cases: BTreeSet<String> = one["failing"].as_array().unwrap().iter().map(input).collect();
            (one["id"].to_string(), one["minimal"]["stdin"].to_string(), one["passing"].to_string(), cases)
        };
        let groups: Vec<_> = record["divergences"].as_array().unwrap().iter().map(group).collect();
        assert!(groups.len() >= 5);
        results.insert(groups);
    }
    assert_eq!(results.len(), 1, "{results:#?}");
}

#[test]
fn shards_merge_by_cause_and_with_no_reference_the_signs_alone_split() {
    let order = |name: &str, amount: i64| json!({"id": 1, "name": name, "amounts": [amount], "tags": []}).to_string();
    let sandbox = suite("order", "utf16,division", [order("a😀", 2), order("🎉b", 4), order("a", -3), order("b", -71)]);
    let cases = |record: &Value| {
        record["divergences"].as_array().unwrap().iter().map(|one| one["cases"].clone()).collect::<Vec<_>>()
    };
    sandbox.sh("for i in 1 2; do conform run --shrink-time 1m --shard $i/2 --json $i.json; done");
    assert_eq!(cases(&sandbox.record("report 1.json 2.json").1), [2, 2]);

    sandbox.conform("vectors export out").exits(0);
    sandbox.edit("conform.toml", "reference = 'right'", "").edit(
        "conform.toml",
        "'in/{id}'",
        "'out/order/{id}.in'\nstdout = 'out/order/{id}.out'",
    );
    assert_eq!(cases(&sandbox.record("run").1), [2, 2]);
}

#[test]
fn shrinking_does_not_slide_to_a_bug_in_another_symbol() {
    // Beside its bug with `:`, the port has one with a leading `/`, which it escapes or adds to.
    for wrong_start in ["%2F", "/%2F"] {
        let sandbox = crate::support::Sandbox::new();
        let port = format!("import re\nprint(re.sub('^/', '{wrong_start}', input().replace(':', '%3A')))");
        sandbox.write("right.py", "print(input())").write("port.py", port).write("in/path", "1:2/defghi\n");
        let programs = "[impl.right]\nsource = 'right.py'\n[impl.port]\nsource = 'port.py'";
        let cases = "[[cases]]\ntask = 'link'\nstdin = 'in/{id}'";
        sandbox.write("conform.toml", format!("format = 1\nreference = 'right'\n{programs}\n{cases}"));
        assert_eq!(minimal_inputs(&sandbox.record("run --shrink-time 1m").1), [":\n"]);
    }
}
