//! Shell commands that show a failure again, for any POSIX shell in the folder where conform was run.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::probe::{Failing, Prober};
use crate::exec::executor::Mode;
use crate::exec::process::Request;
use crate::model::case::{Case, tag};
use crate::model::record::Divergence;
use crate::model::verdict::Kind;
use crate::model::{hash, text};
use crate::suite::{Program, Role};
use crate::system::files;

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

    /// The command that runs `case` again, or without one the program's whole task.
    pub(super) fn rerun(&self, program: &Program, task: &str, case: Option<&Case>) -> Option<String> {
        let mut words: Vec<String> =
            ["run", "--impl", program.name(), "--task", &globset::escape(task)].map(str::to_owned).into();
        words.extend(self.run_flags.iter().cloned());
        if let Some(case) = case {
            let id = globset::escape(&case.id).replace('\\', "\\\\");
            words.extend(["--case".to_owned(), if id.starts_with('-') { format!("{task}/{id}") } else { id }]);
            words.extend(case.has_tag(tag::SLOW).then(|| "--slow".to_owned()));
        }
        (program.id.role != Role::Solution).then(|| self.conform(words.iter().map(String::as_str)))
    }
}

/// Gives the divergence a command that feeds the program its minimal input.
pub fn command(invocation: &Invocation, prober: &Prober, failing: &Failing, divergence: &mut Divergence) -> Result<()> {
    let (&Prober { session, program, task, .. }, input) = (prober, failing.input());
    let request = Request { through_pipe: true, ..session.request(task, &failing.case)? };
    let command = if program.id.role == Role::Solution {
        prober.target(Mode::Fresh).fresh_command(&request)?.as_typed()
    } else {
        let exec = [invocation.conform(["exec", program.name(), task])];
        prober.target(Mode::Fresh).seed_prefix(&request)?.into_iter().chain(exec).collect::<Vec<_>>().join(" ")
    };
    // conform gives a program a file, and `printf` gives it a pipe, which some programs read otherwise.
    // So the short command is printed only once the failure has been seen through a pipe too.
    if input.len() <= LONGEST_PRINTF && printf_format(input).len() <= LONGEST_PRINTF && failing.kind() != Kind::Timeout
    {
        let piped = session.executor.try_once(prober.target(Mode::Fresh), &request)?;
        let fingerprint = |outcome| prober.comparison().fingerprint(&failing.case, outcome);
        if fingerprint(&piped) == fingerprint(&failing.outcome) {
            divergence.reproduce = format!("printf '{}' | {command}", printf_format(input));
            return Ok(());
        }
    }
    let path = session.suite.state("failures")?.join(format!("{task}-{}.in", &hash::short(input)[..8]));
    files::replace(&path, input)?;
    divergence.reproduce = format!("{command} < {}", text::shell([relative(&path).to_string_lossy()]));
    divergence.command = Some(command);
    Ok(())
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
