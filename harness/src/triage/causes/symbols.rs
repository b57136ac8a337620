//! The punctuation that is wrong in an output. This is finer than a sign, and tells apart bugs that spoil the same string.

use std::collections::BTreeSet;

use similar::{Algorithm, DiffTag};

use super::Failing;
use crate::model::comparison::StdoutRule;
use crate::model::verdict::Kind;

/// Outputs that differ over a longer stretch are not aligned, and the whole stretch counts as different.
const LONGEST_ALIGNED: usize = 2048;

/// Keeps shrinking to the symbols that were wrong at first. If a `:` is wrongly escaped, then a smaller
/// input on which a `/` is wrongly escaped, or on which no `:` is, shows another bug.
pub struct WrongSymbols<'a> {
    rule: &'a StdoutRule,
    allowed: BTreeSet<char>,
    /// One of these has to stay lacking, if there are any.
    lacking: BTreeSet<char>,
}

impl<'a> WrongSymbols<'a> {
    pub fn of(source: &Failing, rule: &'a StdoutRule) -> Self {
        let (expected, actual) = outputs(source);
        // With several signs, the lacking symbols may belong to another sign than the one that is held.
        let has_one_sign = source.kind == Kind::WrongOutput && source.signs.len() == 1;
        let lacking = if has_one_sign { lacking(expected, actual, rule) } else { BTreeSet::new() };
        Self { rule, allowed: in_differences(expected, actual, rule), lacking }
    }

    pub fn are_kept_by(&self, smaller: &Failing) -> bool {
        let (expected, actual) = outputs(smaller);
        smaller.symbols.is_subset(&self.allowed)
            && (self.lacking.is_empty() || !self.lacking.is_disjoint(&lacking(expected, actual, self.rule)))
    }
}

fn outputs(failing: &Failing) -> (&[u8], &[u8]) {
    (failing.case.stdout.inline().unwrap_or_default(), &failing.outcome.stdout)
}

/// The symbols that one output has more of than the other. For `a:b` against `a%3Ab` those are `:` and `%`.
pub fn in_surplus(expected: &[u8], actual: &[u8], rule: &StdoutRule) -> BTreeSet<char> {
    surpluses(expected, actual, rule).map(|(symbol, _)| symbol).collect()
}

/// Those of them that the actual output has too few of.
fn lacking(expected: &[u8], actual: &[u8], rule: &StdoutRule) -> BTreeSet<char> {
    surpluses(expected, actual, rule).filter(|(_, surplus)| *surplus > 0).map(|(symbol, _)| symbol).collect()
}

/// How many more of each symbol the expected output has, unless both have as many.
fn surpluses(expected: &[u8], actual: &[u8], rule: &StdoutRule) -> impl Iterator<Item = (char, i64)> {
    let mut surplus = [0_i64; 128];
    for (output, weight) in [(expected, 1), (actual, -1)] {
        for &byte in rule.canonical(output).iter().filter(|byte| byte.is_ascii_punctuation()) {
            surplus[usize::from(byte)] += weight;
        }
    }
    // Signs, points and JSON's own marks come and go with the values.
    ('\0'..).zip(surplus).filter(|(symbol, surplus)| *surplus != 0 && !"-.\",;#[]{}".contains(*symbol))
}

/// The symbols in the stretches where the outputs differ. They include those in surplus, and also
/// one that a bug adds in one place while another bug drops it elsewhere.
fn in_differences(expected: &[u8], actual: &[u8], rule: &StdoutRule) -> BTreeSet<char> {
    let [expected, actual] = [expected, actual].map(|output| rule.canonical(output));
    let [expected, actual] = without_common_ends(&expected, &actual);
    let stretches = if expected.len().max(actual.len()) > LONGEST_ALIGNED {
        vec![expected, actual]
    } else {
        let steps = similar::capture_diff_slices(Algorithm::Myers, expected, actual);
        let changes = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
        changes.flat_map(|step| [&expected[step.old_range()], &actual[step.new_range()]]).collect()
    };
    stretches.into_iter().flatten().copied().filter(u8::is_ascii_punctuation).map(char::from).collect()
}

/// What is left of each once the start and the end that they share are cut off.
pub fn without_common_ends<'a>(one: &'a [u8], other: &'a [u8]) -> [&'a [u8]; 2] {
    let start = crate::model::diff::common_prefix(one, other);
    let [one, other] = [&one[start..], &other[start..]];
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(one, other)| one == other).count();
    [one, other].map(|rest| &rest[..rest.len() - end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_bugs_can_cancel_in_the_count_but_not_in_the_differences() {
        let (expected, actual, rule) = (b"a:b/c%21", b"a%3Ab/c!", StdoutRule::default());
        assert_eq!(in_surplus(expected, actual, &rule), ['!', ':'].into());
        assert_eq!(lacking(expected, actual, &rule), [':'].into());
        assert_eq!(in_differences(expected, actual, &rule), ['!', '%', ':'].into());
    }
}
