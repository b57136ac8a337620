//! Reads the usual dependency file beside a port, and plans its install. `build::install` carries the plan out.
//!
//! A `solve` file always gets these dependencies. A `source` may be a learner's solution that merely lies beside
//! such a file, so it gets them only if it imports something that it could not have without them.

pub mod cargo;
pub mod go;
pub mod maven;
pub mod npm;
pub mod pip;

use std::path::{Path, PathBuf};

use anyhow::Result;
use regex::Regex;

use super::port::{Port, read_code};
use crate::exec::fingerprint::nearby::Search;
use crate::model::hash;
use crate::suite::{self, Install};

/// A plan with no steps yet. `from` is the dependency file, `others` are its lock file and the like, and `recipe`
/// is whatever else shapes the install. A change to any of them gives another folder.
fn plan(port: &Port, from: &Path, others: Vec<PathBuf>, recipe: &str) -> Result<Install> {
    let inputs: Vec<PathBuf> = [from.to_owned()].into_iter().chain(others).collect();
    let contents = Install::contents_of(&inputs);
    let folder = suite::state(port.root, "installs")?.join(hash::short(format!("{:?}", (&inputs, &contents, recipe))));
    Ok(Install { inputs, contents, folder, ..Install::default() })
}

/// What the first group of `pattern` matches, in the port and in the files near it that it names.
fn found_in_code(port: &Port, pattern: &str) -> Result<Vec<String>> {
    let (pattern, mut search) = (Regex::new(pattern)?, Search::default());
    search.add_script(&port.source);
    let scripts = search.named_scripts().into_iter().chain([port.source.clone()]);
    let code = scripts.map(|script| read_code(&script).unwrap_or_default()).collect::<Vec<_>>().join("\n");
    Ok(pattern.captures_iter(&code).map(|found| found[1].to_owned()).collect())
}

fn read_toml(path: &Path) -> Result<toml::Table> {
    toml::from_str(&read_code(path)?).map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))
}
