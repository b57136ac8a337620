//! Two failures are the same bug if their keys are equal.
//!
//! A key is the signature of a minimal input, with what its failure needs: the features that a passing
//! twin lacks, and the keywords that shrinking could not make plain.

use std::collections::BTreeSet;

use super::changes::Change;
use super::reproducer::Reproducer;
use super::signature::{Signature, Site};
use crate::input::form::Form;
use crate::input::twins::{self, Feature, Tier};
use crate::model::hash;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub signature: Signature,
    pub features: BTreeSet<Feature>,
    keywords: BTreeSet<Vec<u8>>,
}

impl Key {
    /// For failures that are told apart by their signatures alone.
    pub fn of_signature(signature: Signature) -> Self {
        Self { signature, features: BTreeSet::new(), keywords: BTreeSet::new() }
    }

    pub fn of(reproducer: &Reproducer, form: Form) -> Self {
        let key = Self::of_signature(reproducer.minimal.signature.clone());
        // It does not matter which input reaches the limits of a type of number.
        let changes = &key.signature.changes;
        let is_a_limit = !changes.is_empty() && changes.iter().all(Change::is_of_a_number_type);
        if key.signature.names_its_bug() || is_a_limit || !reproducer.is_shrunk {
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

    /// It stays the same from run to run, also when the line of a crash moves.
    pub fn id(&self, implementation: &str, task: &str) -> String {
        let mut key = self.clone();
        if let Site::Frame { line, .. } = &mut key.signature.site {
            *line = 0;
        }
        hash::short(format!("{implementation} {task} {key:?}"))[..10].to_owned()
    }
}
