//! The one place that says whether two failures are the same bug: they are if their keys are equal.
//!
//! A key is the signature of a minimal input, with what its failure needs: the features that a passing
//! twin lacks, and the keywords that shrinking could not make plain.
//!
//! Some bugs have many minimal inputs. A stemmer that does not count `u` as a vowel fails `uing`, `ued`,
//! `ubal` and dozens more, with another keyword in each. Where many keys differ only in such details, the
//! details are plainly not the cause. Those keys are [widened](widen) to what they share, here the letter `u`.

use std::collections::{BTreeMap, BTreeSet};

use super::changes::Change;
use super::reproducer::Reproducer;
use super::signature::{Signature, Site};
use crate::input::form::Form;
use crate::input::twins::{self, Feature, Tier};
use crate::model::hash;
use crate::model::verdict::Kind;

/// How many keys must share a feature before they are taken for one bug, if they have the same keywords
/// and if they do not. docs/performance.md has the benchmark by which these were chosen.
const MANY_ALIKE: usize = 3;
const MANY_UNALIKE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub signature: Signature,
    features: BTreeSet<Feature>,
    keywords: BTreeSet<Vec<u8>>,
}

impl Key {
    /// For failures that are told apart by their signatures alone.
    pub fn of_signature(signature: Signature) -> Self {
        Self { signature, features: BTreeSet::new(), keywords: BTreeSet::new() }
    }

    pub fn of(reproducer: &Reproducer, form: Form) -> Self {
        let key = Self::of_signature(reproducer.minimal.signature.clone());
        // The line at which a program crashes is the bug, whichever input leads there. Limits have no place at all.
        let is_enough = matches!(key.signature.site, Site::Frame { .. } | Site::StackOverflow)
            || !matches!(
                key.signature.kind,
                Kind::WrongOutput | Kind::WronglyRejects | Kind::WronglyAccepts | Kind::Crash
            );
        // Nor does it matter which input reaches the limits of a type of number.
        if is_enough
            || (!key.signature.changes.is_empty() && key.signature.changes.iter().all(Change::is_of_a_number_type))
            || !reproducer.is_shrunk
        {
            return key;
        }
        // Beyond the limits of a type, how large a number has to be is mostly where shrinking got stuck.
        let coarse = |feature: &Feature| {
            if matches!(feature, Feature::Huge | Feature::Beyond32Bits) { Feature::Large } else { *feature }
        };
        let features = reproducer.twin.iter().flat_map(|twin| &twin.features).map(coarse).collect();
        Self { features, keywords: twins::keywords(reproducer.minimal.input(), form), ..key }
    }

    /// Whether an input has all that this key needs, so that it may fail for this reason. `features` are the input's.
    pub fn may_explain(&self, input: &[u8], features: &BTreeSet<Feature>) -> bool {
        self.features.iter().all(|feature| feature.tier() > Tier::Symbols || features.contains(feature))
            && self.keywords.iter().all(|keyword| memchr::memmem::find(input, keyword).is_some())
    }

    /// How many of the things that this key needs an input has. `features` are the input's.
    pub fn needs_met(&self, input: &[u8], features: &BTreeSet<Feature>) -> usize {
        let keywords = self.keywords.iter().filter(|keyword| memchr::memmem::find(input, keyword).is_some());
        self.features.iter().filter(|one| one.tier() <= Tier::Symbols && features.contains(one)).count()
            + keywords.count()
    }

    /// It stays the same from run to run, also when the line of a crash moves.
    pub fn id(&self, implementation: &str, task: &str) -> String {
        let mut key = self.clone();
        if let Site::Frame { line, .. } = &mut key.signature.site {
            *line = 0;
        }
        hash::short(format!("{implementation} {task} {key:?}"))[..10].to_owned()
    }

    /// The keys that this one may be widened to, each with how many keys it takes for that.
    fn wider(&self) -> Vec<(Self, usize)> {
        let with = |feature: Feature, keywords: &BTreeSet<Vec<u8>>| Self {
            features: [feature].into(),
            keywords: keywords.clone(),
            ..self.clone()
        };
        // A bug in arithmetic shows on any number of numbers, so those give way sooner than words do.
        let words = self.keywords.iter().filter(|keyword| !keyword.iter().all(u8::is_ascii_digit)).cloned().collect();
        let mut features: BTreeSet<_> = self.features.iter().flat_map(|feature| [*feature, feature.family()]).collect();
        features.extend((features.is_empty() && !self.keywords.is_empty()).then_some(Feature::Part));
        let mut wider = Vec::new();
        for feature in features {
            wider.extend([(with(feature, &words), MANY_ALIKE), (with(feature, &BTreeSet::new()), MANY_UNALIKE)]);
        }
        wider
    }
}

/// The final key for each of the `keys`. It depends on the set alone, and on no order.
pub fn widen(keys: BTreeSet<&Key>) -> BTreeMap<Key, Key> {
    let mut sharing: BTreeMap<(Key, usize), Vec<&Key>> = BTreeMap::new();
    for &key in &keys {
        key.wider().into_iter().for_each(|wider| sharing.entry(wider).or_default().push(key));
    }
    let mut widened: BTreeMap<Key, Key> = BTreeMap::new();
    loop {
        sharing.values_mut().for_each(|keys| keys.retain(|key| !widened.contains_key(key)));
        sharing.retain(|(_, many), keys| keys.len() >= *many);
        let Some(((wider, _), narrow)) = sharing.iter().rev().max_by_key(|(_, keys)| keys.len()) else { break };
        tracing::debug!(?wider, ?narrow, "many keys differ only in details, so they are grouped");
        widened.extend(narrow.iter().map(|&key| (key.clone(), wider.clone())));
    }
    keys.into_iter().map(|key| (key.clone(), widened.get(key).unwrap_or(key).clone())).collect()
}
