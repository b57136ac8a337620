//! Stdout, stderr and the progress bar. A reader that has gone away is never a reason to panic.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::exec::events::{Event, Listener};
use crate::model::text;

/// The first error in writing to stdout, other than a reader that has gone away.
static STDOUT_ERROR: OnceLock<io::Error> = OnceLock::new();

/// Prints text that is already escaped. Colour is dropped off a terminal, and under NO_COLOR.
pub fn say(text: &str) {
    let choice = anstream::AutoStream::choice(&io::stdout());
    let mut rendered = anstream::AutoStream::new(Vec::new(), choice);
    let written = rendered.write_all(text.as_bytes()).and_then(|()| io::stdout().write_all(&rendered.into_inner()));
    if let Err(error) = written.and_then(|()| io::stdout().flush())
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        let _ = STDOUT_ERROR.set(error);
    }
}

/// Fails if something that was to be printed has been lost, as on a full disk.
pub fn check_printed() -> Result<()> {
    match STDOUT_ERROR.get() {
        Some(error) => bail!("cannot write to stdout: {error}"),
        None => Ok(()),
    }
}

/// Prints any text on stderr, after a label such as "error".
pub fn complain(label: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{label}: {}", text::block(message));
}

/// Writes the lines of `--debug` to stderr. They quote inputs, which must stay text.
pub struct DebugLog;

impl Write for DebugLog {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        writeln!(io::stderr(), "{}", text::plain(line.trim_ascii_end())).map(|()| line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn check_stdout() -> Result<()> {
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    let _ = poll(&mut watched, Some(&Timespec::default()));
    ensure!(
        !watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP),
        "stdout is a closed pipe, so the report would be lost"
    );
    Ok(())
}

/// A bar on a terminal. In a log, only builds are mentioned.
#[derive(Clone)]
pub struct Progress {
    bar: Option<ProgressBar>,
    is_quiet: bool,
}

impl Progress {
    pub fn bar() -> Self {
        Self::with("{spinner} {bar:30} {human_pos}/{human_len} {wide_msg}")
    }

    /// For work of no known length.
    pub fn spinner() -> Self {
        Self::with("{spinner} {elapsed} {wide_msg}")
    }

    /// A spinner on a terminal, and not even the builds in a log.
    pub fn quiet() -> Self {
        Self { is_quiet: true, ..Self::spinner() }
    }

    /// Mentions builds, and draws nothing.
    pub fn log() -> Self {
        Self { bar: None, is_quiet: false }
    }

    fn with(template: &str) -> Self {
        let bar = io::stderr().is_terminal().then(|| {
            let bar = ProgressBar::no_length()
                .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        Self { bar, is_quiet: false }
    }

    pub fn listener(&self) -> Listener {
        let progress = self.clone();
        Arc::new(move |event| progress.on(event))
    }

    fn on(&self, event: Event) {
        match (event, &self.bar) {
            (Event::Installing(name, file), _) => self.status(&format!("installing {file} for {name}")),
            (Event::Building(name), _) => self.status(&format!("building {name}")),
            (Event::Planned(cases), Some(bar)) => {
                bar.set_length(bar.length().unwrap_or(0) + cases as u64);
                if bar.message().starts_with("building") {
                    bar.set_message("");
                }
            }
            (Event::Advanced(cases), Some(bar)) => bar.inc(cases as u64),
            (Event::Explaining(name, task), Some(_)) => self.status(&format!("explaining {name} / {task}")),
            (_, None) => {}
        }
    }

    pub fn is_live(&self) -> bool {
        self.bar.is_some()
    }

    pub fn status(&self, message: &str) {
        match &self.bar {
            Some(bar) => bar.set_message(text::plain(message)),
            None if self.is_quiet => {}
            None => drop(writeln!(io::stderr(), "{}", text::plain(message))),
        }
    }

    pub fn clear(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
