//! Sorts the failures of one program on one task into groups, by the keys that the searches gave them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::key::Key;
use super::probe::Failing;
use super::reproducer::Reproducer;
use super::search::{Closed, Search, plainness};
use super::{families, needs};
use crate::model::case::Bytes;
use crate::suite::Program;

const MOST_SAMPLES: usize = 24;
const LARGEST_SAMPLE: usize = 8 << 10;

/// The failures that have one key.
pub struct Group {
    pub key: Key,
    /// That of the smallest minimal input.
    pub reproducer: Reproducer,
    /// The minimal inputs of the other keys of its family, smallest first.
    pub variants: Vec<Bytes>,
    pub ids: Vec<Arc<str>>,
    pub count: usize,
    /// Some of its failures that show no other bug, for hints to be held against.
    pub samples: Vec<Arc<Failing>>,
}

impl Group {
    pub fn new(key: Key, reproducer: Reproducer) -> Self {
        Self { key, reproducer, variants: Vec::new(), ids: Vec::new(), count: 0, samples: Vec::new() }
    }
}

/// The groups of one program on one task, the commonest first. `peers` are the other ports.
pub fn of(searches: Vec<Search>, peers: &[&Program], wants_lines: bool) -> Vec<Group> {
    let Some(&Search { prober, .. }) = searches.first() else { return Vec::new() };
    let closed: Vec<Closed> = searches.into_iter().map(Search::close).collect();
    let mut found: Vec<(&Key, &Reproducer)> = closed.iter().flat_map(|one| &one.found).collect();
    found.sort_by_key(|(_, one)| plainness(one));
    let plainest: BTreeMap<&Key, &Reproducer> = found.iter().rev().copied().collect();
    let heads = families::heads(&plainest, &prober, peers, wants_lines);
    let mut groups: BTreeMap<&Key, Group> = BTreeMap::new();
    for (key, one) in found {
        let (head, input) = (&heads[key], one.minimal.input());
        let group = groups.entry(head).or_insert_with(|| Group::new(head.clone(), plainest[head].clone()));
        let is_this = |known: &[u8]| known == input || [known, b"\n"].concat() == input;
        let is_known = is_this(group.reproducer.minimal.input()) || group.variants.iter().any(|known| is_this(known));
        group.variants.extend((one.is_shrunk && input.len() <= needs::LONGEST && !is_known).then(|| input.into()));
    }
    let mut keys_by_case: BTreeMap<&str, (&Arc<Failing>, BTreeSet<&Key>)> = BTreeMap::new();
    for (failing, keys) in closed.iter().flat_map(|one| &one.members) {
        keys_by_case
            .entry(&failing.case.id)
            .or_insert((failing, BTreeSet::new()))
            .1
            .extend(keys.iter().map(|key| &heads[key]));
    }
    let mut members: Vec<_> = keys_by_case.into_values().collect();
    members.sort_by_cached_key(|(failing, _)| failing.rank());
    for (failing, keys) in members {
        let is_sample = keys.len() == 1
            && failing.case.stdin.inline().is_some()
            && failing.input().len() + failing.outcome.stdout.len() <= LARGEST_SAMPLE;
        for group in groups.iter_mut().filter(|(key, _)| keys.contains(**key)).map(|(_, group)| group) {
            group.count += 1;
            group.ids.push(Arc::clone(&failing.case.id));
            let is_sample = is_sample && failing.kind() == group.reproducer.minimal.kind();
            group.samples.extend((is_sample && group.samples.len() < MOST_SAMPLES).then(|| Arc::clone(failing)));
        }
    }
    for (key, unkept) in closed.iter().flat_map(|one| &one.unkept) {
        groups.entry(&heads[key]).and_modify(|group| group.count += unkept);
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    groups.sort_by_key(|group| (group.key.signature.kind, Reverse(group.count)));
    groups
}
