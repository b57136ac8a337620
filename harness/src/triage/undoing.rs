//! Finds the groups whose minimal input only holds smaller ones.
//!
//! Where two bugs meet, or where one meets some harmless oddity, the output is wrong in a new way. Shrinking keeps
//! to that way, so `a%\n` may be minimal although `a%` fails too. An experiment tells whether such an input has a
//! cause of its own: the edit that mends the smaller input is made in the larger one, at the same place. If the
//! programs agree once all the smaller inputs in it are undone, or only an excused failure is left, it has none.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::key::Key;
use super::probe::{Failing, Prober, Tried};
use super::reproducer::Reproducer;
use crate::input::edits::edited;
use crate::input::twins::Tier;

/// The most tries for one input.
const MOST_TRIES: usize = 40;
/// In bytes. Nearly any short input can be found in a longer one.
const LONGEST_SEARCHED: usize = 200;

/// `all` are the reproducers, each with the key of its group. For each group that has no cause of its own, this
/// gives the group that it belongs to. It depends on the set of reproducers alone, and on no order.
pub fn owners(prober: &Prober, mut all: Vec<(&Key, &Reproducer)>, budget: Duration) -> Result<BTreeMap<Key, Key>> {
    all.retain(|(_, one)| one.is_shrunk && one.minimal.input().len() <= LONGEST_SEARCHED);
    all.sort_by_key(|(key, one)| (one.minimal.input().len(), one.minimal.input(), *key));
    let mut owners = BTreeMap::<&Key, &Key>::new();
    for (at, &(key, one)) in all.iter().enumerate() {
        if !owners.contains_key(key) {
            let smaller = &all[..all[..at].partition_point(|(_, other)| other.minimal.input() != one.minimal.input())];
            let owner = first_undone(prober, &one.minimal, smaller, Instant::now() + budget)?;
            owner
                .inspect(|owner| tracing::debug!(?key, ?owner, "the edits that mend smaller inputs mend this one too"));
            owners.insert(key, owner.map_or(key, |owner| owners[owner]));
        }
    }
    Ok(owners.into_iter().map(|(key, owner)| (key.clone(), owner.clone())).collect())
}

/// The key of the first smaller input that was undone, if undoing them made the programs agree.
fn first_undone<'k>(
    prober: &Prober,
    failing: &Failing,
    smaller: &[(&'k Key, &Reproducer)],
    deadline: Instant,
) -> Result<Option<&'k Key>> {
    let (mut open, mut seen) = (VecDeque::from([(failing.input().to_vec(), None)]), HashSet::new());
    while let Some((rest, first)) = open.pop_front() {
        // The first one must fail as this one does. The others may have been hidden by it.
        for &(key, one) in smaller.iter().filter(|(_, one)| first.is_some() || fails_alike(&one.minimal, failing)) {
            let Some(input) = undone(one, &rest).filter(|input| seen.insert(input.clone())) else { continue };
            if seen.len() > MOST_TRIES || Instant::now() >= deadline {
                return Ok(None);
            }
            match &*prober.try_input(failing, &input, deadline)? {
                Tried::Passes(case) | Tried::Excused(case) if case.exit == 0 => return Ok(first.or(Some(key))),
                Tried::Fails(_) => open.push_back((input, first.or(Some(key)))),
                _ => {}
            }
        }
    }
    Ok(None)
}

fn fails_alike(one: &Failing, other: &Failing) -> bool {
    one.kind() == other.kind() && one.signature.site.is_same(&other.signature.site, [one.input(), other.input()])
}

/// `input` with the edit that leads from the smaller input to its twin, if it holds the smaller input's characters
/// in their order. The edit must take one telling character away. One that adds something, or changes a number,
/// may mend anything by chance.
fn undone(smaller: &Reproducer, input: &[u8]) -> Option<Vec<u8>> {
    let twin = smaller.twin.as_ref()?;
    let tier = twin.feature.tier();
    let [ours, twin, input] = [smaller.minimal.input(), &twin.input, input].map(|bytes| str::from_utf8(bytes).ok());
    let (ours, twin, input): (Vec<char>, Vec<char>, &str) = (ours?.chars().collect(), twin?.chars().collect(), input?);
    let mut rest = input.char_indices();
    let find = |&wanted: &char| rest.find(|&(_, c)| stands_for(wanted, c)).map(|(at, c)| at..at + c.len_utf8());
    let places: Vec<Range<usize>> = ours.iter().map(find).collect::<Option<_>>()?;

    let start = ours.iter().zip(&twin).take_while(|(a, b)| a == b).count();
    let kept = ours[start..].iter().rev().zip(twin[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let &[trigger] = &ours[start..ours.len() - kept] else { return None };
    if trigger.is_ascii_digit() || (tier > Tier::Spelling && !trigger.is_whitespace()) {
        return None;
    }
    let new = String::from_iter(&twin[start..twin.len() - kept]);
    Some(edited(input.as_bytes(), vec![(places[start].clone(), new.into())]))
}

/// Shrinking leaves an `a` where any letter or digit would do. It cannot always make white space plain.
fn stands_for(plain: char, other: char) -> bool {
    plain == other
        || (plain == 'a' && other.is_ascii_alphanumeric())
        || (plain.is_whitespace() && other.is_whitespace())
}
