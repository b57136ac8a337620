//! Installs a program's dependencies, unless an earlier run has.
//!
//! Each state of the dependency files has a folder of its own, so no run changes what another is using. A folder
//! counts only once it holds the file `DONE`, which is written last.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::exec::events::{Event, Listener};
use crate::exec::process::{self, Input, Request};
use crate::model::limits::Limits;
use crate::model::outcome::End;
use crate::suite::{Install, Program};
use crate::system::{files, interrupt, lock, walk};

const DONE: &str = "installed";
const LINES_SHOWN: usize = 25;

pub fn ensure_done(program: &Program, install: &Install, events: &Listener) -> Result<()> {
    let Install { folder, inputs, .. } = install;
    let _turn = lock::file(&folder.with_extension("lock"))?;
    if folder.join(DONE).exists() {
        return Ok(());
    }
    let (name, from) = (program.name(), walk::relative_to(&program.folder, &inputs[0]).display().to_string());
    events(Event::Installing(name, &from));
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    }
    fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    install.files.iter().try_for_each(|(name, bytes)| files::replace(&folder.join(name), bytes))?;
    for step in &install.steps {
        let (tool, advice) = (&step.words[0], install.advice);
        ensure!(step.locate().is_some(), "{name} needs `{tool}` to install {from}, and it was not found: {advice}");
        let outcome = process::run(step, &Request::new(Input::EMPTY, Limits::TOOL))?;
        interrupt::check()?;
        let printed = last_lines(&[outcome.stdout, outcome.stderr].concat());
        ensure!(outcome.end == End::Exit(0), "cannot install {from} for {name}: `{step}` {}\n{printed}", outcome.end);
    }
    ensure!(Install::contents_of(inputs) == install.contents, "{from} changed during its install: run again");
    files::replace(&folder.join(DONE), b"")
}

fn last_lines(printed: &[u8]) -> String {
    let printed = String::from_utf8_lossy(printed);
    let lines: Vec<&str> = printed.lines().collect();
    lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n")
}
