//! Warm starts, and what a program gets from its language's runtime and from contest judges.

#[path = "../support/mod.rs"]
mod support;

mod forks;
mod imitations;
mod judges;
mod runtimes;

use support::{Sandbox, case};

/// A suite with one task: to add up `n` numbers.
fn sum_suite(cases: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let one = |n: usize| case(&format!("n{n}"), &format!("{n}\n{}7\n", "1 ".repeat(n - 1)), &format!("{}\n", n + 6));
    sandbox.write("conform.toml", "format = 1\n[limits]\nmemory = '400MiB'\n").vectors("sum", (1..=cases).map(one));
    sandbox
}
