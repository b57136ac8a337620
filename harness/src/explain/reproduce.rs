//! Shell commands that show a failure again, for any POSIX shell in the folder where conform was run.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Study;
use super::causes::{Failing, Prober};
use crate::execute::Mode;
use crate::judge::Kind;
use crate::process::Request;
use crate::record::Divergence;
use crate::suite::{Program, Role};
use crate::vectors::{Case, tag};
use crate::{files, hash, text};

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

    /// Gives the divergence a command that feeds the program its minimal input.
    ///
    /// conform gives a program a file, and `printf` gives it a pipe, which some programs read
    /// otherwise. So the short form is used only once the failure has been seen through a pipe too.
    pub(super) fn reproduce(&self, study: &Study, failing: &Failing, divergence: &mut Divergence) -> Result<()> {
        let Prober { session, program, task, .. } = study.prober;
        let (input, comparison) = (failing.stdin(), study.prober.comparison());
        let command = if program.id.role == Role::Solution {
            program.for_task(task).as_typed()
        } else {
            self.conform(["exec", program.name(), task])
        };
        let format = printf_format(&input[..input.len().min(LONGEST_PRINTF + 1)]);
        if format.len() <= LONGEST_PRINTF && failing.kind != Kind::Timeout {
            let request = Request { through_pipe: true, ..session.request(task, &failing.case)? };
            let piped = session.executor.try_once(study.prober.target(Mode::Fresh), &request)?;
            if comparison.fingerprint(&failing.case, &piped) == comparison.fingerprint(&failing.case, &failing.outcome)
            {
                divergence.reproduce = format!("printf '{format}' | {command}");
                return Ok(());
            }
        }
        let path = session.suite.state("failures")?.join(format!("{task}-{}.in", &hash::short(input)[..8]));
        files::replace(&path, input)?;
        divergence.reproduce = format!("{command} < {}", text::shell([relative(&path).to_string_lossy()]));
        divergence.command = Some(command);
        Ok(())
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
