//! Python's tracing and V8's block coverage, each turned on by a script that runs before the program.

use std::path::Path;

use anyhow::{Context, Result};

use crate::exec::languages::{unpack, utf8};
use crate::suite::{HashSeed, Program};

/// `at` is the place of the interpreter in the command.
pub fn python(program: &mut Program, at: usize, root: &Path) -> Result<()> {
    let [tracer] = unpack(root, [("conform_lines.py", include_str!("lines.py"))])?;
    let words = &mut program.run.0;
    let starts_program = |&place: &usize| {
        words[place] == "-m" || !(words[place].starts_with('-') || ["-X", "-W"].contains(&&*words[place - 1]))
    };
    let place = (at + 1..words.len()).find(starts_program).context("its command names no script and no module")?;
    words.insert(place, utf8(&tracer)?.to_owned());
    // The order of a set must not make two inputs seem to take different paths.
    program.env.entry(HashSeed::VARIABLE.to_owned()).or_insert("0".to_owned());
    Ok(())
}

pub fn node(program: &mut Program, at: usize, root: &Path) -> Result<()> {
    let [script] = unpack(root, [("lines.cjs", include_str!("lines.cjs"))])?;
    program.run.0.splice(at + 1..=at, ["--require".to_owned(), utf8(&script)?.to_owned()]);
    Ok(())
}
