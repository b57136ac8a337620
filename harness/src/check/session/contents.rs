//! The bytes of a case's input and of its expected output, wherever they are kept.

use std::borrow::Cow;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Session;
use crate::check::reference::Reference;
use crate::exec::executor::{Mode, Target};
use crate::exec::process::{Input, Request};
use crate::model::case::{Case, Data};
use crate::suite::Program;

impl Session<'_> {
    pub fn request<'c>(&self, task: &str, case: &'c Case) -> Result<Request<'c>> {
        let input = match &case.stdin {
            Data::Hashed(digest) => {
                Input::File { path: self.rebuilt_input(task, case, digest)?.into(), bytes: digest.bytes }
            }
            other => Input::Bytes(other.load()?.unwrap_or_default()),
        };
        let stderr_wanted = case.stderr.as_ref().map_or(0, |stderr| stderr.len());
        Ok(Request { stderr_wanted, ..Request::new(input, self.suite.limits.of(task, &case.tags)) })
    }

    pub(super) fn request_within<'c>(&self, task: &str, case: &'c Case, time: Duration) -> Result<Request<'c>> {
        let mut request = self.request(task, case)?;
        request.limits.time = request.limits.time.min(time);
        Ok(request)
    }

    pub fn input<'c>(&self, task: &str, case: &'c Case) -> Result<Cow<'c, [u8]>> {
        Ok(self.request(task, case)?.input.load()?)
    }

    /// The case with its input in memory, and its expected output too unless that is stored by hash.
    pub fn loaded(&self, task: &str, case: &Case) -> Result<Case> {
        let stdout =
            if let Data::File(file) = &case.stdout { file.read()?.as_slice().into() } else { case.stdout.clone() };
        Ok(Case { stdin: (*self.input(task, case)?).into(), stdout, ..case.clone() })
    }

    /// The stdout that `case` expects. If it is stored by hash, it comes from the first of the
    /// reference and the `others` that prints it; there may be none.
    pub fn expected<'c>(&self, task: &str, case: &'c Case, others: &[&Program]) -> Result<Option<Cow<'c, [u8]>>> {
        if let Some(bytes) = case.stdout.load()? {
            return Ok(Some(bytes));
        }
        let of_reference = Reference::of(self, task, Mode::Real).into_iter().map(|one| one.ask(case, Duration::MAX));
        for outcome in of_reference.chain(others.iter().map(|program| self.ask(Target::real(program, task), case))) {
            let stdout = outcome?.stdout;
            if case.stdout.matches(&stdout) {
                return Ok(Some(stdout.into()));
            }
        }
        Ok(None)
    }

    /// The same, where there is no going on without it.
    pub fn required_stdout<'c>(&self, task: &str, case: &'c Case) -> Result<Cow<'c, [u8]>> {
        self.expected(task, case, &[])?.with_context(|| {
            format!(
                "the output of {task}/{} is stored by hash, but its bytes are needed and no reference prints them",
                case.id
            )
        })
    }
}
