//! Collects a task's cases, each made with its own random generator, and writes them as JSON.

use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::ser::{Serialize, SerializeMap, Serializer};
use sha2::{Digest, Sha256};

use super::Recipe;
use crate::random::Random;
use crate::tasks::Task;

/// A larger input is given by its recipe.
const MAX_INLINE: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tag {
    Example,
    Edge,
    Random,
    Adversarial,
    Max,
    Layout,
    Invalid,
    Slow,
}

#[derive(Debug, PartialEq)]
pub enum Stdin {
    Inline(Vec<u8>),
    Recipe(Recipe),
}

impl<T: Into<Vec<u8>>> From<T> for Stdin {
    fn from(bytes: T) -> Self {
        Stdin::Inline(bytes.into())
    }
}

impl From<Recipe> for Stdin {
    fn from(recipe: Recipe) -> Self {
        let bytes = (recipe.min_length() <= MAX_INLINE).then(|| recipe.bytes());
        bytes.filter(|bytes| bytes.len() <= MAX_INLINE).map_or(Stdin::Recipe(recipe), Stdin::Inline)
    }
}

#[derive(Debug, PartialEq)]
pub struct Case {
    pub id: String,
    pub tags: Vec<Tag>,
    pub stdin: Stdin,
    /// The published answer of an example.
    pub stdout: Option<&'static str>,
}

impl Case {
    pub fn inlined(mut self) -> Self {
        if let Stdin::Recipe(recipe) = &self.stdin {
            self.stdin = Stdin::Inline(recipe.bytes());
        }
        self
    }
}

impl Serialize for Case {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("tags", &self.tags)?;
        match &self.stdin {
            Stdin::Recipe(recipe) => map.serialize_entry("recipe", &recipe.to_string())?,
            Stdin::Inline(bytes) => match str::from_utf8(bytes) {
                Ok(text) => map.serialize_entry("stdin", text)?,
                Err(_) => {
                    map.serialize_entry("stdin", &serde_json::json!({"base64": BASE64_STANDARD.encode(bytes)}))?
                }
            },
        }
        if let Some(stdout) = self.stdout {
            map.serialize_entry("stdout", stdout)?;
        }
        map.end()
    }
}

pub struct Cases<'a> {
    pub task: &'static Task,
    seed: &'a str,
    list: Vec<Case>,
}

impl<'a> Cases<'a> {
    pub fn new(task: &'static Task, seed: &'a str) -> Self {
        Cases { task, seed, list: Vec::new() }
    }

    pub fn add_examples(&mut self) {
        for (number, &(stdin, stdout)) in (1..).zip(self.task.examples) {
            self.add(format!("example-{number}"), Tag::Example, |_| stdin).stdout = Some(stdout);
        }
    }

    pub fn add<S: Into<Stdin>>(
        &mut self,
        id: impl Display,
        tag: Tag,
        make: impl FnOnce(&mut Random) -> S,
    ) -> &mut Case {
        let id = id.to_string();
        let stdin = make(&mut self.generator(&id)).into();
        self.list.push(Case { id, tags: vec![tag], stdin, stdout: None });
        self.list.last_mut().expect("a case was just added")
    }

    /// Adds `name-1` to `name-count`.
    pub fn series<S: Into<Stdin>>(&mut self, name: &str, count: usize, tag: Tag, make: impl Fn(&mut Random) -> S) {
        for number in 1..=count {
            self.add(format!("{name}-{number}"), tag, &make);
        }
    }

    pub fn finish(self) -> Vec<Case> {
        self.list
    }

    /// A case's random generator. It depends only on the seed, the task and the id, so adding a case changes no other.
    pub fn generator(&self, id: &str) -> Random {
        // Neither a task's name nor an id holds a slash, so no two triples give the same text.
        let hash = Sha256::digest(format!("{}/{id}/{}", self.task.name, self.seed));
        let (words, _) = hash.as_chunks();
        Random::new(u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1]))
    }
}
