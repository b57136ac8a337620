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

#[derive(Serialize, Deserialize)]
pub struct Stamp {
    /// See [`setup`].
    pub setup: String,
    /// A hash of the names and contents of the sources.
    pub sources: String,
    pub outputs: Outputs,
    pub fingerprint: Fingerprint,
}

pub fn path(suite: &Suite, program: &Program) -> Result<PathBuf> {
    Ok(suite.state("builds")?.join(hash::short(format!("{:?}", (&program.id, &program.run.0)))))
}

/// A hash of all but the sources that is known to shape a build: its command, the executable that
/// the command starts, the variables that compilers read, and what the `version` command prints.
pub fn setup(program: &Program, build: &Command) -> Result<String> {
    let tool = build.locate().map(|path| FileState::of(&path));
    let variables = languages::COMPILER_VARIABLES.map(std::env::var_os);
    let mut version = Vec::new();
    if let Some(words) = &program.version {
        let outcome = process::run(&program.command(words.0.clone()), &Request::new(Input::EMPTY, Limits::TOOL))?;
        version = [outcome.stdout, outcome.stderr].concat();
    }
    Ok(hash::short(format!("{:?}", (build, tool, variables, version))))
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
