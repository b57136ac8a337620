//! The files that builds have written. One that is changed by anything else is no longer among them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{State, key};
use crate::suite::Suite;
use crate::system::{files, lock};

pub struct Made(BTreeMap<String, State>);

fn path(suite: &Suite) -> Result<PathBuf> {
    Ok(suite.state("files")?.join("made"))
}

impl Made {
    pub fn read(suite: &Suite) -> Self {
        let read = || serde_json::from_slice(&fs::read(path(suite).ok()?).ok()?).ok();
        Self(read().unwrap_or_default())
    }

    pub fn add(suite: &Suite, written: BTreeMap<PathBuf, State>) -> Result<()> {
        if written.is_empty() {
            return Ok(());
        }
        let _lock = lock::folder(&suite.state("files")?)?;
        let Self(mut made) = Self::read(suite);
        made.retain(|path, _| Path::new(path).exists());
        made.extend(written.iter().map(|(path, state)| (key(path), *state)));
        files::replace(&path(suite)?, &serde_json::to_vec(&made)?)
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.0.get(&key(path)).is_some_and(|left| State::of(path) == Some(*left))
    }

    pub fn without(&self, mut files: BTreeMap<PathBuf, State>) -> BTreeMap<PathBuf, State> {
        files.retain(|path, state| self.0.get(&key(path)) != Some(state));
        files
    }
}
