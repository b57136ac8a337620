//! Finds out which lines of a program some inputs run, with each language's own coverage tool.
//!
//! [`Coverage`] makes the [`Instrumented`] form of a program. `tools` knows the languages, `running` feeds
//! the inputs, and `sources` turns the tools' file names into those of the source. What an instrumented
//! program prints is thrown away, so it can give no verdict.

pub mod lcov;
mod lines;
mod running;
mod sources;
mod tools;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

pub use lines::Lines;
pub use sources::{Sources, is_code, shown};

use crate::exec::build::Builder;
use crate::model::limits::Limits;
use crate::suite::{Program, ProgramId};
use tools::Tool;

const TIME_FOR_AN_INPUT: Duration = Duration::from_secs(5);

type Attempt = Arc<OnceLock<Result<Arc<Instrumented>, String>>>;

/// The instrumented forms of programs. Each is made when it is first asked for.
#[derive(Default)]
pub struct Coverage(Mutex<HashMap<ProgramId, Attempt>>);

pub struct Instrumented {
    program: Program,
    tool: Tool,
    pub sources: Sources,
}

/// What holds for all the inputs of one measurement.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub task: &'a str,
    /// For one input. Instrumented code is slower than the real one.
    pub limits: Limits,
    /// No input is started after this.
    pub deadline: Option<Instant>,
    /// Whether the lines that did not run are needed too. Some tools take longer to list them.
    pub wants_unreached: bool,
}

impl<'a> Job<'a> {
    /// One for small inputs, of which only the lines that run are needed.
    pub fn until(task: &'a str, limits: Limits, deadline: Instant) -> Self {
        Self {
            task,
            limits: Limits { time: TIME_FOR_AN_INPUT, ..limits },
            deadline: Some(deadline),
            wants_unreached: false,
        }
    }
}

#[derive(Default)]
pub struct Measured {
    pub lines: Lines,
    /// How many of the inputs the lines are from. The others hung, killed their process or came too late.
    pub inputs: usize,
}

impl Coverage {
    /// Whether `program` needs no set-up or has a `coverage` command. Its tool may still be missing.
    pub fn is_offered(program: &Program) -> bool {
        program.coverage.is_some() || program.files_read_by_build.is_some()
    }

    /// The error is one line, which says why there is none.
    pub fn of(&self, builder: &Builder, program: &Program) -> Result<Arc<Instrumented>> {
        let attempt = Attempt::clone(self.0.lock().unwrap().entry(program.id.clone()).or_default());
        let make = || -> Result<Arc<Instrumented>> {
            builder.ready(program)?;
            let (instrumented, tool) = tools::instrument(builder, program)?;
            Ok(Arc::new(Instrumented { program: instrumented, tool, sources: Sources::of(program)? }))
        };
        attempt.get_or_init(|| make().map_err(|error| one_line(&error))).clone().map_err(|why| anyhow!(why))
    }
}

/// An error's first line, with the line of a tool's output that is most likely to name the cause.
fn one_line(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or_default();
    match lines.clone().find(|line| line.to_lowercase().contains("error")).or(lines.next_back()) {
        Some(cause) => format!("{first}: {}", cause.chars().take(300).collect::<String>()),
        None => first.to_owned(),
    }
}
