//! Suites that people already have: their own layouts, looser comparisons, checkers and baselines.

#[path = "../support/mod.rs"]
mod support;

mod baseline;
mod checkers;
mod comparisons;
mod documents;
mod folders;
mod hints;
mod omissions;
mod programs;
mod records;

use support::Sandbox;

/// A suite whose implementation `cat` prints its input. `tables` ends the manifest.
fn suite(tables: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let cat = "[impl.cat]\nrun = ['sh', 'cat.sh']\ntask-argument = false";
    sandbox.write("conform.toml", format!("format = 1\nreference = 'cat'\n{cat}\n{tables}\n"));
    sandbox.write("cat.sh", "grep -q ^bad /dev/stdin && { echo error: bad >&2; exit 2; }\ncat /dev/stdin\n");
    sandbox
}
