//! Puts a group into the record's form, cutting long outputs to the part that matters. It runs nothing.

use std::ops::Range;

use super::Settings;
use super::divergence::{Explainer, Findings};
use super::groups::Group;
use super::probe::Failing;
use super::signature::Signature;
use crate::exec::languages::Trace;
use crate::input::form;
use crate::model::case::{Bytes, Data, tag};
use crate::model::comparison::trees::{self, Step};
use crate::model::comparison::{Comparison, Form};
use crate::model::diff::Position;
use crate::model::json::{self, Node};
use crate::model::outcome::{End, Outcome};
use crate::model::record::{Divergence, Excerpt, JsonDifference, Minimal, Stream};
use crate::model::text;
use crate::model::verdict::Kind;

/// Go and Java name the cause of a crash at the start of a long trace, and Python at its end.
const STDERR_HEAD: usize = 2000;
const STDERR_TAIL: usize = 2000;
const STDIN_KEPT: usize = 64 << 10;
/// Outputs longer than this are cut to this, from a little before the first difference.
pub const WINDOW: usize = 2048;
const BEFORE_DIFFERENCE: usize = 256;
const MOST_JSON_DIFFERENCES: usize = 5;
const JSON_VALUE_KEPT: usize = 200;

pub fn part(bytes: &[u8], window: &Range<usize>) -> Bytes {
    let start = window.start.min(bytes.len());
    bytes[start..text::char_start(bytes, window.end).max(start)].into()
}

pub fn stream_of(outcome: &Outcome, stream: Stream) -> &[u8] {
    match stream {
        Stream::Stdout => &outcome.stdout,
        Stream::Stderr => &outcome.stderr,
    }
}

pub fn describe(explainer: &Explainer, group: &Group, Findings { account, .. }: &Findings) -> Divergence {
    let (reproducer, prober) = (&group.reproducer, &explainer.prober);
    let (failing, source) = (&reproducer.minimal, &reproducer.source.case);
    // A fault of the serve loop may need the cases before it too.
    let needs_others = account.is_some() && failing.kind() != Kind::UnexpectedPass;
    let Settings { invocation, can_rerun, .. } = explainer.settings;
    let rerun =
        can_rerun.then(|| invocation.rerun(prober.program, prober.task, (!needs_others).then_some(source))).flatten();
    let mut minimal = minimal(failing, prober.comparison());
    (minimal.shrinking, minimal.mutated) = (reproducer.shrinking.clone(), source.has_tag(tag::MUTATED));
    minimal.changed =
        reproducer.is_shrunk && (failing.input() != reproducer.source.input() || reproducer.is_from_a_changed_case);
    Divergence {
        id: group.key.id(prober.program.name(), prober.task),
        implementation: prober.program.name().to_owned(),
        task: prober.task.to_owned(),
        kind: failing.kind(),
        cases: group.count,
        case: source.id.to_string(),
        failing: group.ids.iter().map(ToString::to_string).collect(),
        trigger: reproducer.trigger(prober.inputs.form),
        passing: reproducer.twin.as_ref().map(|twin| part(&twin.input, &(0..STDIN_KEPT))),
        exception: (failing.kind() == Kind::Crash).then(|| Trace::of(&failing.outcome.stderr).exception).flatten(),
        checker: failing.checker.clone(),
        summary: account.clone().unwrap_or_else(|| summary(failing, prober.comparison())),
        minimal,
        stderr: text::both_ends(&failing.outcome.stderr, STDERR_HEAD, STDERR_TAIL).as_slice().into(),
        reproduce: rerun.clone().unwrap_or_default(),
        rerun: rerun.filter(|_| !needs_others),
        ..Divergence::default()
    }
}

fn summary(
    Failing { case, outcome, signature: Signature { kind, .. }, .. }: &Failing,
    comparison: &Comparison,
) -> String {
    let end = &outcome.end;
    let has_rejections_code = *end == End::Exit(comparison.rejection.exit);
    let lacks_prefix = format!("{end}, but stderr does not start as a rejection's does");
    match kind {
        _ if !case.is_answered() => {
            let what = if has_rejections_code { &lacks_prefix } else { &end.to_string() };
            format!("{what}; it is the reference, so this input has no expected answer")
        }
        Kind::WrongOutput if comparison.is_exact() => "printed other bytes than expected".to_owned(),
        Kind::WrongOutput => "printed another answer than expected".to_owned(),
        Kind::WrongStderr => format!("{end} as expected, but with other bytes on stderr"),
        Kind::WronglyRejects => format!("rejected the input: it {end}, not {}", case.exit),
        Kind::WronglyAccepts => format!("accepted the input: it {end}, not {}", case.exit),
        Kind::Crash if has_rejections_code && case.exit == comparison.rejection.exit => lacks_prefix,
        Kind::Crash if !matches!(end, End::NoStart(_)) && case.exit == 0 => {
            match output_matches(&case.stdout, &outcome.stdout, comparison) {
                Some(true) => format!("{end}; its output matched"),
                Some(false) => format!("{end}; its output did not match"),
                None => end.to_string(),
            }
        }
        _ => end.to_string(),
    }
}

/// Nothing if it cannot be told without running a checker, or without bytes that are stored by hash.
fn output_matches(expected: &Data, actual: &[u8], comparison: &Comparison) -> Option<bool> {
    let has_same_bytes = expected.matches(actual);
    if has_same_bytes || comparison.is_exact() {
        return Some(has_same_bytes);
    }
    let expected = expected.load().ok().flatten().filter(|_| comparison.stdout.form != Form::Checker)?;
    Some(comparison.stdout.accepts(&expected, actual))
}

fn minimal(failing: &Failing, comparison: &Comparison) -> Minimal {
    let Failing { case, outcome, signature: Signature { kind, .. }, .. } = failing;
    let (stream, expected) = match &case.stderr {
        Some(stderr) if *kind == Kind::WrongStderr => (Stream::Stderr, Some(&**stderr)),
        _ => (Stream::Stdout, case.stdout.inline()),
    };
    let actual = stream_of(outcome, stream);
    let difference = expected.and_then(|expected| Position::of_first_difference(expected, actual));
    let expected = expected.unwrap_or_default();
    let is_long = expected.len().max(actual.len()) > WINDOW;
    let start = difference
        .filter(|_| is_long)
        .map_or(0, |at| text::char_start(expected, at.offset.saturating_sub(BEFORE_DIFFERENCE)));
    let window = start..start + WINDOW;
    let is_compared_here = *kind == Kind::WrongOutput && failing.checker.is_none();
    Minimal {
        stdin: part(failing.input(), &(0..STDIN_KEPT)),
        stdin_bytes: case.stdin.len() as usize,
        stream,
        expected: part(expected, &window),
        actual: part(actual, &window),
        expected_exit: case.exit,
        expected_sha256: if let Data::Hashed(digest) = &case.stdout { Some(digest.sha256.clone()) } else { None },
        excerpt: is_long.then_some(Excerpt { start, expected_bytes: expected.len(), actual_bytes: actual.len() }),
        difference,
        json_differences: if is_compared_here { json_differences(expected, actual, comparison) } else { Vec::new() },
        note: is_compared_here.then(|| note(expected, actual, comparison)).flatten(),
        ..Minimal::default()
    }
}

/// What the first differing byte does not tell, under a comparison that overlooks some bytes.
fn note(expected: &[u8], actual: &[u8], comparison: &Comparison) -> Option<String> {
    if comparison.stdout.form != Form::Json {
        return comparison.stdout.first_difference(expected, actual);
    }
    [("the expected output", expected), ("the output", actual)].into_iter().find_map(|(name, bytes)| match json::parse(
        bytes,
    ) {
        Ok(tree) => trees::repeated_key(&tree)
            .map(|key| format!("{name} has the key {} twice in one object", text::quoted(key, 60))),
        Err(error) => Some(format!("{name} is not JSON: {}, at byte {}", error.what, error.offset)),
    })
}

fn json_differences(expected: &[u8], actual: &[u8], comparison: &Comparison) -> Vec<JsonDifference> {
    let (expected, actual) = (&*comparison.without_ignored(expected), &*comparison.without_ignored(actual));
    let parse =
        |bytes| if comparison.stdout.form == Form::Json { json::parse(bytes).ok() } else { form::as_json(bytes) };
    let (Some(expected_tree), Some(actual_tree)) = (parse(expected), parse(actual)) else { return Vec::new() };
    let shown = |node: Option<&Node>, source| {
        let compact = node?.compact(source);
        let cut = text::char_start(&compact, JSON_VALUE_KEPT);
        Some(String::from_utf8_lossy(&compact[..cut]).into_owned() + if cut < compact.len() { "..." } else { "" })
    };
    let step = |step: &Step| match step {
        Step::Key(key) => json::member_step(key),
        Step::Index(index) => format!("[{index}]"),
    };
    let places = trees::differences(&expected_tree, &actual_tree, comparison.stdout.tolerance, MOST_JSON_DIFFERENCES);
    let described = places.iter().map(|place| JsonDifference {
        path: format!("${}", place.path.iter().map(step).collect::<String>()),
        expected: shown(place.expected, expected),
        actual: shown(place.actual, actual),
    });
    described.collect()
}
