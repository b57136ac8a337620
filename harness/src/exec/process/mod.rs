//! The only module that starts processes. It takes commands, inputs and limits, and gives back
//! outcomes; it does not know what a right answer is.

mod child;
mod feed;
mod frame;
mod fresh;
pub mod launcher;
pub mod machine;
mod platform;
mod stderr;
mod worker;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};

pub use feed::Input;
pub use fresh::run;
pub use worker::Worker;

use crate::model::command::Command;
use crate::model::limits::Limits;
use crate::model::outcome::{End, Outcome};
use crate::system::interrupt;

impl Command {
    /// The executable that the command names, if there is one.
    pub fn locate(&self) -> Option<PathBuf> {
        let path = self.env.get("PATH").map(OsString::from).or_else(|| std::env::var_os("PATH"));
        which::which_in(&self.words[0], path, &self.folder).ok()
    }

    /// Replaces this process with the command. It returns only if that fails.
    pub fn exec(&self) -> Error {
        machine::set_stack_size(self.stack);
        Error::new(self.to_std().exec()).context(format!("cannot start `{self}`"))
    }

    /// The command for a shell, with its stack.
    pub fn as_typed(&self) -> String {
        match self.stack.and(machine::stack_size(self.stack)) {
            Some(bytes) => format!("(ulimit -s {}; {self})", bytes >> 10),
            None => self.to_string(),
        }
    }

    /// Runs one of the suite's tools for its stdout. Anything but success is an error.
    pub fn output(&self) -> Result<Vec<u8>> {
        let outcome = run(self, &Request::new(Input::EMPTY, Limits::TOOL))?;
        if outcome.end != End::Exit(0) {
            bail!("`{self}` {}\n{}", outcome.end, String::from_utf8_lossy(outcome.stderr_tail()));
        }
        Ok(outcome.stdout)
    }

    fn to_std(&self) -> std::process::Command {
        let name = &self.words[0];
        let program = if name.contains('/') { Path::new(&self.folder).join(name) } else { name.into() };
        let mut command = std::process::Command::new(program);
        command.args(&self.words[1..]).current_dir(&self.folder).envs(&self.env);
        for name in &self.unset {
            command.env_remove(name);
        }
        command
    }
}

/// One input, and what answering it may cost.
#[derive(Clone)]
pub struct Request<'a> {
    pub input: Input<'a>,
    pub limits: Limits,
    /// This much of stderr is kept whole, so that it can be compared.
    pub stderr_wanted: usize,
    /// Whether a fresh process reads the input from a pipe. Otherwise it gets a regular file.
    pub through_pipe: bool,
}

impl<'a> Request<'a> {
    pub fn new(input: Input<'a>, limits: Limits) -> Self {
        Self { input, limits, stderr_wanted: 0, through_pipe: false }
    }
}
