//! Shell commands that show a failure again, for any POSIX shell in the folder where conform was run.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::{FailingInput, Group};
use crate::judge::Kind;
use crate::plan::Lane;
use crate::suite::{Role, Suite};
use crate::vectors::{Case, Digest, tag};
use crate::{files, text};

/// A longer input goes into a file, to keep the command short.
const LONGEST_PRINTF: usize = 200;

/// How conform was called.
pub struct Invocation {
    /// Its own name, and `--config` if that was given.
    pub words: Vec<String>,
    /// The flags without which `conform run` would use other cases or modes.
    pub run_flags: Vec<String>,
}

impl Invocation {
    pub fn conform<'a>(&'a self, arguments: impl IntoIterator<Item = &'a str>) -> String {
        text::shell(self.words.iter().map(String::as_str).chain(arguments))
    }

    fn run(&self, lane: &Lane, more: &[&str]) -> String {
        let selection = ["run", "--impl", lane.program.name(), "--task", lane.task];
        self.conform(selection.into_iter().chain(self.run_flags.iter().map(String::as_str)).chain(more.iter().copied()))
    }

    pub(super) fn rerun(&self, lane: &Lane, case: &Case) -> Option<String> {
        let id = globset::escape(&case.id);
        let id = if id.starts_with('-') { format!("{}/{id}", lane.task) } else { id };
        let flags = ["--case", &id, "--slow"];
        (lane.program.id.role != Role::Solution)
            .then(|| self.run(lane, &flags[..2 + usize::from(case.has_tag(tag::SLOW))]))
    }

    pub(super) fn reproduce(&self, suite: &Suite, group: &Group, failing: &FailingInput) -> Option<String> {
        let Lane { program, task, .. } = *group.lane;
        let input = failing.case.stdin.inline().filter(|_| group.kind != Kind::UnexpectedPass)?;
        if group.shows_only_when_served() {
            return Some(self.run(group.lane, &[]));
        }
        let command = if program.id.role == Role::Solution {
            program.for_task(task).to_string()
        } else {
            self.conform(["exec", program.name(), task])
        };
        let format = printf_format(&input[..input.len().min(LONGEST_PRINTF + 1)]);
        if format.len() <= LONGEST_PRINTF {
            return Some(format!("printf '{format}' | {command}"));
        }
        let path = suite.state("failures").ok()?.join(format!("{task}-{}.in", &Digest::of(input).sha256[..8]));
        files::replace(&path, input).ok()?;
        Some(format!("{command} < {}", text::shell([relative(&path).to_string_lossy()])))
    }
}

fn relative(path: &Path) -> PathBuf {
    let here = std::env::current_dir().ok();
    here.and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).to_owned()
}

/// A `printf` format, safe inside single quotes, that prints these bytes.
fn printf_format(bytes: &[u8]) -> String {
    let mut format = String::new();
    for (at, &byte) in bytes.iter().enumerate() {
        let is_special = matches!(byte, b'\'' | b'\\' | b'%' | b'#') || (at == 0 && byte == b'-');
        let _ = match byte {
            b'\n' | b'\r' | b'\t' => write!(format, "{}", byte.escape_ascii()),
            b' '..=b'~' if !is_special => write!(format, "{}", char::from(byte)),
            _ => write!(format, "\\{byte:03o}"),
        };
    }
    format
}

#[cfg(test)]
mod tests {
    #[test]
    fn printf_gives_back_every_byte() {
        let bytes: Vec<u8> = b"-%s\\n1".iter().copied().chain(0..=255).chain(*b"\x017").collect();
        let script = format!("printf '{}'", super::printf_format(&bytes));
        assert_eq!(std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout, bytes);
    }
}
