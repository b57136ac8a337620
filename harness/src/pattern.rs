//! Globs over the names of tasks and cases.

use std::sync::OnceLock;

use globset::{Glob, GlobMatcher};
use schemars::JsonSchema;
use serde::Deserialize;

/// A name, or a glob with `*`, `?`, `[ab]` or `{a,b}`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct Pattern {
    glob: Glob,
    /// Compiled on first use, and never for a plain name: compiling dozens would slow each start.
    matcher: OnceLock<Option<GlobMatcher>>,
}

impl Pattern {
    pub fn text(&self) -> &str {
        self.glob.glob()
    }

    pub fn matches(&self, name: &str) -> bool {
        let compile = || {
            let is_glob = self.text().contains(['*', '?', '[', '{', '\\']);
            is_glob.then(|| self.glob.compile_matcher())
        };
        name == self.text() || self.matcher.get_or_init(compile).as_ref().is_some_and(|m| m.is_match(name))
    }
}

impl std::str::FromStr for Pattern {
    type Err = globset::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { glob: Glob::new(text)?, matcher: OnceLock::new() })
    }
}

impl TryFrom<String> for Pattern {
    type Error = globset::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
