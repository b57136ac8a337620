//! Asks a suite's own checker whether an output is right.

use std::fs;

use anyhow::{Context, Result};

use super::Session;
use crate::exec::process::{self, Request};
use crate::model::case::Case;
use crate::model::limits::Limits;
use crate::model::outcome::End;
use crate::model::text;
use crate::system::{files, walk};

/// How much is kept of the start, and of the end, of what a checker says.
const WORDS_KEPT: usize = 1000;

impl Session<'_> {
    /// Nothing if the checker accepts `actual`; otherwise what it says. Any other end is an error.
    pub(super) fn check(&self, task: &str, case: &Case, expected: &[u8], actual: &[u8]) -> Result<Option<String>> {
        let checker = self.suite.checker(task)?;
        self.builder.ready(checker)?;
        let folder = tempfile::tempdir().context("cannot make a folder for the checker")?;
        // Checkers in the Kattis style add a file's name right after the folder's.
        let scratch = folder.path().join("scratch/");
        fs::create_dir(&scratch).with_context(|| files::cannot_write(&scratch))?;
        let mut command = checker.with(task, []);
        let input = self.input(task, case)?;
        for (name, contents) in
            [("input", Some(&*input)), ("expected", Some(expected)), ("actual", Some(actual)), ("scratch", None)]
        {
            let path = contents.map_or(scratch.clone(), |_| folder.path().join(name));
            contents.map_or(Ok(()), |bytes| fs::write(&path, bytes)).with_context(|| files::cannot_write(&path))?;
            for word in &mut command.words {
                *word = word.replace(&format!("{{{name}}}"), &path.to_string_lossy());
            }
        }
        let time = self.suite.limits.of(task, &case.tags).time.max(Limits::CHECKER.time);
        let outcome = process::run(&command, &Request::new(actual.into(), Limits { time, ..Limits::CHECKER }))?;
        if outcome.end == End::Exit(checker.accept.unwrap_or(0)) {
            return Ok(None);
        }
        let notes = walk::files_below(&scratch).into_iter().filter_map(|file| fs::read(file).ok());
        let said: Vec<Vec<u8>> = [outcome.stderr, outcome.stdout].into_iter().chain(notes).collect();
        let said: Vec<&[u8]> = said.iter().map(|one| one.trim_ascii()).filter(|one| !one.is_empty()).collect();
        let said = String::from_utf8_lossy(&text::both_ends(&said.join(&b'\n'), WORDS_KEPT, WORDS_KEPT)).into_owned();
        // The folder's random name would make each message differ from the last.
        let said = said.replace(&format!("{}/", folder.path().display()), "");
        if !checker.refuse.as_deref().unwrap_or(&[1]).iter().any(|&code| outcome.end == End::Exit(code)) {
            let fault =
                anyhow::anyhow!("the checker {} neither accepted nor refused: it {}", checker.name(), outcome.end);
            return Err(fault.context(format!(
                "cannot judge {task}/{}, where the checker says {}",
                case.id,
                text::quoted(said.as_bytes(), 500)
            )));
        }
        Ok(Some(said))
    }
}
