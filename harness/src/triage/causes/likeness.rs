//! Whether two minimal inputs show one bug. Where in doubt they do not: a duplicate in a report
//! costs a glance, and a wrong merge hides a bug.

use super::minimize::Specimen;
use super::probe::Failing;
use super::signs::{REORDERED, Rendering};
use super::trigger::Trigger;
use crate::input::anatomy::{Anatomy, Feature};
use crate::model::verdict::Kind;
use crate::triage::hints::symptoms;

fn is_about_case(feature: &Feature) -> bool {
    matches!(feature, Feature::Capital | Feature::ForeignCase | Feature::SpecialCase)
}

impl Specimen {
    /// Whether its sign alone names the bug, so that no trigger is needed to tell it from others:
    /// the line at which a program crashes, or the rule of the reference's that it does not enforce.
    pub(super) fn sign_is_enough(&self) -> bool {
        match self.minimal.kind {
            Kind::WrongOutput | Kind::WronglyRejects => false,
            Kind::WronglyAccepts => self.has_telling_words(),
            Kind::Crash => self.sign.place.contains(" at ") || self.sign.place == "stack overflow",
            _ => true,
        }
    }

    /// Whether a failure is wrong only where this one is, and has its trigger.
    pub fn could_explain(&self, failing: &Failing) -> bool {
        let has_trigger =
            self.trigger.as_ref().is_none_or(|trigger| trigger.is_in(&Anatomy::of(failing.stdin()), false));
        has_trigger && failing.signs.iter().all(|sign| self.minimal.has_place(&sign.place))
    }

    /// "error invalid" could be said of anything.
    fn has_telling_words(&self) -> bool {
        self.sign.place.split(' ').count() > 3
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        let shares_a_place = self.minimal.has_place(&other.sign.place) && other.minimal.has_place(&self.sign.place);
        let (Some(ours), Some(theirs)) = (&self.trigger, &other.trigger) else { return false };
        if self.is_same_rejection(other) {
            return true;
        } else if self.minimal.kind != other.minimal.kind || !(shares_a_place || self.is_unlabelled_like(other)) {
            return false;
        } else if self.sign_is_enough() || self.minimal.stdin() == other.minimal.stdin() {
            return true;
        }
        let is_word = |feature: &Feature| matches!(feature, Feature::Word(_));
        let equal = |one: &Trigger, other: &Trigger| one.is_within(other) && other.is_within(one);
        let same_words = equal(&ours.only(is_word), &theirs.only(is_word));
        let has_keyword = !ours.only(is_word).0.is_empty();
        let (ours, theirs) = (ours.only(|feature| !is_word(feature)), theirs.only(|feature| !is_word(feature)));
        let same_shape = self.sign.shape == other.sign.shape;
        // One message is one rule, whichever keyword leads to it.
        if self.minimal.kind == Kind::WronglyRejects && self.has_telling_words() && equal(&ours, &theirs) {
            return true;
        }
        // One wrong order shows on countless pairs of values, which have no feature in common.
        if same_shape && self.sign.shape == REORDERED {
            return true;
        }
        // Two characters that are both dropped, or both left unescaped, belong to one list in the program.
        let is_treated_alike = Rendering::are_alike(self.minimal.renderings, other.minimal.renderings);
        // If only the case is wrong, and not that of a letter of the input, the character itself plays no part.
        let is_symbol_recased = self.sign.shape == "letter-case"
            && ours.only(is_about_case).0.is_empty()
            && theirs.only(is_about_case).0.is_empty();
        if same_shape
            && self.minimal.kind == Kind::WrongOutput
            && (ours.differs_by_a_character(&theirs) || equal(&ours, &theirs))
            && !ours.0.is_empty()
            && ((same_words && is_treated_alike) || is_symbol_recased)
        {
            return true;
        } else if !same_words {
            return false;
        }
        // One trigger may be the other with something added by the way, unless all it has is syntax:
        // a colon in a name and a colon in a query are handled by different code.
        let is_core_of = |core: &Trigger, more: &Trigger| {
            !core.only(|feature| !feature.may_be_syntax()).0.is_empty() && core.is_within(more)
        };
        let refuses_characters = |trigger: &Trigger| !trigger.only(Feature::is_of_a_character).0.is_empty();
        if ours.0.is_empty() || theirs.0.is_empty() {
            return same_shape && (symptoms::is_about_numbers(self.sign.shape) || ours.0.len() == theirs.0.len());
        }
        equal(&ours, &theirs)
            || is_core_of(&ours, &theirs)
            || is_core_of(&theirs, &ours)
            || (has_keyword && same_shape && !self.sign.shape.is_empty() && ours.is_nested_with(&theirs))
            || (same_shape && symptoms::is_about_numbers(self.sign.shape))
            || (self.minimal.kind == Kind::WronglyRejects
                && self.has_telling_words()
                && refuses_characters(&ours)
                && refuses_characters(&theirs))
    }

    /// Whether both are about one message of rejection, and one trigger is the other with something added
    /// or with another character.
    ///
    /// A sign leaves out the words of a message that the input has too. So `missing name` is only
    /// `missing` on an input with `name` in it, and that word then seems to be part of the trigger.
    fn is_same_rejection(&self, other: &Self) -> bool {
        let is_rejection = matches!(self.minimal.kind, Kind::WronglyRejects | Kind::WronglyAccepts);
        let (Some(ours), Some(theirs)) = (&self.trigger, &other.trigger) else { return false };
        if !is_rejection || self.minimal.kind != other.minimal.kind {
            return false;
        }
        let inputs =
            String::from_utf8_lossy(&[self.minimal.stdin(), b" ", other.minimal.stdin()].concat()).into_owned();
        let echoed: Vec<&str> = inputs.split(|c: char| !c.is_alphanumeric()).collect();
        let [our_words, their_words] = [self, other].map(|one| one.sign.place.split(' ').collect::<Vec<_>>());
        let is_in_a_message =
            |word: &str| our_words.iter().chain(&their_words).any(|own| own.eq_ignore_ascii_case(word));
        let is_nested = ours.is_nested_with(theirs);
        let [ours, theirs] = [ours, theirs]
            .map(|trigger| trigger.only(|feature| !matches!(feature, Feature::Word(word) if is_in_a_message(word))));
        let is_fixed = |word: &&&str| !echoed.contains(word);
        // A long message is cut off, and the words that one sign left out move the place of the cut.
        our_words.iter().filter(is_fixed).take(8).eq(their_words.iter().filter(is_fixed).take(8))
            && (is_nested
                || ours.is_nested_with(&theirs)
                || (our_words.len() > 2 && ours.differs_by_a_character(&theirs)))
    }

    /// In an output of bare numbers, such as a winner and two totals, one bug spoils now some of them and now more.
    fn is_unlabelled_like(&self, other: &Self) -> bool {
        let is_position = |place: &str| place.starts_with("line ") || place.starts_with("word ");
        is_position(&self.sign.place) && self.minimal.signs.iter().any(|sign| other.minimal.has_place(&sign.place))
    }
}
