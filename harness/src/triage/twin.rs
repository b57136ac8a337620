//! Finds the passing twin of a minimal input: it makes small edits, and sees after which the programs agree.

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;

use super::probe::{Failing, Prober};
use crate::exec::executor::Mode;
use crate::input::edits::edited;
use crate::input::shrink::Answer;
use crate::input::twins::{self, Feature};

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

/// The first small edit that passes.
pub fn find(prober: &Prober, failing: &Failing, deadline: Instant) -> Result<Option<Twin>> {
    let mut twin = None::<Twin>;
    // Where each try is a process of its own, one edit for each feature has to do.
    let mut edits = twins::small_edits(failing.input(), prober.inputs.form);
    if !prober.target(Mode::Search).is_quick() {
        edits.dedup_by_key(|(feature, (span, _))| (*feature, span.start));
    }
    for (feature, edit) in edits.into_iter().take(twins::MOST_EDITS).take_while(|_| Instant::now() < deadline) {
        match &twin {
            Some(twin) if feature.tier() > twin.feature.tier() => break,
            Some(twin) if twin.features.contains(&feature) => continue,
            _ => {}
        }
        if prober.try_edit(failing, &edit, deadline)? == Answer::Passes {
            let (offset, input) = (edit.0.start, edited(failing.input(), vec![edit]));
            twin.get_or_insert(Twin::of(input, feature, offset)).features.insert(feature);
        }
    }
    Ok(twin)
}
