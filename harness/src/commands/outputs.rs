//! The report flags, and where each rendering of a record goes.

use std::env;
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::console::{self, complain, say};
use crate::files::{self, Draft};
use crate::record::{Record, Status};
use crate::report::{github, html, junit, markdown, terminal};
use crate::text;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Outputs {
    /// Write the run record, which `conform report` can render again
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a self-contained HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a Markdown summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Print GitHub annotations, as is always done under GitHub Actions
    #[arg(long)]
    annotations: bool,
}

type Render = fn(&Record, &mut dyn Write) -> Result<()>;

/// A device or a pipe is written in place; only a regular file can be replaced whole.
fn is_special(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|start| path.starts_with(start));
    is_descriptor || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn append_to(path: &Path) -> Result<File> {
    OpenOptions::new().append(true).create(true).open(path).with_context(|| files::cannot_write(path))
}

impl Outputs {
    fn files(&self) -> impl Iterator<Item = (&Path, Render)> {
        let all: [(_, Render); 4] = [
            (&self.json, |record, out| record.write(out)),
            (&self.junit, |record, out| Ok(out.write_all(junit::render(record)?.as_bytes())?)),
            (&self.html, |record, out| Ok(out.write_all(html::render(record)?.as_bytes())?)),
            (&self.markdown, |record, out| Ok(out.write_all(markdown::render(record).as_bytes())?)),
        ];
        all.into_iter().filter_map(|(path, render)| Some((path.as_deref()?, render)))
    }

    /// Fails now, before any work, if a report would have nowhere to go.
    pub fn check(&self) -> Result<()> {
        console::check_stdout()?;
        let mut seen = Vec::new();
        for (path, _) in self.files().filter(|(path, _)| !is_special(path)) {
            let absolute = std::path::absolute(path)?;
            ensure!(!seen.contains(&absolute), "two reports would both go to {}", path.display());
            seen.push(absolute);
            Draft::new(path)?;
        }
        Ok(())
    }

    /// Prints `summary`, or else the terminal report, and writes every report that it can.
    pub fn deliver(&self, record: &Record, summary: Option<String>) -> Status {
        let mut status = record.status();
        let on_github = env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        if on_github || self.annotations {
            say(&github::annotations(record));
        }
        say(&summary.unwrap_or_else(|| terminal::render(record)));
        for (path, render) in self.files() {
            let written = if is_special(path) {
                append_to(path).and_then(|file| files::write_buffered(&file, |out| render(record, out)))
            } else {
                Draft::new(path).and_then(|draft| draft.fill(|out| render(record, out))?.commit())
            };
            if let Err(error) = written {
                complain("error", &format!("{error:#}"));
                status = Status::Incomplete;
            } else if status != Status::Green && self.html.as_deref() == Some(path) {
                say(&format!("HTML report: {}\n", text::plain(path.as_os_str().as_encoded_bytes())));
            }
        }
        if let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| on_github && !path.is_empty())
            && let Err(error) =
                append_to(path.as_ref()).and_then(|mut file| Ok(file.write_all(markdown::render(record).as_bytes())?))
        {
            complain("warning", &format!("{error:#}"));
        }
        status
    }
}
