//! Suites that people already have: their own layouts, looser comparisons, checkers and baselines.

#[path = "../support/mod.rs"]
mod support;

mod baseline;
mod checkers;
mod comparisons;
mod documents;
mod folders;
mod formats;
mod hints;
mod nesting;
mod omissions;
mod programs;
mod records;
mod skips;

use support::{Sandbox, column};

/// A suite whose implementation `cat` prints its input. `tables` ends the manifest.
fn suite(tables: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let cat = "[impl.cat]\nrun = ['sh', 'cat.sh']\ntask-argument = false";
    sandbox.write("conform.toml", format!("format = 1\nreference = 'cat'\n{cat}\n{tables}\n"));
    sandbox.write("cat.sh", "grep -q ^bad /dev/stdin && { echo error: bad >&2; exit 2; }\ncat /dev/stdin\n");
    sandbox
}

/// The inputs that a program gets from `contents`, saved as `file`. `keys` end the `[[cases]]` table.
fn inputs(file: &str, contents: &str, keys: &str) -> Vec<String> {
    let sandbox = suite(&format!("[[cases]]\ntask = 't'\nfile = '{file}'\n{keys}"));
    sandbox.write(file, contents).conform("vectors export out").exits(0);
    let (ran, record) = sandbox.record("run");
    ran.exits(0);
    column(&record, "case").iter().map(|id| sandbox.read(&format!("out/t/{id}.in"))).collect()
}

/// Requires exit 2 and `words` for the same.
fn refused(file: &str, contents: &str, keys: &str, words: &str) {
    let sandbox = suite(&format!("[[cases]]\ntask = 't'\nfile = '{file}'\n{keys}"));
    sandbox.write(file, contents).conform("run").exits(2).says(words);
}
