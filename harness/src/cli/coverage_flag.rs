//! The flag that asks which lines the inputs reached.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::inputs::Inputs;
use super::outputs::Outputs;
use crate::suite::Suite;
use crate::system::files::Draft;
use crate::system::reports::{is_lcov, is_record};
use crate::system::walk;

#[derive(clap::Args)]
pub struct CoverageFlag {
    /// Write the lines that the inputs reached as LCOV, and add each implementation's share to the summary
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,
}

impl CoverageFlag {
    /// Fails now if the file has nowhere to go. An earlier run's is removed, so that no one takes it for this run's.
    pub fn file(&self, suite: &Suite, outputs: &Outputs) -> Result<Option<PathBuf>> {
        let Some(path) = &self.coverage else { return Ok(None) };
        ensure!(path.is_file() || !path.exists(), "--coverage needs a regular file, and {} is not one", path.display());
        if let Some(what) =
            Inputs::of_suite(suite).at(path, is_lcov(path)).or(is_record(path).then_some("the record of a run"))
        {
            bail!("{} is {what}, so no report is written there: choose another name", path.display());
        }
        let is_taken = outputs.regular_files().any(|other| walk::resolved(other) == walk::resolved(path));
        ensure!(!is_taken, "two reports would both go to {}", path.display());
        Draft::new(path)?;
        if is_lcov(path) {
            std::fs::remove_file(walk::resolved(path))?;
        }
        Ok(Some(path.clone()))
    }
}
