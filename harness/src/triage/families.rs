//! Joins the keys of minimal inputs that differ only in details.
//!
//! Some bugs have several minimal inputs, with no way from one to another. A writer that escapes no key fails
//! `{"\n":0}`, `{"\"":0}` and `{"\\":0}`. So each reproducer is also described with something left out, such as one
//! character of its input. Those with an equal description are a family, if there are enough of them.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::key::Key;
use super::probe::Failing;
use super::reproducer::Reproducer;
use super::signature::{Signature, Site};
use crate::input::form::Form;
use crate::input::tokens::{self, Class};
use crate::input::twins::{Feature, Tier};
use crate::model::diff;
use crate::model::sets::Sets;
use crate::model::verdict::Kind;

/// In bytes. An input that would not shrink below this has no family.
pub const LONGEST: usize = 200;

/// The message of a failure, or else the very bytes that are wrong, with those that they should be.
type Effect<'a> = (&'a Site, [&'a [u8]; 2]);
/// What stands before and after one detail of an input.
type Around<'a> = [&'a [u8]; 2];

/// What the members of a family have in common, besides their kind.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shared<'a> {
    /// A failure that could not be shrunk is in a bucket for each of its changes, and is still shown once.
    Case(&'a str),
    Input(&'a [u8]),
    AllButADetailAndEffect(Around<'a>, Effect<'a>),
    AllButACharacterAndTrigger(Around<'a>, &'a BTreeSet<Feature>),
    AllButAByteAndSignature(Around<'a>, &'a Signature),
    /// The output is shorter than it should be for all of them, or as long, or longer.
    AllButACharacterAndLength(Around<'a>, Ordering),
    /// Each fails for one character, wherever that stands.
    SignatureAndKeywords(&'a Signature, &'a BTreeSet<Vec<u8>>),
    /// This and the next two say little of the input, so the same other ports must fail it too. Of the inputs with one
    /// effect, each joins only the smallest that it `may_hold`.
    Effect(Effect<'a>, Vec<bool>),
    TriggerAndEffect(&'a BTreeSet<Feature>, Effect<'a>, Vec<bool>),
    SignatureAndOutlines(&'a Signature, [Vec<u8>; 2], Vec<bool>),
}

impl Shared<'_> {
    /// The less they share, the more members it takes. docs/performance.md has the benchmark that chose these.
    fn fewest_members(&self) -> usize {
        match self {
            Self::AllButACharacterAndLength(..) | Self::SignatureAndKeywords(..) | Self::SignatureAndOutlines(..) => 4,
            _ => 2,
        }
    }
}

/// For each key, the first key of its family. `peers_fail` tells which other programs fail an input too. The result
/// depends on the set of reproducers alone, and on no order.
pub fn heads(
    all: &BTreeMap<&Key, &Reproducer>,
    form: Form,
    peers_fail: &dyn Fn(&Failing) -> Vec<bool>,
) -> BTreeMap<Key, Key> {
    let mut all: Vec<(&Key, &Reproducer)> = all.iter().map(|(key, one)| (*key, *one)).collect();
    all.sort_by_key(|(_, one)| (one.minimal.input().len(), one.minimal.input()));
    let mut families = BTreeMap::<(Kind, Shared), Vec<usize>>::new();
    for (at, (key, one)) in all.iter().enumerate().filter(|_| all.len() > 1) {
        for shared in descriptions(key, one, form, peers_fail) {
            families.entry((one.minimal.kind(), shared)).or_default().push(at);
        }
    }
    let mut sets = Sets::new(all.len());
    for ((_, shared), members) in families.iter().filter(|((_, one), members)| members.len() >= one.fewest_members()) {
        for (at, &member) in members.iter().enumerate() {
            let fits =
                |&&smaller: &&usize| !matches!(shared, Shared::Effect(..)) || may_hold(all[member], all[smaller]);
            let Some(&smaller) = members[..at].iter().find(fits) else { continue };
            let inputs = [smaller, member].map(|at| String::from_utf8_lossy(all[at].1.minimal.input()));
            tracing::debug!(?inputs, ?shared, "these inputs differ only in details, so they are grouped");
            sets.join(smaller, member);
        }
    }
    all.iter().enumerate().map(|(at, (key, _))| ((*key).clone(), all[sets.first(at)].0.clone())).collect()
}

/// Whether the first input may be the second with more around it: it has its keywords, and needs nothing else instead.
fn may_hold((key, one): (&Key, &Reproducer), (smaller_key, smaller): (&Key, &Reproducer)) -> bool {
    let named = |one: &Reproducer| one.needs.iter().copied().filter(|one| one.tier() <= Tier::Symbols).collect();
    let [ours, theirs]: [BTreeSet<Feature>; 2] = [one, smaller].map(named);
    key.keywords.is_superset(&smaller_key.keywords)
        && (ours.is_empty() || theirs.is_empty() || !ours.is_disjoint(&theirs))
}

fn descriptions<'a>(
    key: &'a Key,
    one: &'a Reproducer,
    form: Form,
    peers_fail: &dyn Fn(&Failing) -> Vec<bool>,
) -> BTreeSet<Shared<'a>> {
    let Failing { case, outcome, signature, .. } = &one.minimal;
    let input = one.minimal.input();
    if !one.is_shrunk {
        return [Shared::Case(&one.source.case.id)].into();
    } else if input.len() > LONGEST || signature.names_its_bug() {
        return BTreeSet::new();
    }
    let input = if form.is_binary { input } else { input.strip_suffix(b"\n").unwrap_or(input) };
    let has_message = signature.site != Site::Unknown;
    let [expected, actual] =
        if has_message { [&[][..]; 2] } else { [case.stdout.inline().unwrap_or_default(), &outcome.stdout] };
    let (effect, trigger) = ((&signature.site, diff::without_common_ends(expected, actual)), key.trigger());
    let peers = peers_fail(&one.minimal);
    let mut all = BTreeSet::from([Shared::Input(input), Shared::Effect(effect, peers.clone())]);
    if trigger.is_some_and(|all| all.len() == 1 && all.iter().all(|one| one.is_of_a_character())) {
        all.insert(Shared::SignatureAndKeywords(signature, &key.keywords));
    }
    if signature.is_distinctive() {
        all.extend(trigger.map(|trigger| Shared::TriggerAndEffect(trigger, effect, peers.clone())));
        all.insert(Shared::SignatureAndOutlines(signature, effect.1.map(tokens::outline), peers));
    }
    let around = |span: Range<usize>| [&input[..span.start], &input[span.end..]];
    let with_effect = |span| Shared::AllButADetailAndEffect(around(span), effect);
    let each_byte = |span: Range<usize>| span.map(|at| with_effect(at..at + 1));
    if form.is_binary {
        all.extend(each_byte(0..input.len()));
        // The first byte mostly says what the rest is.
        all.extend((1..input.len()).map(|at| Shared::AllButAByteAndSignature(around(at..at + 1), signature)));
        return all;
    }
    for token in tokens::of_input(input) {
        if token.class == Class::Word {
            // A whole word is often a command, and two commands may well be off by the same digit.
            all.extend(each_byte(token.span.clone()).chain(has_message.then(|| with_effect(token.span))));
        } else {
            // Two escapes that each lose their backslash are not wrong in the same way.
            let is_its_own = |bytes: &&[u8]| !bytes.is_empty() && input[token.span.clone()].starts_with(bytes);
            all.extend((!effect.1.iter().any(is_its_own)).then(|| with_effect(token.span.clone())));
            all.extend(trigger.map(|trigger| Shared::AllButACharacterAndTrigger(around(token.span.clone()), trigger)));
            all.insert(Shared::AllButACharacterAndLength(around(token.span), actual.len().cmp(&expected.len())));
        }
    }
    all
}
