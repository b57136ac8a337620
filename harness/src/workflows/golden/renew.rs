//! What a task's vector file should hold now. Nothing is written here.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail};

use super::generator::{self, Generated};
use super::{Dispute, Passed, answer, answer_of, describe_data, oracles};
use crate::check::excuses::Excuses;
use crate::check::session::Session;
use crate::model::case::{Case, Data, Origin, tag};
use crate::suite::baseline::Baseline;
use crate::suite::cases;
use crate::suite::vectors::VectorFile;

const DEFAULT_SEED: &str = "42";

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// No oracles, and `slow` cases keep the answers that they have.
    Quick,
    Full,
}

pub struct Renewal {
    pub old: VectorFile,
    pub new: VectorFile,
    /// Reasons not to trust the new answers.
    pub disputes: Vec<Dispute>,
    /// Hand-written answers that the reference does not give. They are kept as they are.
    pub outdated: Vec<Dispute>,
    pub coverage: Option<oracles::Coverage>,
    /// How many more cases the task has, outside its vector file.
    pub in_place: usize,
}

/// `generated_tasks` is what the generator lists.
pub fn renew(
    session: &Session,
    task: &str,
    generated_tasks: &HashSet<String>,
    seed: Option<&str>,
    depth: Depth,
    baseline: &Baseline,
    passed: &Passed,
) -> Result<Renewal> {
    let old = VectorFile::read_or_empty(&session.suite.vectors, task)?;
    let (mut seed, mut generated) = (seed.or(old.seed.as_deref()).map(str::to_owned), Vec::new());
    if generated_tasks.contains(task) {
        generated = generator::generate(session, "cases", task, seed.get_or_insert_with(|| DEFAULT_SEED.into()))?;
    } else {
        seed.clone_from(&old.seed);
    }
    let inputs = inputs(session, &old, &generated, depth)?;
    // The reference cannot be asked for the right answer to a case that it is known to fail.
    let known = Excuses::of(session.suite.reference()?, baseline)?;
    let by_id: HashMap<&str, &Case> = old.cases.iter().map(|case| (&*case.id, case)).collect();
    let earlier = |case: &Case| by_id.get(&*case.id).copied().filter(|earlier| earlier.stdin.same(&case.stdin));
    let is_known_failure = |case: &Case| known.name(task, case) && earlier(case).is_some();
    let is_due = |case: &Case| (depth == Depth::Full || !case.has_tag(tag::SLOW)) && !is_known_failure(case);
    let due: Vec<&Case> = inputs.iter().filter(|case| is_due(case)).collect();
    let mut answers = passed.answer(session, task, &due)?.into_iter();

    let (mut cases, mut disputes, mut outdated) = (Vec::new(), Vec::new(), Vec::new());
    for (index, input) in inputs.iter().enumerate() {
        let Some(answered) = is_due(input).then(|| answers.next()).flatten() else {
            cases.push(earlier(input).unwrap_or(input).clone());
            continue;
        };
        if let Some(promised) = generated.get(index) {
            disputes.extend(broken_promise(session, task, promised, &answered)?);
        }
        if input.follows_reference() {
            // An answer that the comparison takes for the old one is no change.
            let comparison = session.suite.comparison(task);
            let is_loose = comparison.describe().is_some();
            match earlier(input).filter(|old| is_loose && old.stdout.inline().is_some()) {
                Some(old) if session.accepts_answer(task, old, &answered)? => {
                    cases.push(Case { stdout: old.stdout.clone(), stderr: old.stderr.clone(), ..answered });
                }
                _ => cases.push(answered),
            }
        } else {
            outdated.extend(disagreement(session, task, input, &answered)?);
            cases.push(input.clone());
        }
    }
    // Cases that lie in place are checked as the others are, and are never written.
    let mut in_place = cases::in_place(session.suite, task, &cases)?.cases;
    let in_place_count = in_place.len();
    in_place.retain(|case| (depth == Depth::Full || !case.has_tag(tag::SLOW)) && !known.name(task, case));
    let mut from_reference = Vec::new();
    for (stated, answered) in in_place.iter().zip(answer(session, task, &in_place.iter().collect::<Vec<_>>())?) {
        if stated.is_answered() {
            outdated.extend(disagreement(session, task, stated, &answered)?)
        } else {
            from_reference.push(answered)
        }
    }
    let mut coverage = None;
    if depth == Depth::Full {
        let renewed: Vec<&Case> = cases.iter().filter(|case| case.follows_reference()).chain(&from_reference).collect();
        coverage = oracles::verify(session, task, &renewed, &mut disputes)?;
    }
    Ok(Renewal { new: VectorFile::new(task, seed, cases), old, disputes, outdated, coverage, in_place: in_place_count })
}

/// Whether the reference fails a case whose answer a person gave.
fn disagreement(session: &Session, task: &str, stated: &Case, answered: &Case) -> Result<Option<Dispute>> {
    let sides = || [("the hand-written answer", answer_of(stated)), ("the reference", answer_of(answered))];
    Ok((!session.accepts_answer(task, stated, answered)?).then(|| Dispute::new(task, stated, sides())))
}

/// The generated cases, in the generator's order, and then those that are kept from the old file.
fn inputs(session: &Session, old: &VectorFile, generated: &[Generated], depth: Depth) -> Result<Vec<Case>> {
    let task = &old.task;
    let is_replaced = |case: &Case| case.origin == Some(Origin::Generator) && session.suite.generator.is_some();
    let by_id: HashMap<&str, &Case> = old.cases.iter().map(|case| (&*case.id, case)).collect();
    let mut cases = Vec::new();
    for line in generated {
        let earlier = by_id.get(line.id.as_str()).copied();
        if earlier.is_some_and(|earlier| !is_replaced(earlier)) {
            bail!(
                "{task}/{}: the generator makes this id, and a case that is not generated has it too: rename one",
                line.id
            );
        }
        let same_input = earlier.filter(|earlier| {
            earlier.recipe == line.recipe && line.stdin.as_ref().is_none_or(|stdin| earlier.stdin.matches(stdin))
        });
        if let Some(earlier) = same_input
            .filter(|earlier| depth == Depth::Quick && earlier.tags == line.tags && earlier.has_tag(tag::SLOW))
        {
            cases.push(earlier.clone());
            continue;
        }
        let case = line.to_case(session, task)?;
        if same_input.is_some_and(|earlier| !earlier.stdin.same(&case.stdin)) {
            bail!(
                "{task}/{}: its recipe now gives other bytes. A recipe must keep them, so give the new one a new version",
                line.id
            );
        }
        cases.push(case);
    }
    cases.extend(old.cases.iter().filter(|case| !is_replaced(case)).cloned());
    Ok(cases)
}

/// A generator may say that a case is invalid, and may give an answer.
fn broken_promise(session: &Session, task: &str, promised: &Generated, answered: &Case) -> Result<Option<Dispute>> {
    let is_rejected = answered.has_tag(tag::INVALID);
    let says = match &promised.stdout {
        _ if promised.has_tag(tag::INVALID) && !is_rejected => "the input is invalid".to_owned(),
        Some(stdout)
            if !session.accepts_answer(task, &Case { stdout: (**stdout).into(), ..answered.clone() }, answered)? =>
        {
            describe_data(&Data::Inline(stdout.clone()))
        }
        _ => return Ok(None),
    };
    Ok(Some(Dispute::new(task, answered, [("the generator", says), ("the reference", answer_of(answered))])))
}
