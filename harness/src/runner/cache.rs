//! Inputs that the vectors store by hash. The generator rebuilds them into `.conform/cache`.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use sha2::{Digest as _, Sha256};

use super::Builder;
use crate::files;
use crate::process::Input;
use crate::suite::Suite;
use crate::vectors::{Case, Data, Digest, hex};

pub struct Cache<'a> {
    suite: &'a Suite,
    /// The hashes whose files have been checked in this run.
    verified: Mutex<HashSet<String>>,
}

impl<'a> Cache<'a> {
    pub fn new(suite: &'a Suite) -> Self {
        Self { suite, verified: Mutex::default() }
    }

    pub fn input<'c>(&self, builder: &Builder, task: &str, case: &'c Case) -> Result<Input<'c>> {
        let digest = match &case.stdin {
            Data::Inline(bytes) => return Ok(Input::Bytes(bytes)),
            Data::Hashed(digest) => digest,
        };
        let path = self.path(digest)?;
        let verified = self.verified.lock().unwrap().contains(&digest.sha256);
        if verified || hash_of(&path).is_ok_and(|hash| hash == digest.sha256) {
            self.verified.lock().unwrap().insert(digest.sha256.clone());
        } else {
            let rebuild = || {
                let rebuilt = self.cook(builder, task, case.recipe.as_deref().context("it has no recipe")?)?;
                ensure!(
                    rebuilt == case.stdin,
                    "its recipe now gives other bytes, and a recipe must keep them: mend the generator"
                );
                Ok(())
            };
            rebuild().with_context(|| format!("cannot rebuild the input of {task}/{}", case.id))?;
        }
        Ok(Input::File { path: path.into(), bytes: digest.bytes })
    }

    /// Has the generator follow a recipe, keeps the bytes, and returns their hash.
    pub fn cook(&self, builder: &Builder, task: &str, recipe: &str) -> Result<Data> {
        let generator = self.suite.generator.as_ref().context("the manifest has no [generator]")?;
        builder.ready_tool(generator)?;
        let bytes = generator.with(task, ["recipe", task, recipe]).output()?;
        let digest = Digest::of(&bytes);
        let path = self.path(&digest)?;
        if !hash_of(&path).is_ok_and(|hash| hash == digest.sha256) {
            files::replace(&path, &bytes)?;
        }
        self.verified.lock().unwrap().insert(digest.sha256.clone());
        Ok(Data::Hashed(Box::new(digest)))
    }

    fn path(&self, digest: &Digest) -> Result<PathBuf> {
        Ok(self.suite.state("cache")?.join(&digest.sha256))
    }
}

fn hash_of(path: &Path) -> std::io::Result<String> {
    let (mut file, mut hasher) = (File::open(path)?, Sha256::new());
    let mut block = vec![0; 1 << 16];
    loop {
        match file.read(&mut block)? {
            0 => return Ok(hex(&hasher.finalize())),
            read => hasher.update(&block[..read]),
        }
    }
}
