//! Ports that are one function, and the dependencies of ports.

#[path = "../support/mod.rs"]
mod support;

mod installs;
mod mistakes;
mod neighbours;
mod together;

use support::{Ran, Sandbox, case};

/// Five ports and their dependency files in one folder. Each has a library add `!` to a word.
fn five_ports() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("harness/tests/solve/five", ".").sh("python3 libraries/make_wheel.py !").exits(0);
    sandbox
}

/// Writes a suite with one program, which is given by `key` and must answer `a` with `a!`.
fn suite<'a>(sandbox: &'a Sandbox, key: &str, file: &str) -> &'a Sandbox {
    sandbox.write("conform.toml", format!("format = 1\n[impl.port]\n{key} = '{file}'\n"));
    sandbox.vectors("shout", [case("a", "a", "a!")])
}

fn run(sandbox: &Sandbox) -> Ran {
    sandbox.conform("run --no-shrink")
}

/// Changes a file, and leaves its length and its modification time as they were.
fn edit_unseen(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let time = sandbox.path(file).metadata().unwrap().modified().unwrap();
    std::fs::File::open(sandbox.edit(file, old, new).path(file)).unwrap().set_modified(time).unwrap();
}
