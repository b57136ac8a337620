//! Adds loose cases to a task's vectors. The reference answers those that have no answer file, and
//! gives a second opinion on the others.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::loose::{Folder, LooseCase};
use super::{Dispute, answer, answer_of, oracles};
use crate::check::session::Session;
use crate::model::case::{Case, Origin, tag};
use crate::model::comparison::without_trailing_space;
use crate::model::text;
use crate::suite::vectors::VectorFile;

pub struct Import {
    pub old: VectorFile,
    pub new: VectorFile,
    pub answers_from_files: usize,
    pub answers_from_reference: usize,
    /// Reasons not to trust the reference's answers.
    pub disputes: Vec<Dispute>,
    pub warnings: Vec<Dispute>,
}

/// The task's vectors with the cases of `folder` added. Nothing is written here.
pub fn import(session: &Session, folder: &Folder, replace: bool) -> Result<Import> {
    let task = &folder.task;
    let old = VectorFile::read_or_empty(&session.suite.vectors, task)?;
    let places: HashMap<&str, usize> = old.cases.iter().enumerate().map(|(at, case)| (&*case.id, at)).collect();
    let mut incoming = folder.read(session.suite.comparison(task).stdout.form)?;
    let answers_from_files = incoming.iter().filter(|loose| loose.has_answer_file).count();
    let answers_from_reference = incoming.len() - answers_from_files;
    let is_there_already = |LooseCase { case, has_answer_file }: &LooseCase| {
        let old = places.get(&*case.id).map(|&at| &old.cases[at]).filter(|old| old.stdin.same(&case.stdin));
        old.is_some_and(|old| {
            *has_answer_file && case.has_answer_of(old) && !adds_stderr(case, old) && !adds_tags(case, old)
        })
    };
    incoming.retain(|loose| !is_there_already(loose));

    let (mut disputes, mut warnings) = (Vec::new(), Vec::new());
    consult_reference(session, task, &mut incoming, &mut warnings)?;
    let answered: Vec<&Case> =
        incoming.iter().filter(|loose| !loose.has_answer_file).map(|loose| &loose.case).collect();
    if !answered.is_empty() {
        oracles::verify(session, task, &answered, &mut disputes)?;
    }

    let mut cases = old.cases.clone();
    for loose in incoming {
        match places.get(&*loose.case.id) {
            Some(&at) => cases[at] = combine(task, &cases[at], loose, replace)?,
            None => cases.push(loose.case),
        }
    }
    let new = VectorFile::new(task, old.seed.clone(), cases);
    Ok(Import { old, new, answers_from_files, answers_from_reference, disputes, warnings })
}

fn adds_stderr(new: &Case, old: &Case) -> bool {
    new.stderr.is_some() && old.stderr.is_none()
}

fn adds_tags(new: &Case, old: &Case) -> bool {
    new.tags.iter().any(|tag| !old.has_tag(tag))
}

/// What becomes of `old` when a file with its id is imported. An input, or an answer that a person
/// gave, changes only with `replace`, and its tags always stay.
fn combine(task: &str, old: &Case, LooseCase { case: new, has_answer_file }: LooseCase, replace: bool) -> Result<Case> {
    let (id, same_input) = (&new.id, old.stdin.same(&new.stdin));
    if old.origin == Some(Origin::Generator) {
        ensure!(
            same_input && new.has_answer_of(old) && !adds_stderr(&new, old) && !adds_tags(&new, old),
            "{task}/{id} is a generated case, and the files differ from it: give them another name"
        );
        return Ok(old.clone());
    }
    ensure!(same_input || replace, "{task}/{id} exists with another input: rename the file, or add --replace");
    let stated = Case { stderr: old.stderr.clone().filter(|_| new.stderr.is_some()), ..old.clone() };
    let keeps_its_answer = same_input && !old.follows_reference() && stated.has_answer_of(&new);
    let source = if has_answer_file { "its answer file" } else { "the reference" };
    ensure!(
        replace || keeps_its_answer || old.follows_reference(),
        "{task}/{id} has the hand-written answer {}, and {source} gives {}: add --replace to overwrite it",
        answer_of(old),
        answer_of(&new)
    );
    let is_outdated = |tag: &str| tag == tag::INVALID && new.exit == 0;
    let kept = old.tags.iter().filter(|tag| !is_outdated(tag));
    let tags = kept.chain(new.tags.iter().filter(|tag| !old.tags.contains(tag))).cloned().collect();
    if !keeps_its_answer {
        return Ok(Case { tags, ..new });
    }
    let stderr = old.stderr.clone().or(new.stderr.filter(|_| has_answer_file));
    Ok(Case { tags, stderr, ..old.clone() })
}

fn consult_reference(
    session: &Session,
    task: &str,
    cases: &mut [LooseCase],
    warnings: &mut Vec<Dispute>,
) -> Result<()> {
    let unanswered = cases.iter().find(|loose| !loose.has_answer_file);
    let why_needed = unanswered.map(|loose| format!("{task}/{} has no answer file", loose.case.id));
    let has_reference = session.suite.reference().is_ok_and(|reference| reference.has(task));
    if cases.is_empty() || (why_needed.is_none() && !has_reference) {
        return Ok(());
    }
    let answers = match (answer(session, task, &cases.iter().map(|loose| &loose.case).collect::<Vec<_>>()), why_needed)
    {
        (Ok(answers), _) => answers,
        (Err(error), Some(why_needed)) => return Err(error.context(why_needed)),
        (Err(error), None) => {
            warnings.push(Dispute(format!("the answer files of {task} were not checked: {error:#}")));
            return Ok(());
        }
    };
    for (LooseCase { case, has_answer_file }, answered) in cases.iter_mut().zip(answers) {
        let name = format!("{task}/{}", case.id);
        if !*has_answer_file {
            ensure!(
                answered.exit != 0 || !case.has_tag(tag::INVALID),
                "{name} is tagged invalid, but the reference accepts it: remove the tag, or add an answer file"
            );
            if answered.tags != case.tags {
                let words = answer_of(&answered);
                warnings.push(Dispute(format!("the reference rejects {name}, so it is tagged invalid: {words}")));
            }
            *case = answered;
        } else if !session.accepts_answer(task, case, &answered)? {
            let sides = [("the answer file", answer_of(case)), ("the reference", answer_of(&answered))];
            let mut doubt = Dispute::new(task, case, sides).0 + "\nThe file's answer is kept.";
            if case.exit == answered.exit
                && case.stdout != answered.stdout
                && as_plain_text(case) == as_plain_text(&answered)
            {
                doubt += " It may differ only in how it was saved. If so, put stdout = \"lines\" under [compare], \
                          and import it again with --replace.";
            }
            warnings.push(Dispute(doubt));
        }
    }
    Ok(())
}

/// An answer apart from what editors change: encoding, byte-order mark, line ends and trailing space.
fn as_plain_text(case: &Case) -> Vec<u8> {
    without_trailing_space(&text::unmarked(case.stdout.inline().unwrap_or_default()))
}
