//! Fills in a divergence from a failing failing, cutting long outputs to the part that matters.

use std::ops::Range;

use anyhow::Result;

use super::{Explainer, FailingInput, Group};
use crate::diff::Position;
use crate::execute::Target;
use crate::judge::{Kind, Verdict};
use crate::process::{End, Outcome};
use crate::record::{Divergence, Excerpt, Minimal, Output, Stream};
use crate::suite::Program;
use crate::text;
use crate::vectors::{Bytes, Data, Size};

/// Go and Java name the cause of a crash at the start of a long trace, and Python at its end.
const STDERR_HEAD: usize = 500;
const STDERR_TAIL: usize = 2000;
const STDIN_KEPT: usize = 64 << 10;
/// Outputs longer than this are cut to this, from a little before the first difference.
const WINDOW: usize = 2048;
const BEFORE_DIFFERENCE: usize = 256;

fn part(bytes: &[u8], window: &Range<usize>) -> Bytes {
    let start = window.start.min(bytes.len());
    bytes[start..text::char_start(bytes, window.end).max(start)].into()
}

fn stream_of(outcome: &Outcome, stream: Stream) -> &[u8] {
    match stream {
        Stream::Stdout => &outcome.stdout,
        Stream::Stderr => &outcome.stderr,
    }
}

impl Explainer<'_> {
    /// What can be said without running anything.
    pub(super) fn describe(&self, group: &Group, failing: &FailingInput) -> Divergence {
        let first = group.lane.cases[group.indexes[0]];
        let rerun = (self.settings.can_rerun && !group.shows_only_when_served())
            .then(|| self.settings.invocation.rerun(group.lane, first))
            .flatten();
        Divergence {
            implementation: group.lane.program.name().to_owned(),
            task: group.lane.task.to_owned(),
            kind: group.kind,
            cases: group.indexes.len(),
            case: first.id.to_string(),
            summary: summary(group, failing),
            minimal: minimal(group.kind, failing),
            hints: Vec::new(),
            stderr: text::both_ends(&failing.outcome.stderr, STDERR_HEAD, STDERR_TAIL).as_slice().into(),
            outputs: Vec::new(),
            reproduce: self
                .settings
                .invocation
                .reproduce(self.session.suite, group, failing)
                .or(rerun.clone())
                .unwrap_or_default(),
            rerun,
            ..Divergence::default()
        }
    }

    /// What each of `peers`, and the failing program, makes of the failing.
    pub(super) fn outputs(
        &self,
        group: &Group,
        failing: &FailingInput,
        peers: &[&Program],
        minimal: &Minimal,
    ) -> Result<Vec<Output>> {
        let start = minimal.excerpt.map_or(0, |excerpt| excerpt.start);
        let is_suspect = |program: &Program| program.id == group.lane.program.id;
        let absent = (!peers.iter().any(|peer| is_suspect(peer))).then_some(group.lane.program);
        let mut fingerprints = Vec::new();
        let mut outputs = Vec::new();
        for program in peers.iter().copied().chain(absent) {
            let outcome = if is_suspect(program) {
                failing.outcome.clone()
            } else {
                self.session.ask(Target::served(program, group.lane.task), &failing.case)?
            };
            let agreement_group = self.session.judge(group.lane.task, &failing.case, &outcome)?.map_or(0, |_| {
                let print = group.lane.comparison.fingerprint(&failing.case, &outcome);
                if !fingerprints.contains(&print) {
                    fingerprints.push(print);
                }
                1 + fingerprints.iter().take_while(|&&other| other != print).count()
            });
            let end = if group.kind == Kind::Unstable && is_suspect(program) {
                "is unstable".to_owned()
            } else {
                outcome.end.to_string()
            };
            let bytes = part(stream_of(&outcome, minimal.stream), &(start..start + WINDOW));
            outputs.push(Output { implementation: program.name().to_owned(), agreement_group, end, bytes });
        }
        Ok(outputs)
    }

    /// The rest of a time-out's summary: the size at which it came, and the largest that passed.
    pub(super) fn sizes_around_time_limit(&self, group: &Group, failing: &FailingInput) -> Result<String> {
        let size = |input: &[u8]| {
            let first_line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
            format!("{} (first line {})", text::count(Size::of(input).tokens, "token"), text::quoted(first_line, 24))
        };
        let passes = group
            .lane
            .cases
            .iter()
            .zip(&group.tally.results)
            .filter(|(case, result)| result.verdict == Verdict::Pass && case.exit == 0);
        let limit = group.lane.cases[group.indexes[0]].size();
        let mut words = format!(" at an input size of {}", size(failing.stdin()));
        if let Some((case, result)) =
            passes.filter(|(case, _)| case.size() <= limit).max_by_key(|(case, _)| case.size())
        {
            let (input, seconds) = (self.session.input(group.lane.task, case)?, f64::from(result.micros) / 1e6);
            words += &format!("; it was right on {} in {seconds:.2} s", size(&input));
        }
        Ok(words)
    }
}

fn summary(group: &Group, FailingInput { case, outcome }: &FailingInput) -> String {
    let end = &outcome.end;
    if let Some(what) = &group.failure().while_serving {
        return what.clone();
    }
    match group.kind {
        Kind::WrongOutput => "printed other bytes than expected".to_owned(),
        Kind::WrongStderr => format!("{end} as expected, but with other bytes on stderr"),
        Kind::WronglyRejects => format!("rejected the input: it {end}, not {}", case.exit),
        Kind::WronglyAccepts => format!("accepted the input: it {end}, not {}", case.exit),
        Kind::UnexpectedPass => {
            format!(
                "passed, but is listed as a known failure ({}): narrow or remove the entry",
                group.lane.known_failure(group.indexes[0]).map_or("", |known| known.why)
            )
        }
        Kind::Crash if !matches!(end, End::NoStart(_)) => {
            let output = if case.stdout.matches(&outcome.stdout) { "matched" } else { "did not match" };
            let posing =
                if *end == End::Exit(case.exit) { ", but stderr does not start as a rejection's does" } else { "" };
            format!("{end}{posing}; its output {output}")
        }
        _ => end.to_string(),
    }
}

fn minimal(kind: Kind, failing: &FailingInput) -> Minimal {
    let FailingInput { case, outcome } = failing;
    let (stream, expected) = match &case.stderr {
        Some(stderr) if kind == Kind::WrongStderr => (Stream::Stderr, Some(&**stderr)),
        _ => (Stream::Stdout, case.stdout.inline()),
    };
    let actual = stream_of(outcome, stream);
    let difference = expected.and_then(|expected| Position::of_first_difference(expected, actual));
    let expected = expected.unwrap_or_default();
    let is_long = expected.len().max(actual.len()) > WINDOW;
    let start = match difference {
        Some(at) if is_long => text::char_start(expected, at.offset.saturating_sub(BEFORE_DIFFERENCE)),
        _ => 0,
    };
    let window = start..start + WINDOW;
    Minimal {
        stdin: part(failing.stdin(), &(0..STDIN_KEPT)),
        stdin_bytes: case.stdin.len() as usize,
        stream,
        expected: part(expected, &window),
        actual: part(actual, &window),
        expected_exit: case.exit,
        expected_sha256: if let Data::Hashed(digest) = &case.stdout { Some(digest.sha256.clone()) } else { None },
        excerpt: is_long.then_some(Excerpt { start, expected_bytes: expected.len(), actual_bytes: actual.len() }),
        difference,
        ..Minimal::default()
    }
}
