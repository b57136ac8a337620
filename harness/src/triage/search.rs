//! Shrinks some failures of each bucket, and gives all of them their keys.
//!
//! Shrinking every failure would take too long, and most would only give a known key again. So a bucket's
//! failures are taken in a `varied` order, and those that no known key could explain go ahead of the others. A
//! bucket is done once several in a row have brought nothing new. None of this depends on the order in
//! which the cases ran, or on the number of threads.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::buckets::{Bucket, Label, marks};
use super::key::Key;
use super::probe::{Failing, Prober, Tried};
use super::reproducer::Reproducer;
use super::signature::Signature;
use crate::exec::executor::Mode;
use crate::exec::parallel::Threads;
use crate::input::twins;
use crate::model::case::tag;
use crate::model::outcome::End;
use crate::model::verdict::Kind;

/// After this many budgets for one input, a run shrinks no more.
const BUDGETS_IN_A_RUN: u32 = 20;
const BUCKETS_FOR_A_BUDGET: u32 = 20;
const LARGEST_SHRUNK: u64 = 16 << 20;
/// A time-out is shrunk only if the budget can pay for this many of them.
const FEWEST_TRIES: u32 = 12;
/// How many failures in a row must bring no new key, if a try is quick and if it takes a process.
const PATIENCE_WHEN_QUICK: usize = 10;
const PATIENCE_WHEN_SLOW: usize = 2;
/// Few buckets may only mean that the outputs say little, as `true` and `false` do. So together they have at least the
/// patience of this many.
const FEWEST_BUCKETS: usize = 8;
const OUT_OF_TIME: &str = "the run's time for shrinking is spent";
/// In bytes: how much of an input is looked at for a key that could explain it.
const LOOKED_AT: usize = 8 << 10;

/// The work on one bucket.
pub struct Search<'a> {
    pub prober: Prober<'a>,
    budget: Duration,
    label: Label,
    /// Whether all its failures are known to be one bug, so that one reproducer is enough.
    is_one_bug: bool,
    unkept: usize,
    /// The failures that have not been shrunk: those that no known key could explain, and the others.
    unexplained: VecDeque<Arc<Failing>>,
    explained: VecDeque<Arc<Failing>>,
    /// The others, each with its keys.
    examined: Vec<(Arc<Failing>, Vec<Key>)>,
    found: BTreeMap<Key, Reproducer>,
    /// How many in a row have brought no new key.
    barren: usize,
    patience: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        prober: Prober<'a>,
        budget: Duration,
        label: Label,
        buckets: &[&Bucket],
        others: usize,
        is_one_bug: bool,
    ) -> Self {
        let patience = match prober.target(Mode::Search).is_quick() {
            true => PATIENCE_WHEN_QUICK.max(PATIENCE_WHEN_QUICK * FEWEST_BUCKETS / (others + 1)),
            false => PATIENCE_WHEN_SLOW,
        };
        let mut members: Vec<Arc<Failing>> = buckets.iter().flat_map(|bucket| &bucket.members).cloned().collect();
        // A failure with few changes most likely shows one bug alone, and an oddly spaced input reads worst.
        let oddness = |one: &Failing| {
            (if is_one_bug { 0 } else { one.signature.changes.len() }, one.case.has_tag(tag::LAYOUT), one.case.size())
        };
        members.sort_by_cached_key(|one| (oddness(one), one.input().to_vec(), one.case.id.clone()));
        let is_one_bug =
            is_one_bug || !(label.kind.is_mismatch() || label.kind == Kind::Crash) || label.kind == Kind::WrongStderr;
        let (explained, examined, found) = Default::default();
        Self {
            prober,
            budget,
            label,
            is_one_bug,
            unkept: buckets.iter().map(|bucket| bucket.unkept).sum(),
            unexplained: varied(&members),
            explained,
            examined,
            found,
            barren: 0,
            patience,
        }
    }

    pub fn is_done(&self) -> bool {
        let is_empty = self.unexplained.is_empty() && self.explained.is_empty();
        is_empty || self.barren >= self.patience || (self.is_one_bug && !self.found.is_empty())
    }

    /// Shrinks the next failure.
    pub fn step(&mut self) -> Result<()> {
        while self.unexplained.front().is_some_and(|next| explaining(self.found.keys(), next, &self.prober).is_some()) {
            self.explained.extend(self.unexplained.pop_front());
        }
        let Some(next) = self.unexplained.pop_front().or_else(|| self.explained.pop_front()) else { return Ok(()) };
        let reproducers = match retried(&self.prober, &next, self.budget)? {
            Err(unshrunk) => vec![unshrunk],
            Ok(again) if self.is_one_bug => vec![Reproducer::shrunk(&self.prober, &again, &|_| true, self.budget)?],
            Ok(again) => Reproducer::all(&self.prober, &again, self.label.change.as_ref(), self.budget)?,
        };
        self.enter(next, reproducers);
        Ok(())
    }

    fn enter(&mut self, failing: Arc<Failing>, reproducers: Vec<Reproducer>) {
        let (known, mut keys) = (self.found.len(), Vec::new());
        for reproducer in reproducers {
            let key = match reproducer.is_shrunk && !self.is_one_bug {
                true => Key::of(&reproducer, self.prober.inputs.form),
                false => self.key_of_label(),
            };
            let (case, input) = (&failing.case.id, String::from_utf8_lossy(reproducer.minimal.input()));
            tracing::debug!(
                program = self.prober.program.name(),
                task = self.prober.task,
                ?case,
                ?input,
                ?key,
                "a failure has this key"
            );
            if self.found.get(&key).is_none_or(|kept| plainness(&reproducer) < plainness(kept)) {
                self.found.insert(key.clone(), reproducer);
            }
            keys.push(key);
        }
        self.barren = if self.found.len() > known { 0 } else { self.barren + 1 };
        self.examined.push((failing, keys));
    }

    fn key_of_label(&self) -> Key {
        let Label { kind, site, change } = self.label.clone();
        Key::of_signature(Signature { kind, site, changes: change.into_iter().collect() })
    }

    /// Gives each failure that was not shrunk the keys that could explain it, or else the commonest.
    pub fn close(mut self) -> Closed {
        if let Some(first) = self.unexplained.front().filter(|_| self.found.is_empty()).cloned() {
            self.unexplained.pop_front();
            self.enter(Arc::clone(&first), vec![Reproducer::unshrunk((*first).clone(), OUT_OF_TIME)]);
        }
        let mut counts: BTreeMap<&Key, usize> = BTreeMap::new();
        self.examined.iter().flat_map(|(_, keys)| keys).for_each(|key| *counts.entry(key).or_default() += 1);
        let mut by_count: Vec<Key> = counts.keys().map(|&key| key.clone()).collect();
        by_count.sort_by_key(|key| Reverse(counts[key]));
        for failing in self.unexplained.into_iter().chain(self.explained) {
            let fitting = (by_count.len() > 1).then(|| explaining(by_count.iter(), &failing, &self.prober)).flatten();
            self.examined.push((failing, fitting.or(by_count.first()).into_iter().cloned().collect()));
        }
        Closed {
            members: self.examined,
            found: self.found,
            unkept: by_count.into_iter().next().map(|key| (key, self.unkept)),
        }
    }
}

/// The failure as it is when the reference and the program are asked again, or else its reproducer, which says
/// why it cannot be shrunk.
fn retried(prober: &Prober, failing: &Failing, budget: Duration) -> Result<Result<Failing, Reproducer>> {
    let session = prober.session;
    let why = match (&failing.outcome.end, prober.reference(Mode::Search)) {
        (End::NoStart(_), _) => "the input is not the cause",
        _ if budget.is_zero() => "shrinking is turned off",
        (End::Timeout(limit), _) if *limit * FEWEST_TRIES > budget => "each try would take the whole time limit",
        _ if failing.case.stdin.len() > LARGEST_SHRUNK => "the input is over 16 MiB",
        (_, Err(why)) if failing.case.is_answered() => return Ok(Err(Reproducer::unshrunk(failing.clone(), &why))),
        _ => {
            let source = Failing { case: session.loaded(prober.task, &failing.case)?, ..failing.clone() };
            let agrees = |case| -> Result<bool> {
                Ok(!failing.case.is_answered() || session.accepts_answer(prober.task, &failing.case, case)?)
            };
            match prober.run(&source, source.input(), Mode::Search, Duration::MAX)? {
                Tried::Fails(again) if again.kind() == failing.kind() && agrees(&again.case)? => return Ok(Ok(again)),
                Tried::Fails(Failing { case, .. }) | Tried::Passes(case) if agrees(&case)? => {
                    return Ok(Err(Reproducer::flaky(failing.clone())));
                }
                _ => "the reference differs from the vector too",
            }
        }
    };
    Ok(Err(Reproducer::unshrunk(failing.clone(), why)))
}

/// The reproducer of one failure by itself.
pub fn reproducer_of(prober: &Prober, failing: &Failing, budget: Duration) -> Result<Reproducer> {
    match retried(prober, failing, budget)? {
        Ok(again) => Reproducer::shrunk(prober, &again, &|smaller| smaller.signature == again.signature, budget),
        Err(unshrunk) => Ok(unshrunk),
    }
}

/// The first of the keys that could explain the failure.
fn explaining<'k>(mut keys: impl Iterator<Item = &'k Key>, failing: &Failing, prober: &Prober) -> Option<&'k Key> {
    let input = &failing.input()[..failing.input().len().min(LOOKED_AT)];
    let features = twins::features(input, prober.inputs.form);
    keys.find(|key| key.may_explain(input, &features))
}

/// One bug may have so many small failures that going by size alone would never reach another's. So after the
/// first member come those that are the first to have some mark, for the commonest of these first.
fn varied(members: &[Arc<Failing>]) -> VecDeque<Arc<Failing>> {
    let mut holders = HashMap::<Vec<u8>, (usize, usize)>::new();
    for (at, member) in members.iter().enumerate() {
        marks(member).into_iter().for_each(|mark| holders.entry(mark).or_insert((0, at)).0 += 1);
    }
    let mut firsts: Vec<(usize, usize)> = holders.into_values().collect();
    firsts.sort_by_key(|&(count, first)| (Reverse(count), first));
    let mut taken = HashSet::new();
    let order = [0].into_iter().chain(firsts.into_iter().map(|(_, at)| at)).chain(0..members.len());
    order.filter(|&at| taken.insert(at)).filter_map(|at| members.get(at).cloned()).collect()
}

/// The reproducer that comes first by this is the one that is shown.
pub fn plainness(one: &Reproducer) -> impl Ord {
    (!one.is_shrunk, one.minimal.rank(), one.is_from_a_changed_case, one.source.rank(), &one.source.case.id)
}

/// What came of one bucket.
pub struct Closed {
    pub members: Vec<(Arc<Failing>, Vec<Key>)>,
    pub found: BTreeMap<Key, Reproducer>,
    pub unkept: Option<(Key, usize)>,
}

/// Shrinks failures of all the buckets, until each is done or the run's time for that has passed. `budget` is the time
/// for one input. The bucket that has had the least time goes next, so that slow failures cannot crowd out quick ones.
pub fn search_all(searches: &mut [Search], threads: Threads, budget: Duration) -> Result<()> {
    // A bucket of which nothing is shrunk is a divergence by itself, so the first turn gets more time if there are many.
    let (started, for_first_turns) =
        (Instant::now(), BUDGETS_IN_A_RUN.max(searches.len() as u32 / BUCKETS_FOR_A_BUDGET));
    let waiting: BTreeMap<_, _> =
        searches.iter_mut().enumerate().map(|(at, one)| ((Duration::ZERO, at), one)).collect();
    let waiting = Mutex::new(waiting);
    let next = || waiting.lock().unwrap().pop_first();
    let work = |(): &()| {
        while let Some(((spent, at), search)) = next() {
            let (now, budgets) = (Instant::now(), if spent.is_zero() { for_first_turns } else { BUDGETS_IN_A_RUN });
            if !search.is_done() && now < started + budget * budgets {
                search.step()?;
                waiting.lock().unwrap().insert((spent + now.elapsed(), at), search);
            }
        }
        Ok(())
    };
    threads.map(&vec![(); threads.count()], work).map(drop)
}
