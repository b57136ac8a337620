//! How a JavaScript file is checked and started.

use anyhow::{Context, Result};

use super::dependencies::npm;
use super::port::Port;
use super::{Adapter, adapter, unpack, utf8, warm_start, words};
use crate::exec::process::machine;
use crate::suite::{Program, Words};

pub const PACKAGES: (&str, &str) = ("packages.cjs", include_str!("node/packages.cjs"));
const CHECK_SYNTAX: (&str, &str) = ("check_syntax.js", include_str!("node/check_syntax.js"));
/// Without this, a package.json in a folder above could make ES modules of conform's scripts.
const COMMON_JS: (&str, &str) = ("package.json", "{}");
const SCRIPTS: [(&str, &str); 4] = [
    CHECK_SYNTAX,
    ("divert_prints.js", include_str!("node/divert_prints.js")),
    ("warm.js", include_str!("warm/warm.js")),
    COMMON_JS,
];

/// Takes the place of the adapter's last line, which would start it at once.
const EXPORTS: &str = "
let solve;
function start(ported, task) {
  solve = ported;
  main(task);
}
module.exports = { Rejection, text, start };
";

/// Sets how `program` is started, and returns its build.
pub fn complete(program: &mut Program, port: &Port) -> Result<Words> {
    // Node counts its own stack, and crashes outright if that count is beyond the real one.
    let stack = machine::stack_size(program.stack).or(program.stack).unwrap_or_default();
    let mut start = words(["node", &format!("--stack-size={}", stack / 8 * 7 / 1024)]).0;
    if let Some(preload) = npm::preload(program, port)? {
        start.extend(words(["--require", utf8(&preload)?]).0);
    }
    let (node, file) = (|rest: Words| Words([&start[..], &rest.0].concat()), port.file);
    if port.is_solve {
        let adapter = Adapter::Js.without_example();
        let module = adapter.rsplit_once("\nmain(").context("the adapter is damaged")?.0.to_owned() + EXPORTS;
        let (entry, module) =
            (("solve.js", include_str!("solve/solve.js")), ("node_modules/conform/index.js", &*module));
        let [entry, ..] = unpack(port.root, [entry, module, PACKAGES, CHECK_SYNTAX, COMMON_JS])?;
        program.run = node(words([utf8(&entry)?, file]));
        return Ok(node(words([utf8(&entry)?, file, "--check"])));
    }
    let [check_syntax, divert_prints, server, _] = unpack(port.root, SCRIPTS)?;
    let is_adapted = adapter::is_adapted(&port.source);
    program.run = node(if is_adapted { words(["--require", utf8(&divert_prints)?, file]) } else { words([file]) });
    warm_start::imitate(program, node(words([utf8(&server)?, file])), None);
    Ok(words(["node", utf8(&check_syntax)?, file]))
}
