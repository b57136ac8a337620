//! The plan by which a program's dependencies are installed.

use std::path::PathBuf;

use crate::model::command::Command;
use crate::model::hash;

#[derive(Default)]
pub struct Install {
    /// The dependency file, and then the others that decide what is installed, such as its lock file.
    pub inputs: Vec<PathBuf>,
    /// What they held when the plan was made.
    pub contents: Vec<Option<String>>,
    pub folder: PathBuf,
    /// What is written into the folder first, by name.
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub steps: Vec<Command>,
    /// What to do if the tool is missing.
    pub advice: &'static str,
}

impl Install {
    /// The hash of each file that exists.
    pub fn contents_of(inputs: &[PathBuf]) -> Vec<Option<String>> {
        inputs.iter().map(|file| hash::of_file(file).ok()).collect()
    }
}
