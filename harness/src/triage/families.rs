//! Joins the keys of minimal inputs that differ only in details.
//!
//! Some bugs have several minimal inputs, with no way from one to another. A writer that escapes no key fails
//! `{"\n":0}`, `{"\"":0}` and `{"\\":0}`. So a key joins the family of the first smaller one with which it has a
//! [`Likeness`]. It joins no second family, as one input that shows two bugs would otherwise make them one.
//!
//! Keys with different kinds of failure or different messages are never alike. To accept `a//` and to print `a@/`
//! wrongly both need a `/`, and are still two bugs.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::branches::{self, Branch};
use super::changes::{self, ChangeClass, Excess};
use super::key::Key;
use super::probe::{Failing, Prober};
use super::reproducer::Reproducer;
use super::signature::Site;
use crate::input::form::Form;
use crate::input::tokens::{self, Class, Token};
use crate::model::verdict::Kind;
use crate::suite::Program;

/// It takes this many inputs with the same surroundings to make a family. `make planted` measures the choice.
const MANY: usize = 4;

#[derive(Debug)]
enum Likeness {
    /// A failure that could not be shrunk is in a bucket for each of its changes, and is still shown once.
    Case,
    /// No one edit mends the input, and it shows only what simpler failures show: it has two bugs in it.
    Mixture,
    /// They need the same parts, and have a change in common.
    Parts,
    /// They give the same message, or else the very same bytes are wrong.
    Effect,
    /// The same edits mend them, and the larger one is wrong in the smaller one's characters.
    Excess,
    /// They are two of [`MANY`] that differ in one symbol or number alone.
    Surroundings,
    /// What makes them fail leads both programs into the same code, and the larger one is wrong in the smaller one's
    /// characters. The code alone says too little: in one function a library may escape `:`, and spoil `é`.
    Branch,
}

/// What stands before and after one symbol or number, and whether the output is too short or too long.
type Surroundings<'a> = ([&'a [u8]; 2], Kind, Ordering);

struct Member<'a> {
    key: &'a Key,
    reproducer: &'a Reproducer,
    is_a_mixture: bool,
    /// Whether each of the other ports fails the input too.
    peers: Vec<bool>,
    /// The wrong bytes, each with those that they should be; nothing if they say too little.
    effect: Option<BTreeSet<[Vec<u8>; 2]>>,
    excess: Excess,
    surroundings: BTreeSet<Surroundings<'a>>,
    branch: Option<Branch>,
}

/// For each key, the first key of its family. It depends on the set of reproducers alone, and on no order.
/// `wants_lines` says whether lines of code may be measured.
pub fn heads(
    all: &BTreeMap<&Key, &Reproducer>,
    prober: &Prober,
    peers: &[&Program],
    wants_lines: bool,
) -> BTreeMap<Key, Key> {
    let peers = if all.len() > 1 { peers } else { &[] };
    let mut members: Vec<Member> = all.iter().map(|(key, one)| Member::of(key, one, prober, peers)).collect();
    members.iter_mut().for_each(|one| one.is_a_mixture = is_a_mixture(one.reproducer, all.values().copied()));
    members.sort_by_cached_key(|one| (one.is_a_mixture, one.reproducer.minimal.rank()));
    let mut counts = BTreeMap::<Surroundings, usize>::new();
    members.iter().flat_map(|one| &one.surroundings).for_each(|one| *counts.entry(*one).or_default() += 1);
    members.iter_mut().for_each(|one| one.surroundings.retain(|one| counts[one] >= MANY));

    let links = |members: &[Member]| -> Vec<_> {
        let link = |at: usize| (0..at).find_map(|smaller| Some((smaller, members[at].likeness(&members[smaller])?)));
        (0..members.len()).map(link).collect()
    };
    // Lines cost instrumented builds, so they are measured only if they could join something.
    let could_join = |at: usize| members[..at].iter().any(|smaller| members[at].goes_wrong_like(smaller));
    if wants_lines && links(&members).iter().enumerate().any(|(at, link)| link.is_none() && could_join(at)) {
        let branches = branches::of(prober, &members.iter().map(|one| one.reproducer).collect::<Vec<_>>());
        members.iter_mut().zip(branches).for_each(|(member, branch)| member.branch = branch);
    }
    let mut heads = BTreeMap::<Key, Key>::new();
    for (member, link) in members.iter().zip(links(&members)) {
        let head = link.map_or(member.key, |(smaller, likeness)| {
            let inputs = [&members[smaller], member].map(|one| String::from_utf8_lossy(one.reproducer.minimal.input()));
            tracing::debug!(?inputs, ?likeness, "these inputs differ only in details, so they are grouped");
            &heads[members[smaller].key]
        });
        heads.insert(member.key.clone(), head.clone());
    }
    heads
}

impl<'a> Member<'a> {
    fn of(key: &'a Key, reproducer: &'a Reproducer, prober: &Prober, peers: &[&Program]) -> Self {
        let (minimal, (no_peers, effect, excess, surroundings, branch)) = (&reproducer.minimal, Default::default());
        let member =
            Self { key, reproducer, is_a_mixture: false, peers: no_peers, effect, excess, surroundings, branch };
        if reproducer.needs.is_none() {
            return member;
        }
        let has_message = minimal.signature.site != Site::Unknown;
        let [expected, actual] = if has_message { [&[][..]; 2] } else { minimal.outputs() };
        let effect = changes::replacements(expected, actual);
        // Every bug of a validator puts `true` for `false`, or the other way round.
        let is_telling = has_message || !effect.iter().flatten().all(|text| is_a_label(text, minimal.input()));
        Self {
            peers: peers.iter().map(|peer| prober.is_failed_by(peer, &minimal.case)).collect(),
            effect: is_telling.then_some(effect),
            excess: prober.excess(minimal),
            surroundings: surroundings_in(minimal, actual.len().cmp(&expected.len()), prober.inputs.form),
            ..member
        }
    }

    fn likeness(&self, smaller: &Self) -> Option<Likeness> {
        let [ours, theirs] = [self.reproducer, smaller.reproducer];
        if self.is_a_mixture && is_part_of(theirs, ours) {
            return Some(Likeness::Mixture);
        }
        let Some((our_needs, their_needs)) = ours.needs.as_ref().zip(theirs.needs.as_ref()) else {
            let is_one_case = ours.source.case.id == theirs.source.case.id && !ours.is_shrunk && !theirs.is_shrunk;
            return (is_one_case && ours.minimal.kind() == theirs.minimal.kind()).then_some(Likeness::Case);
        };
        let has_its_effect = self.effect.is_some() && self.effect == smaller.effect && our_needs.may_hold(their_needs);
        let is_mended_alike = self.key.features == smaller.key.features && smaller.effect.is_some();
        let has_its_branch =
            || self.branch.as_ref().zip(smaller.branch.as_ref()).is_some_and(|(ours, theirs)| ours.holds(theirs));
        if !self.comes_from_the_site_of(smaller) {
            None
        } else if !self.surroundings.is_disjoint(&smaller.surroundings) {
            Some(Likeness::Surroundings)
        } else if our_needs.are_those_of(their_needs) && share_a_change(&ours.minimal, &theirs.minimal) {
            Some(Likeness::Parts)
        } else if has_its_effect {
            Some(Likeness::Effect)
        } else if self.goes_wrong_like(smaller) && is_mended_alike && !smaller.excess.is_empty() {
            Some(Likeness::Excess)
        } else {
            (self.goes_wrong_like(smaller) && has_its_branch()).then_some(Likeness::Branch)
        }
    }

    /// Whether the same ports fail both, and this port with one kind of failure and one message.
    fn comes_from_the_site_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|one| &one.reproducer.minimal.signature);
        (ours.kind, &ours.site, &self.peers) == (theirs.kind, &theirs.site, &other.peers)
    }

    fn goes_wrong_like(&self, smaller: &Self) -> bool {
        self.comes_from_the_site_of(smaller) && self.excess.is_superset(&smaller.excess)
    }
}

fn is_a_mixture<'a>(one: &Reproducer, all: impl Iterator<Item = &'a Reproducer>) -> bool {
    let shown = all.filter(|other| is_part_of(other, one)).flat_map(|other| &other.minimal.signature.changes);
    let changes = &one.minimal.signature.changes;
    one.is_shrunk && one.twin.is_none() && changes.len() > 1 && shown.collect::<BTreeSet<_>>().len() == changes.len()
}

/// Whether its output has some of the other's changes, and no more.
fn is_part_of(one: &Reproducer, other: &Reproducer) -> bool {
    let [some, all] = [one, other].map(|one| &one.minimal.signature.changes);
    !some.is_empty() && some.len() < all.len() && some.is_subset(all)
}

/// A rejection has no changes, and the length of a binary output says too little to count.
fn share_a_change(one: &Failing, other: &Failing) -> bool {
    let changes = &one.signature.changes;
    !changes.is_disjoint(&other.signature.changes)
        || changes.iter().all(|change| matches!(change.class, ChangeClass::Length(_)))
}

/// Whether the text is a word of the program's own, such as `true` or `invalid`, or a number that may serve as one.
fn is_a_label(text: &[u8], input: &[u8]) -> bool {
    let is_a_word = text.len() > 1 && text.iter().all(u8::is_ascii_alphabetic);
    matches!(text, b"0" | b"1" | b"-1")
        || is_a_word && memchr::memmem::find(&input.to_ascii_lowercase(), &text.to_ascii_lowercase()).is_none()
}

/// A word is left out, as it often chooses the code that runs.
fn surroundings_in(minimal: &Failing, length: Ordering, form: Form) -> BTreeSet<Surroundings<'_>> {
    let input = minimal.input().strip_suffix(b"\n").unwrap_or(minimal.input());
    let around = |Token { span, .. }| ([&input[..span.start], &input[span.end..]], minimal.kind(), length);
    let tokens = if form.is_binary { Vec::new() } else { tokens::of_input(input, form) };
    tokens.into_iter().filter(|token| token.class != Class::Word).map(around).collect()
}
