//! Asks a suite's own checker whether an output is right.

use std::fs;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex::bytes::Regex;

use super::Session;
use super::judging::may_be_a_dummy;
use crate::exec::process::{self, Request};
use crate::model::case::Case;
use crate::model::limits::Limits;
use crate::model::outcome::{End, is_also_a_crash};
use crate::model::text;
use crate::system::{files, walk};

/// How much is kept of the start, and of the end, of what a checker says.
const WORDS_KEPT: usize = 1000;

/// A line that a language's runtime prints when it ends a program for an error that was not caught.
static UNCAUGHT_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    let lines = [
        r"Traceback \(most recent call last\):$",
        r#"Exception in thread ""#,
        r"^Node\.js v\d",
        r"^goroutine \d+ .*\]:$",
        r"^thread '.*panicked at ",
        r"^.+:\d+:in [`'].*\(\S+\)$",
        r"^==\d+==ERROR: ",
    ];
    Regex::new(&format!("(?m){}", lines.join("|"))).unwrap()
});

/// What a checker did.
struct Reply {
    end: End,
    has_uncaught_error: bool,
    said: String,
}

impl Session<'_> {
    /// Nothing if the checker accepts `actual`, and what it says if it refuses. Any other end is an error.
    ///
    /// A Python checker exits 1 to refuse, and also when it dies. So such a code is a refusal only if
    /// no uncaught error is reported, and the same checker accepts the expected output, unless that is blank.
    pub(super) fn check(&self, task: &str, case: &Case, expected: &[u8], actual: &[u8]) -> Result<Option<String>> {
        let checker = self.suite.checker(task)?;
        let (accept, refuse) = (End::Exit(checker.accept.unwrap_or(0)), checker.refuse.as_deref().unwrap_or(&[1]));
        let reply = self.run_checker(task, case, expected, actual)?;
        let (fault, said) = match reply.end {
            _ if reply.end == accept => return Ok(None),
            End::Exit(code) if refuse.contains(&code) && !is_also_a_crash(code) => return Ok(Some(reply.said)),
            End::Exit(code) if refuse.contains(&code) && reply.has_uncaught_error => {
                ("died of an error that it did not catch, which is no refusal".to_owned(), reply.said)
            }
            End::Exit(code) if refuse.contains(&code) && may_be_a_dummy(case, expected) => return Ok(Some(reply.said)),
            End::Exit(code) if refuse.contains(&code) => match self.run_checker(task, case, expected, expected)? {
                control if control.end == accept => return Ok(Some(reply.said)),
                control => (format!("does not accept the expected output itself: it {}", control.end), control.said),
            },
            end => (format!("neither accepted nor refused: it {end}"), reply.said),
        };
        let said = text::quoted(&text::both_ends(said.as_bytes(), 200, 300), 600);
        bail!("cannot judge {task}/{}, as the checker {} {fault}. It says {said}", case.id, checker.name())
    }

    fn run_checker(&self, task: &str, case: &Case, expected: &[u8], actual: &[u8]) -> Result<Reply> {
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
        let has_uncaught_error = UNCAUGHT_ERROR.is_match(&outcome.stderr);
        let notes = walk::files_below(&scratch).into_iter().filter_map(|file| fs::read(file).ok());
        let said: Vec<Vec<u8>> = [outcome.stderr, outcome.stdout].into_iter().chain(notes).collect();
        let said: Vec<&[u8]> = said.iter().map(|one| one.trim_ascii()).filter(|one| !one.is_empty()).collect();
        let said = String::from_utf8_lossy(&text::both_ends(&said.join(&b'\n'), WORDS_KEPT, WORDS_KEPT)).into_owned();
        // The folder's random name would make each message differ from the last.
        let said = said.replace(&format!("{}/", folder.path().display()), "");
        Ok(Reply { end: outcome.end, has_uncaught_error, said })
    }
}
