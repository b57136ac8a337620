//! A lane is one program's cases of one task. Its tally keeps a few bytes for each case, and whole
//! outputs only for the smallest failures of each kind.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::judge::{Kind, Symptoms, Verdict};
use crate::plan::Lane;
use crate::process::{End, Outcome};
use crate::record::CaseResult;
use crate::vectors::{Case, Size, tag};

/// The failures of one kind whose outcomes are kept.
pub const KEPT: usize = 3;
/// How much is kept of an output that was cut off by a limit.
const FLOOD_KEPT: usize = 4096;

/// The best failure to show comes first: a plain input before an odd one, then the smallest.
type Rank = (bool, Size);

pub struct Failure {
    pub kind: Kind,
    pub fingerprint: u64,
    pub symptoms: Symptoms,
    rank: Rank,
    /// Without its output, unless it is among the first of its kind.
    pub outcome: Outcome,
    pub is_whole: bool,
}

/// Equal for two outcomes that gave the same answer.
pub fn fingerprint(outcome: &Outcome) -> u64 {
    let mut hasher = DefaultHasher::new();
    std::mem::discriminant(&outcome.end).hash(&mut hasher);
    if let End::Exit(code) = outcome.end {
        (code, &outcome.stdout, (code != 0).then_some(&outcome.stderr)).hash(&mut hasher);
    }
    hasher.finish()
}

pub struct Tally {
    /// One for each of the lane's cases.
    pub results: Vec<CaseResult>,
    /// By the case's index in the lane.
    pub failures: BTreeMap<usize, Failure>,
    kept: BTreeMap<Kind, BTreeSet<(Rank, usize)>>,
}

impl Tally {
    /// Every case starts as not run.
    pub fn new(lane: &Lane) -> Self {
        let results = lane.cases.iter().map(|case| CaseResult::not_run(Arc::clone(&case.id))).collect();
        Self { results, failures: BTreeMap::new(), kept: BTreeMap::new() }
    }

    /// Enters the outcome of the lane's case `index`, over any earlier one, and returns the verdict.
    pub fn enter(&mut self, lane: &Lane, index: usize, failure: Option<Kind>, outcome: Outcome) -> Verdict {
        let case = lane.cases[index];
        let excuse = lane.excuse(case);
        let (verdict, kind) = match (failure, excuse) {
            (None, None) => (Verdict::Pass, None),
            (Some(_), Some(_)) => (Verdict::KnownFailure, None),
            (None, Some(_)) => (Verdict::UnexpectedPass, Some(Kind::UnexpectedPass)),
            (Some(kind), None) => (kind.verdict(), Some(kind)),
        };
        self.results[index].set(verdict, &outcome, excuse);
        self.forget(index);
        if let Some(kind) = kind {
            self.remember(case, index, kind, outcome);
        }
        verdict
    }

    fn forget(&mut self, index: usize) {
        if let Some(old) = self.failures.remove(&index) {
            self.kept.entry(old.kind).or_default().remove(&(old.rank, index));
        }
    }

    fn remember(&mut self, case: &Case, index: usize, kind: Kind, mut outcome: Outcome) {
        let symptoms = Symptoms::of(kind, case, &outcome);
        if matches!(kind, Kind::OutputLimit | Kind::Timeout | Kind::MemoryLimit) {
            outcome.stdout.truncate(FLOOD_KEPT);
            outcome.stdout.shrink_to_fit();
        }
        let rank = (case.has_tag(tag::LAYOUT) || case.exit != 0, case.size());
        let failure = Failure { kind, fingerprint: fingerprint(&outcome), symptoms, rank, outcome, is_whole: true };
        self.failures.insert(index, failure);
        let kept = self.kept.entry(kind).or_default();
        kept.insert((rank, index));
        if kept.len() > KEPT
            && let Some(largest) = kept.pop_last().and_then(|(_, index)| self.failures.get_mut(&index))
        {
            (largest.outcome.stdout, largest.outcome.stderr, largest.is_whole) = (Vec::new(), Vec::new(), false);
        }
    }

    /// The indexes of the failures of each kind. Whole ones come first, then by rank.
    pub fn groups(&self) -> BTreeMap<Kind, Vec<usize>> {
        let mut groups: BTreeMap<Kind, Vec<usize>> = BTreeMap::new();
        for (&index, failure) in &self.failures {
            groups.entry(failure.kind).or_default().push(index);
        }
        for indexes in groups.values_mut() {
            indexes.sort_by_cached_key(|index| (!self.failures[index].is_whole, self.failures[index].rank));
        }
        groups
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|result| result.verdict == verdict).count()
    }
}
