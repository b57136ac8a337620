//! The manifest's `[input]` tables: which inputs the user cares about, and words to make them from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;
use regex::bytes::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::case::Case;
use crate::model::text;
use crate::system::files;

const LARGEST_WORD_LIST: ByteSize = ByteSize::mib(16);

/// A regular expression that must match the whole of an input.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct InputPattern {
    written: String,
    whole: Regex,
}

impl TryFrom<String> for InputPattern {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        // It is compiled alone first, so that the error shows what the user wrote, and `a)(b` is one.
        match Regex::new(&written).and_then(|_| Regex::new(&format!(r"\A(?:{written})\z"))) {
            Ok(whole) => Ok(Self { written, whole }),
            Err(error) => Err(format!("the pattern `{written}` does not compile: {error}")),
        }
    }
}

/// What fuzzing and shrinking are told about inputs.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct InputTable {
    /// Fuzzing and shrinking keep to inputs that this regular expression matches whole.
    pattern: Option<InputPattern>,
    /// Files of more words for the fuzzer, one on each line.
    words: Vec<PathBuf>,
    /// The settings of single tasks.
    task: BTreeMap<String, TaskInputTable>,
}

/// What fuzzing and shrinking are told about one task's inputs. A key that is left out is inherited.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TaskInputTable {
    pattern: Option<InputPattern>,
    words: Option<Vec<PathBuf>>,
}

impl InputTable {
    fn pattern(&self, task: &str) -> Option<&InputPattern> {
        self.task.get(task).and_then(|own| own.pattern.as_ref()).or(self.pattern.as_ref())
    }

    pub fn allows(&self, task: &str, input: &[u8]) -> bool {
        self.pattern(task).is_none_or(|pattern| pattern.whole.is_match(input))
    }

    /// The tasks that have a table of their own.
    pub fn tasks(&self) -> impl Iterator<Item = &str> {
        self.task.keys().map(String::as_str)
    }

    /// A stored input that the pattern does not match shows that one of them is wrong. A case that is there to be
    /// rejected need not match.
    pub fn check(&self, task: &str, cases: &[Case]) -> Result<()> {
        let Some(InputPattern { written, whole }) = self.pattern(task) else { return Ok(()) };
        for case in cases.iter().filter(|case| case.exit == 0) {
            let Some(input) = case.stdin.load()?.filter(|input| !whole.is_match(input)) else { continue };
            let lacks_newline = input.strip_suffix(b"\n").is_some_and(|line| whole.is_match(line));
            bail!(
                "the pattern `{written}` in [input] does not match the whole input of {task}/{}, which is {}{}",
                case.id,
                text::quoted(&input, 60),
                if lacks_newline { ": end the pattern with \\n" } else { "" }
            );
        }
        Ok(())
    }

    /// The lines of the task's word lists.
    pub fn words(&self, task: &str, root: &Path) -> Result<Vec<Vec<u8>>> {
        let mut words = Vec::new();
        for path in self.task.get(task).and_then(|own| own.words.as_ref()).unwrap_or(&self.words) {
            let list = files::read(&root.join(path), LARGEST_WORD_LIST).context("cannot use `words` in [input]")?;
            words.extend(
                list.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line).to_vec()),
            );
        }
        Ok(words)
    }
}
