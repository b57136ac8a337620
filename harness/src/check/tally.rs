//! The verdicts of one lane. A tally keeps a few bytes for each case, and a bounded amount of what
//! the failing ones printed.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use anyhow::Result;

use super::excuses::{Excuse, Reason};
use crate::check::plan::Lane;
use crate::check::session::Session;
use crate::exec::executor::Target;
use crate::model::case::{Case, Size, tag};
use crate::model::outcome::Outcome;
use crate::model::record::CaseResult;
use crate::model::verdict::{Kind, Verdict};

/// Outputs up to this size are kept, until they add up to [`ROOM_FOR_SMALL`].
const SMALL_OUTPUT: usize = 4 << 10;
const ROOM_FOR_SMALL: usize = 16 << 20;
/// Of the others, those of this many failures of each kind are kept: the best ones to show.
const LARGE_KEPT: usize = 3;

/// The best failure to show comes first: a plain input before an odd one, then the smallest.
type Rank = (bool, Size);

/// How a program failed one case.
#[derive(Clone)]
pub struct Failure {
    pub kind: Kind,
    /// Equal for two failures that gave the same answer.
    pub fingerprint: u64,
    /// Its stdout and stderr are empty unless `has_output`.
    pub outcome: Outcome,
    pub has_output: bool,
    /// Given if the failure shows only while serving. It says what happened, in place of `outcome.end`.
    pub while_serving: Option<String>,
    /// Whether a process of its own then passed the case.
    pub passes_when_fresh: bool,
    pub excused: Option<Reason>,
}

impl Failure {
    pub fn new(lane: &Lane, index: usize, kind: Kind, outcome: Outcome) -> Self {
        let fingerprint = lane.comparison.fingerprint(lane.cases[index], &outcome);
        Self {
            kind,
            fingerprint,
            outcome,
            has_output: true,
            while_serving: None,
            passes_when_fresh: false,
            excused: None,
        }
    }

    /// Its outcome. An output that was too large to keep is asked for again.
    pub fn with_output(&self, session: &Session, target: Target, case: &Case) -> Result<Outcome> {
        if self.has_output { Ok(self.outcome.clone()) } else { session.ask(target, case) }
    }

    /// What happened, if the fault is the serve loop's and not the plain result of the input.
    pub fn account(&self) -> Option<String> {
        if self.kind == Kind::Protocol { Some(self.outcome.end.to_string()) } else { self.while_serving.clone() }
    }
}

#[derive(Default)]
pub struct Tally {
    /// One for each of the lane's cases.
    pub results: Vec<CaseResult>,
    /// By the case's index in the lane. Known failures are here too.
    pub failures: BTreeMap<usize, Failure>,
    /// Whether the program failed so often that some of its cases were left unrun.
    pub was_given_up: bool,
    small_bytes: usize,
    /// The failures whose large outputs are kept, by kind and by whether they are known.
    large: BTreeMap<(Kind, bool), BTreeSet<(Rank, usize)>>,
}

fn rank(lane: &Lane, index: usize) -> Rank {
    let case = lane.cases[index];
    (case.has_tag(tag::LAYOUT) || case.exit != 0, case.size())
}

impl Tally {
    /// Every case starts as not run.
    pub fn new(lane: &Lane) -> Self {
        let results = lane.cases.iter().map(|case| CaseResult::not_run(Arc::clone(&case.id))).collect();
        Self { results, failures: BTreeMap::new(), was_given_up: false, small_bytes: 0, large: BTreeMap::new() }
    }

    /// Enters a right answer to the lane's case `index`, or a skip, over any earlier result, and returns the verdict.
    pub fn enter_pass(&mut self, lane: &Lane, index: usize, outcome: Outcome) -> Verdict {
        let verdict = if lane.program.skips(&outcome) { Verdict::Skipped } else { Verdict::Pass };
        if verdict == Verdict::Pass && lane.must_fail(index).is_some() {
            return self.enter_failure(lane, index, Failure::new(lane, index, Kind::UnexpectedPass, outcome));
        }
        self.results[index].set(verdict, &outcome, None);
        self.failures.remove(&index);
        verdict
    }

    /// The same for a failure. That a case is a known failure does not excuse a fault of the worker.
    pub fn enter_failure(&mut self, lane: &Lane, index: usize, mut failure: Failure) -> Verdict {
        let is_the_inputs = failure.while_serving.is_none() && failure.kind != Kind::UnexpectedPass;
        let excuse =
            lane.excuses(index).iter().find(|one| is_the_inputs && one.covers(failure.kind, failure.fingerprint));
        failure.excused = excuse.map(|excuse| excuse.reason());
        let is_excused = excuse.is_some();
        let verdict = if is_excused { Verdict::KnownFailure } else { failure.kind.verdict() };
        let why = match (excuse, lane.must_fail(index)) {
            (Some(excuse), _) => Some(excuse.why()),
            (None, Some(stale)) if verdict == Verdict::UnexpectedPass => Some(stale.why()),
            (None, Some(Excuse::Pin(_))) if is_the_inputs => Some("it fails in another way than the baseline says"),
            (None, _) => None,
        };
        self.results[index].set(verdict, &failure.outcome, why);

        if matches!(failure.kind, Kind::OutputLimit | Kind::Timeout | Kind::MemoryLimit) {
            failure.outcome.stdout.truncate(SMALL_OUTPUT);
            failure.outcome.stdout.shrink_to_fit();
        }
        let (kind, size) = (failure.kind, failure.outcome.stdout.len() + failure.outcome.stderr.len());
        self.failures.insert(index, failure);
        if size <= SMALL_OUTPUT && self.small_bytes + size <= ROOM_FOR_SMALL {
            self.small_bytes += size;
        } else {
            self.keep_if_among_the_best((kind, is_excused), (rank(lane, index), index));
        }
        verdict
    }

    /// The reference has declined the cases with these ids, so there is nothing to judge any program by.
    pub fn skip_unanswered(&mut self, lane: &Lane, ids: &HashSet<&str>) {
        for (result, _) in
            self.results.iter_mut().zip(&lane.cases).filter(|(_, case)| !case.is_answered() && ids.contains(&*case.id))
        {
            (result.verdict, result.note) = (Verdict::Skipped, Some("the reference gave no answer to judge by".into()));
        }
    }

    /// Makes the failure with this index a known one.
    pub fn excuse(&mut self, index: usize, reason: Reason, why: &str) {
        self.failures.entry(index).and_modify(|failure| failure.excused = Some(reason));
        (self.results[index].verdict, self.results[index].note) = (Verdict::KnownFailure, Some(why.into()));
    }

    /// The failures that nothing excuses, each with its index.
    pub fn unexcused(&self) -> impl Iterator<Item = (usize, &Failure)> {
        self.failures.iter().filter(|(_, failure)| failure.excused.is_none()).map(|(&index, failure)| (index, failure))
    }

    pub fn is_red(&self) -> bool {
        self.unexcused().next().is_some()
    }

    fn keep_if_among_the_best(&mut self, group: (Kind, bool), entry: (Rank, usize)) {
        let kept = self.large.entry(group).or_default();
        kept.insert(entry);
        // A case that has since failed in another way belongs to another group now.
        kept.retain(|(_, index)| self.failures.get(index).is_some_and(|failure| failure.kind == group.0));
        if kept.len() > LARGE_KEPT
            && let Some(worst) = kept.pop_last().and_then(|(_, index)| self.failures.get_mut(&index))
        {
            (worst.outcome.stdout, worst.outcome.stderr, worst.has_output) = (Vec::new(), Vec::new(), false);
        }
    }

    /// The indexes of the failures of each kind, the best one to show first. `known` chooses between
    /// the known failures and the others.
    pub fn by_kind(&self, lane: &Lane, known: bool) -> BTreeMap<Kind, Vec<usize>> {
        let mut groups: BTreeMap<Kind, Vec<usize>> = BTreeMap::new();
        for (&index, failure) in &self.failures {
            if known == (self.results[index].verdict == Verdict::KnownFailure) {
                groups.entry(failure.kind).or_default().push(index);
            }
        }
        for indexes in groups.values_mut() {
            indexes.sort_by_cached_key(|&index| (!self.failures[&index].has_output, rank(lane, index)));
        }
        groups
    }

    /// Makes the case with this index one that has not been run.
    pub fn forget(&mut self, index: usize) {
        self.failures.remove(&index);
        self.results[index] = CaseResult::not_run(Arc::clone(&self.results[index].case));
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|result| result.verdict == verdict).count()
    }
}
