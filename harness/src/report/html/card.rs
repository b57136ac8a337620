//! One card for each cause. Its first divergence is open, and those that share its cause are folded below it.

use std::collections::{BTreeSet, HashSet};

use super::cases::CaseList;
use super::inputs::Inputs;
use super::outputs::Outputs;
use super::reproduce::{self, Reproduction};
use super::suspects::{self, Listing};
use super::{disagreements, line, paragraph, trace};
use crate::model::record::{Divergence, Record, Stream};
use crate::model::text::count;
use crate::model::verdict::Kind;
use crate::report::overview;

const CHECKER_BYTES: usize = 4 << 10;
const MOST_JSON_DIFFERENCES: usize = 20;
/// The bytes shown of each output: an equal share of `SHARED_ROOM`, within these bounds.
const SHARED_ROOM: usize = 16 << 10;
const LEAST_ROOM: usize = 192;
const MOST_ROOM: usize = 1024;

pub struct Card {
    pub first: Member,
    pub others: Vec<Member>,
    /// What the others add to the title, such as "also js, and 31 cases in 2 other tasks".
    pub more: String,
}

/// One divergence on a card.
pub struct Member {
    pub anchor: String,
    pub implementation: String,
    /// Such as "go/sum".
    pub place: String,
    pub title: String,
    pub hints: Vec<(String, String)>,
    pub summary: String,
    pub exception: Option<String>,
    pub trigger: Option<String>,
    pub like_pinned: Option<String>,
    pub inputs: Option<Inputs>,
    /// Each is a path, the expected value and the actual one.
    pub json_differences: Vec<(String, Option<String>, Option<String>)>,
    pub outputs: Option<Outputs>,
    /// Whether the program gave no answer, so that the outputs are folded away.
    pub is_fault: bool,
    /// Those who agree, such as "expected = go". The group with the expected answer is first.
    pub agreement: Vec<String>,
    /// The same for the filter: a group's number or a dash, for the expected answer and each column of the matrix.
    pub groups: String,
    pub suspects: Vec<Listing>,
    pub checker: Option<String>,
    pub stderr: Vec<trace::Part>,
    pub cases: CaseList,
    pub reproduction: Reproduction,
}

/// `anchors` and `cases` have one item for each of the record's divergences, and `entries` holds indexes of those.
pub fn all(
    record: &Record,
    entries: &[Vec<usize>],
    impls: &[&str],
    anchors: &[String],
    cases: Vec<CaseList>,
) -> Vec<Card> {
    let divergences = &record.divergences;
    let room = (SHARED_ROOM / divergences.len().max(1)).clamp(LEAST_ROOM, MOST_ROOM);
    let mut parts: Vec<_> = cases.into_iter().zip(reproduce::of(divergences)).map(Some).collect();
    let mut member = |index: usize| {
        let (cases, reproduction) = parts[index].take().expect("each divergence is in one entry");
        Member::of(&divergences[index], &anchors[index], impls, room, cases, reproduction)
    };
    let card = |entry: &Vec<usize>| Card {
        first: member(entry[0]),
        others: entry[1..].iter().map(|&index| member(index)).collect(),
        more: more(&divergences[entry[0]], &entry[1..].iter().map(|&index| &divergences[index]).collect::<Vec<_>>()),
    };
    entries.iter().map(card).collect()
}

fn more(first: &Divergence, others: &[&Divergence]) -> String {
    let (here, elsewhere): (Vec<&Divergence>, Vec<_>) = others.iter().partition(|other| other.task == first.task);
    let cases = |some: &[&Divergence]| some.iter().fold(0_usize, |sum, other| sum.saturating_add(other.cases));
    let mut ports: BTreeSet<_> = others.iter().map(|other| other.implementation.as_str()).collect();
    ports.remove(first.implementation.as_str());
    let own: Vec<_> = here.into_iter().filter(|other| other.implementation == first.implementation).collect();
    let tasks = elsewhere.iter().map(|other| &other.task).collect::<HashSet<_>>().len();
    let parts = [
        (!own.is_empty()).then(|| format!("and {}", count(cases(&own), "more case"))),
        (!ports.is_empty()).then(|| format!("also {}", Vec::from_iter(ports).join(", "))),
        (tasks > 0).then(|| format!("and {} in {}", count(cases(&elsewhere), "case"), count(tasks, "other task"))),
    ];
    line(parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

impl Member {
    fn of(
        divergence: &Divergence,
        anchor: &str,
        impls: &[&str],
        room: usize,
        cases: CaseList,
        reproduction: Reproduction,
    ) -> Self {
        let Divergence { implementation, task, kind, summary, minimal, .. } = divergence;
        let (is_fault, has_failed) = (!kind.is_mismatch(), *kind != Kind::UnexpectedPass);
        let told = (!summary.is_empty()).then(|| format!("{implementation} {summary}"));
        let json_differences = minimal.json_differences.iter().take(MOST_JSON_DIFFERENCES);
        let agreement = if divergence.outputs.len() > 1 { overview::agreement_groups(divergence) } else { Vec::new() };
        let number = |group: Option<usize>| group.map_or("-".to_owned(), |group| group.to_string());
        Self {
            anchor: anchor.to_owned(),
            implementation: line(implementation),
            place: line(format!("{implementation}/{task}")),
            title: line(overview::title(divergence)),
            hints: divergence.hints.iter().map(|hint| (line(&hint.id), line(&hint.text))).collect(),
            summary: line(told.into_iter().chain(minimal.note.clone()).collect::<Vec<_>>().join("; ")),
            exception: trace::exception(divergence),
            trigger: divergence.trigger.as_ref().map(line),
            like_pinned: divergence.like_pinned.as_ref().map(line),
            inputs: has_failed.then(|| Inputs::of(divergence, 4 * room)),
            json_differences: json_differences
                .map(|at| (line(&at.path), at.expected.as_ref().map(line), at.actual.as_ref().map(line)))
                .collect(),
            outputs: has_failed.then(|| Outputs::of(divergence, room)),
            is_fault,
            agreement: agreement.iter().map(|group| line(group.join(" = "))).collect(),
            groups: disagreements::groups(divergence, impls).into_iter().map(number).collect::<Vec<_>>().join(" "),
            suspects: suspects::listings(divergence),
            checker: divergence.checker.as_ref().map(|said| paragraph(said.as_bytes(), CHECKER_BYTES)),
            stderr: match minimal.stream {
                _ if is_fault => trace::parts(&divergence.stderr, 2 * MOST_ROOM),
                Stream::Stdout => trace::parts(&divergence.stderr, room),
                // The outputs show it.
                Stream::Stderr => Vec::new(),
            },
            cases,
            reproduction,
        }
    }
}
