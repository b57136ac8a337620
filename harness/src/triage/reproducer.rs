//! From one failure to its reproducers. Each is a minimal input, with the passing twin that is one small edit away.
//!
//! Shrinking may slide from one bug to another, and a crash hides whatever else is wrong. So the cause that
//! was found is then undone in the original input. If that still fails, it is shrunk in its turn.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::changes::{Change, ChangeClass};
use super::hints::symptoms::Symptom;
use super::probe::{Failing, Prober, Tried};
use crate::exec::executor::Mode;
use crate::input::edits::{Edit, edited, replaced};
use crate::input::form;
use crate::input::shrink::{self, Answer, Stop};
use crate::input::tokens;
use crate::input::twins::{self, Feature, Tier};
use crate::model::case::Case;
use crate::model::record::Shrinking;
use crate::model::verdict::Kind;
use crate::system::interrupt;

/// The most causes that are looked for in one failure.
const MOST_CAUSES: usize = 3;
/// A long input that would not shrink has thousands of small edits, and the first ones stand for the rest.
const MOST_EDITS: usize = 400;
const MOST_ODD_CHARACTERS: usize = 16;
const MOST_NEAR_MISSES: usize = 64;

#[derive(Clone)]
pub struct Reproducer {
    pub minimal: Failing,
    /// The failure that it was shrunk from.
    pub source: Failing,
    /// Whether `source` is a case with another cause taken out of its input.
    pub is_from_a_changed_case: bool,
    pub twin: Option<Twin>,
    pub shrinking: Shrinking,
    /// The last inputs that the program passed. So close to a failure, they tell bugs apart well.
    pub near_misses: VecDeque<Case>,
    pub is_shrunk: bool,
}

#[derive(Clone)]
pub struct Twin {
    pub input: Vec<u8>,
    /// What the edit takes away, and where.
    pub feature: Feature,
    offset: usize,
    /// That, and the other features as telling as it whose edits make the input pass too.
    pub features: BTreeSet<Feature>,
}

impl Twin {
    fn of(input: Vec<u8>, feature: Feature, offset: usize) -> Self {
        Self { input, feature, offset, features: [feature].into() }
    }
}

impl Reproducer {
    pub fn unshrunk(source: Failing, why: &str) -> Self {
        let note = Some(format!("not shrunk: {why}"));
        let shrinking = Shrinking { from_bytes: source.case.stdin.len() as usize, note, ..Shrinking::default() };
        let (minimal, near_misses) = (source.clone(), VecDeque::new());
        Self { minimal, source, is_from_a_changed_case: false, twin: None, shrinking, near_misses, is_shrunk: false }
    }

    /// The reproducers of the change `held` in the output of `source`, or of a failure that has no changes.
    pub fn all(prober: &Prober, source: &Failing, held: Option<&Change>, budget: Duration) -> Result<Vec<Self>> {
        let (mut found, mut rest) = (Vec::<Self>::new(), Some(source.clone()));
        while let Some(failing) = rest.take().filter(|_| found.len() < MOST_CAUSES) {
            // After a crash or a rejection is undone, the output may show anything.
            let held =
                held.filter(|held| failing.signature.changes.contains(held)).or(failing.signature.changes.first());
            let one = Self::holding(prober, &failing, held, budget)?;
            if let Some(plainer) = one.if_alike_by_chance(prober, held, budget)? {
                rest = Some(plainer);
                continue;
            }
            rest = one.undone(prober, held, budget)?;
            let one = one.without_bystanders(prober, budget)?.with_plain_characters(prober, budget)?;
            let from_bytes = source.input().len();
            found.push(Self {
                is_from_a_changed_case: failing.input() != source.input(),
                shrinking: Shrinking { from_bytes, ..one.shrinking },
                ..one
            });
        }
        Ok(found)
    }

    /// Shrinks `source` through failures that come from the same site, keep the change `held`, and are wrong at no
    /// new place. A minimal input that is also wrong elsewhere may show two bugs, as an empty list is both the
    /// smallest list and a common trigger. So if a small edit mends only the other places, it starts again from there.
    fn holding(prober: &Prober, source: &Failing, held: Option<&Change>, budget: Duration) -> Result<Self> {
        let is_like = |ours: &Failing, theirs: &Failing| {
            theirs.kind() == ours.kind()
                && ours.signature.site.is_same(&theirs.signature.site, [ours.input(), theirs.input()])
                && held.is_none_or(|held| theirs.signature.changes.contains(held))
                && theirs.signature.places().is_subset(&ours.signature.places())
        };
        let one = Self::shrunk(prober, source, &|smaller| is_like(source, smaller), budget)?;
        let (minimal, places) = (&one.minimal, one.minimal.signature.places().len());
        let edits = if places > 1 { twins::small_edits(minimal.input(), prober.inputs.form) } else { Vec::new() };
        for (_, edit) in edits.into_iter().take(MOST_EDITS) {
            if let Tried::Fails(purer) =
                &*prober.try_input(minimal, &edited(minimal.input(), vec![edit]), Instant::now() + budget)?
                && is_like(minimal, purer)
                && purer.signature.places().len() < places
            {
                return Ok(one.continued_by(Self::holding(prober, &one.as_its_source(purer), held, budget)?));
            }
        }
        Ok(one)
    }

    /// Part of a minimal input may stay only because it gives the held change its look: a stray byte that is echoed
    /// makes a wrong word look like wrong binary data. So parts are deleted with no change held. The result stands
    /// if the same edit mends it.
    fn without_bystanders(self, prober: &Prober, budget: Duration) -> Result<Self> {
        let Some(twin) = self.twin.as_ref().filter(|_| !self.minimal.signature.changes.is_empty()) else {
            return Ok(self);
        };
        let is_a_part = |smaller: &Failing| {
            let mut bytes = self.minimal.input().iter();
            smaller.signature.is_wrong_only_where(&self.minimal.signature, self.minimal.input())
                && smaller.input().iter().all(|wanted| bytes.any(|byte| byte == wanted))
        };
        let part = Self::shrunk(prober, &self.minimal, &is_a_part, budget)?;
        let is_mended_alike = part.twin.as_ref().is_some_and(|own| own.features.is_subset(&twin.features));
        if part.minimal.input() == self.minimal.input() || !is_mended_alike {
            return Ok(self);
        }
        Ok(self.continued_by(Self::holding(prober, &part.minimal, part.minimal.signature.changes.first(), budget)?))
    }

    /// A character does no more than separate if a space can stand for it with no change in either output. It is only
    /// carried along if an `a` can stand for it in the input and in both outputs. Without this, a bug would be shown once
    /// for each character that can end a word or be part of one.
    fn with_plain_characters(self, prober: &Prober, budget: Duration) -> Result<Self> {
        let deadline = Instant::now() + budget;
        let is_text = !prober.inputs.form.is_binary && self.minimal.kind() == Kind::WrongOutput;
        let odd = if is_text { tokens::odd_characters(self.minimal.input()) } else { Vec::new() };
        let outputs =
            |one: &Failing| [one.case.stdout.inline().unwrap_or_default().to_vec(), one.outcome.stdout.to_vec()];
        let mut plainer = None::<Failing>;
        for span in odd.into_iter().take(MOST_ODD_CHARACTERS).rev() {
            let current = plainer.clone().unwrap_or_else(|| self.minimal.clone());
            let carried = outputs(&current).map(|output| replaced(&output, &current.input()[span.clone()], b"a"));
            for (new, wanted) in [(b"a", carried), (b" ", outputs(&current))] {
                let input = edited(current.input(), vec![(span.clone(), new.to_vec())]);
                if let Tried::Fails(other) = &*prober.try_input(&current, &input, deadline)?
                    && other.kind() == Kind::WrongOutput
                    && outputs(other) == wanted
                {
                    plainer = Some(self.as_its_source(other));
                    break;
                }
            }
        }
        let Some(plainer) = plainer else { return Ok(self) };
        Ok(self.continued_by(Self::holding(prober, &plainer, plainer.signature.changes.first(), budget)?))
    }

    /// The result of shrinking this one's minimal input further.
    fn continued_by(&self, later: Self) -> Self {
        let Shrinking { tries, seconds, .. } = self.shrinking;
        let shrinking = Shrinking {
            tries: tries + later.shrinking.tries,
            seconds: seconds + later.shrinking.seconds,
            ..later.shrinking
        };
        Self { source: self.source.clone(), shrinking, ..later }
    }

    /// Shrinks `source` through the failures of its kind for which `is_same_bug` holds.
    pub fn shrunk(
        prober: &Prober,
        source: &Failing,
        is_same_bug: &dyn Fn(&Failing) -> bool,
        budget: Duration,
    ) -> Result<Self> {
        let (started, mut one) = (Instant::now(), Self { is_shrunk: true, ..Self::unshrunk(source.clone(), "") });
        let (mut latest, mut last_misses) = (VecDeque::new(), Vec::new());
        let (input, is_finished) = shrink::shrink(source.input(), prober.inputs.form, &mut |input| {
            if started.elapsed() >= budget {
                return Err(Stop);
            }
            one.shrinking.tries += 1;
            Ok(match &*prober.try_input(source, input, started + budget).map_err(|_| Stop)? {
                Tried::Fails(failing) if failing.case.exit == source.case.exit => {
                    let is_same = failing.kind() == source.kind() && is_same_bug(failing);
                    // The search may back out of its last few steps, so those are all remembered.
                    latest.extend(is_same.then(|| failing.clone()));
                    latest.drain(..latest.len().saturating_sub(3));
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
        one.minimal = one.as_its_source(latest.iter().rfind(|failing| failing.input() == input).unwrap_or(source));
        one.shrinking.seconds = started.elapsed().as_secs_f64();
        one.shrinking.note = (!is_finished).then(|| format!("shrinking stopped at its budget of {budget:.1?}"));
        // The last steps that shrinking tried are small edits too, and those keep a count right.
        let nearest = last_misses.into_iter().max_by_key(Vec::len).map(|input| Twin::of(input, Feature::Part, 0));
        one.twin = find_twin(prober, &one.minimal, Instant::now() + budget / 2)?.or(nearest);
        Ok(one)
    }

    /// A large answer that is off by one looks as if it had passed through a double. If the same place is wrong in
    /// a plain way once the number is of the next smaller size, then the size was not the cause. This gives that failure.
    fn if_alike_by_chance(&self, prober: &Prober, held: Option<&Change>, budget: Duration) -> Result<Option<Failing>> {
        let edits = twins::small_edits(self.minimal.input(), prober.inputs.form);
        let size =
            edits.iter().map(|(feature, _)| *feature).find(|one| matches!(one, Feature::Huge | Feature::Beyond32Bits));
        let Some(held) = held.filter(|held| held.is_of_a_number_type()) else { return Ok(None) };
        let (mut plainer, mut some_pass) = (None, false);
        for (_, edit) in edits.into_iter().filter(|(feature, _)| Some(*feature) == size).take(MOST_EDITS) {
            match &*prober.try_input(
                &self.minimal,
                &edited(self.minimal.input(), vec![edit]),
                Instant::now() + budget,
            )? {
                Tried::Fails(one) if one.signature.places().contains(&*held.place) => {
                    plainer = plainer.or((!one.signature.changes.contains(held)).then(|| self.as_its_source(one)));
                }
                _ => some_pass = true,
            }
        }
        // No other bug is off by a multiple of 2^31 by chance.
        Ok(plainer.filter(|_| !(some_pass && held.class == ChangeClass::Telling(Symptom::Overflow32))))
    }

    /// A made-up failure under the id of this one's case.
    fn as_its_source(&self, failing: &Failing) -> Failing {
        let Case { id, tags, .. } = self.source.case.clone();
        Failing { case: Case { id, tags, ..failing.case.clone() }, ..failing.clone() }
    }

    /// The source with the twin's feature taken out wherever it occurs, if that still fails as `held` says.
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
            return Ok(None);
        }
        Ok(
            match &*prober.try_input(
                &self.source,
                &edited(input, by_place.into_values().collect()),
                Instant::now() + budget,
            )? {
                Tried::Fails(rest) if rest.case.exit == self.source.case.exit || rest.case.exit == 0 => {
                    let is_still_wrong = held.is_none_or(|held| rest.signature.changes.contains(held));
                    (is_still_wrong && !rest.outcome.timed_out()).then(|| self.as_its_source(rest))
                }
                _ => None,
            },
        )
    }

    /// The twin's edit in words, if it takes away something that has a name.
    pub fn trigger(&self) -> Option<String> {
        let twin = self
            .twin
            .as_ref()
            .filter(|twin| twin.feature.tier() <= Tier::Symbols || matches!(twin.feature, Feature::Byte(_)))?;
        let path = form::as_json(self.minimal.input()).map(|root| form::path_at(&root, twin.offset));
        Some(
            path.filter(|path| path != "$")
                .map_or(twin.feature.to_string(), |path| format!("{} in `{path}`", twin.feature)),
        )
    }
}

/// The first small edit after which the reference accepts the input and the program agrees. That both reject a
/// broken input would say nothing of the bug.
fn find_twin(prober: &Prober, failing: &Failing, deadline: Instant) -> Result<Option<Twin>> {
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
