//! The report flags, and where each rendering of a record goes.

use std::env;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};

use super::console::{self, complain, say};
use super::inputs::Inputs;
use crate::model::record::{Record, Status};
use crate::model::text;
use crate::report::{github, html, junit, markdown, terminal};
use crate::system::files::{self, Draft};
use crate::system::reports::{is_record, is_report};
use crate::system::walk;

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
    /// Print every divergence in full, with the ids of all its cases
    #[arg(long)]
    list_failures: bool,
    #[arg(skip)]
    earlier: EarlierRecord,
}

/// The record that was at the path of `--json`, which is held open until a new one is written. If
/// none is, it is saved under a name that no one takes for this run's.
#[derive(Default)]
struct EarlierRecord(Mutex<Option<(PathBuf, File)>>);

impl Drop for EarlierRecord {
    fn drop(&mut self) {
        let Some((path, mut file)) = self.0.lock().unwrap().take() else { return };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let aside = path.with_file_name(format!(".conform-earlier-{name}"));
        match Draft::new(&aside).and_then(|draft| draft.fill(|out| Ok(io::copy(&mut file, out).map(drop)?))?.commit()) {
            Ok(()) => {
                complain("warning", &format!("no record was written, and the earlier one is now {}", aside.display()))
            }
            Err(error) => complain("error", &format!("the earlier {name} is lost: {error:#}")),
        }
    }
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

    pub fn regular_files(&self) -> impl Iterator<Item = &Path> {
        self.files().map(|(path, _)| path).filter(|path| !is_special(path))
    }

    /// The regular file that the record goes to.
    pub fn record_file(&self) -> Option<&Path> {
        self.json.as_deref().filter(|path| !is_special(path))
    }

    /// Whether a report of another kind would take the place of a record, as in the slip `--html s?.json`.
    fn would_lose_record(&self, path: &Path) -> bool {
        self.record_file() != Some(path) && is_record(path)
    }

    /// Removes the reports of an earlier run. If this one cannot be made, they must not be taken for
    /// its own. Any other file is left alone, and so are those in `kept`. No record is lost by this.
    pub fn remove_earlier(&self, kept: &[PathBuf]) -> Result<()> {
        let kept: Vec<PathBuf> = kept.iter().map(|path| walk::resolved(path)).collect();
        let reports = self.regular_files().filter(|path| is_report(path) && !self.would_lose_record(path));
        for path in reports.map(walk::resolved).filter(|path| !kept.contains(path)) {
            let record = is_record(&path).then(|| File::open(&path)).transpose()?;
            match fs::remove_file(&path) {
                Err(error) if path.exists() => return Err(error).context(files::cannot_write(&path)),
                _ => {}
            }
            if let Some(record) = record {
                *self.earlier.0.lock().unwrap() = Some((path, record));
            }
        }
        Ok(())
    }

    /// Fails now, before any work, if a report would have nowhere to go or would replace one of the `inputs`.
    pub fn check(&self, inputs: impl FnOnce() -> Inputs) -> Result<()> {
        console::check_stdout()?;
        let inputs = self.regular_files().next().map(|_| inputs()).unwrap_or_default();
        let mut seen = Vec::new();
        for path in self.regular_files() {
            if let Some(what) =
                inputs.at(path, is_report(path)).or(self.would_lose_record(path).then_some("the record of a run"))
            {
                bail!("{} is {what}, so no report is written there: choose another name", path.display());
            }
            ensure!(!seen.contains(&walk::resolved(path)), "two reports would both go to {}", path.display());
            seen.push(walk::resolved(path));
        }
        self.regular_files().try_for_each(|path| Draft::new(path).map(drop))
    }

    /// Whether a report is written that says which run it is of.
    pub fn want_provenance(&self) -> bool {
        self.json.is_some() || self.html.is_some()
    }

    /// Prints the terminal report, and writes every other report that it can.
    pub fn deliver(&self, record: &Record) -> Status {
        let mut status = record.status();
        let on_github = env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        if on_github || self.annotations {
            let workspace = env::var_os("GITHUB_WORKSPACE").filter(|root| walk::contains(root.as_ref(), ".".as_ref()));
            let folder = workspace.map(|root| walk::relative_to(root.as_ref(), ".".as_ref())).unwrap_or_default();
            say(&github::annotations(record, &folder));
        }
        say(&terminal::render(record, self.list_failures));
        for (path, render) in self.files() {
            let written = if is_special(path) {
                let write = |file| files::write_buffered(&file, |out| render(record, out));
                append_to(path).and_then(|file| write(file).with_context(|| files::cannot_write(path)))
            } else {
                Draft::new(path).and_then(|draft| draft.fill(|out| render(record, out))?.commit())
            };
            if let Err(error) = written {
                complain("error", &format!("{error:#}"));
                status = Status::Incomplete;
            } else if self.record_file() == Some(path) {
                self.earlier.0.lock().unwrap().take();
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
