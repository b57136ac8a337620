//! The bytes of a case's input and of its expected output, wherever they are kept.

use std::borrow::Cow;

use anyhow::{Context, Result};

use super::Session;
use crate::exec::executor::Target;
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

    pub fn input<'c>(&self, task: &str, case: &'c Case) -> Result<Cow<'c, [u8]>> {
        Ok(self.request(task, case)?.input.load()?)
    }

    /// The stdout that `case` expects. If it is stored by hash, it comes from the first of the
    /// reference and the `others` that prints it; there may be none.
    pub fn expected<'c>(&self, task: &str, case: &'c Case, others: &[&Program]) -> Result<Option<Cow<'c, [u8]>>> {
        if let Some(bytes) = case.stdout.load()? {
            return Ok(Some(bytes));
        }
        for program in self.builder.reference().iter().chain(others).filter(|program| program.has(task)) {
            let stdout = self.ask(Target::real(program, task), case)?.stdout;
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
