//! The cheap signs of a failure: where its output is wrong and in what way, or the words of its
//! error. They need no run, and they hold nothing that varies with the input, such as an index or a
//! value, so they stay the same while an input is shrunk.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use super::habits::Folded;
use super::{Habits, symbols};
use crate::exec::languages::Trace;
use crate::input::anatomy;
use crate::model::comparison::trees::{self, Step};
use crate::model::comparison::{Form, StdoutRule};
use crate::model::json::{self, Node};
use crate::model::outcome::{End, Outcome};
use crate::model::verdict::Kind;
use crate::model::{hash, text};
use crate::triage::hints::symptoms;

const MOST_DIFFERENCES: usize = 200;
const MOST_WORDS: usize = 10;

/// The shape of right values in a wrong order.
pub const REORDERED: &str = "order";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sign {
    /// The field or the label of the wrong value, or the words of an error. It may be empty.
    pub place: String,
    /// How the value is wrong, where that is telling; see [`symptoms::shape`].
    pub shape: &'static str,
}

/// What one output has at the place where it parts from the other.
#[derive(Clone, Copy, PartialEq)]
pub enum Rendering {
    Nothing,
    /// A piece of the input, as it was.
    Verbatim,
    /// Something else, with its hash if it has no digit.
    Other(Option<u64>),
}

impl Rendering {
    pub const UNKNOWN: Self = Self::Other(None);

    /// Whether two failures do the same thing to their characters: both drop them, say, or both print `_` for them.
    pub fn are_alike(ours: [Self; 2], theirs: [Self; 2]) -> bool {
        let pairs = || ours.into_iter().zip(theirs);
        pairs().all(|(one, other)| discriminant(&one) == discriminant(&other))
            && pairs().any(|(one, other)| one == other && one != Self::UNKNOWN)
    }
}

/// What the signs of a failure are read from.
pub struct Clues<'a> {
    pub kind: Kind,
    pub input: &'a [u8],
    pub expected: &'a [u8],
    pub outcome: &'a Outcome,
    /// What the reference printed on stderr, if it rejected the input.
    pub rejection: &'a [u8],
    pub checker: Option<&'a str>,
}

fn at(place: impl Into<String>) -> Vec<Sign> {
    vec![Sign { place: place.into(), shape: "" }]
}

impl Clues<'_> {
    /// There is always at least one.
    pub fn signs(&self, rule: &StdoutRule, habits: &Habits) -> Vec<Sign> {
        match (self.kind, self.checker) {
            (Kind::WrongOutput, Some(says)) => at(self.fixed_words(says.as_bytes())),
            (Kind::WrongOutput, None) => {
                let input = Folded::of(self.input);
                let mut signs = Outputs { rule, habits, input: &input }.signs(self.expected, &self.outcome.stdout);
                let mut seen = HashSet::new();
                signs.retain(|sign| seen.insert(sign.clone()));
                if signs.is_empty() { at("the layout") } else { signs }
            }
            (Kind::WronglyRejects, _) => at(self.fixed_words(&self.outcome.stderr)),
            (Kind::WronglyAccepts, _) => at(self.fixed_words(self.rejection)),
            (Kind::Crash, _) => {
                let Trace { exception, frame } = Trace::of(&self.outcome.stderr);
                let exception = exception.unwrap_or_default();
                at(match (&self.outcome.end, frame) {
                    // With no stack left, the innermost frame is a matter of chance.
                    _ if crate::exec::languages::tells_of_stack_overflow(&self.outcome.stderr) => {
                        "stack overflow".to_owned()
                    }
                    (End::Signal(signal), None) => format!("signal {signal}"),
                    (_, Some(frame)) => format!(
                        "{} at {frame}",
                        exception.split(':').next().filter(|name| !name.contains(' ')).unwrap_or_default()
                    ),
                    (_, None) => self.fixed_words(exception.as_bytes()),
                })
            }
            _ => at(""),
        }
    }

    /// The first words of a message without whatever it quotes of the input: from
    /// `error: bad key "k1" at 7` that leaves `error bad key`.
    fn fixed_words(&self, message: &[u8]) -> String {
        let input = String::from_utf8_lossy(&self.input[..self.input.len().min(4096)]).into_owned();
        let mut message = String::from_utf8_lossy(&message[..message.len().min(8192)]).into_owned();
        if input.trim().len() > 3 {
            message = message.replace(input.trim(), " ");
        }
        let echoed: HashSet<&str> = input.split(|c: char| !c.is_alphanumeric()).collect();
        let (mut words, mut open_quote) = (Vec::new(), None);
        for word in message.split_whitespace() {
            let bare = word.trim_end_matches([':', ',', '.', ';', ')']).trim_start_matches('(');
            let quote = open_quote.or(bare.chars().next().filter(|first| "\"'`“".contains(*first)));
            open_quote = quote.filter(|_| !bare.ends_with(['"', '\'', '`', '”']));
            if quote.is_none()
                && bare.len() > 2
                && bare.bytes().all(|byte| byte.is_ascii_alphabetic())
                && !echoed.contains(bare)
            {
                words.push(bare);
            }
        }
        words[..words.len().min(MOST_WORDS)].join(" ")
    }

    /// What the expected output has where the two differ, and what the actual one has. For `a%3Ab`
    /// against `a:b` from the input `a:b`, that is something else, and a piece of the input.
    pub fn renderings(&self, rule: &StdoutRule) -> [Rendering; 2] {
        let outputs = [self.expected, &self.outcome.stdout];
        let trees = outputs.map(|output| (rule.form == Form::Json).then(|| anatomy::as_json(output)).flatten());
        let differences = match &trees {
            [Some(expected), Some(actual)] => trees::differences(expected, actual, rule.tolerance, 1),
            _ => Vec::new(),
        };
        let [expected, actual] = match differences.first().and_then(|difference| difference.scalars()) {
            Some((expected, actual)) => [expected.into(), actual.into()],
            None => outputs.map(|output| rule.canonical(output)),
        };
        symbols::without_common_ends(&expected, &actual).map(|piece| match piece {
            [] => Rendering::Nothing,
            piece
                if memchr::memmem::find(self.input, piece).is_some()
                    && !piece.iter().all(u8::is_ascii_alphanumeric) =>
            {
                Rendering::Verbatim
            }
            piece => Rendering::Other((!piece.iter().any(u8::is_ascii_digit)).then(|| hash::number(piece))),
        })
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items
}

struct Outputs<'a> {
    rule: &'a StdoutRule,
    habits: &'a Habits,
    input: &'a Folded,
}

impl Outputs<'_> {
    fn signs(&self, expected: &[u8], actual: &[u8]) -> Vec<Sign> {
        let parse =
            |bytes| if self.rule.form == Form::Json { json::parse(bytes).ok() } else { anatomy::as_json(bytes) };
        match (parse(expected), parse(actual)) {
            _ if actual.is_empty() => at("no output"),
            (Some(expected_tree), Some(actual_tree)) => {
                let signs = self.in_trees(&expected_tree, &actual_tree);
                let is_spelling = signs.is_empty() && symptoms::shape(expected, actual) == "number-format";
                if is_spelling { at("the spelling of numbers") } else { signs }
            }
            (Some(_), None) if self.rule.form == Form::Json => at("not JSON"),
            _ => self.in_lines(expected, actual),
        }
    }

    fn in_trees(&self, expected: &Node, actual: &Node) -> Vec<Sign> {
        let sign = |difference: &trees::Difference| {
            let label = |step: &Step| match step {
                Step::Key(key) if self.habits.is_fixed_key(key, self.input) => Some(json::member_step(key)),
                _ => None,
            };
            let shape = match difference.expected.zip(difference.actual) {
                Some((one, other)) if one.type_name() != other.type_name() => "type",
                _ => difference.scalars().map_or("", |(one, other)| symptoms::shape(one, other)),
            };
            Sign { place: difference.path.iter().filter_map(label).collect(), shape }
        };
        let differences = trees::differences(expected, actual, self.rule.tolerance, MOST_DIFFERENCES);
        let mut signs: Vec<Sign> = differences.iter().map(sign).collect();
        let mut by_place = HashMap::<String, [Vec<Vec<u8>>; 2]>::new();
        for (sign, difference) in signs.iter().zip(&differences) {
            for (values, node) in
                by_place.entry(sign.place.clone()).or_default().iter_mut().zip([difference.expected, difference.actual])
            {
                let mut value = Vec::new();
                node.iter().for_each(|node| trees::write_canonical(node, &mut value));
                values.push(value);
            }
        }
        by_place.retain(|_, [expected, actual]| sorted(&*expected) == sorted(&*actual));
        signs.iter_mut().filter(|sign| by_place.contains_key(&sign.place)).for_each(|sign| sign.shape = REORDERED);
        signs
    }

    fn in_lines(&self, expected: &[u8], actual: &[u8]) -> Vec<Sign> {
        if text::words(expected).eq(text::words(actual)) {
            return Vec::new();
        }
        let [expected, actual] =
            [expected, actual].map(|text| text.trim_ascii_end().split(|&byte| byte == b'\n').collect::<Vec<_>>());
        let shape_of_task = self.habits.output_shape.as_ref().filter(|shape| shape.len() == expected.len());
        let mut signs = Vec::new();
        for (number, (wanted, printed)) in
            expected.iter().zip(&actual).enumerate().filter(|(_, (one, other))| one != other)
        {
            let [wanted, printed] = [wanted, printed].map(|line| text::words(line).collect::<Vec<_>>());
            let same = |at: usize| {
                wanted.get(at).zip(printed.get(at)).is_some_and(|(one, other)| self.rule.same_token(one, other))
            };
            let is_aligned = wanted.len() == printed.len() && expected.len() == actual.len();
            let is_reordered = sorted(&wanted) == sorted(&printed);
            let differing = (0..wanted.len().max(printed.len())).filter(|&at| !same(at));
            for column in differing.take(if is_aligned { MOST_DIFFERENCES } else { 1 }) {
                let label = wanted
                    .iter()
                    .take(column + 1)
                    .enumerate()
                    .rev()
                    .find_map(|(at, word)| self.label(word, at < column));
                let line = shape_of_task.filter(|shape| shape.len() > 1).map(|_| format!("line {} ", number + 1));
                let is_fixed =
                    shape_of_task.is_some_and(|shape| shape[number] == Some(wanted.len()) && wanted.len() > 1);
                let position = line.into_iter().chain(is_fixed.then(|| format!("word {}", column + 1))).collect();
                let shape = if is_reordered {
                    REORDERED
                } else if is_aligned {
                    symptoms::shape(wanted[column], printed[column])
                } else {
                    ""
                };
                signs.push(Sign { place: label.unwrap_or(position), shape });
            }
            // Once the lines are out of step, the later ones differ by accident.
            if signs.len() >= MOST_DIFFERENCES || (expected.len() != actual.len() && !signs.is_empty()) {
                break;
            }
        }
        if signs.is_empty() && expected.len() != actual.len() { at("") } else { signs }
    }

    /// The label in `sum:`, in `sum=12` or, if it `may_be_bare`, in `sum`.
    fn label(&self, word: &[u8], may_be_bare: bool) -> Option<String> {
        let mark = word.iter().position(|byte| b"=:".contains(byte));
        let name = &word[..mark.or(may_be_bare.then_some(word.len()))?];
        self.habits.is_label(name, mark.is_some(), self.input).then(|| String::from_utf8_lossy(name).into_owned())
    }
}
