//! A suite as its manifest describes it: programs, limits and folders. Nothing here starts a process.

pub mod baseline;
pub mod cases;
mod compare;
mod in_place;
mod input;
mod install;
mod limits;
mod manifest;
mod picks;
mod program;
mod rules;
pub mod vectors;
mod warm;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

pub use compare::{Bound, CompareTable, Comparisons};
pub use in_place::{CasesEntry, DocumentLayout, FileLayout, Layout};
pub use input::InputTable;
pub use install::Install;
pub use limits::{LimitRules, Time};
pub use manifest::Manifest;
pub use program::{FileList, Program, ProgramId, Role, Step, Words};
pub use rules::Rule;
pub use warm::{HashSeed, WarmServer, WarmStart};

use crate::model::comparison::Comparison;
use crate::model::text;
use crate::system::files;

pub const MANIFEST_NAME: &str = "conform.toml";

#[derive(Default)]
pub struct Suite {
    /// The manifest's folder, absolute.
    pub root: PathBuf,
    pub manifest: PathBuf,
    pub vectors: PathBuf,
    pub limits: LimitRules,
    pub in_place: Vec<CasesEntry>,
    pub baseline: PathBuf,
    pub comparisons: Comparisons,
    pub input: InputTable,
    /// What looks like a mistake in the manifest, but does not stop a run.
    pub warnings: Vec<String>,
    /// In the manifest's order, as are oracles and pitfalls.
    pub impls: Vec<Program>,
    pub oracles: Vec<Program>,
    pub pitfalls: Vec<Program>,
    pub checkers: Vec<Program>,
    pub generator: Option<Program>,
    pub statements: Option<Program>,
    reference: Option<String>,
}

impl Suite {
    /// A suite with no manifest and nothing in it yet.
    pub fn at(root: PathBuf) -> Self {
        Self { root, ..Self::default() }
    }

    /// Loads `config`, or else the nearest manifest at or above the current folder.
    pub fn load(config: Option<&Path>) -> Result<Self> {
        manifest::read(&Self::locate(config)?)
    }

    pub fn locate(config: Option<&Path>) -> Result<PathBuf> {
        match config {
            Some(path) if path.is_dir() => Ok(path.join(MANIFEST_NAME)),
            Some(path) => Ok(path.to_owned()),
            None => Self::find(),
        }
    }

    pub fn find() -> Result<PathBuf> {
        let here = env::current_dir().context("cannot find the current folder")?;
        let mut candidates = here.ancestors().map(|folder| folder.join(MANIFEST_NAME));
        candidates.find(|path| path.is_file()).with_context(|| {
            format!(
                "no {MANIFEST_NAME} in {} or above it: name one with --config, or start a suite with `conform init`",
                here.display()
            )
        })
    }

    pub fn comparison(&self, task: &str) -> &Comparison {
        self.comparisons.of(task)
    }

    /// Gives `task` another comparison, as a flag asks.
    pub fn compare_by(&mut self, task: &str, flags: &CompareTable) {
        let comparison = flags.apply(self.comparisons.of(task), "the flags", &mut self.warnings);
        self.comparisons.by_task.insert(task.to_owned(), comparison);
    }

    pub fn checker(&self, task: &str) -> Result<&Program> {
        self.checker_of(self.comparison(task))
    }

    fn checker_of(&self, comparison: &Comparison) -> Result<&Program> {
        let name =
            comparison.checker.as_deref().context("comparing by a checker needs `checker = \"NAME\"` in [compare]")?;
        self.checkers.iter().find(|checker| checker.name() == name).with_context(|| {
            format!("there is no [checker.{name}]; {}", text::nearest(name, self.checkers.iter().map(Program::name)))
        })
    }

    /// Makes another implementation the reference.
    pub fn set_reference(&mut self, name: &str) -> Result<()> {
        self.implementation(name)?;
        self.reference = Some(name.to_owned());
        Ok(())
    }

    pub fn turn_off_warm_starts(&self) {
        self.programs().filter_map(|program| program.warm.as_deref()).for_each(WarmStart::turn_off);
    }

    /// Every program that the manifest names.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        let lists = [&self.impls, &self.oracles, &self.pitfalls, &self.checkers];
        lists.into_iter().flatten().chain(&self.generator).chain(&self.statements)
    }

    pub fn programs_mut(&mut self) -> impl Iterator<Item = &mut Program> {
        let lists = [&mut self.impls, &mut self.oracles, &mut self.pitfalls, &mut self.checkers];
        lists.into_iter().flatten().chain(&mut self.generator).chain(&mut self.statements)
    }

    pub fn implementation(&self, name: &str) -> Result<&Program> {
        self.impls.iter().find(|program| program.name() == name).with_context(|| {
            let known = self.impls.iter().map(|program| program.name());
            format!("no implementation is named `{name}`; {}", text::nearest(name, known))
        })
    }

    /// The implementations that `names` picks, in the manifest's order; all of them if it is empty.
    pub fn implementations(&self, names: &[String]) -> Result<Vec<&Program>> {
        for name in names {
            self.implementation(name)?;
        }
        Ok(self.impls.iter().filter(|one| names.is_empty() || names.iter().any(|name| name == one.name())).collect())
    }

    pub fn reference(&self) -> Result<&Program> {
        let name = self
            .reference
            .as_deref()
            .context("this needs a reference: name an implementation in the manifest, as `reference = \"NAME\"`")?;
        self.implementation(name)
    }

    pub fn state(&self, name: &str) -> Result<PathBuf> {
        state(&self.root, name)
    }
}

/// A folder for what conform keeps between runs. Git ignores it, and it is safe to delete.
pub fn state(root: &Path, name: &str) -> Result<PathBuf> {
    let state = root.join(".conform");
    let folder = state.join(name);
    if !folder.is_dir() {
        fs::create_dir_all(&folder).with_context(|| files::cannot_write(&folder))?;
        files::replace(&state.join(".gitignore"), b"*\n")?;
    }
    Ok(folder)
}
