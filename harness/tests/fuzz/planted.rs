//! Porting bugs that three plain inputs do not show. Runs are bounded by cases, never by time.

use std::collections::BTreeSet;

use serde_json::json;

use crate::ports::{COMMAND_BUGS, ORDER_BUGS, REPORT_BUGS, bugs_shown, minimal_inputs, suite};

const FUZZ: &str = "fuzz --cases 6000 --shrink-time 1m";

/// All `bugs` but the first are found, and are then old. Other seeds are green until the first is planted too.
fn are_found_and_accepted(task: &str, bugs: &str, seeds: &[&str]) {
    let (held_back, planted) = bugs.split_once(',').unwrap();
    let sandbox = suite(task, planted, seeds.iter().map(|&seed| seed.to_owned()));
    sandbox.conform("run").exits(0);

    let (ran, record) = sandbox.record(&format!("{FUZZ} --seed 1"));
    let shown = bugs_shown(task, planted, &minimal_inputs(&record));
    let found: BTreeSet<&str> = shown.iter().flatten().map(String::as_str).collect();
    assert_eq!(found, planted.split(',').collect(), "{}", ran.exits(1).stdout);
    assert!(shown.len() <= 2 * found.len(), "{}", ran.stdout);

    sandbox.sh("cp -R . ../old").exits(0);
    sandbox.conform(&format!("{FUZZ} --seed 2 --since ../old")).exits(0).says("the same as at ../old");
    let (ran, record) = sandbox.edit("conform.toml", planted, bugs).record(&format!("{FUZZ} --seed 3 --since ../old"));
    let shown = bugs_shown(task, bugs, &minimal_inputs(&record));
    assert!(!shown.is_empty() && shown.iter().all(|bugs| bugs.contains(held_back)), "{}", ran.exits(1).stdout);
}

#[test]
fn bugs_over_json() {
    let order = |id, name, amounts, tags| json!({"id": id, "name": name, "amounts": amounts, "tags": tags}).to_string();
    let seeds = [
        order(1, "tea", json!([4, 10]), json!(["hot"])),
        order(27, "green apple", json!([8]), json!(["fruit", "sour"])),
        order(300, "bread", json!([2, 6, 12]), json!(["daily"])),
    ];
    // A crash costs a new worker each time, which would make this test slow.
    are_found_and_accepted("order", &ORDER_BUGS.replace(",crash", ""), &seeds.each_ref().map(String::as_str));
}

#[test]
fn bugs_in_labelled_lines() {
    are_found_and_accepted(
        "report",
        REPORT_BUGS,
        &["tea\n4 10\nhot\n", "green apple\n8\nfruit sour\n", "bread\n2 6 12\ndaily\n"],
    );
}

#[test]
fn bugs_behind_keywords() {
    let seeds =
        ["sum 4 10\n", "max 3 8\n", "half 8\n", "id 27\n", "len tea\n", "upper green apple\n", "sort pear fig\n"];
    are_found_and_accepted("command", COMMAND_BUGS, &seeds);
}

#[test]
fn a_second_bug_with_the_place_and_the_trigger_of_an_old_one_is_red() {
    for (first, second) in [("division", "even-half"), ("division", "large-half"), ("utf16", "astral-pair")] {
        let sandbox = suite("report", first, ["tea\n4 10\nhot\n".to_owned()]);
        sandbox.sh("cp -R . ../old").exits(0);
        sandbox.edit("conform.toml", first, &format!("{first},{second}"));
        let (ran, record) = sandbox.record(&format!("{FUZZ} --seed 3 --since ../old"));
        let shown = bugs_shown("report", second, &minimal_inputs(&record));
        assert!(!shown.is_empty() && shown.iter().all(|bugs| bugs.contains(second)), "{}", ran.exits(1).stdout);
    }
}

#[test]
fn a_seed_repeats_a_run_on_any_number_of_threads_and_fail_fast_ends_it() {
    let sandbox = suite("report", REPORT_BUGS, ["tea\n4 10\nhot\n".to_owned()]);
    let fuzz = |flags: &str| sandbox.record(&format!("fuzz --seed 9 --shrink-time 1m {flags}")).1;
    let (first, second) = (fuzz("--cases 3000 --jobs 1"), fuzz("--cases 3000 --jobs 3"));
    assert_eq!((minimal_inputs(&first), &first["results"]), (minimal_inputs(&second), &second["results"]));
    assert!(first["divergences"][0]["minimal"]["mutated"] == true);
    assert!(fuzz("--cases 9999999 --fail-fast")["plan"]["tasks"][0]["cases"].as_u64().unwrap() < 3000);
}

#[test]
fn a_seed_repeats_a_run_though_the_errors_hold_addresses() {
    let sandbox = crate::support::Sandbox::new();
    let program = "import os, uuid, conform\ndef solve(task, data):\n    \
                   with open('seen', 'a') as seen: print(data, file=seen)\n    if data.isalpha(): return data\n    \
                   raise conform.RejectionError(f'bad <view at 0x{os.urandom(6).hex()}> in {uuid.uuid4()}')\n";
    let programs = "[impl.right]\nsolve = 'port.py'\n[impl.port]\nsolve = 'port.py'";
    let cases = "[[cases]]\ntask = 'echo'\nstdin = 'in/{id}'\n[compare]\nrejections = 'exit'";
    sandbox.write("port.py", program).write("in/word", "tea").write(".gitignore", "seen\n");
    sandbox.write("conform.toml", format!("format = 1\nreference = 'right'\n{programs}\n{cases}"));
    let inputs = || {
        sandbox.write("seen", "").conform("fuzz --seed 1 --cases 1000 --no-feedback --jobs 1").exits(0);
        sandbox.read("seen").lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
    };
    let first = inputs();
    assert!(first.len() > 500 && first == inputs());
}
