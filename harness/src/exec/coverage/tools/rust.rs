//! `-C instrument-coverage`, whose profiles only the LLVM tools of the same version can read.

use std::path::Path;

use anyhow::{Context, Result};

use super::{build_apart, files_ending, output};
use crate::exec::coverage::{Lines, lcov};
use crate::exec::languages::{cleaning_before, utf8, variable};
use crate::suite::Program;

const ADVICE: &str = "llvm-profdata and llvm-cov must match rustc; `rustup component add llvm-tools` installs them";

/// Overflows must wrap, as they do in the real build.
const FLAGS: [&str; 2] = ["-Cinstrument-coverage", "-Cdebug-assertions=off"];

pub struct Llvm {
    profdata: String,
    cov: String,
}

pub fn instrument(program: &Program, new: &mut Program) -> Result<Llvm> {
    let libraries = output(program, &["rustc", "--print", "target-libdir"])?;
    let find = |name: &str| {
        let mut places = [format!("{libraries}/../bin/{name}"), name.to_owned()].into_iter();
        places.find(|place| program.command(vec![place.clone()]).locate().is_some()).context(ADVICE)
    };
    let llvm = Llvm { profdata: find("llvm-profdata")?, cov: find("llvm-cov")? };
    if program.before_build.is_none() {
        return build_apart(program, new, &FLAGS).map(|()| llvm);
    }
    build_apart(program, new, &[])?;
    let flags = format!("{} {}", variable(program, "RUSTFLAGS").unwrap_or_default(), FLAGS.join(" "));
    // Build scripts are instrumented too, and would leave their profiles among the sources.
    let variables =
        [("RUSTFLAGS", &*flags), ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("LLVM_PROFILE_FILE", "/dev/null")];
    new.env.extend(variables.map(|(name, value)| (name.to_owned(), value.to_owned())));
    new.before_build = new.build.as_ref().map(|build| cleaning_before(new, build));
    Ok(llvm)
}

impl Llvm {
    pub fn read(&self, program: &Program, folder: &Path) -> Result<Lines> {
        let (Some(raw), merged) = (files_ending(folder, "profraw").pop(), folder.join("merged")) else {
            return Ok(Lines::default());
        };
        output(program, &[&self.profdata, "merge", "-sparse", utf8(&raw)?, "-o", utf8(&merged)?]).context(ADVICE)?;
        let (binary, merged) = (&program.run.0[0], utf8(&merged)?);
        let export = [&self.cov, "export", "-format=lcov", "-skip-functions", "-instr-profile", merged, binary];
        lcov::parse(&output(program, &export).context(ADVICE)?)
    }
}
