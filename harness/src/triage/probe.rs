//! Tries made-up inputs on a program, with the reference to say what is valid and right.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::changes::{self, Excess};
use super::signature::Signature;
use crate::check::excuses::since::Since;
use crate::check::reference::Reference;
use crate::check::session::Session;
use crate::exec::executor::{Mode, Target};
use crate::input::bounds::Bounds;
use crate::input::edits::{Edit, edited};
use crate::input::form::Form;
use crate::input::shrink::Answer;
use crate::model::case::{Case, Data};
use crate::model::comparison::Comparison;
use crate::model::outcome::{End, Outcome};
use crate::model::verdict::Kind;
use crate::suite::Program;
use crate::system::interrupt;

/// Even the last try before a deadline gets this long, so that a start-up is not taken for a hang.
const LEAST_TIME: Duration = Duration::from_secs(2);
/// What is remembered of earlier tries: inputs up to this many bytes, and this many of them.
const LONGEST_REMEMBERED: usize = 200;
const MOST_REMEMBERED: usize = 10_000;

/// A case that a program fails, with its input in memory, and what the program did with it.
#[derive(Clone)]
pub struct Failing {
    pub case: Case,
    pub outcome: Outcome,
    /// What the suite's checker said.
    pub checker: Option<String>,
    pub signature: Signature,
}

impl Failing {
    /// One that has not been looked into.
    pub fn bare(case: Case, outcome: Outcome, kind: Kind) -> Self {
        Self { case, outcome, checker: None, signature: Signature::bare(kind) }
    }

    pub fn input(&self) -> &[u8] {
        self.case.stdin.inline().unwrap_or_default()
    }

    /// Shortest first, then with the fewest capitals, and then in the order of the bytes.
    pub fn rank(&self) -> (u64, usize, &[u8]) {
        (self.case.stdin.len(), self.input().iter().filter(|byte| byte.is_ascii_uppercase()).count(), self.input())
    }

    /// The right output, if it is in memory, and the program's.
    pub fn outputs(&self) -> [&[u8]; 2] {
        [self.case.stdout.inline().unwrap_or_default(), &self.outcome.stdout]
    }

    pub fn kind(&self) -> Kind {
        self.signature.kind
    }

    /// Whether it is the other failure in other characters: both outputs have changed only as the input has.
    pub fn is_renaming_of(&self, other: &Self) -> bool {
        let changed = |text: fn(&Self) -> &[u8]| {
            let pairs = text(other).iter().zip(text(self)).filter(|(old, new)| old != new);
            (text(other).len() == text(self).len()).then(|| pairs.collect::<BTreeSet<_>>())
        };
        let outputs = [changed(|one| one.outputs()[0]), changed(|one| one.outputs()[1])];
        self.signature.site == other.signature.site
            && changed(Self::input).is_some_and(|renamed| {
                outputs.iter().all(|one| one.as_ref().is_some_and(|one| one.is_subset(&renamed)))
            })
    }
}

#[expect(clippy::large_enum_variant, reason = "it is kept behind an Arc")]
pub enum Tried {
    /// The reference or the checker could make nothing of the input, or a rule or `--since` excuses its failure.
    NoAnswer,
    Passes(Case),
    Fails(Failing),
}

/// What is known of a task's inputs.
#[derive(Default)]
pub struct Inputs {
    pub form: Form,
    /// For a task whose reference may take invalid inputs: what all valid ones have in common.
    pub bounds: Option<Bounds>,
}

/// By whether the case compares stdout and stderr, and by its input.
pub type Memory = Mutex<HashMap<(bool, bool, Vec<u8>), Arc<Tried>>>;

/// Makes shrinking pass over an input.
pub fn keep_out(memory: &Memory, input: &[u8]) {
    let keys = [(false, false), (false, true), (true, false), (true, true)];
    memory
        .lock()
        .unwrap()
        .extend(keys.map(|(stdout, stderr)| ((stdout, stderr, input.to_vec()), Tried::NoAnswer.into())));
}

/// One program on one task.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub session: &'a Session<'a>,
    pub program: &'a Program,
    pub task: &'a str,
    pub inputs: &'a Inputs,
    pub since: Option<&'a Since<'a>>,
    /// Shrinking leads many inputs through the same few, so this saves most tries.
    pub memory: &'a Memory,
}

impl<'a> Prober<'a> {
    pub fn comparison(&self) -> &'a Comparison {
        self.session.suite.comparison(self.task)
    }

    pub fn target(&self, mode: Mode) -> Target<'a> {
        Target { program: self.program, task: self.task, mode }
    }

    /// The reference, or why it cannot judge this program's failures.
    pub fn reference(&self, mode: Mode) -> Result<Reference<'a>, String> {
        match Reference::of(self.session, self.task, mode) {
            Err(error) => Err(error.to_string().lines().next().unwrap_or_default().to_owned()),
            Ok(one) if one.target.program.id == self.program.id => {
                Err("the reference itself is what differs".to_owned())
            }
            Ok(reference) => Ok(reference),
        }
    }

    /// Whether the input is one that the user cares about.
    fn allows(&self, input: &[u8]) -> bool {
        self.session.suite.input.allows(self.task, input)
            && self.inputs.bounds.as_ref().is_none_or(|bounds| bounds.allow(input))
    }

    /// The failure with its signature. `case` has its input in memory.
    pub fn observe(&self, case: Case, outcome: Outcome, kind: Kind) -> Result<Failing> {
        let is_checked = kind == Kind::WrongOutput && self.comparison().checker.is_some();
        let checker = if is_checked { self.session.judge_aloud(self.task, &case, &outcome)?.1 } else { None };
        let signature = Signature::of(kind, &case, &outcome, checker.as_deref(), self.comparison(), self.inputs.form);
        Ok(Failing { case, outcome, checker, signature })
    }

    /// Only a wrong output for a text has any: the bytes of a binary one are mostly lengths and other numbers.
    pub fn excess(&self, failing: &Failing) -> Excess {
        let has_any = !failing.signature.changes.is_empty() && !self.inputs.form.is_binary;
        if has_any { changes::excess(failing.outputs(), self.comparison()) } else { Excess::new() }
    }

    /// Whether another program fails the case. One that cannot be asked does not.
    pub fn is_failed_by(&self, program: &Program, case: &Case) -> bool {
        let outcome = self.session.ask(Target::search(program, self.task), case);
        outcome.and_then(|outcome| self.session.judge(self.task, case, &outcome)).is_ok_and(|kind| kind.is_some())
    }

    /// What comes of one edit of a failing input. It passes only if the reference accepts it: that both programs
    /// reject a broken input would say nothing of the bug.
    pub fn try_edit(&self, failing: &Failing, edit: &Edit, deadline: Instant) -> Result<Answer> {
        Ok(match &*self.try_input(failing, &edited(failing.input(), vec![edit.clone()]), deadline)? {
            Tried::Passes(case) if case.exit == 0 => Answer::Passes,
            Tried::Fails(_) => Answer::Fails,
            _ => Answer::Invalid,
        })
    }

    /// Searches with `input`, as a case like `source`. Neither program may go on much past `deadline`, unless
    /// it is a time-out that is being looked for.
    pub fn try_input(&self, source: &Failing, input: &[u8], deadline: Instant) -> Result<Arc<Tried>> {
        let key = (source.case.stdout == Data::Any, source.case.stderr.is_some(), input.to_vec());
        if let Some(tried) = self.memory.lock().unwrap().get(&key) {
            return Ok(Arc::clone(tried));
        } else if !self.allows(input) && input != source.input() {
            return Ok(Tried::NoAnswer.into());
        }
        let left = deadline.saturating_duration_since(Instant::now()).max(LEAST_TIME);
        let tried =
            self.run(source, input, Mode::Search, if source.kind() == Kind::Timeout { Duration::MAX } else { left })?;
        let tried = Arc::new(match (tried, self.since) {
            (Tried::Fails(one), Some(since)) if since.is_old(self.program, self.task, &one.case, &one.outcome)? => {
                Tried::NoAnswer
            }
            (Tried::Fails(one), _)
                if self.program.known_failures.iter().any(|rule| rule.excuses_any_case(input, one.kind())) =>
            {
                Tried::NoAnswer
            }
            (tried, _) => tried,
        });
        let mut memory = self.memory.lock().unwrap();
        if memory.len() >= MOST_REMEMBERED {
            memory.clear();
        }
        memory.extend((input.len() <= LONGEST_REMEMBERED).then(|| (key, Arc::clone(&tried))));
        Ok(tried)
    }

    /// `input` as a case like `source`, with the reference's answer, and what the reference printed on stderr.
    pub fn answered(
        &self,
        source: &Failing,
        input: &[u8],
        mode: Mode,
        time: Duration,
    ) -> Result<Option<(Case, Vec<u8>)>> {
        let Ok(reference) = self.reference(mode) else { return Ok(None) };
        let mut case = Case::unanswered(&source.case.id, source.case.tags.clone(), input.into());
        let right = reference.ask(&case, time)?;
        // A case may ask for an exit code of its own.
        let has_the_sources_code =
            source.case.exit != self.comparison().rejection.exit && right.end == End::Exit(source.case.exit);
        if (!self.comparison().is_answer(&right) && !has_the_sources_code) || reference.declines(&case, &right) {
            return Ok(None);
        }
        case.set_answer(&right);
        case.stderr = source.case.stderr.as_ref().map(|_| right.stderr.as_slice().into());
        if case.exit != 0 && source.case.stdout == Data::Any {
            case.stdout = Data::Any;
        }
        Ok(Some((Case { is_answered_now: true, ..case }, right.stderr)))
    }

    /// One try, which nothing remembers.
    pub fn run(&self, source: &Failing, input: &[u8], mode: Mode, time: Duration) -> Result<Tried> {
        if !source.case.is_answered() {
            return self.run_the_reference(source, input, mode, time);
        }
        let Some((case, rejection)) = self.answered(source, input, mode, time)? else { return Ok(Tried::NoAnswer) };
        let outcome = self.session.ask_within(self.target(mode), &case, time)?;
        Ok(match self.session.judge_aloud(self.task, &case, &outcome) {
            // Neither shows that the two programs agree, so neither makes a passing twin.
            _ if self.program.skips(&outcome) || self.comparison().is_allowed_rejection(&case, &outcome) => {
                Tried::NoAnswer
            }
            Ok((None, _)) => Tried::Passes(case),
            Ok((Some(kind), checker)) => {
                // The words of the reference's rejection tell which check a port lacks, even if they are not compared.
                let with_words = (kind == Kind::WronglyAccepts)
                    .then(|| Case { stderr: Some(rejection.as_slice().into()), ..case.clone() });
                let signature = Signature::of(
                    kind,
                    with_words.as_ref().unwrap_or(&case),
                    &outcome,
                    checker.as_deref(),
                    self.comparison(),
                    self.inputs.form,
                );
                Tried::Fails(Failing { case, outcome, checker, signature })
            }
            // A checker is written for the suite's inputs, and need not cope with made-up ones.
            Err(_) => interrupt::check().map(|()| Tried::NoAnswer)?,
        })
    }

    /// A failure with no answer is the reference's own, such as a crash. Any answer is then a pass.
    fn run_the_reference(&self, source: &Failing, input: &[u8], mode: Mode, time: Duration) -> Result<Tried> {
        let reference = Reference::of(self.session, self.task, mode)?;
        let case = Case::unanswered(&source.case.id, source.case.tags.clone(), input.into());
        let outcome = reference.ask(&case, time)?;
        Ok(match (reference.answered(&case, &outcome), Kind::of_fault(&outcome.end)) {
            _ if reference.declines(&case, &outcome) => Tried::NoAnswer,
            (Some(case), _) => Tried::Passes(case),
            (None, kind) => Tried::Fails(self.observe(case, outcome, kind)?),
        })
    }
}
