//! Sorts the failures of one program on one task by cause. A cause is what one fix would mend.
//!
//! Each failure has cheap `signs`: where its output is wrong, or the words of its error. The first
//! failure with a new sign is shrunk, and the `trigger` of its minimal input is found. A later
//! failure belongs to that cause if it has the trigger, and still fails when its other features are
//! made plain. Its trigger is then taken out: if it fails even so, it hides another cause, which is
//! shrunk in its turn.
//!
//! For example, a port counts UTF-16 units and also sums in 32 bits. A case with an emoji and a
//! large number is wrong at `.length` and at `.sum`. Shrinking for `.length` leaves the emoji, and
//! shrinking for `.sum` leaves the number. There are two causes, and the case is listed under both.

mod bounds;
mod cause;
mod habits;
mod likeness;
mod membership;
mod minimize;
mod probe;
mod signs;
mod symbols;
mod trigger;

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

pub use cause::Cause;
pub use habits::Habits;
pub use minimize::Specimen;
pub use probe::{Failing, Prober, Tried};

use crate::exec::executor::Mode;
use crate::input::anatomy::{Anatomy, Feature};
use crate::model::case::Case;
use crate::model::outcome::End;
use crate::model::verdict::Kind;
use signs::Sign;
use trigger::Trigger;

const LARGEST_SHRUNK: usize = 16 << 20;
/// A time-out is shrunk only if the budget can pay for this many of them.
const FEWEST_TRIES: u32 = 12;
/// How many failures that look the same are examined by running, before the rest are taken on trust.
const EXAMINED_WHEN_SERVED: u32 = 8;
const EXAMINED_WHEN_FRESH: u32 = 2;
/// The most causes that are looked for in one failure.
const MOST_STEPS: usize = 12;
/// Bounds on what is remembered, so that memory stays flat however long fuzzing goes on.
const MOST_LOOKS: usize = 20_000;
const MOST_CAUSES: usize = 200;
const MOST_SPECIMENS: usize = 16;
const MOST_SAMPLES: usize = 24;
const LARGEST_SAMPLE: usize = 8 << 10;

/// The time that sorting may take.
#[derive(Clone, Copy)]
pub struct Budget {
    /// For shrinking one input. With none, no program is run.
    pub each: Duration,
    /// After this, failures are sorted by their signs alone.
    pub deadline: Instant,
}

/// What came of the failures that look alike without running anything.
#[derive(Default)]
struct Look {
    seen: u32,
    /// How many in a row were examined and had these causes.
    alike: u32,
    causes: Vec<usize>,
}

pub struct Sorter<'a> {
    pub prober: Prober<'a>,
    pub budget: Budget,
    pub causes: Vec<Cause>,
    /// Whether the deadline passed before all failures were examined.
    pub was_cut_short: bool,
    /// The most ids that a cause lists.
    pub most_members: usize,
    looks: HashMap<u64, Look>,
}

impl<'a> Sorter<'a> {
    pub fn new(prober: Prober<'a>, budget: Budget) -> Self {
        Self {
            prober,
            budget,
            causes: Vec::new(),
            was_cut_short: false,
            most_members: usize::MAX,
            looks: HashMap::new(),
        }
    }

    /// Adds a failure to each cause that it shows, and returns those. `company` names the other
    /// programs that give the same wrong answer.
    pub fn add(&mut self, failing: &Failing, company: &str) -> Result<Vec<usize>> {
        let causes = self.sort(failing, company)?;
        for &at in &causes {
            self.enter(at, &failing.case, (causes.len() == 1).then_some(failing));
        }
        Ok(causes)
    }

    /// The causes that some case shows, the commonest first. The sorter starts afresh.
    pub fn take_causes(&mut self) -> Vec<Cause> {
        self.looks.clear();
        let mut causes = std::mem::take(&mut self.causes);
        causes.retain(|cause| cause.count > 0);
        causes.sort_by_key(|cause| std::cmp::Reverse(cause.count));
        causes
    }

    /// Counts a case as one of a cause's. Its failure is given if it shows no other cause.
    pub fn enter(&mut self, at: usize, case: &Case, sole: Option<&Failing>) {
        let cause = &mut self.causes[at];
        cause.count += 1;
        cause.members.extend((cause.members.len() < self.most_members).then(|| Arc::clone(&case.id)));
        if let Some(failing) = sole {
            cause.symptoms = cause.symptoms.and_those_of(failing, self.prober.comparison());
            let has_room = cause.samples.len() < MOST_SAMPLES
                && failing.stdin().len() + failing.outcome.stdout.len() <= LARGEST_SAMPLE;
            cause.samples.extend(has_room.then(|| failing.clone()));
        }
    }

    /// Makes one cause for failures that are known to be one bug, and shrinks the one given.
    pub fn add_single_cause(&mut self, failing: &Failing) -> Result<usize> {
        let specimen = match self.retried(failing)? {
            Ok(again) => Specimen::shrunk(&self.prober, &again, &again.signs[0], false, self.budget.each)?,
            Err(why) => Specimen::unshrunk(failing.clone(), failing.signs[0].clone(), &why),
        };
        self.causes.push(Cause::new(specimen));
        Ok(self.causes.len() - 1)
    }

    /// Learns the cause of an input that is minimal already, as those in a baseline are.
    pub fn learn(&mut self, failing: Failing) -> Result<Vec<usize>> {
        if self.prober.reference().is_err() || failing.kind == Kind::Timeout {
            return self.sort(&failing, "");
        }
        let mut causes = Vec::new();
        for sign in failing.signs.clone().into_iter().take(MOST_STEPS) {
            let trigger = Trigger::find(
                &self.prober,
                &failing,
                &sign.place,
                Instant::now() + self.budget.each.max(Duration::from_secs(10)),
            )?;
            causes.push(self.file(Specimen {
                trigger: Some(trigger),
                ..Specimen::unshrunk(failing.clone(), sign, "it is minimal")
            }));
        }
        Ok(causes)
    }

    /// The causes that a failure shows. New ones are added as they are found.
    pub fn sort(&mut self, failing: &Failing, company: &str) -> Result<Vec<usize>> {
        let anatomy = Anatomy::of(failing.stdin());
        let key = self.look_of(failing, &anatomy);
        let enough = if self.prober.target(Mode::Real).is_quick() { EXAMINED_WHEN_SERVED } else { EXAMINED_WHEN_FRESH };
        if let Some(look) = self.looks.get_mut(&key) {
            look.seen += 1;
            if look.alike >= enough && !look.seen.is_power_of_two() {
                return Ok(look.causes.clone());
            }
        }
        let causes = match self.retried(failing)? {
            Ok(again) => self.sort_by_running(again)?,
            Err(why) => return Ok(self.sort_by_signs(failing, &anatomy, company, &why)),
        };
        if self.looks.len() >= MOST_LOOKS {
            self.looks.clear();
        }
        let look = self.looks.entry(key).or_default();
        (look.alike, look.causes) = (if look.causes == causes { look.alike + 1 } else { 1 }, causes.clone());
        Ok(causes)
    }

    /// Equal for failures that cannot be told apart without running anything.
    fn look_of(&self, failing: &Failing, anatomy: &Anatomy) -> u64 {
        let features =
            anatomy.parts.iter().filter(|part| part.feature == Feature::Capital || !part.feature.may_be_syntax());
        let features: BTreeSet<_> = features.map(|part| (&part.feature, &part.field)).collect();
        let candidates: Vec<_> = failing
            .signs
            .iter()
            .flat_map(|sign| self.candidates(failing, sign, anatomy, false))
            .map(|(at, _)| at)
            .collect();
        let mut hasher = DefaultHasher::new();
        (failing.kind, &failing.signs, &failing.symbols, features, candidates).hash(&mut hasher);
        hasher.finish()
    }

    /// The failure as it is when both the reference and the program are asked again, or why it cannot be shrunk.
    fn retried(&mut self, failing: &Failing) -> Result<Result<Failing, String>> {
        let why = match &failing.outcome.end {
            End::NoStart(_) => "the input is not the cause",
            _ if self.budget.each.is_zero() => "shrinking is turned off",
            End::Timeout(limit) if *limit * FEWEST_TRIES > self.budget.each => {
                "each try would take the whole time limit"
            }
            _ if failing.stdin().len() > LARGEST_SHRUNK => "the input is over 16 MiB",
            _ if self.causes.len() >= MOST_CAUSES => "the task has too many causes",
            _ if Instant::now() >= self.budget.deadline
                && !self.causes.is_empty()
                && self.prober.reference().is_ok() =>
            {
                self.was_cut_short = true;
                "the run's time for shrinking is spent"
            }
            _ => {
                if let Err(why) = self.prober.reference() {
                    return Ok(Err(why));
                }
                let tried = self.prober.try_input(failing, failing.stdin(), Mode::Real, None)?;
                let agrees = tried
                    .case()
                    .map(|case| self.prober.session.accepts_answer(self.prober.task, &failing.case, case))
                    .transpose()?;
                match tried {
                    Tried::Fails(again) if agrees == Some(true) && again.kind == failing.kind => return Ok(Ok(*again)),
                    _ if agrees == Some(true) => FLAKY,
                    _ => "the reference differs from the vector too",
                }
            }
        };
        Ok(Err(why.to_owned()))
    }

    /// The shrunk specimens at this sign's place whose triggers the input has, the most specific first.
    fn candidates(&self, failing: &Failing, sign: &Sign, anatomy: &Anatomy, exactly: bool) -> Vec<(usize, &Specimen)> {
        let all = self
            .causes
            .iter()
            .enumerate()
            .flat_map(|(at, cause)| cause.specimens.iter().map(move |specimen| (at, specimen)));
        let fits = |specimen: &Specimen| specimen.fits(self.prober.habits, failing, sign, anatomy, exactly);
        let mut found: Vec<_> = all.filter(|(_, specimen)| fits(specimen)).collect();
        found.sort_by_key(|(_, specimen)| {
            std::cmp::Reverse(specimen.trigger.as_ref().map_or(0, |trigger| trigger.0.len()))
        });
        found
    }

    fn sort_by_running(&mut self, failing: Failing) -> Result<Vec<usize>> {
        let mut found = BTreeSet::new();
        let mut pending = vec![(failing.signs.clone(), failing)];
        for _ in 0..MOST_STEPS {
            let Some((signs, failing)) =
                pending.pop().filter(|_| found.is_empty() || Instant::now() < self.budget.deadline)
            else {
                break;
            };
            let anatomy = Anatomy::of(failing.stdin());
            let (cause, specimen) = match self.known_cause(&failing, &signs[0], &anatomy)? {
                Some(known) => known,
                None => {
                    let specimen = Specimen::shrunk(&self.prober, &failing, &signs[0], true, self.budget.each)?;
                    (self.file(specimen.clone()), specimen)
                }
            };
            found.insert(cause);
            let (explained, others): (Vec<Sign>, Vec<Sign>) =
                signs.into_iter().partition(|sign| specimen.minimal.has_place(&sign.place));
            let rarest = specimen
                .trigger
                .as_ref()
                .and_then(|trigger| trigger.rarest(&self.prober))
                .filter(|_| !specimen.sign_is_enough());
            let parts = rarest.map(|need| need.parts(&anatomy)).unwrap_or_default();
            if let Tried::Fails(rest) =
                trigger::try_without(&self.prober, &failing, &anatomy, &parts, self.budget.deadline)?
            {
                // Only what was wrong before counts: a substitute may set off a bug of its own.
                let still_wrong: Vec<Sign> = rest
                    .signs
                    .iter()
                    .filter(|sign| explained.iter().any(|old| old.place == sign.place))
                    .cloned()
                    .collect();
                if rest.kind == failing.kind
                    && !still_wrong.is_empty()
                    && (rest.symbols.is_subset(&failing.symbols) || rest.symbols.len() < failing.symbols.len())
                {
                    pending.push((still_wrong, *rest));
                }
            }
            pending.extend((!others.is_empty()).then_some((others, failing)));
        }
        Ok(found.into_iter().collect())
    }

    /// A cause whose trigger the input has, and which explains the sign.
    fn known_cause(&self, failing: &Failing, sign: &Sign, anatomy: &Anatomy) -> Result<Option<(usize, Specimen)>> {
        for (at, specimen) in self.candidates(failing, sign, anatomy, true) {
            if specimen.explains(&self.prober, failing, sign, anatomy, self.budget.deadline)? {
                return Ok(Some((at, specimen.clone())));
            }
        }
        Ok(None)
    }

    /// Adds a specimen to the cause that it shows, which may be a new one.
    fn file(&mut self, specimen: Specimen) -> usize {
        let Some(at) = self.causes.iter().position(|cause| cause.specimens.iter().any(|other| specimen.is_like(other)))
        else {
            self.causes.push(Cause::new(specimen));
            return self.causes.len() - 1;
        };
        let specimens = &mut self.causes[at].specimens;
        specimens.push(specimen);
        specimens.sort_by_cached_key(|one| one.minimal.case.size());
        let mut keys = BTreeSet::new();
        specimens.retain(|one| keys.insert((one.key(), one.minimal.signs.len())));
        specimens.truncate(MOST_SPECIMENS);
        at
    }

    /// Sorts a failure that cannot be run again, for the reason `why`.
    fn sort_by_signs(&mut self, failing: &Failing, anatomy: &Anatomy, company: &str, why: &str) -> Vec<usize> {
        let is_hurried = self.was_cut_short || self.causes.len() >= MOST_CAUSES;
        let mut found = BTreeSet::new();
        for sign in &failing.signs {
            let shrunk =
                self.candidates(failing, sign, anatomy, false).first().map(|(at, _)| *at).filter(|_| is_hurried);
            let looks_the_same = |cause: &Cause| {
                let Specimen { minimal, trigger, .. } = cause.shown();
                let same_details = trigger.is_none()
                    && minimal.signs.contains(sign)
                    && cause.company == company
                    && minimal.symbols == failing.symbols;
                minimal.kind == failing.kind
                    && if why == FLAKY {
                        cause.is_flaky
                    } else {
                        same_details || (is_hurried && minimal.has_place(&sign.place))
                    }
            };
            found.insert(shrunk.or_else(|| self.causes.iter().position(looks_the_same)).unwrap_or_else(|| {
                let specimen = Specimen::unshrunk(failing.clone(), sign.clone(), why);
                self.causes.push(Cause { is_flaky: why == FLAKY, company: company.to_owned(), ..Cause::new(specimen) });
                self.causes.len() - 1
            }));
        }
        found.into_iter().collect()
    }
}

const FLAKY: &str = "it did not fail in the same way when it was tried again";
