//! Passes that change tokens: numbers move toward zero, and words lose characters.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Document, Shrinker, Stop};
use crate::input::tokens;

/// A line with more tokens than this is long.
const LONG_LINE: usize = 16;

impl Shrinker<'_> {
    /// Where no token of a long line can go, as when a sum has to overflow, raising them all to the
    /// largest may let many go. The change is kept only if it does.
    pub(super) fn raise_to_the_largest(&mut self) -> Result<(), Stop> {
        let Some(line) =
            self.current.lines.iter().max_by_key(|line| line.len()).filter(|line| line.len() > LONG_LINE).cloned()
        else {
            return Ok(());
        };
        let numbers: Vec<_> = self.numbers(line).collect();
        let Some(&(_, largest)) = numbers.iter().max_by_key(|(_, value)| value.abs()) else { return Ok(()) };
        let (before, tokens) = (self.current.bytes.clone(), self.current.tokens.len());
        if !self.apply(numbers.iter().map(|&(token, _)| self.current.set(token, largest)).collect())? {
            return Ok(());
        }
        let deleted = self.delete_tokens();
        if self.current.tokens.len() == tokens {
            self.current = Document::new(before);
        }
        deleted
    }

    /// The integers among `tokens` that are free to change.
    fn numbers(&self, tokens: Range<usize>) -> impl Iterator<Item = (usize, i128)> {
        let fixed = self.kept_counts();
        tokens
            .filter(move |token| !fixed.contains(token))
            .filter_map(|token| Some((token, self.current.integer(token)?)))
    }

    pub(super) fn simplify_values(&mut self) -> Result<(), Stop> {
        for line in self.current.lines.clone() {
            self.scale_together(&line)?;
        }
        for token in 0..self.current.tokens.len() {
            // In a long run of one value, the first few stand for the rest.
            if token >= LONG_LINE && (1..=2).all(|back| self.current.text(token - back) == self.current.text(token)) {
                continue;
            }
            let number = self.numbers(token..token + 1).next();
            if let Some((_, value)) = number {
                self.lower(value, |shrinker, new| shrinker.apply(vec![shrinker.current.set(token, new)]))?;
            }
        }
        Ok(())
    }

    /// A way out of a dead end: a number that is needed in several places is lowered in all of them.
    pub(super) fn lower_equal_numbers(&mut self) -> Result<bool, Stop> {
        let (before, mut by_value) = (self.current.bytes.clone(), BTreeMap::<i128, Vec<usize>>::new());
        self.numbers(0..self.current.tokens.len())
            .for_each(|(token, value)| by_value.entry(value).or_default().push(token));
        for (value, tokens) in by_value.into_iter().filter(|(_, tokens)| tokens.len() > 1) {
            self.lower(value, |shrinker, new| {
                shrinker.apply(tokens.iter().map(|&token| shrinker.current.set(token, new)).collect())
            })?;
        }
        Ok(self.current.bytes != before)
    }

    /// Moves a line's numbers all at once, which keeps the ties and the order among them.
    fn scale_together(&mut self, line: &Range<usize>) -> Result<(), Stop> {
        let numbers: Vec<_> = self.numbers(line.clone()).collect();
        let least = numbers.iter().map(|&(_, value)| value).min().unwrap_or(0);
        // Of two rows of one size, the one with no minus sign is the plainer.
        let size = |change: &dyn Fn(i128) -> i128| {
            let changed = || numbers.iter().map(|&(_, value)| change(value));
            (changed().map(i128::unsigned_abs).max(), changed().any(i128::is_negative))
        };
        let changes: [&dyn Fn(i128) -> i128; 5] =
            [&|_| 0, &i128::signum, &|value| value.saturating_sub(least), &|value| value / 1000, &|value| value / 2];
        for change in changes.into_iter().filter(|change| numbers.len() > 1 && size(change) < size(&|value| value)) {
            if self.apply(numbers.iter().map(|&(token, value)| self.current.set(token, change(value))).collect())? {
                return self.scale_together(line);
            }
        }
        Ok(())
    }

    /// Moves one number toward zero. `set` tries the input with another value in its place.
    pub(super) fn lower(
        &mut self,
        value: i128,
        set: impl Fn(&mut Self, i128) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        // Where only scattered values fail, as with integers that a double cannot hold, each search
        // gains a little. So a large value gets just one.
        if value.abs() > 1 << 20 && self.lowered.contains(&value) {
            return Ok(());
        }
        let mut lowest = value;
        toward_zero(value, &mut |new| set(self, new).inspect(|&fails| lowest = if fails { new } else { lowest }))?;
        self.lowered.insert(lowest);
        Ok(())
    }

    /// Deletes runs of characters from each token that is no integer, and leaves none empty.
    pub(super) fn shorten_words(&mut self) -> Result<(), Stop> {
        for token in 0..self.current.tokens.len() {
            if let Some(span) =
                self.current.tokens.get(token).filter(|_| self.current.integer(token).is_none()).cloned()
            {
                self.delete_runs(
                    span.start,
                    tokens::character_sizes(&tokens::cut(&self.current.bytes, span, false)),
                    1,
                )?;
            }
        }
        Ok(())
    }
}

/// Finds the value nearest to zero that still fails, as far as a bisection can. `set` tries a value,
/// and tells whether the input still fails with it.
fn toward_zero(value: i128, set: &mut dyn FnMut(i128) -> Result<bool, Stop>) -> Result<(), Stop> {
    let (mut sign, mut failing) = (value.signum(), value.abs());
    if set(0)? || value == 0 || (failing > 1 && set(sign)?) {
        return Ok(());
    }
    if sign < 0 && set(failing)? {
        sign = 1;
    }
    // The same value, without a plus sign or leading zeros.
    set(sign * failing)?;
    if failing <= 2 {
        return Ok(());
    }
    for limit in [1 << 31, 1 << 32, (1 << 53) + 1, 1 << 63, 1 << 64] {
        if limit < failing && set(sign * limit)? {
            failing = limit;
        }
    }
    // If neither a small step nor a large one works, the value is most likely at its edge.
    let Some(step) = [1, 2, failing / 2]
        .into_iter()
        .find_map(|step| set(sign * (failing - step)).map(|ok| ok.then_some(step)).transpose())
    else {
        return Ok(());
    };
    failing -= step?;
    let mut passing = 1;
    while failing - passing > 1 {
        let middle = passing + (failing - passing) / 2;
        if set(sign * middle)? { failing = middle } else { passing = middle }
    }
    Ok(())
}
