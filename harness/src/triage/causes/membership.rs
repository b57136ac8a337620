//! Whether a failure belongs to a cause that is already known: first by its looks, and then by running it.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::Result;

use super::signs::Sign;
use super::{Failing, Habits, Prober, Specimen, Tried, trigger};
use crate::input::anatomy::{Anatomy, Feature, Part};

impl Specimen {
    /// Whether the failure is at this one's place and has its trigger; if `exactly`, after the same symbols too.
    pub(super) fn fits(
        &self,
        habits: &Habits,
        failing: &Failing,
        sign: &Sign,
        anatomy: &Anatomy,
        exactly: bool,
    ) -> bool {
        let Some(trigger) = &self.trigger else { return false };
        if self.minimal.kind != failing.kind || !self.minimal.has_place(&sign.place) {
            return false;
        } else if self.sign_is_enough() {
            return true;
        }
        // With no trigger to go by, or an input too large to look into, the shape has to agree.
        let is_common = |feature: &Feature| matches!(feature, Feature::Word(_)) || habits.is_syntax(feature);
        let is_vague = anatomy.parts.is_empty() || trigger.0.iter().all(|need| is_common(&need.feature));
        // Many inputs have a trigger of mere syntax, such as `@`, so the same symbols have to be wrong too.
        let has_its_symbols =
            trigger.0.is_empty() || !self.needs_only_syntax() || self.minimal.symbols.is_subset(&failing.symbols);
        (anatomy.input.len() > Anatomy::LARGEST || trigger.is_in(anatomy, exactly))
            && has_its_symbols
            && (!is_vague || self.minimal.signs.contains(sign))
    }

    fn needs_only_syntax(&self) -> bool {
        self.trigger.iter().flat_map(|trigger| &trigger.0).all(|need| need.feature.may_be_syntax())
    }

    /// Whether the input still fails at `sign` once every other feature that could be a trigger is made plain.
    ///
    /// Symbols and capitals are usually left, as the input may need them to be valid. But a trigger
    /// such as `/` is in most inputs and would claim them all. So for such a trigger, the symbols and
    /// capitals that the minimal input does without are made plain too, if the input stays valid.
    pub(super) fn explains(
        &self,
        prober: &Prober,
        failing: &Failing,
        sign: &Sign,
        anatomy: &Anatomy,
        deadline: Instant,
    ) -> Result<bool> {
        if self.sign_is_enough() {
            return Ok(true);
        }
        let needs = self.trigger.iter().flat_map(|trigger| &trigger.0);
        let kept: Vec<&Part> = needs.flat_map(|need| need.parts(anatomy)).collect();
        let is_free = |part: &&Part| {
            !prober.habits.is_ordinary(&part.feature)
                && !matches!(part.feature, Feature::Literal(_) | Feature::Zero | Feature::Word(_))
                && (kept.len() > 1000 || kept.iter().all(|kept| kept.span != part.span))
        };
        // Of two features of one character or number, the broader one comes later, and is the one to take out.
        let free = || anatomy.parts.iter().rev().filter(is_free);
        let fewer: Vec<&Part> = free().filter(|part| !part.feature.may_be_syntax()).collect();
        let more = self.needs_only_syntax().then(|| {
            let own: HashSet<Feature> =
                Anatomy::of(self.minimal.stdin()).parts.into_iter().map(|part| part.feature).collect();
            free().filter(|part| !part.feature.may_be_syntax() || !own.contains(&part.feature)).collect::<Vec<_>>()
        });
        for parts in more.filter(|more| more.len() > fewer.len()).into_iter().chain([fewer]) {
            match trigger::try_without(prober, failing, anatomy, &parts, deadline)? {
                Tried::NoAnswer => {}
                tried => return Ok(tried.failure_like(failing, &sign.place).is_some()),
            }
        }
        Ok(true)
    }
}
