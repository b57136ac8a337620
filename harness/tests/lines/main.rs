//! Suspect lines and `--coverage`, with each language's real tool.

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod grouping;
mod languages;
mod lcov;
mod reports;

use std::fs;
use std::path::Path;

use serde_json::Value;
use support::{Ran, Sandbox, case};

/// A suite whose reference prints the length of its input. `keys` are those of the implementation `port`.
fn suite(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest =
        "format = 1\nvectors = 'vectors'\nreference = 'right'\n[impl.right]\nsolve = 'right.py'\n[impl.port]\n";
    sandbox.write("conform.toml", format!("{manifest}{keys}\n"));
    sandbox.write("right.py", "def solve(task, data):\n    return f'{len(data)}\\n'\n");
    let inputs = ["ab", "abc", "xyz", "a!b"].into_iter().enumerate();
    sandbox.vectors("size", inputs.map(|(at, input)| case(&format!("c{at}"), input, &format!("{}\n", input.len()))));
    // All the tests share one JaCoCo.
    let (shared, cache) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join("jacoco"), sandbox.path("../cache/conform"));
    [&shared, &cache].into_iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    std::os::unix::fs::symlink(shared, cache.join("jacoco")).unwrap();
    sandbox
}

/// Runs conform with suspects, and gives the record too.
fn run(sandbox: &Sandbox, arguments: &str) -> (Ran, Value) {
    let words = shlex::split(&format!("{arguments} --json record.json")).unwrap();
    let ran = Ran::of(sandbox.command("conform").env_remove("CONFORM_NO_SUSPECTS").args(words));
    assert!(sandbox.path("record.json").exists(), "{}", ran.both());
    (ran, sandbox.json("record.json"))
}

/// The suspects of one implementation in the first divergence, each as `FILE:LINE`.
fn suspects(record: &Value, implementation: &str) -> Vec<String> {
    assert!(record["divergences"][0].is_object());
    let all = record["divergences"][0]["suspects"].as_array().into_iter().flatten();
    let own = all.filter(|one| one["impl"] == implementation);
    own.map(|one| format!("{}:{}", one["file"].as_str().unwrap(), one["line"])).collect()
}

/// The count that an LCOV file gives a line, if it has the line.
fn count(lcov: &str, file: &str, line: usize) -> Option<u64> {
    let record = lcov.split("end_of_record").find(|record| record.contains(&format!("/{file}\n")))?;
    record.lines().find_map(|row| row.strip_prefix(&format!("DA:{line},"))?.parse().ok())
}

fn line_of(text: &str, mark: &str) -> usize {
    text.lines().position(|line| line.contains(mark)).unwrap() + 1
}
