//! Collects the failures of one program on one task, in buckets of those that look the same without running anything.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;

use super::changes::Change;
use super::probe::{Failing, Prober};
use super::signature::Site;
use crate::check::excuses::Excuse;
use crate::check::plan::Lane;
use crate::check::tally::{Failure, Tally};
use crate::input::tokens::{self, Class, Token};
use crate::model::case::{Case, tag};
use crate::model::diff;
use crate::model::verdict::{Kind, Verdict};

/// A failure with more bytes than this, in and out, is looked into only when its turn comes to be shrunk.
const LARGEST_OBSERVED: u64 = 64 << 10;
/// Of fuzzing's failures, a bucket keeps the first few, and later ones that are the shortest to have some mark.
const FIRST_KEPT: usize = 32;
const MOST_KEPT: usize = 400;
/// Once a program has this many on a task, only buckets with fewer than `KEPT_WHEN_FULL` take more.
const MOST_KEPT_IN_ALL: usize = 4000;
const KEPT_WHEN_FULL: usize = 2;
/// In bytes: how much of an input, and of what is wrong in an output, has marks.
const MARKED: [usize; 2] = [1024, 32];
const MOST_BUCKETS: usize = 1000;
/// The most failures, and the most passes, that a pitfall is held against.
const MOST_BEHAVIOURS: usize = 2000;

/// A failure that shows several changes is in a bucket for each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub kind: Kind,
    pub site: Site,
    pub change: Option<Change>,
}

#[derive(Default)]
pub struct Bucket {
    pub members: Vec<Arc<Failing>>,
    /// How many more failures there were.
    pub unkept: usize,
    /// For each mark, the length of the shortest input that has had it.
    shortest: HashMap<Vec<u8>, usize>,
}

/// Failures that are not the plain result of their input, such as a worker's, with what happened to the first.
pub struct Fault {
    pub account: String,
    pub first: Failing,
    pub ids: Vec<Arc<str>>,
    pub count: usize,
    pub is_flaky: bool,
}

#[derive(Default)]
pub struct Collected {
    pub buckets: BTreeMap<Label, Bucket>,
    kept: usize,
    pub faults: BTreeMap<Kind, Fault>,
    /// The pinned inputs that have failed as the baseline says, each with its entry's `why`.
    pub pinned: Vec<(Case, Failure, String)>,
    /// Some valid cases that it ran, each with the fingerprint of its wrong answer, if it failed.
    pub behaviours: Vec<(Case, Option<u64>)>,
    /// Plain cases that it has not run, and that could refute a hint.
    pub unseen: Vec<Case>,
    /// The largest case that it passed, with the seconds that this took.
    pub largest_pass: Option<(Case, f64)>,
    /// Whether it has run any case, and whether it has hung on one.
    pub has_run: bool,
    pub has_hung: bool,
}

impl Collected {
    /// `all` are the task's cases, whether or not the lane has them. Unless the cases `are_stored`, only a
    /// bounded number is kept.
    pub fn add(
        &mut self,
        prober: &Prober,
        (lane, tally): (&Lane, &Tally),
        all: &[Case],
        are_stored: bool,
    ) -> Result<()> {
        self.has_run |= tally.count(Verdict::NotRun) < tally.results.len();
        self.has_hung |= tally.failures.values().any(|failure| failure.kind == Kind::Timeout);
        for (&index, failure) in tally.failures.iter().filter(|(index, _)| lane.cases[**index].has_tag(tag::PINNED)) {
            if let (Some(_), Some(Excuse::Pin(entry))) = (failure.excused, lane.excuses(index).first()) {
                self.pinned.push((lane.cases[index].clone(), failure.clone(), entry.why.clone().unwrap_or_default()));
            }
        }
        if !tally.is_red() {
            return Ok(());
        }
        let mut result = Ok(());
        for (kind, indexes) in tally.by_kind(lane, false) {
            for index in indexes {
                let (case, failure) = (lane.cases[index], &tally.failures[&index]);
                let bare = Failing::bare(case.clone(), failure.outcome.clone(), kind);
                let size = case.stdin.len() + case.stdout.len();
                match account(lane, index, failure) {
                    Some(account) => self.add_fault(bare, account, failure.passes_when_fresh, are_stored),
                    None if !failure.has_output || size > LARGEST_OBSERVED => self.add_failing(bare, are_stored),
                    None => {
                        let observe = |case| prober.observe(case, bare.outcome.clone(), kind);
                        let observed = prober.session.loaded(lane.task, case).and_then(observe);
                        self.add_failing(observed.map_err(|error| result = Err(error)).unwrap_or(bare), are_stored);
                    }
                }
            }
        }
        self.add_evidence((lane, tally), all);
        result
    }

    fn add_fault(&mut self, first: Failing, account: String, is_flaky: bool, is_stored: bool) {
        let id = Arc::clone(&first.case.id);
        let fault =
            self.faults.entry(first.kind()).or_insert(Fault { account, first, ids: Vec::new(), count: 0, is_flaky });
        fault.count += 1;
        fault.ids.extend((is_stored || fault.ids.len() < FIRST_KEPT).then_some(id));
    }

    fn add_failing(&mut self, failing: Failing, is_stored: bool) {
        let (failing, signature) = (Arc::new(failing.clone()), failing.signature);
        let none = signature.changes.is_empty().then_some(None);
        for change in signature.changes.into_iter().map(Some).chain(none) {
            let mut label = Label { kind: signature.kind, site: signature.site.clone(), change };
            if self.buckets.len() >= MOST_BUCKETS && !self.buckets.contains_key(&label) && !is_stored {
                (label.site, label.change) = (Site::Unknown, None);
            }
            let bucket = self.buckets.entry(label).or_default();
            let room = if self.kept < MOST_KEPT_IN_ALL { MOST_KEPT } else { KEPT_WHEN_FULL };
            if is_stored || (bucket.members.len() < room && bucket.finds_new(&failing)) {
                self.kept += 1;
                bucket.members.push(Arc::clone(&failing));
            } else {
                bucket.unkept += 1;
            }
        }
    }

    /// Keeps what hints are held against.
    fn add_evidence(&mut self, (lane, tally): (&Lane, &Tally), all: &[Case]) {
        let is_usable = |case: &Case| case.exit == 0 && case.is_answered() && !case.has_tag(tag::SLOW);
        let with = |is_wanted: &dyn Fn(usize) -> bool| {
            (0..lane.cases.len()).filter(|&at| is_wanted(at) && is_usable(lane.cases[at])).collect::<Vec<_>>()
        };
        let passed = with(&|at| tally.results[at].verdict == Verdict::Pass);
        let failed =
            with(&|at| tally.failures.get(&at).is_some_and(|one| one.excused.is_none() && one.account().is_none()));
        let first_hang = failed
            .iter()
            .filter(|at| tally.failures[at].kind == Kind::Timeout)
            .map(|&at| lane.cases[at].stdin.len())
            .min();
        let below = passed.iter().filter(|&&at| first_hang.is_some_and(|bytes| lane.cases[at].stdin.len() <= bytes));
        if let Some(&at) = below.max_by_key(|&&at| lane.cases[at].size()) {
            self.largest_pass = Some((lane.cases[at].clone(), f64::from(tally.results[at].micros) / 1e6));
        }
        if self.behaviours.len() < MOST_BEHAVIOURS {
            let some = super::spread(failed, MOST_BEHAVIOURS).chain(super::spread(passed, MOST_BEHAVIOURS));
            self.behaviours
                .extend(some.map(|at| (lane.cases[at].clone(), tally.failures.get(&at).map(|one| one.fingerprint))));
        }
        let reached = tally.results.iter().filter(|result| result.verdict != Verdict::NotRun);
        let reached: BTreeSet<&str> = reached.map(|result| &*result.case).collect();
        let is_plain = |case: &&Case| is_usable(case) && case.stdin.len() < 8 << 10 && !case.has_tag(tag::LAYOUT);
        let unseen = all.iter().filter(is_plain).filter(|case| !reached.contains(&*case.id));
        self.unseen = super::spread(unseen.collect(), MOST_BEHAVIOURS).cloned().collect();
    }
}

impl Bucket {
    /// Whether the failure is among the first, or is the shortest so far to have one of its marks.
    fn finds_new(&mut self, failing: &Failing) -> bool {
        let (mut is_new, length) = (self.members.len() < FIRST_KEPT, failing.input().len());
        for mark in marks(failing) {
            let shortest = self.shortest.entry(mark).or_insert(usize::MAX);
            is_new |= length < *shortest;
            *shortest = length.min(*shortest);
        }
        is_new
    }
}

/// What may set a failure apart from the others of its bucket: the tokens and the outline of its input, and the first
/// token that is wrong with the one that it should be. Of a number only the length counts.
pub fn marks(failing: &Failing) -> BTreeSet<Vec<u8>> {
    let texts = |text: &[u8], most: usize| -> Vec<Vec<u8>> {
        let spelled = |Token { class, span, .. }| match class {
            Class::Number => vec![b'0'; span.len()],
            _ => text[span].to_vec(),
        };
        tokens::of_text(&text[..text.len().min(most)]).into_iter().map(spelled).collect()
    };
    // A word of the input would make every failure look new.
    let is_echoed =
        |token: &[u8]| token[0].is_ascii_alphabetic() && memchr::memmem::find(failing.input(), token).is_some();
    let first = |side| texts(side, MARKED[1]).into_iter().next().filter(|token| !is_echoed(token));
    let [expected, actual] = failing.outputs();
    let wrong = format!("{:?}", diff::without_common_ends(expected, actual).map(first));
    texts(failing.input(), MARKED[0]).into_iter().chain([tokens::outline(failing.input()), wrong.into()]).collect()
}

/// What happened, if the failure is not the plain result of its input.
fn account(lane: &Lane, index: usize, failure: &Failure) -> Option<String> {
    match (failure.kind, lane.must_fail(index)) {
        (Kind::UnexpectedPass, Some(Excuse::Pin(_))) => {
            Some("passed, but is in the baseline: drop it with --update-baseline".to_owned())
        }
        (Kind::UnexpectedPass, Some(rule)) => {
            Some(format!("passed, but is listed as a known failure ({}): narrow or remove the entry", rule.why()))
        }
        _ => failure.account(),
    }
}
