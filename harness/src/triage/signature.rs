//! What a failure looks like, as data: its kind, the place of a crash or the message of a rejection, and
//! the changes in its output. A signature needs no run, and holds nothing that varies with the input,
//! so it stays the same while an input is shrunk.

use std::collections::BTreeSet;

use super::changes::{self, Change, ChangeClass};
use crate::exec::languages::{self, Trace};
use crate::input::form::Form;
use crate::model::case::Case;
use crate::model::comparison::Comparison;
use crate::model::outcome::{End, Outcome};
use crate::model::verdict::Kind;

/// Only the start of a long input or message is looked at.
const LOOKED_AT: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub kind: Kind,
    pub site: Site,
    /// Only a wrong output has any.
    pub changes: BTreeSet<Change>,
}

/// Where in the program a failure comes from, as far as the program says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Unknown,
    /// The fixed words of a rejection, of a checker's refusal, or of a crash that has no trace.
    Message(Vec<String>),
    Frame {
        exception: String,
        file: String,
        line: u32,
    },
    /// With no stack left, the innermost frame is a matter of chance.
    StackOverflow,
    Signal(i32),
}

impl Signature {
    pub fn bare(kind: Kind) -> Self {
        Self { kind, site: Site::Unknown, changes: BTreeSet::new() }
    }

    /// Where the output is wrong.
    pub fn places(&self) -> BTreeSet<&str> {
        self.changes.iter().map(|change| change.place.as_str()).collect()
    }

    /// Whether it is wrong only where `other` is. A name that the other's input happens to hold is missing
    /// from its places, so it is left out of these too. An output that is no text may be wrong anywhere.
    pub fn is_wrong_only_where(&self, other: &Self, others_input: &[u8]) -> bool {
        let input = folded(others_input);
        let names = |place: &str| -> Vec<String> {
            place.split(['.', '[', '"', ']']).map(str::to_lowercase).filter(|name| !input.contains(name)).collect()
        };
        let theirs: BTreeSet<_> = other.places().into_iter().map(names).collect();
        other.changes.iter().any(|change| matches!(change.class, ChangeClass::Length(_)))
            || self.places().into_iter().all(|place| theirs.contains(&names(place)))
    }

    /// Whether all failures that have it are one bug, whichever input leads there. So it is with the line at which a
    /// program crashes, and with an overflow. A limit has no place at all.
    pub fn names_its_bug(&self) -> bool {
        match self.kind {
            Kind::Crash => matches!(self.site, Site::Frame { .. } | Site::StackOverflow),
            Kind::WrongOutput => !self.changes.is_empty() && self.changes.iter().all(Change::names_its_bug),
            kind => !matches!(kind, Kind::WronglyRejects | Kind::WronglyAccepts),
        }
    }

    /// `case` has its input and its expected output in memory. `checker` is what a checker said.
    pub fn of(
        kind: Kind,
        case: &Case,
        outcome: &Outcome,
        checker: Option<&str>,
        comparison: &Comparison,
        form: Form,
    ) -> Self {
        let (input, mut signature) = (case.stdin.inline().unwrap_or_default(), Self::bare(kind));
        match (kind, checker, case.stdout.inline()) {
            (Kind::WrongOutput, Some(says), _) => signature.site = message(says.as_bytes(), input),
            (Kind::WrongOutput, None, Some(expected)) => {
                let [expected, actual] = [expected, &outcome.stdout].map(|output| comparison.without_ignored(output));
                signature.changes = changes::between([&expected, &actual], input, form.is_binary, &comparison.stdout);
            }
            (Kind::WronglyRejects, ..) => signature.site = message(&outcome.stderr, input),
            (Kind::WronglyAccepts, ..) => signature.site = message(case.stderr.as_deref().unwrap_or_default(), input),
            (Kind::Crash, ..) => signature.site = crash(outcome, input),
            _ => {}
        }
        signature
    }
}

impl Site {
    /// Whether two failures, on these two inputs, come from one site. A word of a message that one input
    /// happens to hold is blanked only there, so it is left out on both sides.
    pub fn is_same(&self, other: &Self, inputs: [&[u8]; 2]) -> bool {
        let (Self::Message(ours), Self::Message(theirs)) = (self, other) else { return self == other };
        let inputs = inputs.map(folded);
        let is_fixed = |word: &&String| inputs.iter().all(|input| !input.contains(&**word));
        ours.iter().filter(is_fixed).eq(theirs.iter().filter(is_fixed))
    }
}

fn crash(outcome: &Outcome, input: &[u8]) -> Site {
    let trace = Trace::of(&outcome.stderr);
    match (&outcome.end, trace.frame.clone()) {
        _ if languages::tells_of_stack_overflow(&outcome.stderr) => Site::StackOverflow,
        (_, Some((file, line))) => Site::Frame { exception: trace.name().to_owned(), file, line },
        (End::Signal(signal), None) => Site::Signal(*signal),
        (_, None) => message(trace.exception.unwrap_or_default().as_bytes(), input),
    }
}

fn folded(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(LOOKED_AT)]).to_lowercase()
}

/// A message without its variable parts, which are numbers, short words, quotations and whatever the input
/// holds too. Of `error: bad key "k1" at 7` that leaves `error bad key`.
fn message(text: &[u8], input: &[u8]) -> Site {
    let (text, input) = (folded(text), folded(input));
    let (mut words, mut is_quoted) = (Vec::new(), false);
    for word in text.split_whitespace() {
        let bare = word.trim_end_matches([':', ',', '.', ';', ')']).trim_start_matches('(');
        let is_variable =
            is_quoted || bare.len() < 3 || !bare.bytes().all(|byte| byte.is_ascii_alphabetic()) || input.contains(bare);
        is_quoted = (is_quoted || bare.starts_with(['"', '\'', '`', '“'])) && !bare.ends_with(['"', '\'', '`', '”']);
        words.extend((!is_variable).then(|| bare.to_owned()));
    }
    Site::Message(words)
}
