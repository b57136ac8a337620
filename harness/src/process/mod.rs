//! The only module that starts processes. It takes commands, inputs and limits, and gives back
//! outcomes; it does not know what a right answer is.

mod child;
mod feed;
mod frame;
mod fresh;
pub mod interrupt;
pub mod launcher;
mod limits;
pub mod machine;
mod platform;
mod stderr;
mod worker;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Error, Result, bail};
use serde::{Deserialize, Serialize};

pub use feed::Input;
pub use fresh::run;
pub use limits::Limits;
pub use worker::Worker;

use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Command {
    pub words: Vec<String>,
    pub folder: OsString,
    pub env: BTreeMap<String, String>,
    pub unset: Vec<String>,
    /// The bytes of stack that it gets, as far as the hard limit allows. By default it inherits the limit.
    pub stack: Option<u64>,
}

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

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::shell(&self.words))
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

/// How a program's work on one input ended.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Exit(u8),
    Signal(i32),
    /// A worker exited with this code while it owed a reply.
    Quit(u8),
    Timeout(Duration),
    OutputLimit(u64),
    MemoryLimit(u64),
    Protocol(String),
    /// A worker ran out of time in the middle of a frame, as described.
    Stalled(String),
    /// The command could not be started at all.
    NoStart(String),
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(f, "exited with code {code}"),
            Self::Signal(number) => {
                let name = signal_hook::low_level::signal_name(*number).unwrap_or("unknown");
                write!(f, "was killed by signal {number} ({name})")
            }
            Self::Quit(code) => write!(f, "exited with code {code} while serving"),
            Self::Timeout(limit) => write!(f, "ran past the time limit of {limit:?}"),
            Self::OutputLimit(limit) => write!(f, "printed more than {}", bytesize::ByteSize(*limit)),
            Self::MemoryLimit(limit) => write!(f, "used more than {} of memory", bytesize::ByteSize(*limit)),
            Self::Protocol(what) | Self::Stalled(what) => f.write_str(what),
            Self::NoStart(why) => write!(f, "could not be started: {why}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub end: End,
    pub stdout: Vec<u8>,
    /// Its start and its end, if it was long.
    pub stderr: Vec<u8>,
    pub time: Duration,
    /// In bytes. Known only for a process that answered this input alone.
    pub peak_memory: Option<u64>,
    /// Something worth telling that does not change the verdict.
    pub warning: Option<&'static str>,
}

impl From<End> for Outcome {
    fn from(end: End) -> Self {
        Self::new(end, Vec::new(), Vec::new())
    }
}

impl Outcome {
    pub fn new(end: End, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        Self { end, stdout, stderr, time: Duration::ZERO, peak_memory: None, warning: None }
    }

    pub fn with_warning(self, warning: &'static str) -> Self {
        Self { warning: Some(warning), ..self }
    }

    /// Whether the program ran to an exit code of its own choosing.
    pub fn answered(&self) -> bool {
        matches!(self.end, End::Exit(_))
    }

    pub fn timed_out(&self) -> bool {
        matches!(self.end, End::Timeout(_) | End::Stalled(_))
    }

    /// With only as much of its output as a message would show.
    pub fn abridged(self) -> Self {
        Self { stdout: text::both_ends(&self.stdout, 1000, 0), stderr: self.stderr_tail().to_vec(), ..self }
    }

    /// What it printed and how it ended, for a message.
    pub fn describe(&self) -> String {
        let last_words = &self.stderr[text::char_start(&self.stderr, self.stderr.len().saturating_sub(300))..];
        let stderr = if last_words.is_empty() {
            String::new()
        } else {
            format!(", with stderr {}", text::quoted(last_words, 400))
        };
        format!("{} and {}{stderr}", text::quoted(&self.stdout, 300), self.end)
    }

    pub fn stderr_tail(&self) -> &[u8] {
        &self.stderr[text::char_start(&self.stderr, self.stderr.len().saturating_sub(2000))..]
    }
}
