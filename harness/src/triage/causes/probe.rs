//! Tries new inputs on a program, with the reference to say what is valid and right.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::signs::{Clues, Rendering, Sign};
use super::{Habits, symbols};
use crate::check::runner::Failure;
use crate::check::session::Session;
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, Data};
use crate::model::comparison::Comparison;
use crate::model::outcome::{End, Outcome};
use crate::model::verdict::Kind;
use crate::suite::Program;
use crate::system::interrupt;

/// A case that a program fails, with its input in memory, and what the program did with it.
#[derive(Clone)]
pub struct Failing {
    pub case: Case,
    pub outcome: Outcome,
    pub kind: Kind,
    pub checker: Option<String>,
    pub signs: Vec<Sign>,
    /// See [`symbols::in_surplus`].
    pub symbols: BTreeSet<char>,
    /// See [`Clues::renderings`].
    pub renderings: [Rendering; 2],
}

impl Failing {
    /// One of which nothing more is known, and which has a single, empty sign.
    pub fn bare(case: Case, outcome: Outcome, kind: Kind) -> Self {
        let signs = vec![Sign { place: String::new(), shape: "" }];
        Self {
            case,
            outcome,
            kind,
            checker: None,
            signs,
            symbols: BTreeSet::new(),
            renderings: [Rendering::UNKNOWN; 2],
        }
    }

    pub fn stdin(&self) -> &[u8] {
        self.case.stdin.inline().unwrap_or_default()
    }

    pub fn has_place(&self, place: &str) -> bool {
        self.signs.iter().any(|sign| sign.place == place)
    }
}

pub enum Tried {
    /// The reference, or the checker, could make nothing of the input.
    NoAnswer,
    Passes(Case),
    Fails(Box<Failing>),
}

impl Tried {
    /// The input as a case, with the reference's answer.
    pub fn case(&self) -> Option<&Case> {
        match self {
            Self::NoAnswer => None,
            Self::Passes(case) => Some(case),
            Self::Fails(failing) => Some(&failing.case),
        }
    }

    /// The failure, if it is of the same kind as `other` and is at `place`.
    pub fn failure_like(self, other: &Failing, place: &str) -> Option<Failing> {
        match self {
            Self::Fails(failing) if failing.kind == other.kind && failing.has_place(place) => Some(*failing),
            _ => None,
        }
    }
}

/// One program on one task.
#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub session: &'a Session<'a>,
    pub program: &'a Program,
    pub task: &'a str,
    pub habits: &'a Habits,
}

impl<'a> Prober<'a> {
    pub fn comparison(&self) -> &'a Comparison {
        self.session.suite.comparison(self.task)
    }

    pub fn target(&self, mode: Mode) -> Target<'a> {
        Target { program: self.program, task: self.task, mode }
    }

    /// See [`Comparison::fingerprint`].
    pub fn fingerprint(&self, failing: &Failing) -> u64 {
        self.comparison().fingerprint(&failing.case, &failing.outcome)
    }

    /// The reference, or why it cannot judge this program's failures.
    pub fn reference(&self) -> Result<&'a Program, String> {
        match self.session.builder.reference() {
            Err(error) => Err(error.to_string().lines().next().unwrap_or_default().to_owned()),
            Ok(reference) if reference.id == self.program.id => Err("the reference itself is what differs".to_owned()),
            Ok(reference) if !reference.has(self.task) => Err("the reference does not have this task".to_owned()),
            Ok(reference) => Ok(reference),
        }
    }

    /// Fetches the case's input and expected output, and reads the signs of the failure.
    pub fn observe(&self, case: &Case, outcome: Outcome, kind: Kind) -> Result<Failing> {
        let mut case = case.clone();
        case.stdin = (*self.session.input(self.task, &case)?).into();
        if let Some(stdout) = self.session.expected(self.task, &case, &[])?.filter(|stdout| !stdout.is_empty()) {
            case.stdout = (*stdout).into();
        }
        let is_checked = kind == Kind::WrongOutput && self.comparison().checker.is_some();
        let checker = if is_checked { self.session.judge_aloud(self.task, &case, &outcome)?.1 } else { None };
        let rejection = case.stderr.clone().unwrap_or_default();
        Ok(self.with_signs(Failing { checker, ..Failing::bare(case, outcome, kind) }, &rejection))
    }

    /// The same for a failure of a run. An output that was too large to keep is asked for again.
    pub fn observe_failure(&self, case: &Case, failure: &Failure) -> Result<Failing> {
        let outcome = if failure.has_output {
            failure.outcome.clone()
        } else {
            self.session.ask(self.target(Mode::Real), case)?
        };
        self.observe(case, outcome, failure.kind)
    }

    fn with_signs(&self, failing: Failing, rejection: &[u8]) -> Failing {
        let Some(expected) = failing.case.stdout.inline().or((failing.kind != Kind::WrongOutput).then_some(b"")) else {
            return failing;
        };
        let Failing { kind, outcome, checker, .. } = &failing;
        let clues =
            Clues { kind: *kind, input: failing.stdin(), expected, outcome, rejection, checker: checker.as_deref() };
        let rule = &self.comparison().stdout;
        let (signs, renderings) = (clues.signs(rule, self.habits), clues.renderings(rule));
        let symbols = if *kind == Kind::WrongOutput {
            symbols::in_surplus(expected, &outcome.stdout, rule)
        } else {
            BTreeSet::new()
        };
        Failing { signs, symbols, renderings, ..failing }
    }

    /// Runs `input` as a case like `source`. Neither program may go on much past `deadline`, unless
    /// it is a time-out that is being looked for.
    pub fn try_input(&self, source: &Failing, input: &[u8], mode: Mode, deadline: Option<Instant>) -> Result<Tried> {
        /// Even the last try gets this long, so that a start-up is not taken for a hang.
        const LEAST_TIME: Duration = Duration::from_secs(2);
        let Ok(reference) = self.reference() else { return Ok(Tried::NoAnswer) };
        if !self.habits.allows(input) && input != source.stdin() {
            return Ok(Tried::NoAnswer);
        }
        let mut case = Case::unanswered(&source.case.id, source.case.tags.clone(), input.into());
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()).max(LEAST_TIME));
        let run = |target, case: &Case| {
            let mut request = self.session.request(self.task, case)?;
            request.limits.time =
                request.limits.time.min(left.filter(|_| source.kind != Kind::Timeout).unwrap_or(Duration::MAX));
            self.session.executor.try_once(target, &request)
        };
        let asked = if mode == Mode::Fresh { Target::real } else { Target::real };
        let right = run(asked(reference, self.task), &case)?;
        let has_the_sources_code =
            source.case.exit != self.comparison().rejection.exit && right.end == End::Exit(source.case.exit);
        if !self.comparison().is_answer(&right) && !has_the_sources_code {
            return Ok(Tried::NoAnswer);
        }
        case.set_answer(&right);
        case.stderr = source.case.stderr.as_ref().map(|_| right.stderr.as_slice().into());
        if case.exit != 0 && source.case.stdout == Data::Any {
            case.stdout = Data::Any;
        }
        let outcome = run(self.target(mode), &case)?;
        Ok(match self.session.judge_aloud(self.task, &case, &outcome) {
            Ok((None, _)) => Tried::Passes(case),
            Ok((Some(kind), checker)) => Tried::Fails(
                self.with_signs(Failing { checker, ..Failing::bare(case, outcome, kind) }, &right.stderr).into(),
            ),
            // A checker is written for the suite's inputs, and need not cope with made-up ones.
            Err(_) => interrupt::check().map(|()| Tried::NoAnswer)?,
        })
    }
}
