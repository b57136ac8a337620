//! What a program did with one input.

use std::fmt;
use std::time::Duration;

use super::text;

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

/// Whether runtimes and shells use this exit code too, for a program that has failed.
pub fn is_also_a_crash(code: u8) -> bool {
    matches!(code, 1 | 2 | 101..)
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
