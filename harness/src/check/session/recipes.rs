//! Inputs that the vectors store by hash. The generator rebuilds them into `.conform/cache`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::Session;
use crate::model::case::{Case, Digest};
use crate::model::hash;
use crate::system::files;

/// The hashes whose cached files have been found right in this session.
#[derive(Default)]
pub struct Recipes(Mutex<HashSet<String>>);

impl Recipes {
    fn is_cached(&self, path: &Path, digest: &Digest) -> bool {
        if self.0.lock().unwrap().contains(&digest.sha256) {
            return true;
        }
        let is_right = hash::of_file(path).is_ok_and(|hash| hash == digest.sha256);
        self.0.lock().unwrap().extend(is_right.then(|| digest.sha256.clone()));
        is_right
    }
}

impl Session<'_> {
    /// The file that holds the input of `case`, which is made now if it is missing or damaged.
    pub(super) fn rebuilt_input(&self, task: &str, case: &Case, digest: &Digest) -> Result<PathBuf> {
        let path = self.cache_path(digest)?;
        let rebuild = || {
            let rebuilt = self.follow_recipe(task, case.recipe.as_deref().context("it has no recipe")?)?;
            ensure!(
                rebuilt == *digest,
                "its recipe now gives other bytes, and a recipe must keep them: mend the generator"
            );
            Ok(())
        };
        if !self.recipes.is_cached(&path, digest) {
            rebuild().with_context(|| format!("cannot rebuild the input of {task}/{}", case.id))?;
        }
        Ok(path)
    }

    /// Has the generator make an input from `recipe`, caches the bytes, and returns their hash.
    pub fn follow_recipe(&self, task: &str, recipe: &str) -> Result<Digest> {
        let generator = self.suite.generator.as_ref().context("the manifest has no [generator]")?;
        self.builder.ready_helper(generator)?;
        let bytes = generator.with(task, ["recipe", task, recipe]).output()?;
        let digest = Digest::of(&bytes);
        let path = self.cache_path(&digest)?;
        if !self.recipes.is_cached(&path, &digest) {
            files::replace(&path, &bytes)?;
        }
        Ok(digest)
    }

    fn cache_path(&self, digest: &Digest) -> Result<PathBuf> {
        Ok(self.suite.state("cache")?.join(&digest.sha256))
    }
}
