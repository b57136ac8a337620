//! Shrinks some failures of each bucket, and sorts all of them into groups by their keys.
//!
//! Shrinking every failure would take too long, and most would only give a known key again. So a bucket's
//! failures are taken smallest first, and those that no known key could explain go ahead of the others. A
//! bucket is done once several in a row have brought nothing new. None of this depends on the order in
//! which the cases ran, or on the number of threads.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::buckets::{Bucket, Label};
use super::key::{self, Key};
use super::probe::{Failing, Prober, Tried};
use super::reproducer::Reproducer;
use super::signature::Signature;
use super::undoing;
use crate::exec::executor::Mode;
use crate::exec::parallel::Threads;
use crate::input::twins::{self, Feature};
use crate::model::case::tag;
use crate::model::outcome::End;
use crate::model::verdict::Kind;

const LARGEST_SHRUNK: u64 = 16 << 20;
/// A time-out is shrunk only if the budget can pay for this many of them.
const FEWEST_TRIES: u32 = 12;
/// How many failures in a row must bring no new key, if a try is quick and if it takes a process.
const PATIENCE_WHEN_QUICK: usize = 10;
const PATIENCE_WHEN_SLOW: usize = 2;
/// The least familiar failure is chosen among this many.
const MOST_COMPARED: usize = 400;
const MOST_SAMPLES: usize = 24;
const LARGEST_SAMPLE: usize = 8 << 10;
pub const FLAKY: &str = "it did not fail in the same way when it was tried again";

/// The failures that have one key.
pub struct Group {
    pub key: Key,
    /// That of the smallest minimal input.
    pub reproducer: Reproducer,
    pub ids: Vec<Arc<str>>,
    pub count: usize,
    /// Some of its failures that show no other bug, for hints to be held against.
    pub samples: Vec<Arc<Failing>>,
}

/// The work on one bucket.
pub struct Search<'a> {
    prober: Prober<'a>,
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
}

/// Shortest first, and then in the order of the bytes.
fn rank(failing: &Failing) -> (u64, &[u8]) {
    (failing.case.stdin.len(), failing.input())
}

impl<'a> Search<'a> {
    pub fn new(prober: Prober<'a>, budget: Duration, label: Label, buckets: &[&Bucket], is_one_bug: bool) -> Self {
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
            unexplained: members.into(),
            explained,
            examined,
            found,
            barren: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        let patience =
            if self.prober.target(Mode::Search).is_quick() { PATIENCE_WHEN_QUICK } else { PATIENCE_WHEN_SLOW };
        let is_empty = self.unexplained.is_empty() && self.explained.is_empty();
        is_empty || self.barren >= patience || (self.is_one_bug && !self.found.is_empty())
    }

    /// Shrinks the next failure.
    pub fn step(&mut self) -> Result<()> {
        while self.unexplained.front().is_some_and(|next| explaining(self.found.keys(), next, &self.prober).is_some()) {
            self.explained.extend(self.unexplained.pop_front());
        }
        // The smallest failures are much alike, so the others are taken from all over.
        let spread = self.examined.len().wrapping_mul(7919) % self.explained.len().max(1);
        let at = if self.barren % 2 == 1 { self.least_familiar() } else { 0 };
        let Some(next) = self.unexplained.remove(at).or_else(|| self.explained.remove(spread)) else { return Ok(()) };
        let reproducers = match self.retried(&next)? {
            Err(why) => vec![Reproducer::unshrunk((*next).clone(), &why)],
            Ok(again) if self.is_one_bug => vec![Reproducer::shrunk(&self.prober, &again, &|_| true, self.budget)?],
            Ok(again) => Reproducer::all(&self.prober, &again, self.label.change.as_ref(), self.budget)?,
        };
        self.enter(next, reproducers);
        Ok(())
    }

    /// The place of the unexplained failure that has the least of what any known key needs. One bug may have so many
    /// small failures that going by size alone would never reach another's.
    fn least_familiar(&self) -> usize {
        let familiarity = |failing: &Failing| {
            let (input, features) = features_of(failing, &self.prober);
            self.found.keys().map(|key| key.needs_met(input, &features)).max()
        };
        let candidates = self.unexplained.iter().enumerate().step_by(1 + self.unexplained.len() / MOST_COMPARED);
        candidates.min_by_key(|(_, failing)| familiarity(failing)).map_or(0, |(at, _)| at)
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
            keep_smaller(self.found.entry(key.clone()).or_insert_with(|| reproducer.clone()), reproducer);
            keys.push(key);
        }
        self.barren = if self.found.len() > known { 0 } else { self.barren + 1 };
        self.examined.push((failing, keys));
    }

    fn key_of_label(&self) -> Key {
        let Label { kind, site, change } = self.label.clone();
        Key::of_signature(Signature { kind, site, changes: change.into_iter().collect() })
    }

    /// The failure as it is when the reference and the program are asked again, or why it cannot be shrunk.
    fn retried(&self, failing: &Failing) -> Result<Result<Failing, String>> {
        let (prober, session) = (&self.prober, self.prober.session);
        let why = match (&failing.outcome.end, prober.reference(Mode::Search)) {
            (End::NoStart(_), _) => "the input is not the cause",
            _ if self.budget.is_zero() => "shrinking is turned off",
            (End::Timeout(limit), _) if *limit * FEWEST_TRIES > self.budget => {
                "each try would take the whole time limit"
            }
            _ if failing.case.stdin.len() > LARGEST_SHRUNK => "the input is over 16 MiB",
            (_, Err(why)) => return Ok(Err(why)),
            _ => {
                let source = Failing { case: session.loaded(prober.task, &failing.case)?, ..failing.clone() };
                let agrees = |case| session.accepts_answer(prober.task, &failing.case, case);
                match prober.run(&source, source.input(), Mode::Search, Duration::MAX)? {
                    Tried::Fails(again) if again.kind() == failing.kind() && agrees(&again.case)? => {
                        return Ok(Ok(again));
                    }
                    Tried::Fails(Failing { case, .. }) | Tried::Passes(case) if agrees(&case)? => FLAKY,
                    _ => "the reference differs from the vector too",
                }
            }
        };
        Ok(Err(why.to_owned()))
    }

    /// Gives each failure that was not shrunk the keys that could explain it, or else the commonest.
    fn close(mut self, why: &str) -> Closed {
        if let Some(first) = self.unexplained.front().filter(|_| self.found.is_empty()).cloned() {
            self.unexplained.pop_front();
            self.enter(Arc::clone(&first), vec![Reproducer::unshrunk((*first).clone(), why)]);
        }
        let mut counts: BTreeMap<&Key, usize> = BTreeMap::new();
        self.examined.iter().flat_map(|(_, keys)| keys).for_each(|key| *counts.entry(key).or_default() += 1);
        let mut by_count: Vec<Key> = counts.keys().map(|&key| key.clone()).collect();
        by_count.sort_by_key(|key| std::cmp::Reverse(counts[key]));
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

/// The reproducer of one failure by itself.
pub fn reproducer_of(prober: &Prober, failing: Failing, budget: Duration) -> Result<Reproducer> {
    if budget.is_zero() || failing.outcome.timed_out() || prober.reference(Mode::Search).is_err() {
        return Ok(Reproducer::unshrunk(failing, "it cannot be"));
    }
    Reproducer::shrunk(prober, &failing, &|smaller| smaller.signature == failing.signature, budget)
}

/// The first of the keys that could explain the failure.
fn explaining<'k>(mut keys: impl Iterator<Item = &'k Key>, failing: &Failing, prober: &Prober) -> Option<&'k Key> {
    let (input, features) = features_of(failing, prober);
    keys.find(|key| key.may_explain(input, &features))
}

/// The start of a failure's input, with its features.
fn features_of<'f>(failing: &'f Failing, prober: &Prober) -> (&'f [u8], BTreeSet<Feature>) {
    let input = &failing.input()[..failing.input().len().min(LARGEST_SAMPLE)];
    (input, twins::small_edits(input, prober.inputs.form).into_iter().map(|(feature, _)| feature).collect())
}

fn keep_smaller(kept: &mut Reproducer, new: Reproducer) {
    let order = |one: &Reproducer| {
        (!one.is_shrunk, one.minimal.case.stdin.len(), one.minimal.input().to_vec(), one.is_from_a_changed_case)
    };
    if (order(&new), rank(&new.source), &new.source.case.id) < (order(kept), rank(&kept.source), &kept.source.case.id) {
        *kept = new;
    }
}

/// What came of one bucket.
struct Closed {
    members: Vec<(Arc<Failing>, Vec<Key>)>,
    found: BTreeMap<Key, Reproducer>,
    unkept: Option<(Key, usize)>,
}

/// Shrinks failures of all the buckets in turn, until each is done or the deadline has passed.
pub fn search_all(searches: &[Mutex<Search>], threads: Threads, deadline: Instant) -> Result<()> {
    loop {
        let open: Vec<_> = searches.iter().filter(|search| !search.lock().unwrap().is_done()).collect();
        if open.is_empty() || Instant::now() >= deadline {
            return Ok(());
        }
        threads.map(&open, |search| if Instant::now() < deadline { search.lock().unwrap().step() } else { Ok(()) })?;
    }
}

/// The groups of one program on one task, the commonest first. `why` says why a failure was not shrunk.
pub fn of(searches: Vec<Search>, why: &str) -> Vec<Group> {
    let Some(&Search { prober, budget, .. }) = searches.first() else { return Vec::new() };
    let closed: Vec<Closed> = searches.into_iter().map(|search| search.close(why)).collect();
    let mut widened = key::widen(closed.iter().flat_map(|one| one.found.keys()).collect());
    // A failure that could not be shrunk is in a bucket for each of its changes, and is still shown once.
    let mut by_case = BTreeMap::new();
    for (key, reproducer) in closed.iter().flat_map(|one| &one.found).filter(|(_, one)| !one.is_shrunk) {
        widened.insert(key.clone(), by_case.entry(&reproducer.source.case.id).or_insert(key.clone()).clone());
    }
    let all = closed.iter().flat_map(|one| &one.found).map(|(key, reproducer)| (&widened[key], reproducer)).collect();
    // After an error the groups stay apart. Confirming them meets the same error, and reports it.
    let owners = undoing::owners(&prober, all, budget).unwrap_or_default();
    widened.values_mut().for_each(|key| *key = owners.get(key).unwrap_or(key).clone());
    let mut groups: BTreeMap<&Key, Group> = BTreeMap::new();
    for (key, reproducer) in closed.iter().flat_map(|one| &one.found) {
        let new = || Group {
            key: widened[key].clone(),
            reproducer: reproducer.clone(),
            ids: Vec::new(),
            count: 0,
            samples: Vec::new(),
        };
        keep_smaller(&mut groups.entry(&widened[key]).or_insert_with(new).reproducer, reproducer.clone());
    }
    let mut keys_by_case: BTreeMap<&str, (&Arc<Failing>, BTreeSet<&Key>)> = BTreeMap::new();
    for (failing, keys) in closed.iter().flat_map(|one| &one.members) {
        keys_by_case
            .entry(&failing.case.id)
            .or_insert((failing, BTreeSet::new()))
            .1
            .extend(keys.iter().map(|key| &widened[key]));
    }
    let mut members: Vec<_> = keys_by_case.into_values().collect();
    members.sort_by_key(|(failing, _)| rank(failing));
    for (failing, keys) in members {
        let is_sample = keys.len() == 1
            && failing.case.stdin.inline().is_some()
            && failing.input().len() + failing.outcome.stdout.len() <= LARGEST_SAMPLE;
        for group in groups.iter_mut().filter(|(key, _)| keys.contains(**key)).map(|(_, group)| group) {
            group.count += 1;
            group.ids.push(Arc::clone(&failing.case.id));
            group.samples.extend((is_sample && group.samples.len() < MOST_SAMPLES).then(|| Arc::clone(failing)));
        }
    }
    for (key, unkept) in closed.iter().flat_map(|one| &one.unkept) {
        groups.entry(&widened[key]).and_modify(|group| group.count += unkept);
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    groups.sort_by_key(|group| (group.key.signature.kind, std::cmp::Reverse(group.count)));
    groups
}
