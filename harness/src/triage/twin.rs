//! Finds out by experiment what a failure needs: it makes small edits, and sees after which the programs agree.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::probe::{Failing, Prober, Tried};
use crate::exec::executor::Mode;
use crate::input::edits::{Edit, edited};
use crate::input::twins::{self, Feature, Tier};

/// A long input that would not shrink has thousands of small edits, and the first ones stand for the rest.
const MOST_EDITS: usize = 400;

#[derive(Clone)]
pub struct Twin {
    pub input: Vec<u8>,
    /// What the edit takes away, and where.
    pub feature: Feature,
    pub offset: usize,
    /// That, and the other features as telling as it whose edits make the input pass too.
    pub features: BTreeSet<Feature>,
}

impl Twin {
    pub fn of(input: Vec<u8>, feature: Feature, offset: usize) -> Self {
        Self { input, feature, offset, features: [feature].into() }
    }
}

/// All the features that the failure `needs`.
pub fn all_needs(prober: &Prober, failing: &Failing, deadline: Instant) -> BTreeSet<Feature> {
    let mut all = twins::features(failing.input(), prober.inputs.form);
    // The first two would only keep the input large.
    all.retain(|&one| !matches!(one, Feature::Part | Feature::Large) && needs(prober, failing, one, deadline));
    all
}

/// Whether the programs agree once the feature is taken away at some place. It is no matter of a character if the
/// input passes without it, but fails with an `a` in its place.
pub fn needs(prober: &Prober, failing: &Failing, feature: Feature, deadline: Instant) -> bool {
    let mut edits = twins::small_edits(failing.input(), prober.inputs.form);
    edits.retain(|(own, _)| *own == feature);
    let places = edits.chunk_by(|(_, one), (_, other)| one.0 == other.0);
    places.take(MOST_EDITS).take_while(|_| Instant::now() < deadline).any(|edits| {
        let tried = |(_, edit): &(Feature, Edit)| {
            prober.try_input(failing, &edited(failing.input(), vec![edit.clone()]), deadline).ok()
        };
        let all: Vec<_> = edits.iter().filter_map(tried).collect();
        all.iter().any(|one| matches!(&**one, Tried::Passes(case) if case.exit == 0))
            && (feature.tier() > Tier::Symbols || !all.iter().any(|one| matches!(&**one, Tried::Fails(_))))
    })
}

/// The first small edit after which the reference accepts the input and the program agrees. That both reject a
/// broken input would say nothing of the bug.
pub fn find(prober: &Prober, failing: &Failing, deadline: Instant) -> Result<Option<Twin>> {
    let mut twin = None::<Twin>;
    // Where each try is a process of its own, one edit for each feature has to do.
    let mut edits = twins::small_edits(failing.input(), prober.inputs.form);
    if !prober.target(Mode::Search).is_quick() {
        edits.dedup_by_key(|(feature, (span, _))| (*feature, span.start));
    }
    for (feature, edit) in edits.into_iter().take(MOST_EDITS).take_while(|_| Instant::now() < deadline) {
        match &twin {
            Some(twin) if feature.tier() > twin.feature.tier() => break,
            Some(twin) if twin.features.contains(&feature) => continue,
            _ => {}
        }
        let (offset, input) = (edit.0.start, edited(failing.input(), vec![edit]));
        if matches!(&*prober.try_input(failing, &input, deadline)?, Tried::Passes(case) if case.exit == 0) {
            twin.get_or_insert(Twin::of(input, feature, offset)).features.insert(feature);
        }
    }
    Ok(twin)
}
