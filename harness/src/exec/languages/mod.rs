//! All that conform knows of particular languages: how a source file is built and started.

mod adapter;
pub mod bytecode;
mod dependencies;
mod frames;
mod go;
mod includes;
mod installed;
mod java;
mod node;
mod port;
mod python;
mod rust;
mod source;
mod traces;
mod versions;
mod warm_start;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use adapter::{Adapter, adapter_start};
pub use frames::frames;
pub use installed::installed_copies;
pub(super) use rust::cleaning_before;
pub use traces::{Trace, tells_of_stack_overflow};
pub use versions::version_command;

use crate::model::hash;
use crate::suite::{self, Program, ProgramId, Role, Suite, Words};
use crate::system::files;
use source::complete;

/// Variables that common compilers and build tools read. A change to one causes a build.
#[rustfmt::skip]
pub const COMPILER_VARIABLES: [&str; 14] = [
    "CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH", "RUSTFLAGS", "RUSTUP_TOOLCHAIN", "GOFLAGS", "GOARCH",
    "CGO_ENABLED", "JAVA_HOME", "CLASSPATH",
];

fn words<const N: usize>(words: [&str; N]) -> Words {
    Words(words.map(str::to_owned).into())
}

pub(super) fn utf8(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("{}: the path is not UTF-8", path.display()))
}

/// The value that `program` gets for an environment variable, unless that is empty.
pub(super) fn variable(program: &Program, name: &str) -> Option<String> {
    let value = program.env.get(name).cloned().or_else(|| std::env::var(name).ok());
    value.filter(|value| !value.is_empty() && !program.unset.iter().any(|unset| unset == name))
}

/// Writes files, given by name and text, into a folder of their own below `root`, unless they are there.
pub(super) fn unpack<const N: usize>(root: &Path, texts: [(&str, &str); N]) -> Result<[PathBuf; N]> {
    let folder = suite::state(root, &format!("support/{}", hash::short(texts.map(|(_, text)| text).concat())))?;
    for (name, text) in texts.iter().filter(|(name, _)| !folder.join(name).exists()) {
        files::replace(&folder.join(name), text.as_bytes())?;
    }
    Ok(texts.map(|(name, _)| folder.join(name)))
}

/// A command from the command line. It runs in the current folder, as if typed there.
pub fn from_command(command: &[String]) -> Result<Program> {
    let run = Words::try_from(command.to_vec()).map_err(anyhow::Error::msg)?;
    let id = ProgramId { role: Role::Solution, name: "solution".into() };
    Ok(Program { id, folder: std::env::current_dir()?, task_argument: Some(false), run, ..Program::default() })
}

/// A source file from the command line. Its build is kept in the state folder below `root`. One that
/// was made from an adapter serves, and is told its task whatever `takes_argument` says.
pub fn from_file(root: &Path, path: &Path, takes_argument: bool) -> Result<Program> {
    ensure!(path.is_file(), "{} is not a file; to run a command, put it after --", path.display());
    let mut program = from_command(&[utf8(path)?.to_owned()])?;
    program.id.name = path.file_name().unwrap_or_default().to_string_lossy().into();
    program.serve = adapter::is_adapted(path);
    program.task_argument = Some(takes_argument || program.serve);
    complete(&mut program, root, path).map(|()| program)
}

/// A file from the command line that holds only `solve`.
pub fn from_solve_file(root: &Path, path: &Path) -> Result<Program> {
    let program = from_command(&[utf8(path)?.to_owned()])?;
    let mut program = Program { solve: Some(path.to_owned()), serve: true, task_argument: None, ..program };
    complete(&mut program, root, path).map(|()| program)
}

/// Gives each program that has only a `source` or a `solve` its commands. One that cannot have any fails when it is needed.
pub fn complete_suite(suite: &mut Suite) {
    let root = suite.root.clone();
    for program in suite.programs_mut() {
        if let Some(source) = program.source.clone().or(program.solve.clone())
            && let Err(error) = complete(program, &root, &source)
        {
            program.unusable = Some(format!("{} cannot be built: {error:#}", program.name()));
            (program.run, program.sources) = (words([&source.to_string_lossy()]), vec![source]);
        }
    }
}
