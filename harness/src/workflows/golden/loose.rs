//! Reads cases from loose files, in the layouts that contest packages use. Every file is either
//! taken or named as passed over.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::model::case::{Bytes, Case, CaseFile, Origin, Tags};
use crate::model::comparison::Form;
use crate::model::{names, text};
use crate::system::{files, format, walk};

const SIZE_LIMIT: ByteSize = CaseFile::SIZE_LIMIT;

const INPUT_WORDS: [&str; 4] = ["inputs", "input", "inp", "in"];
const ANSWER_WORDS: [&str; 8] = ["outputs", "output", "answers", "answer", "expected", "out", "ans", "a"];

/// What `ID.json` may say of a case.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Details {
    pub tags: Tags,
    pub exit: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<Bytes>,
}

/// The files of one task.
pub struct Folder {
    pub task: String,
    /// By the case's id.
    cases: BTreeMap<String, CaseFiles>,
}

#[derive(Default)]
struct CaseFiles {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    details: Vec<PathBuf>,
}

/// A case as its files give it.
pub(super) struct LooseCase {
    pub case: Case,
    /// Without one, the reference has to answer it.
    pub has_answer_file: bool,
}

#[derive(Debug, PartialEq)]
enum Part {
    Input,
    Answer,
    Details,
    Unknown,
}

fn part_named(word: &str) -> Option<Part> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    is_among(&INPUT_WORDS).then_some(Part::Input).or(is_among(&ANSWER_WORDS).then_some(Part::Answer))
}

/// Which part of which case a file is, by its path below the task's folder. The word for the part
/// may be the ending (`a.in`), begin or end the name (`input_1.txt`), or be a folder (`in/1.txt`).
/// The id is what is left, with `-` between folders.
fn classify(path: &Path) -> (Part, String) {
    let mut pieces: Vec<String> = path.with_extension("").iter().map(|piece| piece.to_string_lossy().into()).collect();
    let stem = pieces.pop().unwrap_or_default();
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_gap = |c: char| matches!(c, '_' | '-' | '.' | ' ');
    let in_name = || {
        let (first, rest) = stem.split_at(stem.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(stem.len()));
        let at_start =
            part_named(first).filter(|_| first.len() > 1).map(|part| (part, rest.trim_start_matches(is_gap)));
        let at_end = stem.rsplit_once(is_gap).filter(|(_, last)| last.len() > 1);
        at_start.or_else(|| at_end.and_then(|(rest, last)| Some((part_named(last)?, rest))))
    };
    let folder = pieces.iter().rposition(|piece| piece.len() > 1 && part_named(piece).is_some());
    let of_folder = folder.and_then(|at| part_named(&pieces.remove(at)));
    let (part, name) = match (part_named(&ending), ending.as_str()) {
        (Some(part), _) => (part, stem.as_str()),
        (_, "json") if of_folder.is_none() => (Part::Details, stem.as_str()),
        (_, "txt" | "" | "dat" | "json") => in_name().unwrap_or((of_folder.unwrap_or(Part::Unknown), &stem)),
        _ => (Part::Unknown, stem.as_str()),
    };
    pieces.extend((!name.is_empty()).then(|| name.to_owned()));
    (part, if pieces.is_empty() { "case".to_owned() } else { pieces.join("-") })
}

/// The tasks under `from`, and the files that belong to no case. With `task`, only that one is
/// looked for, and its files may lie in `from` itself.
pub fn find(from: &Path, task: Option<&str>) -> Result<(Vec<Folder>, Vec<PathBuf>)> {
    from.read_dir().with_context(|| format!("cannot list {}", from.display()))?;
    let is_flat = task.is_some_and(|task| !from.join(task).is_dir());
    let (mut by_task, mut passed_over) = (BTreeMap::<String, Vec<PathBuf>>::new(), Vec::new());
    for path in walk::every_file_matching(from, "".as_ref())? {
        let below = path.strip_prefix(from)?;
        let first = below.iter().next().unwrap_or_default().to_string_lossy().into_owned();
        let (is_in_folder, is_chosen) = (below.iter().count() > 1, task.is_none_or(|task| task == first));
        if let Some(at) = below.iter().position(|name| name.as_encoded_bytes().starts_with(b".")) {
            passed_over.push(from.iter().chain(below.iter().take(at + 1)).collect());
        } else if is_flat || (is_in_folder && is_chosen) {
            by_task.entry(task.map_or(first, str::to_owned)).or_default().push(path);
        } else if (is_in_folder && part_named(&first).is_none()) || classify(below).0 != Part::Input {
            passed_over.push(from.join(first));
        } else if let Some(task) = task {
            bail!("{} is an input outside {}: move it there, or away", path.display(), from.join(task).display());
        } else {
            bail!(
                "{} holds inputs: name their task with --task, or move them into a folder named for it",
                from.display()
            );
        }
    }
    let mut folders = Vec::new();
    for (task, paths) in by_task {
        let place = if is_flat { from.to_owned() } else { from.join(&task) };
        let cases = gather(&place, paths, &mut passed_over)?;
        if !cases.is_empty() {
            names::check_word(&task).map_err(|why| anyhow!("{}: {why}", place.display()))?;
            folders.push(Folder { task, cases });
        }
    }
    ensure!(!folders.is_empty(), "found no input, such as TASK/ID.in, under {}", from.display());
    passed_over.sort();
    passed_over.dedup();
    Ok((folders, passed_over))
}

fn gather(folder: &Path, paths: Vec<PathBuf>, passed_over: &mut Vec<PathBuf>) -> Result<BTreeMap<String, CaseFiles>> {
    let (mut cases, mut unknown) = (BTreeMap::<String, CaseFiles>::new(), Vec::new());
    for path in paths {
        let (part, id) = classify(path.strip_prefix(folder)?);
        match part {
            Part::Input => cases.entry(id).or_default().inputs.push(path),
            Part::Answer => cases.entry(id).or_default().answers.push(path),
            Part::Details => cases.entry(id).or_default().details.push(path),
            Part::Unknown => unknown.push((id, path)),
        }
    }
    // An input may have no mark of its own if its answer has one, as with `01` and `01.a`.
    for (id, path) in unknown {
        let has_plain_ending = path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("txt"));
        match cases.get_mut(&id).filter(|case| has_plain_ending && case.inputs.is_empty() && !case.answers.is_empty()) {
            Some(case) => case.inputs.push(path),
            None => passed_over.push(path),
        }
    }
    for case in cases.values_mut().filter(|case| case.inputs.is_empty()) {
        if let Some(lone) = case.answers.first() {
            bail!("{} has no .in file, or other input, beside it", lone.display());
        }
        passed_over.append(&mut case.details);
    }
    cases.retain(|_, case| !case.inputs.is_empty());
    Ok(cases)
}

impl Folder {
    /// `form` is how the task's outputs are compared.
    pub(super) fn read(&self, form: Form) -> Result<Vec<LooseCase>> {
        self.cases.iter().map(|(id, files)| files.read(id, form)).collect()
    }
}

impl CaseFiles {
    fn read(&self, id: &str, form: Form) -> Result<LooseCase> {
        let input = &self.inputs[0];
        for files in [&self.inputs, &self.details] {
            if let [one, other, ..] = &files[..] {
                bail!("{} and {} would both be the case `{id}`: rename one", one.display(), other.display());
            }
        }
        ensure!(input.to_str().is_some(), "{}: the name is not UTF-8", input.display());
        names::check_id(id).map_err(|why| anyhow!("{}: {why}", input.display()))?;
        let details = self.details.first().map(|json| format::read_json(json, SIZE_LIMIT)).transpose()?;
        let Details { tags, exit, stderr } = details.unwrap_or_default();
        let case = Case::unanswered(id, tags, files::read(input, SIZE_LIMIT)?.as_slice().into());
        let without_mark = |bytes: Vec<u8>| if form.is_text() { text::unmarked(&bytes).into_owned() } else { bytes };
        let answers = self.answers.iter().map(|path| files::read(path, SIZE_LIMIT).map(without_mark));
        let answers = answers.collect::<Result<HashSet<_>>>()?;
        if answers.len() > 1 {
            let [first, last] = [0, self.answers.len() - 1].map(|at| self.answers[at].display());
            bail!("{first} and {last} are different answers to one input: remove one");
        }
        Ok(match answers.iter().next() {
            Some(stdout) => LooseCase {
                case: Case { stdout: stdout.as_slice().into(), exit, stderr, ..case },
                has_answer_file: true,
            },
            None if exit != 0 || stderr.is_some() => bail!(
                "{} gives an exit code or stderr, but there is no answer file: add one, even if it is empty",
                self.details[0].display()
            ),
            None => LooseCase { case: Case { origin: Some(Origin::Reference), ..case }, has_answer_file: false },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_pairs_get_one_id() {
        for (input, answer, id) in [
            ("a.in", "a.ans", "a"),
            ("A.INP", "A.OUT", "A"),
            ("input_1.txt", "output_1.txt", "1"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("in/big.txt", "out/big.txt", "big"),
            ("secret/a/7.in", "secret/a/7.ans", "secret-a-7"),
            ("test3/input.txt", "test3/expected.txt", "test3"),
            ("x.in.txt", "x.out.txt", "x"),
            ("input-1.in", "input-1.out", "input-1"),
        ] {
            assert_eq!(classify(input.as_ref()), (Part::Input, id.to_owned()));
            assert_eq!(classify(answer.as_ref()), (Part::Answer, id.to_owned()));
        }
        for other in ["index.txt", "input.py", "a.txt", "README"] {
            assert_eq!(classify(other.as_ref()).0, Part::Unknown, "{other}");
        }
    }
}
