//! What all of a generator's inputs have in common, so that shrinking can keep to inputs like them.
//!
//! A brute-force solution seldom checks its input, so it cannot say that `n = 0` breaks the rules.
//! Instead, some numbers are measured in each generated input: how many words a line has, their least
//! value, how many repeat, and so on. A candidate must keep each number in the range that was seen,
//! and each pair that was always close in order, such as `n` and the length of line 2, or `l` and `r`.

use std::collections::{BTreeMap, HashSet};

use super::form;
use crate::model::text;

/// From this line on, all lines are taken together.
const FIRST_OF_THE_REST: usize = 3;
const MOST_COLUMNS: usize = 4;

/// A thing that is measured, in which line, and in which column if it is of one.
type Name = (&'static str, usize, usize);

/// The least and the greatest value of each.
type Measures = BTreeMap<Name, (i128, i128)>;

fn note<Key: Ord>(ranges: &mut BTreeMap<Key, (i128, i128)>, key: Key, (low, high): (i128, i128)) {
    let range = ranges.entry(key).or_insert((low, high));
    *range = (range.0.min(low), range.1.max(high));
}

fn measure(input: &[u8]) -> Measures {
    let mut measures = Measures::new();
    let mut add = |name, value: i128| note(&mut measures, name, (value, value));
    let spaced: Vec<u8>;
    let mut text = input;
    if form::as_json(input).is_some() {
        spaced = input.iter().map(|&byte| if b"[]{},:\"\n".contains(&byte) { b' ' } else { byte }).collect();
        text = &spaced;
    }
    let lines: Vec<Vec<&[u8]>> =
        text.trim_ascii_end().split(|&byte| byte == b'\n').map(|line| text::words(line).collect()).collect();
    add(("lines", 0, 0), lines.len() as i128);
    for (number, words) in lines.iter().enumerate() {
        let line = number.min(FIRST_OF_THE_REST);
        let values: Vec<i128> =
            words.iter().filter_map(|word| str::from_utf8(word).ok()?.parse::<i64>().ok().map(i128::from)).collect();
        add(("words", line, 0), words.len() as i128);
        add(("repeats", line, 0), (words.len() - words.iter().collect::<HashSet<_>>().len()) as i128);
        add(("descents", line, 0), values.windows(2).filter(|pair| pair[0] > pair[1]).count() as i128);
        words
            .iter()
            .filter(|_| values.len() < words.len())
            .for_each(|word| add(("length", line, 0), word.len() as i128));
        values.iter().for_each(|&value| add(("value", line, 0), value));
        if number == 0 {
            values.iter().take(MOST_COLUMNS).enumerate().for_each(|(column, &value)| add(("column", 0, column), value));
        }
    }
    measures
}

/// The range of `one - other` for each pair in which `one` is a measure of the first line, such as a count.
fn gaps(measures: &Measures) -> BTreeMap<(Name, Name), (i128, i128)> {
    let firsts = measures.iter().filter(|((what, ..), _)| *what == "column");
    let pairs = firsts.flat_map(|one| {
        measures.iter().filter(|((what, ..), _)| !["repeats", "descents"].contains(what)).map(move |other| (one, other))
    });
    pairs.map(|((one, ours), (other, theirs))| ((*one, *other), (ours.0 - theirs.1, ours.1 - theirs.0))).collect()
}

#[derive(Default)]
pub struct Bounds {
    ranges: Measures,
    gaps: BTreeMap<(Name, Name), (i128, i128)>,
}

impl Bounds {
    pub fn of<'a>(inputs: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut bounds = Self::default();
        for measures in inputs.map(measure) {
            gaps(&measures).into_iter().for_each(|(pair, range)| note(&mut bounds.gaps, pair, range));
            measures.into_iter().for_each(|(name, range)| note(&mut bounds.ranges, name, range));
        }
        // Draws from 1 to 10^9 never come near 1, though it is allowed.
        for (low, high) in bounds.ranges.values_mut() {
            if *low > 4 && *low < *high / 20 {
                *low = 1;
            }
        }
        bounds
    }

    pub fn allow(&self, input: &[u8]) -> bool {
        let measures = measure(input);
        let is_in_range = |(name, (low, high)): (&Name, &(i128, i128))| {
            self.ranges.get(name).is_some_and(|seen| seen.0 <= *low && *high <= seen.1)
        };
        // A gap that never came near zero is no rule, but only the result of drawing from two ranges.
        let keeps_order = |(pair, (low, high)): (&(Name, Name), &(i128, i128))| {
            self.gaps
                .get(pair)
                .is_none_or(|seen| (seen.0.abs() > 2 || seen.0 <= *low) && (seen.1.abs() > 2 || *high <= seen.1))
        };
        measures.iter().all(is_in_range) && gaps(&measures).iter().all(keeps_order)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_a_range_and_a_permutation_are_kept() {
        let bounds = Bounds::of(["3\n3 1 2\n", "2\n1 2\n", "5\n2 5 1 4 3\n"].iter().map(|input| input.as_bytes()));
        assert!(bounds.allow(b"2\n2 1\n"));
        for invalid in ["1\n1\n", "2\n1 1\n", "2\n0 1\n", "2\n1 3\n", "3\n1 2\n", "2\n"] {
            assert!(!bounds.allow(invalid.as_bytes()), "{invalid:?}");
        }
    }
}
