//! What a finished build was made from, and what it left. Stamps are kept in `.conform/builds`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Fingerprint;
use super::outputs::{FileState, Outputs};
use crate::exec::languages;
use crate::exec::process::{self, Input, Request};
use crate::model::command::Command;
use crate::model::hash;
use crate::model::limits::Limits;
use crate::suite::{Program, Suite};
use crate::system::files;

/// A build may start any of these through `make` or a script.
const COMPILERS: [&str; 10] = ["cc", "c++", "gcc", "g++", "clang", "clang++", "go", "rustc", "javac", "python3"];

#[derive(Serialize, Deserialize)]
pub struct Stamp {
    /// See [`setup`].
    pub setup: String,
    /// A hash of the names and contents of the sources.
    pub sources: String,
    /// The same for the other files that may affect the build.
    pub other_inputs: Option<String>,
    pub outputs: Outputs,
    pub fingerprint: Fingerprint,
}

pub fn path(suite: &Suite, program: &Program) -> Result<PathBuf> {
    Ok(suite.state("builds")?.join(hash::short(format!("{:?}", (&program.id, &program.run.0)))))
}

/// A hash of all but the files that is known to shape a build: its command, the executable that it starts,
/// the compilers on PATH, the variables that they read, and what the `version` command prints.
pub fn setup(program: &Program, build: &Command) -> Result<String> {
    let state_of = |name: &str| program.command(vec![name.to_owned()]).locate().map(|path| FileState::of(&path));
    let tools = (state_of(&build.words[0]), COMPILERS.map(state_of));
    let variables = languages::COMPILER_VARIABLES.map(std::env::var_os);
    let mut version = Vec::new();
    if let Some(words) = &program.version {
        let outcome = process::run(&program.command(words.0.clone()), &Request::new(Input::EMPTY, Limits::TOOL))?;
        version = [outcome.stdout, outcome.stderr].concat();
    }
    Ok(hash::short(format!("{:?}", (build, tools, variables, version))))
}

impl Stamp {
    /// A stamp that is missing, damaged or in an older form counts as none.
    pub fn read(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::replace(path, &serde_json::to_vec(self)?)
    }
}
