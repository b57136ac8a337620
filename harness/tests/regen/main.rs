//! Regenerating, checking, exchanging and fuzzing vectors, on a suite whose faults can be switched on.

mod exchange;
mod fuzz;
mod losses;
mod renewal;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::Sandbox;

const FILE: &str = "vectors/double.json";

/// The suite, with its vectors generated.
fn suite() -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = include_str!("fixtures/conform.toml").replace("\"PYTHON\"", &support::python());
    sandbox.write("conform.toml", manifest).write("suite.py", include_str!("fixtures/suite.py"));
    sandbox.conform("vectors regen").exits(0);
    sandbox
}

fn stored(sandbox: &Sandbox, id: &str) -> Value {
    sandbox.json(FILE)["cases"].as_array().unwrap().iter().find(|case| case["id"] == id).cloned().unwrap_or_default()
}
