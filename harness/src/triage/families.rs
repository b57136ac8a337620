//! Joins the keys of minimal inputs that differ only in details.
//!
//! Some bugs have several minimal inputs, with no way from one to another. A writer that escapes no key fails
//! `{"\n":0}`, `{"\"":0}` and `{"\\":0}`. So each reproducer is also described in a few coarser ways, which
//! [`Shared`] lists. Those with an equal description are a family.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::changes::{self, ChangeClass};
use super::key::Key;
use super::needs::{Needs, Part};
use super::probe::Failing;
use super::reproducer::Reproducer;
use super::signature::Site;
use crate::input::form::Form;
use crate::input::tokens::{self, Class, Token};
use crate::input::twins::Feature;
use crate::model::sets::Sets;
use crate::model::verdict::Kind;

/// It takes this many members to make a family that shares little. `make planted` measures the choice.
const MANY: usize = 4;

/// Whether each of the other ports fails the input too.
pub type Peers = Vec<bool>;

/// What the members of a family have in common.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shared<'a> {
    /// A failure that could not be shrunk is in a bucket for each of its changes, and is still shown once.
    Case(Kind, &'a str),
    /// The parts that they need.
    Parts(&'a BTreeSet<Part>, &'a Peers),
    /// All their parts that are not plain, in any order and number. A bug in an algorithm often needs only some pattern
    /// of equal and unequal values, and there are many. It takes [`MANY`].
    Vocabulary(Kind, &'a Site, &'a BTreeSet<Part>, &'a Peers),
    /// What the program overlooks. The kind may differ, as a misread input can be answered wrongly or be accepted.
    Overlooked(&'a BTreeSet<Feature>, &'a Peers),
    /// What it should overlook.
    Misleading(&'a BTreeSet<Feature>, &'a Peers),
    /// The message, or else the very bytes that are wrong and those that they should be.
    Effect(Kind, &'a Site, BTreeSet<[Vec<u8>; 2]>, &'a Peers),
    /// What stands before and after one symbol or number, and whether the output is too short or too long. It takes
    /// [`MANY`]. A word is left out, as it often chooses the code that runs.
    Surroundings([&'a [u8]; 2], Kind, Ordering),
}

/// For each key, the first key of its family. It depends on the set of reproducers alone, and on no order.
pub fn heads(all: &BTreeMap<&Key, &Reproducer>, form: Form, peers: &dyn Fn(&Failing) -> Peers) -> BTreeMap<Key, Key> {
    let mut all: Vec<(&Key, &Reproducer)> = all.iter().map(|(key, one)| (*key, *one)).collect();
    all.sort_by_cached_key(|(_, one)| one.minimal.rank());
    let known: Vec<Option<(&Needs, Peers)>> =
        all.iter().map(|(_, one)| Some((one.needs.as_ref().filter(|_| all.len() > 1)?, peers(&one.minimal)))).collect();
    let mut families = BTreeMap::<Shared, Vec<usize>>::new();
    for (at, (_, one)) in all.iter().enumerate() {
        let unshrunk = (!one.is_shrunk).then(|| Shared::Case(one.minimal.kind(), &one.source.case.id));
        let described = known[at].iter().flat_map(|(needs, peers)| descriptions(&one.minimal, needs, peers, form));
        described.chain(unshrunk).for_each(|shared| families.entry(shared).or_default().push(at));
    }
    let mut sets = Sets::new(all.len());
    for (shared, members) in &families {
        let fits = |larger: usize, smaller: usize| {
            let both = [larger, smaller].map(|at| &all[at].1.minimal);
            match (shared, &known[larger], &known[smaller]) {
                (Shared::Vocabulary(..) | Shared::Surroundings(..), ..) if members.len() < MANY => false,
                (Shared::Vocabulary(..), ..) => look_alike(both),
                (Shared::Parts(parts, _), ..) => fail_alike(both, parts),
                (Shared::Overlooked(..) | Shared::Misleading(..), ..) => !name_two_checks(both),
                (Shared::Effect(..), Some((larger, _)), Some((smaller, _))) => larger.may_hold(smaller),
                _ => true,
            }
        };
        for (at, &member) in members.iter().enumerate() {
            let Some(&smaller) = members[..at].iter().find(|&&smaller| fits(member, smaller)) else { continue };
            let inputs = [smaller, member].map(|at| String::from_utf8_lossy(all[at].1.minimal.input()));
            tracing::debug!(?inputs, ?shared, "these inputs differ only in details, so they are grouped");
            sets.join(smaller, member);
        }
    }
    all.iter().enumerate().map(|(at, (key, _))| ((*key).clone(), all[sets.first(at)].0.clone())).collect()
}

/// Whether the messages of two failures of one kind differ. Two checks may well look at the same character.
fn name_two_checks([one, other]: [&Failing; 2]) -> bool {
    one.kind() == other.kind() && !one.signature.site.is_same(&other.signature.site, [one.input(), other.input()])
}

/// Whether two failures that need these `parts` look like one bug. A misread symbol can give a wrong output or a
/// rejection. A word is often a command, which all the bugs behind it need.
fn fail_alike([one, other]: [&Failing; 2], parts: &BTreeSet<Part>) -> bool {
    if one.kind() != other.kind() {
        let has_a_word = parts.iter().any(|part| part.class == Some(Class::Word) && !part.is_plain);
        return !has_a_word && one.kind() != Kind::Crash && other.kind() != Kind::Crash;
    }
    !name_two_checks([one, other]) && look_alike([one, other])
}

/// Whether their outputs have a change in common. The length of a binary output says too little to count.
fn look_alike(both: [&Failing; 2]) -> bool {
    let [ours, theirs] = both.map(|failing| &failing.signature.changes);
    ours.iter().all(|change| matches!(change.class, ChangeClass::Length(_))) || !ours.is_disjoint(theirs)
}

/// Whether the text is a word of the program's own, such as `true` or `invalid`, or a number that may serve as one.
fn is_a_label(text: &[u8], input: &[u8]) -> bool {
    let is_a_word = text.len() > 1 && text.iter().all(u8::is_ascii_alphabetic);
    matches!(text, b"0" | b"1" | b"-1")
        || is_a_word && memchr::memmem::find(&input.to_ascii_lowercase(), &text.to_ascii_lowercase()).is_none()
}

fn descriptions<'a>(minimal: &'a Failing, needs: &'a Needs, peers: &'a Peers, form: Form) -> Vec<Shared<'a>> {
    let (Failing { case, outcome, signature, .. }, input, kind) = (minimal, minimal.input(), minimal.kind());
    let has_message = signature.site != Site::Unknown;
    let [expected, actual] =
        if has_message { [&[][..]; 2] } else { [case.stdout.inline().unwrap_or_default(), &outcome.stdout] };
    let effect = changes::replacements(expected, actual);
    // Every bug of a validator puts `true` for `false`, or the other way round.
    let is_telling = has_message || !effect.iter().flatten().all(|text| is_a_label(text, input));
    let mut all = vec![Shared::Vocabulary(kind, &signature.site, &needs.vocabulary, peers)];
    all.extend(is_telling.then_some(Shared::Effect(kind, &signature.site, effect, peers)));
    all.extend(needs.parts.iter().any(|part| !part.is_plain).then_some(Shared::Parts(&needs.parts, peers)));
    all.extend((!needs.overlooked.is_empty()).then_some(Shared::Overlooked(&needs.overlooked, peers)));
    all.extend((!needs.misleading.is_empty()).then_some(Shared::Misleading(&needs.misleading, peers)));
    if !form.is_binary {
        let (input, length) = (input.strip_suffix(b"\n").unwrap_or(input), actual.len().cmp(&expected.len()));
        let around =
            |Token { span, .. }| Shared::Surroundings([&input[..span.start], &input[span.end..]], kind, length);
        all.extend(tokens::of_input(input, form).into_iter().filter(|one| one.class != Class::Word).map(around));
    }
    all
}
