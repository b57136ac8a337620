//! Globs over the names of tasks and cases.

use std::collections::HashMap;
use std::sync::OnceLock;

use globset::{Glob, GlobMatcher, GlobSet};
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

    pub fn has_wildcard(&self) -> bool {
        self.text().contains(['*', '?', '[', '{', '\\'])
    }

    pub fn matches(&self, name: &str) -> bool {
        let compile = || self.has_wildcard().then(|| self.glob.compile_matcher());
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

/// Many patterns, matched all at once: the time for a name does not grow with their number.
pub struct PatternSet {
    /// The places of all the patterns, by their text.
    by_text: HashMap<String, Vec<usize>>,
    globs: GlobSet,
    /// The place of each of `globs` among all the patterns.
    places: Vec<usize>,
}

impl PatternSet {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> Result<Self, globset::Error> {
        let (mut by_text, mut globs, mut places) = (HashMap::<_, Vec<_>>::new(), GlobSet::builder(), Vec::new());
        for (place, pattern) in patterns.into_iter().enumerate() {
            by_text.entry(pattern.text().to_owned()).or_default().push(place);
            if pattern.has_wildcard() {
                globs.add(pattern.glob.clone());
                places.push(place);
            }
        }
        Ok(Self { by_text, globs: globs.build()?, places })
    }

    pub fn is_empty(&self) -> bool {
        self.by_text.is_empty()
    }

    /// The places of the patterns that match `name`, in no order.
    pub fn matching(&self, name: &str) -> Vec<usize> {
        let as_globs = self.globs.matches(name).into_iter().map(|at| self.places[at]);
        as_globs.chain(self.by_text.get(name).into_iter().flatten().copied()).collect()
    }
}
