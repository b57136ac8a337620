//! A program's command line, with its folder and environment.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Command {
    pub words: Vec<String>,
    pub folder: OsString,
    pub env: BTreeMap<String, String>,
    pub unset: Vec<String>,
    /// The bytes of stack that it gets, as far as the hard limit allows. By default it inherits the limit.
    pub stack: Option<u64>,
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&text::shell(&self.words))
    }
}
