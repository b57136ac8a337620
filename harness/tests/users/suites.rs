//! Suites other than the checkout's own: the starter, one where languages differ, and one more port.

use serde_json::json;

use crate::support::{CONFORM, Sandbox, checkout, hints, python};
use crate::{FIXTURES, column, extend, sum_suite};

#[test]
fn the_starter_passes_at_once_by_the_command_that_init_prints() {
    let sandbox = Sandbox::new();
    let ran = sandbox.conform(r#"init "new/Bob's suite""#);
    let next = ran.exits(0).stdout.lines().find_map(|line| line.strip_prefix("Next: ")).unwrap();
    sandbox.sh(next).exits(0).says("All conform: 12 pass");
    for command in ["doctor", "list rle", "vectors check"] {
        sandbox.conform(&format!(r#"--config "new/Bob's suite" {command}"#)).exits(0);
    }
}

#[test]
fn a_bug_in_the_starter_is_shrunk() {
    let sandbox = Sandbox::new();
    sandbox.conform("init").exits(0);
    sandbox.edit("conform.toml", r#""python3""#, &python()).edit("rle.awk", "output run", "output (run % 10)");
    let (ran, record) = sandbox.record("run --shrink-time 5m");
    ran.exits(1);
    let minimal = record["divergences"][0]["minimal"]["stdin"].as_str().unwrap();
    assert!(minimal.len() < "xyzzzzzzzzzzzz\n".len() && minimal.trim().len() >= 10, "{minimal:?}");
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("rle.awk", "mine").conform("init").exits(2).says("rle.awk already exists");
    assert_eq!(sandbox.sh("ls -A; cat rle.awk").stdout, "rle.awk\nmine");
}

#[test]
fn a_mistake_in_the_manifest_is_shown_at_its_line() {
    for (table, line) in
        [("[impl.b]\nrun = ['b']", "serv = true"), ("[impl.b]", "run = 'b c'"), ("[limits]", "time = 'soon'")]
    {
        let sandbox = sum_suite();
        extend(&sandbox, &format!("{table}\n{line}"));
        let number = sandbox.read("conform.toml").lines().count();
        sandbox.conform("run").exits(2).says(&format!("conform.toml:{number}: ")).says(line);
    }
}

#[test]
fn division_and_rounding_differ_between_languages_and_each_difference_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("{FIXTURES}/rounding"), ".").edit("conform.toml", r#""python3""#, &python());
    sandbox.conform("vectors check").exits(0);
    let (ran, record) = sandbox.record("run --shrink-time 5m");
    ran.exits(1);
    let found = record["divergences"].as_array().unwrap().iter().map(|divergence| {
        let pitfalls: Vec<_> = hints(divergence).into_iter().filter(|hint| hint.starts_with("pitfall:")).collect();
        json!([divergence["impl"], divergence["task"], divergence["minimal"]["stdin"], pitfalls])
    });
    let expected = [
        json!(["python", "average", "1 0\n", ["pitfall:half-to-even"]]),
        json!(["java", "average", "-1 0\n", ["pitfall:half-up"]]),
        json!(["java", "divide", "-1 2\n", ["pitfall:truncates"]]),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);

    sandbox.edit("rounding.py", "round(mean)", "int(mean + (0.5 if mean > 0 else -0.5))");
    sandbox.edit("Rounding.java", "a / b", "Math.floorDiv(a, b)");
    sandbox.edit("Rounding.java", "Math.round(mean)", "mean < 0 ? -Math.round(-mean) : Math.round(mean)");
    sandbox.conform("run").exits(0).says("18 pass");
}

#[test]
fn a_fifth_language_joins_the_game_suite_by_a_table_in_the_manifest() {
    let sandbox = Sandbox::new();
    // The large inputs are stored by hash, and rebuilt by the checkout's generator.
    let generator = json!([CONFORM, "--config", checkout(), "exec", "rust", "generate"]);
    sandbox.write("conform.toml", format!("format = 1\n[generator]\nrun = {generator}\n"));
    for task in ["predict-diff", "first-can-win", "classify"] {
        sandbox.copy(&format!("vectors/{task}.json"), &format!("vectors/{task}.json"));
    }
    sandbox.copy(&format!("{FIXTURES}/ends.awk"), "ends.awk");
    extend(
        &sandbox,
        r#"[impl.awk]
run = ["awk", "-v", "task={task}", "-f", "ends.awk"]
env = { LC_ALL = "C" }
tasks = ["predict-diff", "first-can-win"]
known-failures = [{ case = "*/bad-*", why = "It does not check its input." }]"#,
    );
    let (ran, record) = sandbox.record("run");
    let hole = ran.exits(0).stdout.lines().find(|line| line.starts_with("classify")).unwrap();
    assert!(hole.ends_with(" -"), "{hole}");
    assert!(column(&record, "verdict").iter().filter(|verdict| **verdict == "pass").count() > 600);

    sandbox.edit("ends.awk", "best >= 0", "best > 0");
    sandbox.conform("run --task first-can-win --tag edge").exits(1).says("FAIL awk / first-can-win");
}
