//! Keeps the inputs that reached new lines from one run to the next, in a file for each task.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytesize::ByteSize;

use super::tracker::Tried;
use crate::model::hash;
use crate::suite::Suite;
use crate::system::files;

/// A full corpus takes a third of this.
const LARGEST_FILE: ByteSize = ByteSize::mib(4);
const ANSWERS: [&str; 2] = ["accepted", "rejected"];

/// The file's first line is a hash of the rest. Each other line has the reference's answer, and an input in base 64.
pub struct Store {
    path: PathBuf,
}

impl Store {
    pub fn of(suite: &Suite, task: &str) -> Result<Self> {
        Ok(Self { path: suite.state("corpus")?.join(format!("{}.txt", task.replace('/', "%2F"))) })
    }

    /// A damaged file is renamed, and the error says so.
    pub fn load(&self) -> Result<Vec<Tried>> {
        if !self.path.exists() {
            return Ok(Vec::new());
        }
        self.read().map_err(|error| {
            let aside = self.path.with_extension("damaged");
            let fate = match fs::rename(&self.path, &aside) {
                Ok(()) => format!("was set aside as {}", aside.display()),
                Err(error) => format!("could not be set aside ({error})"),
            };
            error.context(format!("the corpus {} is damaged, and {fate}", self.path.display()))
        })
    }

    fn read(&self) -> Result<Vec<Tried>> {
        let text = files::read_text(&self.path, LARGEST_FILE)?;
        let (sum, lines) = text.split_once('\n').unwrap_or_default();
        ensure!(sum == hash::short(lines), "its first line is not the hash of the rest");
        let entry = |line: &str| {
            let (answer, input) = line.split_once(' ')?;
            Some(Tried { is_rejected: answer == ANSWERS[1], input: STANDARD.decode(input).ok()? })
        };
        lines.lines().map(|line| entry(line).context("a line holds no input")).collect()
    }

    pub fn save(&self, inputs: impl Iterator<Item = Tried>) -> Result<()> {
        let line =
            |tried: Tried| format!("{} {}\n", ANSWERS[usize::from(tried.is_rejected)], STANDARD.encode(tried.input));
        let lines: String = inputs.map(line).collect();
        if lines.is_empty() {
            return Ok(());
        }
        files::replace(&self.path, format!("{}\n{lines}", hash::short(&lines)).as_bytes())
    }
}
