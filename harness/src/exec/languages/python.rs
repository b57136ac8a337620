//! How a Python file is checked and started.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;

use super::dependencies::pip;
use super::port::Port;
use super::{Adapter, from_command, unpack, utf8, variable, warm_start, words};
use crate::suite::{HashSeed, Program, Words};

const CHECK_SYNTAX: &str =
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

const SERVER: [(&str, &str); 5] = [
    ("warm.py", include_str!("warm/warm.py")),
    ("warm_case.py", include_str!("warm/warm_case.py")),
    ("warm_forker.py", include_str!("warm/warm_forker.py")),
    ("warm_frames.py", include_str!("warm/warm_frames.py")),
    ("warm_program.py", include_str!("warm/warm_program.py")),
];

/// Sets how `program` is started, and returns its build.
pub fn complete(program: &mut Program, port: &Port) -> Result<Words> {
    let (python, file) = (&pip::interpreter(program, port, python())?, port.file);
    let name = HashSeed::VARIABLE;
    let own_seed = variable(program, name);
    let is_in_manifest = program.env.contains_key(name) || program.unset.iter().any(|unset| unset == name);
    program.takes_hash_seed = own_seed.is_none() && !is_in_manifest;
    if port.is_solve {
        let adapter = Adapter::Python.without_example();
        let [start, _] = unpack(port.root, [("solve.py", include_str!("solve/solve.py")), ("conform.py", &adapter)])?;
        program.run = words([python, utf8(&start)?, file]);
        return Ok(words([python, utf8(&start)?, file, "--check"]));
    }
    program.run = words([python, file]);
    // Forks share their server's seed, so they cannot stand in for processes that each draw their own.
    if program.takes_hash_seed || own_seed.is_some_and(|seed| seed != "random") {
        let [server, ..] = unpack(port.root, SERVER)?;
        warm_start::fork(program, words([python, utf8(&server)?, file]));
    }
    Ok(words([python, "-IS", "-c", CHECK_SYNTAX, file]))
}

/// `python3`, or the interpreter behind it if it is a script, as a version manager's is. Such a
/// script takes longer to start than Python does, and would be started for every case.
fn python() -> &'static str {
    static FOUND: LazyLock<Option<String>> = LazyLock::new(|| {
        let ask =
            from_command(&words(["python3", "-S", "-c", "import sys; print(sys.executable)"]).0).ok()?.for_task("");
        let mut start = [0; 2];
        File::open(ask.locate()?).ok()?.read_exact(&mut start).ok().filter(|()| start == *b"#!")?;
        let printed = String::from_utf8(ask.output().ok()?).ok()?;
        Some(printed.trim_end().to_owned()).filter(|path| Path::new(path).is_file())
    });
    FOUND.as_deref().unwrap_or("python3")
}
