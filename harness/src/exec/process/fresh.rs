//! One input, one process.

use std::{mem, slice};

use anyhow::Result;

use super::child::Child;
use super::feed::Feed;
use super::{Command, End, Outcome, Request, machine};

const LEFT_CHILDREN: &str = "left a child process running, which was killed";

pub fn run(command: &Command, request: &Request) -> Result<Outcome> {
    let file = (!request.through_pipe).then(|| request.input.open()).transpose();
    let file = file.map_err(|error| machine::explain(error, "cannot put an input into a file"))?;
    let mut child = match Child::spawn(command, file)? {
        Ok(child) => child,
        Err(end) => return Ok(end.into()),
    };
    let started = child.started;
    let limits = &request.limits;
    let mut feed = Feed::new(None, slice::from_ref(request));
    let end = loop {
        let all_written = child.write(&mut feed)?;
        if all_written {
            child.close_stdin();
        }
        child.wait(!all_written, request.stderr_wanted)?;
        if child.stdout.len() as u64 > limits.output {
            break End::OutputLimit(limits.output);
        }
        if let Some(end) = child.over_limit(request, started).or_else(|| child.end()) {
            break end;
        }
    };
    let time = started.elapsed();
    let left_children = child.ended.as_ref().is_some_and(|ended| ended.left_children);
    child.kill();
    let peak_memory = child.ended.as_ref().and_then(|ended| ended.peak_memory);
    let end = match end {
        // A short burst can fall between two looks at its memory.
        End::Exit(_) | End::Signal(_) if peak_memory > Some(limits.memory) => End::MemoryLimit(limits.memory),
        end => end,
    };
    child.stdout.shrink_to_fit();
    child.stderr.shrink_to_fit();
    let outcome = Outcome {
        end,
        stdout: mem::take(&mut child.stdout),
        stderr: mem::take(&mut child.stderr),
        time,
        peak_memory,
        warning: left_children.then_some(LEFT_CHILDREN),
    };
    machine::check(&outcome, &outcome.stdout)?;
    Ok(outcome)
}
