//! From one failure to its reproducers. Each is a minimal input, with the passing twin that is one small edit away.
//!
//! Shrinking may slide from one bug to another, and a crash hides whatever else is wrong. So the cause that
//! was found is then undone in the original input. If that still fails, it is shrunk in its turn.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::changes::{Change, ChangeClass};
use super::needs::{self, Needs};
use super::probe::{Failing, Prober, Tried};
use super::twin::{self, Twin};
use crate::input::edits::{Edit, edited};
use crate::input::form::{self, Form};
use crate::input::shrink::{self, Answer, Stop};
use crate::input::twins::{self, Feature, Tier};
use crate::model::case::Case;
use crate::model::record::Shrinking;
use crate::system::interrupt;

/// The most causes that are looked for in one failure.
const MOST_CAUSES: usize = 3;
const MOST_SPELLINGS: usize = 8;
const MOST_NEAR_MISSES: usize = 64;

#[derive(Clone)]
pub struct Reproducer {
    pub minimal: Failing,
    /// The failure that it was shrunk from.
    pub source: Failing,
    /// Whether `source` is a case with another cause taken out of its input.
    pub is_from_a_changed_case: bool,
    pub twin: Option<Twin>,
    /// Only a short input has them, and only if its signature does not name its bug.
    pub needs: Option<Needs>,
    pub shrinking: Shrinking,
    /// The last inputs that the program passed. So close to a failure, they tell bugs apart well.
    pub near_misses: VecDeque<Case>,
    pub is_shrunk: bool,
    /// Whether the failure did not come again when its input was tried again.
    pub is_flaky: bool,
}

impl Reproducer {
    pub fn unshrunk(source: Failing, why: &str) -> Self {
        let note = Some(format!("not shrunk: {why}"));
        let shrinking = Shrinking { from_bytes: source.case.stdin.len() as usize, note, ..Shrinking::default() };
        let (minimal, near_misses) = (source.clone(), VecDeque::new());
        Self {
            minimal,
            source,
            is_from_a_changed_case: false,
            twin: None,
            needs: None,
            shrinking,
            near_misses,
            is_shrunk: false,
            is_flaky: false,
        }
    }

    pub fn flaky(source: Failing) -> Self {
        Self { is_flaky: true, ..Self::unshrunk(source, "it did not fail in the same way when it was tried again") }
    }

    /// The reproducers of the change `held` in the output of `source`, or of a failure that has no changes.
    pub fn all(prober: &Prober, source: &Failing, held: Option<&Change>, budget: Duration) -> Result<Vec<Self>> {
        let (mut found, mut rest) = (Vec::<Self>::new(), Some(source.clone()));
        while let Some(failing) = rest.take().filter(|_| found.len() < MOST_CAUSES) {
            // After a crash or a rejection is undone, the output may show anything.
            let held =
                held.filter(|held| failing.signature.changes.contains(held)).or(failing.signature.changes.first());
            let held = held.filter(|held| held.class != ChangeClass::Unaligned);
            let known: BTreeSet<Feature> = found.iter().filter_map(|one| Some(one.twin.as_ref()?.feature)).collect();
            let shrink = |failing: &Failing| {
                Self::holding(prober, failing, held, &known, budget)?.loosened(prober, held, budget)
            };
            let one = shrink(&failing)?.respelled(prober, &shrink, budget)?;
            rest = one.undone(prober, held, budget)?;
            let from_bytes = source.input().len();
            let needs = || Needs::of(prober, &one.minimal, Instant::now() + budget / 2);
            found.push(Self {
                needs: if one.minimal.signature.names_its_bug() { None } else { needs() },
                is_from_a_changed_case: failing.input() != source.input(),
                shrinking: Shrinking { from_bytes, ..one.shrinking },
                ..one
            });
        }
        Ok(found)
    }

    /// Shrinks `source` through failures that come from the same site, keep the change `held`, and are wrong at no
    /// new place and in no new character. None may have one of the `known` causes that the source is without.
    fn holding(
        prober: &Prober,
        source: &Failing,
        held: Option<&Change>,
        known: &BTreeSet<Feature>,
        budget: Duration,
    ) -> Result<Self> {
        let features = |failing: &Failing| twins::features(failing.input(), prober.inputs.form);
        let (avoided, excess) = (known - &features(source), prober.excess(source));
        let is_like = |smaller: &Failing| {
            source.signature.site.is_same(&smaller.signature.site, [source.input(), smaller.input()])
                && held.is_none_or(|held| smaller.signature.changes.contains(held))
                && smaller.signature.is_wrong_only_where(&source.signature, source.input())
                && prober.excess(smaller).is_subset(&excess)
                && (avoided.is_empty() || avoided.is_disjoint(&features(smaller)))
        };
        Self::shrunk(prober, source, &is_like, budget)
    }

    /// Part of a minimal input may stay only because it gives the failure its look, such as the wording of a message.
    /// So shrinking goes on through failures of any look, as long as the edits that mend this one mend them too, and
    /// the place of the change `held` stays wrong. An input that has taken half of its budget already stays as it is.
    fn loosened(self, prober: &Prober, held: Option<&Change>, budget: Duration) -> Result<Self> {
        let left = budget.saturating_sub(Duration::from_secs_f64(self.shrinking.seconds));
        let (ours, deadline) = (&self.minimal.signature, Instant::now() + left);
        if left < budget / 2 || ours.names_its_bug() || held.is_some_and(Change::names_its_bug) {
            return Ok(self);
        }
        let needed = needs::features(prober, &self.minimal, deadline);
        let place = held.map(|held| held.place.as_str()).filter(|place| ours.places().contains(place));
        let is_same_bug = |smaller: &Failing| {
            smaller.is_renaming_of(&self.minimal)
                || smaller.signature.is_wrong_only_where(ours, self.minimal.input())
                    && place.is_none_or(|place| smaller.signature.places().contains(place))
                    && needed.iter().all(|feature| needs::needs(prober, smaller, *feature, deadline))
        };
        let later = Self::shrunk(prober, &self.minimal, &is_same_bug, left)?;
        // What has been renamed was not needed after all, and what has become shorter may be renamed in its turn.
        let is_settled = later.minimal.input() == self.minimal.input();
        let later = self.followed_by(later);
        if is_settled { Ok(later) } else { later.loosened(prober, held, budget) }
    }

    /// The right answer often spells the input's value in another way, as `1ms` does `1000us`, and no small edit leads
    /// from the one to the other. A part of the answer for which both programs print the same again is that same
    /// failure, so it is shrunk too.
    fn respelled(
        mut self,
        prober: &Prober,
        shrink: &dyn Fn(&Failing) -> Result<Self>,
        budget: Duration,
    ) -> Result<Self> {
        let (first, deadline) = (self.minimal.clone(), Instant::now() + budget / 2);
        let spellings = prober.inputs.form.inputs_in(first.case.stdout.inline().unwrap_or_default());
        // A longer one has more parts, and so more ways to slide to another bug.
        let is_useful = |input: &&Vec<u8>| *input != first.input() && input.len() <= first.input().len();
        for input in spellings.iter().filter(is_useful).take(MOST_SPELLINGS) {
            if self.shrinking.note.is_none()
                && Instant::now() < deadline
                && let Tried::Fails(other) = &*prober.try_input(&first, input, deadline)?
                && (other.kind(), &other.case.stdout, &other.outcome.stdout)
                    == (first.kind(), &first.case.stdout, &first.outcome.stdout)
                && let later = shrink(&self.as_its_source(other))?
                && later.minimal.rank() < self.minimal.rank()
            {
                self = self.followed_by(later);
            }
        }
        Ok(self)
    }

    fn followed_by(self, later: Self) -> Self {
        let (tries, seconds) =
            (self.shrinking.tries + later.shrinking.tries, self.shrinking.seconds + later.shrinking.seconds);
        Self { source: self.source, shrinking: Shrinking { tries, seconds, ..later.shrinking }, ..later }
    }

    /// Shrinks `source` through the failures of its kind for which `is_same_bug` holds.
    pub fn shrunk(
        prober: &Prober,
        source: &Failing,
        is_same_bug: &dyn Fn(&Failing) -> bool,
        budget: Duration,
    ) -> Result<Self> {
        let (started, mut one) = (Instant::now(), Self { is_shrunk: true, ..Self::unshrunk(source.clone(), "") });
        let mut last_misses = Vec::new();
        let (input, is_finished) = shrink::shrink(source.input(), prober.inputs.form, &mut |input| {
            if started.elapsed() >= budget {
                return Err(Stop);
            }
            one.shrinking.tries += 1;
            Ok(match &*prober.try_input(source, input, started + budget).map_err(|_| Stop)? {
                Tried::Fails(failing) if failing.case.exit == source.case.exit => {
                    let is_same = failing.kind() == source.kind() && is_same_bug(failing);
                    if is_same {
                        one.minimal = one.as_its_source(failing);
                    }
                    last_misses.truncate(if is_same { 0 } else { MOST_NEAR_MISSES });
                    if is_same { Answer::Fails } else { Answer::Passes }
                }
                Tried::Passes(case) if case.exit == source.case.exit => {
                    one.near_misses.truncate(MOST_NEAR_MISSES - 1);
                    one.near_misses.push_front(case.clone());
                    last_misses.extend((last_misses.len() < MOST_NEAR_MISSES).then(|| input.to_vec()));
                    Answer::Passes
                }
                _ => Answer::Invalid,
            })
        });
        interrupt::check()?;
        one.shrinking.seconds = started.elapsed().as_secs_f64();
        one.shrinking.note = (!is_finished).then(|| format!("shrinking stopped at its budget of {budget:.1?}"));
        // The search may have backed out of its last steps.
        if input != one.minimal.input() {
            match &*prober.try_input(source, &input, Instant::now() + budget)? {
                Tried::Fails(minimal) if minimal.kind() == source.kind() => one.minimal = one.as_its_source(minimal),
                _ => return Ok(Self::flaky(source.clone())),
            }
        }
        // The last steps that shrinking tried are small edits too, and those keep a count right.
        let nearest = last_misses.into_iter().max_by_key(Vec::len).map(|input| Twin::of(input, Feature::Part, 0));
        one.twin = twin::find(prober, &one.minimal, Instant::now() + budget / 2)?.or(nearest);
        Ok(one)
    }

    /// A made-up failure under the id of this one's case.
    fn as_its_source(&self, failing: &Failing) -> Failing {
        let Case { id, tags, .. } = self.source.case.clone();
        Failing { case: Case { id, tags, ..failing.case.clone() }, ..failing.clone() }
    }

    /// The source with the twin's feature taken out wherever it occurs, if that still fails as `held` says or
    /// in a new way.
    fn undone(&self, prober: &Prober, held: Option<&Change>, budget: Duration) -> Result<Option<Failing>> {
        // Letters and small values are everywhere, so an input without them would be another input altogether.
        let Some(twin) = self.twin.as_ref().filter(|twin| twin.feature.tier() <= Tier::Symbols) else {
            return Ok(None);
        };
        let input = self.source.input();
        let edits =
            twins::small_edits(input, prober.inputs.form).into_iter().filter(|(feature, _)| *feature == twin.feature);
        let by_place: BTreeMap<usize, Edit> = edits.rev().map(|(_, edit)| (edit.0.start, edit)).collect();
        if by_place.is_empty() {
            // Shrinking has brought the feature in. It does so on purpose only when it makes a character plainer.
            let is_an_accident = twin.feature.tier() == Tier::Unusual && twin.feature > Feature::Capital;
            return Ok(is_an_accident.then(|| self.source.clone()));
        }
        Ok(
            match &*prober.try_input(
                &self.source,
                &edited(input, by_place.into_values().collect()),
                Instant::now() + budget,
            )? {
                Tried::Fails(rest) if rest.case.exit == self.source.case.exit || rest.case.exit == 0 => {
                    let (before, after) = (&self.source.signature.changes, &rest.signature.changes);
                    // Each other change of the source has a bucket of its own.
                    let is_still_wrong = held.is_none_or(|held| after.contains(held) || after.is_disjoint(before));
                    (is_still_wrong && !rest.outcome.timed_out()).then(|| self.as_its_source(rest))
                }
                _ => None,
            },
        )
    }

    /// The twin's edit in words, if it takes away something that has a name.
    pub fn trigger(&self, form: Form) -> Option<String> {
        let twin = self
            .twin
            .as_ref()
            .filter(|twin| twin.feature.tier() <= Tier::Symbols || matches!(twin.feature, Feature::Byte(_)))?;
        let path = form.as_json(self.minimal.input()).map(|root| form::path_at(&root, twin.offset));
        Some(
            path.filter(|path| path != "$")
                .map_or(twin.feature.to_string(), |path| format!("{} in `{path}`", twin.feature)),
        )
    }
}
