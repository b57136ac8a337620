//! How a JavaScript file is checked and started.

use std::path::Path;

use anyhow::Result;

use super::{adapter, unpack, utf8, warm_start, words};
use crate::exec::process::machine;
use crate::suite::{Program, Words};

const SCRIPTS: [(&str, &str); 4] = [
    ("check_syntax.js", include_str!("node/check_syntax.js")),
    ("divert_prints.js", include_str!("node/divert_prints.js")),
    ("warm.js", include_str!("warm/warm.js")),
    // Without this, a package.json in a folder above could make ES modules of them.
    ("package.json", "{}"),
];

/// Sets how `program` is started, and returns its build.
pub fn complete(program: &mut Program, root: &Path, file: &str) -> Result<Words> {
    let [check_syntax, divert_prints, server, _] = unpack(root, SCRIPTS)?;
    // Node counts its own stack, and crashes outright if that count is beyond the real one.
    let stack = machine::stack_size(program.stack).or(program.stack).unwrap_or_default();
    let limit = format!("--stack-size={}", stack / 8 * 7 / 1024);
    program.run = if adapter::is_adapted(&program.folder.join(file)) {
        words(["node", &limit, "--require", utf8(&divert_prints)?, file])
    } else {
        words(["node", &limit, file])
    };
    warm_start::imitate(program, words(["node", &limit, utf8(&server)?, file]), None);
    Ok(words(["node", utf8(&check_syntax)?, file]))
}
