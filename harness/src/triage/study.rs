//! From a cause to its divergence: confirms it in a fresh process, asks the other programs, and adds the hints.

use anyhow::{Error, Result};

use super::causes::{Cause, Failing, Prober, Tried};
use super::evidence::{self, WINDOW};
use super::hints::pitfalls::{self, Behaviour};
use super::{Settings, reproduce};
use crate::exec::executor::{Mode, Target};
use crate::model::case::{Case, Size};
use crate::model::outcome::Outcome;
use crate::model::record::{self, CaseResult, Divergence, Minimal, Output};
use crate::model::text;
use crate::model::verdict::Kind;
use crate::suite::Program;
use crate::system::{interrupt, walk};

/// How often a failure is tried again on a worker, to see if it only happens sometimes.
const REPEATS_WHEN_SERVED: usize = 6;

/// All that is known of one program on one task, beyond the cause in hand.
#[derive(Clone)]
pub struct Study<'a> {
    pub prober: Prober<'a>,
    pub settings: &'a Settings,
    /// The programs whose answers are shown beside its own.
    pub peers: Vec<&'a Program>,
    /// What it did on some of the cases that it ran.
    pub behaviours: Vec<Behaviour<'a>>,
    pub results: &'a [CaseResult],
    /// Whether all the failures among those are of the cause in hand.
    pub is_only_cause: bool,
    /// Plain cases that it has not run, and that could refute a hint.
    pub unseen: Vec<&'a Case>,
    /// What happened, if the failure is not the plain result of its input. No input then shows it again.
    pub account: Option<String>,
}

impl<'a> Study<'a> {
    pub fn new(prober: Prober<'a>, settings: &'a Settings) -> Self {
        Self {
            prober,
            settings,
            peers: Vec::new(),
            behaviours: Vec::new(),
            results: &[],
            is_only_cause: false,
            unseen: Vec::new(),
            account: None,
        }
    }

    /// An error is added to `errors`, and costs only what was still to be found out.
    pub fn divergence(&self, mut cause: Cause, errors: &mut Vec<Error>) -> Divergence {
        let confirmed = interrupt::check().and_then(|()| self.confirm(&mut cause));
        let mut divergence = evidence::describe(self, &cause);
        errors.extend(confirmed.and_then(|confirmed| self.complete(&cause, &confirmed, &mut divergence)).err());
        divergence
    }

    /// Runs the minimal input in a fresh process, whose outcome is then the one shown.
    fn confirm(&self, cause: &mut Cause) -> Result<Confirmed> {
        let (prober, specimen) = (&self.prober, &mut cause.specimens[0]);
        let Failing { case, outcome, kind, .. } = &specimen.minimal;
        if case.stdin.inline().is_none() || case.stdout.inline().is_none() {
            let peers: Vec<&Program> = self.peers.iter().copied().filter(|peer| peer.id != prober.program.id).collect();
            let mut case = case.clone();
            case.stdout = prober
                .session
                .expected(prober.task, &case, &peers)?
                .filter(|bytes| !bytes.is_empty())
                .map_or(case.stdout.clone(), |bytes| (*bytes).into());
            case.stdin = (*prober.session.input(prober.task, &case)?).into();
            specimen.minimal = Failing { case, outcome: outcome.clone(), kind: *kind, ..specimen.minimal.clone() };
        }
        let minimal = &specimen.minimal;
        let is_silent = minimal.kind == Kind::WrongOutput && minimal.outcome.stdout.is_empty();
        if self.account.is_some() || minimal.kind == Kind::Timeout || (specimen.trigger.is_none() && !is_silent) {
            return Ok(Confirmed::default());
        }
        let before = is_silent.then(|| walk::modification_times(&prober.program.folder));
        // The printed command has to be tried too, and one process can do for both.
        let piped = reproduce::through_pipe(prober, minimal)?;
        let fails_through_pipe = Some(piped.is_some());
        let fresh = piped.map_or_else(|| prober.session.ask(prober.target(Mode::Fresh), &minimal.case), Ok)?;
        let after = before.as_ref().map(|_| walk::modification_times(&prober.program.folder)).unwrap_or_default();
        let written =
            after.iter().filter(|(file, time)| before.as_ref().is_some_and(|before| before.get(*file) != Some(time)));
        let files_written = written.map(|(file, _)| file.display().to_string()).collect();

        let repeats =
            if prober.target(Mode::Real).is_quick() && minimal.outcome.answered() && minimal.stdin().len() < 8 << 10 {
                REPEATS_WHEN_SERVED
            } else {
                0
            };
        for _ in 0..repeats {
            cause.is_flaky |= matches!(prober.try_input(minimal, minimal.stdin(), Mode::Real, None)?, Tried::Passes(_));
        }
        match prober.session.judge_aloud(prober.task, &minimal.case, &fresh)? {
            (Some(kind), checker) if kind == minimal.kind => {
                (specimen.minimal.outcome, specimen.minimal.checker) = (fresh, checker)
            }
            (other, _) => {
                cause.is_flaky |= other.is_none();
                specimen.shrinking.note =
                    Some("not shrunk: a smaller input did not fail again in a fresh process".to_owned());
                (specimen.minimal, specimen.trigger) = (specimen.source.clone(), None);
                return Ok(Confirmed { files_written, fails_through_pipe: None });
            }
        }
        Ok(Confirmed { files_written, fails_through_pipe })
    }

    fn complete(&self, cause: &Cause, confirmed: &Confirmed, divergence: &mut Divergence) -> Result<()> {
        let Confirmed { files_written, fails_through_pipe } = confirmed;
        let minimal = &cause.shown().minimal;
        if minimal.kind == Kind::UnexpectedPass {
            return Ok(());
        }
        if self.account.is_none() {
            let try_pipe = || reproduce::through_pipe(&self.prober, minimal).map(|piped| piped.is_some());
            self.settings.invocation.reproduce(
                &self.prober,
                minimal,
                fails_through_pipe.map_or_else(try_pipe, Ok)?,
                divergence,
            )?;
        }
        divergence.outputs = self.outputs(minimal, &divergence.minimal)?;
        if self.account.is_none() || cause.is_flaky {
            divergence.hints = self.hints(cause, &divergence.outputs)?;
        }
        for hint in divergence.hints.iter_mut().filter(|hint| hint.id == "no-output" && !files_written.is_empty()) {
            hint.text = format!(
                "The program printed nothing, and wrote {} instead. Print the answer on stdout.",
                files_written[..files_written.len().min(5)].join(", ")
            );
        }
        if minimal.kind == Kind::Timeout && self.account.is_none() {
            divergence.summary += &self.sizes_around_time_limit(cause)?;
        }
        Ok(())
    }

    /// What the reference, each peer and the failing program make of the minimal input.
    fn outputs(&self, failing: &Failing, minimal: &Minimal) -> Result<Vec<Output>> {
        let Prober { session, program: suspect, task, .. } = self.prober;
        let is_absent = |program: &&Program| program.has(task) && self.peers.iter().all(|peer| peer.id != program.id);
        let reference =
            session.builder.reference().ok().filter(|reference| reference.id != suspect.id).filter(is_absent);
        let start = minimal.excerpt.map_or(0, |excerpt| excerpt.start);
        let (mut wrong_answers, mut outputs) = (Vec::<Outcome>::new(), Vec::new());
        for program in reference.into_iter().chain(self.peers.iter().copied()).chain(Some(suspect).filter(is_absent)) {
            let is_suspect = program.id == suspect.id;
            let outcome = if is_suspect {
                failing.outcome.clone()
            } else {
                session.ask(Target::real(program, task), &failing.case)?
            };
            // Where the reference gave no answer, no one's can be called right.
            let passes = !is_suspect
                && failing.case.is_answered()
                && session.judge(task, &failing.case, &outcome).is_ok_and(|kind| kind.is_none());
            let agrees = |other: &Outcome| self.prober.comparison().agree(&failing.case, other, &outcome);
            let agreement_group =
                if passes { 0 } else { 1 + wrong_answers.iter().position(agrees).unwrap_or(wrong_answers.len()) };
            let end = if failing.kind == Kind::Unstable && is_suspect {
                "is unstable".to_owned()
            } else {
                outcome.end.to_string()
            };
            let bytes = evidence::part(evidence::stream_of(&outcome, minimal.stream), &(start..start + WINDOW));
            outputs.push(Output { implementation: program.name().to_owned(), agreement_group, end, bytes });
            wrong_answers.extend((agreement_group > wrong_answers.len()).then_some(outcome));
        }
        Ok(outputs)
    }

    /// The rest of a time-out's summary: the size at which it came, and the largest that passed.
    fn sizes_around_time_limit(&self, cause: &Cause) -> Result<String> {
        let size = |input: &[u8]| {
            let first_line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
            format!("{} (first line {})", text::count(Size::of(input).tokens, "token"), text::quoted(first_line, 24))
        };
        let (prober, specimen) = (&self.prober, cause.shown());
        let mut words = format!(" at an input size of {}", size(specimen.minimal.stdin()));
        let passed = self
            .behaviours
            .iter()
            .filter(|(case, failure)| failure.is_none() && case.stdin.len() <= specimen.source.case.stdin.len());
        if let Some((case, _)) = passed.max_by_key(|(case, _)| case.size()) {
            let result = self.results.iter().find(|result| result.case == case.id);
            let seconds =
                result.map(|result| format!(" in {:.2} s", f64::from(result.micros) / 1e6)).unwrap_or_default();
            words += &format!("; it was right on {}{seconds}", size(&prober.session.input(prober.task, case)?));
        }
        Ok(words)
    }
}

/// What a fresh process showed besides its outcome.
#[derive(Default)]
struct Confirmed {
    /// Looked for only if the program printed nothing.
    files_written: Vec<String>,
    /// Nothing if that was not tried.
    fails_through_pipe: Option<bool>,
}

/// What can be settled only once all of a run's divergences are known.
pub fn finish(mut divergences: Vec<Divergence>) -> Vec<Divergence> {
    pitfalls::tell_twins_apart(&mut divergences);
    record::link_causes(divergences)
}
