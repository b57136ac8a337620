//! The verdicts of one lane. A tally keeps a few bytes for each case, and a bounded amount of what
//! the failing ones printed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::check::plan::Lane;
use crate::model::case::{Size, tag};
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
}

impl Failure {
    pub fn new(lane: &Lane, index: usize, kind: Kind, outcome: Outcome) -> Self {
        let fingerprint = lane.comparison.fingerprint(lane.cases[index], &outcome);
        Self { kind, fingerprint, outcome, has_output: true, while_serving: None, passes_when_fresh: false }
    }

    /// What happened, if the fault is the serve loop's and not the plain result of the input.
    pub fn account(&self) -> Option<String> {
        if self.kind == Kind::Protocol { Some(self.outcome.end.to_string()) } else { self.while_serving.clone() }
    }
}

pub struct Tally {
    /// One for each of the lane's cases.
    pub results: Vec<CaseResult>,
    /// By the case's index in the lane. Known failures are here too.
    pub failures: BTreeMap<usize, Failure>,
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
        Self { results, failures: BTreeMap::new(), small_bytes: 0, large: BTreeMap::new() }
    }

    /// Enters a right answer to the lane's case `index`, over any earlier result, and returns the verdict.
    pub fn enter_pass(&mut self, lane: &Lane, index: usize, outcome: Outcome) -> Verdict {
        if lane.known_failure(index).is_some() {
            return self.enter_failure(lane, index, Failure::new(lane, index, Kind::UnexpectedPass, outcome));
        }
        self.results[index].set(Verdict::Pass, &outcome, None);
        self.failures.remove(&index);
        Verdict::Pass
    }

    /// The same for a failure. That a case is a known failure does not excuse a fault of the worker.
    pub fn enter_failure(&mut self, lane: &Lane, index: usize, mut failure: Failure) -> Verdict {
        let known = lane.known_failure(index);
        let is_excused = failure.while_serving.is_none()
            && known.is_some_and(|known| known.covers(failure.kind, failure.fingerprint));
        let verdict = if is_excused { Verdict::KnownFailure } else { failure.kind.verdict() };
        let why = known.filter(|_| failure.while_serving.is_none()).map(|known| match verdict {
            Verdict::KnownFailure | Verdict::UnexpectedPass => known.why,
            _ => "it fails in another way than the baseline says",
        });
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

    pub fn forget_after(&mut self, last: usize) {
        self.failures.retain(|&index, _| index <= last);
        for result in self.results.iter_mut().skip(last.saturating_add(1)) {
            *result = CaseResult::not_run(Arc::clone(&result.case));
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|result| result.verdict == verdict).count()
    }
}
