//! `vectors/TASK.json`: reading it with errors that name the place, and writing it a case a line.

mod by_line;

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::model::case::{Case, Tags};
use crate::model::names;
use crate::model::version::Format;
use crate::system::files::{self, Draft};
use crate::system::format;
use crate::system::walk::{self, Kind};

const SIZE_LIMIT: ByteSize = ByteSize::mib(512);

/// The golden cases of one task: `vectors/TASK.json`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VectorFile {
    format: Format,
    /// The same as the file's name.
    #[serde(deserialize_with = "task_name")]
    pub task: String,
    /// What the generator was given. A string, since many JSON readers round large integers.
    pub seed: Option<String>,
    #[serde(deserialize_with = "unique_cases")]
    pub cases: Vec<Case>,
}

pub fn path_of(folder: &Path, task: &str) -> PathBuf {
    folder.join(format!("{task}.json"))
}

/// The tasks that have a file in `folder`, in name order. A vector file that would not be read is an error.
pub fn task_names(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for (path, kind) in walk::entries(folder, usize::MAX, |path, _| name_of(path).starts_with('.')) {
        let is_at_top = path.parent() == Some(folder);
        match name_of(&path).strip_suffix(".json").filter(|_| is_at_top) {
            Some(task) => {
                names::check_word(task).map_err(|why| anyhow!("{}: {why}", path.display()))?;
                names.push(task.to_owned());
            }
            None if kind == Kind::Unreadable => return Err(walk::cannot_read(&path, kind)),
            None if kind == Kind::File => ensure!(
                path != folder && !is_stray(&path, is_at_top),
                "{} would not be run: a vector file must be {}. Rename it, or move it out of that folder",
                path.display(),
                path_of(folder, "TASK").display()
            ),
            None => {}
        }
    }
    names.sort();
    Ok(names)
}

fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// Whether a file that is not `TASK.json` is a vector file, by its name or by its contents.
/// A backup beside its original, such as `sum.json~` or `sum.json.orig`, is none.
fn is_stray(path: &Path, is_at_top: bool) -> bool {
    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only the presence of the keys counts")]
    struct Outline {
        format: IgnoredAny,
        task: IgnoredAny,
        cases: IgnoredAny,
    }
    let (name, plain) = (name_of(path), name_of(path).trim_end().to_lowercase());
    if is_at_top && (plain.ends_with(".json") || plain.ends_with(".json.txt")) {
        return true;
    }
    let original = name.find(".json").filter(|_| is_at_top).map(|at| path.with_file_name(&name[..at + ".json".len()]));
    if original.is_some_and(|original| original.exists()) || !(is_at_top || plain.contains(".json")) {
        return false;
    }
    let start: Vec<u8> = files::start_of(path, 256).into_iter().filter(u8::is_ascii_graphic).collect();
    ["format", "task", "seed", "cases"].iter().any(|key| start.starts_with(format!("{{\"{key}\"").as_bytes()))
        && format::read_json::<Outline>(path, SIZE_LIMIT).is_ok()
}

impl VectorFile {
    pub fn new(task: &str, seed: Option<String>, cases: Vec<Case>) -> Self {
        Self { format: Format::CURRENT, task: task.to_owned(), seed, cases }
    }

    pub fn read(folder: &Path, task: &str) -> Result<Self> {
        let path = path_of(folder, task);
        let text = files::read_text(&path, SIZE_LIMIT)?;
        let file = by_line::parse(&text).map_or_else(|| format::parse_json(&path, &text), Ok)?;
        ensure!(file.task == task, "{}: \"task\" is `{}`, which is not the file's name", path.display(), file.task);
        Ok(file)
    }

    pub fn read_or_empty(folder: &Path, task: &str) -> Result<Self> {
        if path_of(folder, task).symlink_metadata().is_ok() {
            Self::read(folder, task)
        } else {
            Ok(Self::new(task, None, Vec::new()))
        }
    }

    /// The file's new contents, ready to replace the old.
    pub fn draft(&self, folder: &Path) -> Result<Draft> {
        let mut bytes = Vec::new();
        self.write(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= SIZE_LIMIT.0,
            "the vectors of {} would pass the limit of {SIZE_LIMIT}",
            self.task
        );
        Draft::new(&path_of(folder, &self.task))?.fill(|out| Ok(out.write_all(&bytes)?))
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        write!(out, "{{\"format\": {}, \"task\": {}", serde_json::json!(self.format), serde_json::json!(self.task))?;
        if let Some(seed) = &self.seed {
            write!(out, ", \"seed\": {}", serde_json::json!(seed))?;
        }
        write!(out, ", \"cases\": ")?;
        format::write_lines(out, &self.cases)?;
        Ok(writeln!(out, "}}")?)
    }
}

fn task_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let name = String::deserialize(deserializer)?;
    names::check_word(&name).map_err(Error::custom)?;
    Ok(name)
}

/// Reads one case, given the ids so far. Its id is checked before the reader moves on, so that an
/// error carries the case's own line.
struct NewCase<'a>(&'a mut HashSet<Arc<str>>);

impl<'de> DeserializeSeed<'de> for NewCase<'_> {
    type Value = Case;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Case, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for NewCase<'_> {
    type Value = Case;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a case, such as {"id": "one", "stdin": "1", "stdout": "1"}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Case, A::Error> {
        let case = Case::deserialize(MapAccessDeserializer::new(map))?;
        names::check_id(&case.id).map_err(Error::custom)?;
        if !self.0.insert(Arc::clone(&case.id)) {
            return Err(Error::custom(format!("the id \"{}\" is used twice", case.id)));
        }
        Ok(case)
    }
}

fn push_sharing_tags(cases: &mut Vec<Case>, mut case: Case) {
    let mut recent = cases.iter().rev().take(8).map(|earlier| &earlier.tags);
    if let Some(shared) = recent.find(|tags| **tags == case.tags) {
        case.tags = Tags::clone(shared);
    }
    cases.push(case);
}

fn unique_cases<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Case>, D::Error> {
    struct Cases;

    impl<'de> Visitor<'de> for Cases {
        type Value = Vec<Case>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of cases")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Case>, A::Error> {
            let mut cases: Vec<Case> = Vec::new();
            let mut ids = HashSet::new();
            while let Some(case) = list.next_element_seed(NewCase(&mut ids))? {
                push_sharing_tags(&mut cases, case);
            }
            Ok(cases)
        }
    }

    deserializer.deserialize_seq(Cases)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn written(inputs: &[Vec<u8>]) -> (VectorFile, Vec<u8>) {
        let case = |(index, input): (usize, &Vec<u8>)| {
            let case = Case::unanswered(&format!("c{index}"), Tags::default(), input.as_slice().into());
            Case { stdout: b"".as_slice().into(), ..case }
        };
        let file = VectorFile::new("t", Some("9007199254740993".into()), inputs.iter().enumerate().map(case).collect());
        let mut bytes = Vec::new();
        file.write(&mut bytes).unwrap();
        (file, bytes)
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_bytes_survive_a_round_trip(binary: Vec<u8>, text: String) {
            let (file, bytes) = written(&[binary, text.into_bytes()]);
            let read: VectorFile = serde_json::from_slice(&bytes).unwrap();
            prop_assert_eq!((read.cases, read.seed), (file.cases, file.seed));
            prop_assert_eq!(bytes.iter().filter(|&&byte| byte == b'\n').count(), 4);
        }

        #[test]
        fn a_damaged_file_is_read_or_refused_by_name(edits: Vec<(prop::sample::Index, u8)>, kept in 0..4_usize, noise: Vec<u8>) {
            let (_, mut damaged) = written(&[b"1 2\n".to_vec(), vec![0xff]]);
            for (at, byte) in edits.into_iter().take(kept) {
                *at.get_mut(&mut damaged) = byte;
            }
            let folder = tempfile::tempdir().unwrap();
            for bytes in [damaged, noise] {
                std::fs::write(path_of(folder.path(), "t"), bytes).unwrap();
                match VectorFile::read(folder.path(), "t") {
                    Ok(file) => prop_assert_eq!(file.cases.len(), 2),
                    Err(error) => prop_assert!(error.to_string().contains("t.json")),
                }
            }
        }
    }
}
