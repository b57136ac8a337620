//! What people outside this repository do: check a solution, keep a suite, and run it in CI.

#[path = "../support/mod.rs"]
mod support;

mod check;
mod doctor;
mod guide;
mod help;
mod known_failures;
mod languages;
mod shards;
mod suites;

use serde_json::json;
use support::{Sandbox, case, column};

const FIXTURES: &str = "harness/tests/users/fixtures";

/// A suite with one task, `sum`, whose largest case comes first in its file.
fn sum_suite() -> Sandbox {
    let sandbox = Sandbox::new();
    let tagged = |id, tag, stdin, stdout| json!({"id": id, "tags": [tag], "stdin": stdin, "stdout": stdout});
    sandbox.copy(&format!("{FIXTURES}/sum"), ".").vectors(
        "sum",
        [
            case("long", &format!("40\n{}1\n", "1 ".repeat(39)), "40\n"),
            case("mixed", "6\n31 41 -59 26 53 58\n", "150\n"),
            tagged("example", "example", "2\n3 4\n", "7\n"),
            case("one", "1\n5\n", "5\n"),
            tagged("spaced", "layout", " 2 3  4 \n", "7\n"),
            tagged("costly", "slow", "3\n1 2 3\n", "6\n"),
            json!({"id": "short", "tags": ["invalid"], "stdin": "2\n1\n", "stdout": "", "exit": 2}),
        ],
    );
    sandbox
}

/// Adds `tables` to the end of the manifest.
fn extend(sandbox: &Sandbox, tables: &str) {
    sandbox.write("conform.toml", format!("{}\n{tables}\n", sandbox.read("conform.toml")));
}
