//! One card for each cause. Its first divergence is shown in full, and those that share its cause briefly.

use std::collections::HashSet;

use super::cases::CaseList;
use super::dump::{Dump, Runs};
use super::outputs::Outputs;
use super::reproduce::{self, Reproduction};
use super::suspects::{self, Listing};
use super::{line, paragraph, trace};
use crate::model::record::{Divergence, Record, Stream};
use crate::model::text::count;
use crate::model::verdict::Kind;
use crate::report::overview;

const INPUT_LINES: usize = 200;
const BRIEF_INPUT_LINES: usize = 6;
const BRIEF_INPUT_BYTES: usize = 256;
const CHECKER_BYTES: usize = 4 << 10;
const MOST_JSON_DIFFERENCES: usize = 20;
/// The bytes shown of each output: an equal share of `SHARED_ROOM`, within these bounds.
const SHARED_ROOM: usize = 16 << 10;
const LEAST_ROOM: usize = 192;
const MOST_ROOM: usize = 1024;

pub struct Card {
    pub first: Member,
    pub others: Vec<Member>,
    /// What the others add to the title, such as "and 31 cases in 2 other tasks".
    pub more: String,
    pub hints: Vec<(String, String)>,
    pub checker: Option<String>,
    pub stderr: String,
    /// Whether the program gave no answer, so that stderr comes first and the outputs are folded away.
    pub is_fault: bool,
    pub outputs: Option<Outputs>,
}

/// What is shown of every divergence on a card.
pub struct Member {
    pub anchor: String,
    pub implementation: String,
    /// Such as "go/sum".
    pub place: String,
    pub title: String,
    pub hint_ids: Vec<String>,
    pub summary: String,
    pub exception: Option<String>,
    pub trigger: Option<String>,
    /// Where the minimal input comes from, and its bytes.
    pub input: Option<(String, Runs)>,
    pub twin: Option<Runs>,
    pub suspects: Vec<Listing>,
    pub like_pinned: Option<String>,
    /// Each is a path, the expected value and the actual one.
    pub json_differences: Vec<(String, Option<String>, Option<String>)>,
    pub cases: CaseList,
    pub reproduction: Reproduction,
}

/// `anchors` and `cases` have one item for each of the record's divergences.
pub fn all(record: &Record, anchors: &[String], cases: Vec<CaseList>) -> Vec<Card> {
    let (divergences, causes) = (&record.divergences, overview::causes(record));
    let room = (SHARED_ROOM / causes.len().max(1)).clamp(LEAST_ROOM, MOST_ROOM);
    let mut parts: Vec<_> = cases.into_iter().zip(reproduce::of(divergences)).map(Some).collect();
    let mut member = |index: usize, input_limits| {
        let (cases, reproduction) = parts[index].take().expect("each divergence has one cause");
        Member::of(&divergences[index], &anchors[index], input_limits, cases, reproduction)
    };
    let card = |cause: &Vec<usize>| {
        let (divergence, others) = (&divergences[cause[0]], &cause[1..]);
        let is_fault = !divergence.kind.is_mismatch();
        let is_in_panes = !is_fault && divergence.minimal.stream == Stream::Stderr;
        Card {
            first: member(cause[0], (4 * room, INPUT_LINES)),
            others: others.iter().map(|&index| member(index, (BRIEF_INPUT_BYTES, BRIEF_INPUT_LINES))).collect(),
            more: more(divergence, &others.iter().map(|&index| &divergences[index]).collect::<Vec<_>>()),
            hints: divergence.hints.iter().map(|hint| (line(&hint.id), line(&hint.text))).collect(),
            checker: divergence.checker.as_ref().map(|said| paragraph(said.as_bytes(), CHECKER_BYTES)),
            stderr: if is_in_panes {
                String::new()
            } else {
                trace::shortened(&divergence.stderr, if is_fault { 2 * MOST_ROOM } else { room })
            },
            is_fault,
            outputs: (divergence.kind != Kind::UnexpectedPass).then(|| Outputs::of(divergence, room)),
        }
    };
    causes.iter().map(card).collect()
}

fn more(first: &Divergence, others: &[&Divergence]) -> String {
    let cases = others.iter().fold(0_usize, |sum, other| sum.saturating_add(other.cases));
    let tasks: HashSet<_> = others.iter().map(|other| &other.task).collect();
    if others.is_empty() {
        String::new()
    } else if tasks.contains(&first.task) {
        format!("and {} in {}", count(cases, "more case"), count(tasks.len(), "task"))
    } else {
        format!("and {} in {}", count(cases, "case"), count(tasks.len(), "other task"))
    }
}

impl Member {
    fn of(
        divergence: &Divergence,
        anchor: &str,
        (input_bytes, input_lines): (usize, usize),
        cases: CaseList,
        reproduction: Reproduction,
    ) -> Self {
        let Divergence { implementation, task, summary, minimal, .. } = divergence;
        let input = || {
            let goes_on = minimal.stdin_bytes > minimal.stdin.len();
            let dump = Dump { bytes: &minimal.stdin, goes_on, ..Dump::default() };
            (line(overview::provenance(minimal, &divergence.case)), dump.text(0, input_bytes, input_lines))
        };
        let told = (!summary.is_empty()).then(|| format!("{implementation} {summary}"));
        let json_differences = minimal.json_differences.iter().take(MOST_JSON_DIFFERENCES);
        Self {
            anchor: anchor.to_owned(),
            implementation: line(implementation),
            place: line(format!("{implementation}/{task}")),
            title: line(overview::title(divergence)),
            hint_ids: divergence.hints.iter().map(|hint| line(&hint.id)).collect(),
            summary: line(told.into_iter().chain(minimal.note.clone()).collect::<Vec<_>>().join("; ")),
            exception: trace::exception(divergence),
            trigger: divergence.trigger.as_ref().map(line),
            input: (divergence.kind != Kind::UnexpectedPass).then(input),
            twin: divergence
                .passing
                .as_ref()
                .map(|bytes| Dump { bytes, ..Dump::default() }.text(0, input_bytes, input_lines)),
            suspects: suspects::listings(divergence),
            like_pinned: divergence.like_pinned.as_ref().map(line),
            json_differences: json_differences
                .map(|at| (line(&at.path), at.expected.as_ref().map(line), at.actual.as_ref().map(line)))
                .collect(),
            cases,
            reproduction,
        }
    }
}
