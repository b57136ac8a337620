//! Joins the keys of minimal inputs that differ only in details.
//!
//! Some bugs have several minimal inputs, with no way from one to another. A writer that escapes no key fails
//! `{"\n":0}`, `{"\"":0}` and `{"\\":0}`. So each reproducer is also described by its input with one detail left open,
//! and by its wrong output alone. Those with an equal description are a family, if there are enough of them.
//! So are two inputs that are much alike, if no input between them passes.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::time::Instant;

use super::key::Key;
use super::probe::{Failing, Prober, Tried};
use super::reproducer::Reproducer;
use super::signature::{Signature, Site};
use crate::input::crossings::{self, Between};
use crate::input::form::Form;
use crate::input::tokens::{self, Class};
use crate::input::twins::{Feature, Tier};
use crate::model::diff;
use crate::model::sets::Sets;
use crate::model::verdict::Kind;

/// In bytes. An input that would not shrink below this has no family.
pub const LONGEST: usize = 200;
/// It takes this many members to make a family that shares little. `make planted` measures the choice.
const MANY: usize = 4;
/// Two bugs are seldom wrong in the same way in this many bytes, unless those spell a word such as `false`.
const MANY_BYTES: usize = 6;

/// Whether each of the other ports fails the input too.
pub type Peers = Vec<bool>;
type Member<'a> = (&'a Key, &'a Reproducer);

/// What the members of a family have in common, besides their kind.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shared<'a> {
    /// A failure that could not be shrunk is in a bucket for each of its changes, and is still shown once.
    Case(&'a str),
    /// What stands before and after one detail of the input, and one more thing.
    Input([&'a [u8]; 2], Look<'a>),
    /// The message, or else the very bytes that are wrong and those that they should be.
    Effect(&'a Site, [&'a [u8]; 2], &'a Peers),
    /// The outlines of those bytes.
    Outlines(&'a Signature, [Vec<u8>; 2], &'a Peers),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Look<'a> {
    Signature(&'a Signature),
    Trigger(&'a BTreeSet<Feature>),
    /// The output is shorter than it should be, or as long, or longer.
    Length(Ordering),
}

/// For each key, the first key of its family. It depends on the set of reproducers alone, and on no order.
pub fn heads(
    all: &BTreeMap<&Key, &Reproducer>,
    prober: &Prober,
    peers: &dyn Fn(&Failing) -> Peers,
    deadline: Instant,
) -> BTreeMap<Key, Key> {
    let mut all: Vec<Member> = all.iter().map(|(key, one)| (*key, *one)).collect();
    all.sort_by_key(|(_, one)| (one.minimal.input().len(), one.minimal.input()));
    let may_join = |(_, one): Member| {
        all.len() > 1 && one.is_shrunk && one.minimal.input().len() <= LONGEST && !one.minimal.signature.names_its_bug()
    };
    let peers: Vec<Option<Peers>> =
        all.iter().map(|&member| may_join(member).then(|| peers(&member.1.minimal))).collect();
    let mut sets = Sets::new(all.len());
    join_by_descriptions(&all, &peers, prober.inputs.form, &mut sets);
    let pairs = (0..all.len()).flat_map(|larger| (0..larger).map(move |smaller| [smaller, larger]));
    for [smaller, larger] in pairs.take_while(|_| Instant::now() < deadline) {
        let pair = [smaller, larger].map(|at| all[at].1);
        let is_open =
            peers[larger].is_some() && peers[smaller] == peers[larger] && sets.first(smaller) != sets.first(larger);
        if is_open && fails_all_between(prober, pair, deadline) {
            let inputs = pair.map(|one| String::from_utf8_lossy(one.minimal.input()));
            tracing::debug!(?inputs, "no input between these passes, so they are grouped");
            sets.join(smaller, larger);
        }
    }
    all.iter().enumerate().map(|(at, (key, _))| ((*key).clone(), all[sets.first(at)].0.clone())).collect()
}

/// A member without `peers` is described by nothing but its case.
fn join_by_descriptions(all: &[Member], peers: &[Option<Peers>], form: Form, sets: &mut Sets) {
    let mut families = BTreeMap::<(Kind, Shared), Vec<usize>>::new();
    for (at, &member) in all.iter().enumerate() {
        let unshrunk = (!member.1.is_shrunk).then(|| Shared::Case(&member.1.source.case.id));
        for shared in peers[at].iter().flat_map(|peers| descriptions(member, form, peers)).chain(unshrunk) {
            families.entry((member.1.minimal.kind(), shared)).or_default().push(at);
        }
    }
    for ((_, shared), members) in &families {
        let fits = |larger: usize, smaller: usize| match shared {
            Shared::Input(_, Look::Length(_)) | Shared::Outlines(..) => members.len() >= MANY,
            Shared::Effect(_, bytes, _) => is_rare(&bytes.concat()) || may_hold(all[larger], all[smaller]),
            Shared::Input(..) | Shared::Case(_) => true,
        };
        for (at, &member) in members.iter().enumerate() {
            let Some(&smaller) = members[..at].iter().find(|&&smaller| fits(member, smaller)) else { continue };
            let inputs = [smaller, member].map(|at| String::from_utf8_lossy(all[at].1.minimal.input()));
            tracing::debug!(?inputs, ?shared, "these inputs differ only in details, so they are grouped");
            sets.join(smaller, member);
        }
    }
}

/// Every part of a minimal input is needed. If two had different causes, some input between them would lack both, and
/// pass. One that the reference and the program both reject says nothing, so enough of them must fail. But shrinking
/// never changes the kind of a failure: for two kinds it is enough that the larger text only adds to the smaller, and
/// needs nothing new.
fn fails_all_between(prober: &Prober, pair: [&Reproducer; 2], deadline: Instant) -> bool {
    let [smaller, larger] = pair.map(|one| &one.minimal);
    let kinds = [smaller.kind(), larger.kind()];
    // A program that checks too little accepts the broken remains of any input.
    let may_be_remains = smaller.case.exit != 0 && larger.case.exit == 0;
    let names_two_checks = kinds == [Kind::WronglyRejects; 2]
        && !smaller.signature.site.is_same(&larger.signature.site, [smaller.input(), larger.input()]);
    if may_be_remains || names_two_checks || !kinds.iter().all(|kind| kind.is_mismatch()) {
        return false;
    }
    let form = prober.inputs.form;
    let needs_nothing_new = kinds[0] != kinds[1] && !form.is_binary && named(pair[1]).is_subset(&named(pair[0]));
    let (enough, inputs) = match crossings::between(smaller.input(), larger.input(), form) {
        Between::Additions(inputs) => (if needs_nothing_new { 0 } else { 2 }, inputs),
        Between::Crossings(inputs) => (inputs.len().div_ceil(2).max(2), inputs),
        Between::Nothing => return false,
    };
    let mut failing = 0;
    for input in inputs {
        match prober.try_input(smaller, &input, deadline).as_deref() {
            Ok(Tried::Passes(case)) if case.exit == 0 => return false,
            Ok(Tried::Fails(one)) => failing += usize::from(kinds.contains(&one.kind())),
            _ => {}
        }
    }
    failing >= enough
}

/// The features that it needs, of those that have a name.
fn named(one: &Reproducer) -> BTreeSet<Feature> {
    one.needs.iter().copied().filter(|one| one.tier() <= Tier::Symbols).collect()
}

fn is_rare(bytes: &[u8]) -> bool {
    bytes.len() >= MANY_BYTES && !bytes.iter().all(u8::is_ascii_alphabetic)
}

/// Whether the first input may be the second with more around it: it has its keywords, and needs nothing else instead.
fn may_hold((key, one): Member, (smaller_key, smaller): Member) -> bool {
    let [ours, theirs] = [one, smaller].map(named);
    key.keywords.is_superset(&smaller_key.keywords)
        && (ours.is_empty() || theirs.is_empty() || !ours.is_disjoint(&theirs))
}

fn descriptions<'a>((key, one): Member<'a>, form: Form, peers: &'a Peers) -> BTreeSet<Shared<'a>> {
    let (Failing { case, outcome, signature, .. }, input) = (&one.minimal, one.minimal.input());
    let has_message = signature.site != Site::Unknown;
    let [expected, actual] =
        if has_message { [&[][..]; 2] } else { [case.stdout.inline().unwrap_or_default(), &outcome.stdout] };
    let wrong = diff::without_common_ends(expected, actual);
    let mut all = BTreeSet::from([Shared::Effect(&signature.site, wrong, peers)]);
    all.extend(signature.is_distinctive().then(|| Shared::Outlines(signature, wrong.map(tokens::outline), peers)));

    let input = if form.is_binary { input } else { input.strip_suffix(b"\n").unwrap_or(input) };
    let all_but = |span: &Range<usize>, look| Shared::Input([&input[..span.start], &input[span.end..]], look);
    let each_byte = |span: Range<usize>| span.map(|at| all_but(&(at..at + 1), Look::Signature(signature)));
    if form.is_binary {
        // The first byte mostly says what the rest is.
        all.extend(each_byte(1..input.len()));
        return all;
    }
    for tokens::Token { class, span, .. } in tokens::of_input(input) {
        // A whole word is often a command, and two commands may well be wrong alike. So may two escapes that each
        // lose their backslash.
        let is_the_cause = match class {
            Class::Word => !has_message,
            _ => wrong.iter().any(|bytes| !bytes.is_empty() && input[span.clone()].starts_with(bytes)),
        };
        all.extend((!is_the_cause).then(|| all_but(&span, Look::Signature(signature))));
        if class == Class::Word {
            all.extend(each_byte(span));
        } else {
            all.extend(key.trigger().map(|trigger| all_but(&span, Look::Trigger(trigger))));
            all.insert(all_but(&span, Look::Length(actual.len().cmp(&expected.len()))));
        }
    }
    all
}
