//! Long rows on which a task with two or three answers is decided by the least possible amount.
//!
//! On a random long row one side is ahead by thousands, so a solver can be wrong by hundreds and still name the right
//! winner. A row's margin is the number whose sign decides the answer, which is usually the lead. With margins of -1, 0
//! and 1 among the cases, an error of one in either direction changes some answer.

use super::recipe::DrawnRow;
use super::{Cases, Piece, Recipe, Shape, Tag};
use crate::protocol::RowLimits;
use crate::random::Random;
use crate::tasks::linear_diff;

const ATTEMPTS: i64 = 10_000;

pub struct Margins<'a> {
    pub limits: &'a RowLimits,
    /// The numbers that follow `n` on the first line.
    pub parameters: &'a [i64],
    /// A row's margin. Changing one value by 1 must change it by at most 1.
    pub of: &'a dyn Fn(&[i64]) -> i64,
}

impl Margins<'_> {
    /// Adds a row of `n` values for each of the margins -1, 0 and 1.
    pub fn add(&self, cases: &mut Cases, n: usize) {
        for margin in [-1, 0, 1] {
            self.add_one(cases, Shape::Uniform, n, margin);
        }
    }

    fn add_one(&self, cases: &mut Cases, shape: Shape, n: usize, margin: i64) {
        let first_line = [&[n as i64], self.parameters].concat();
        let sizes: Vec<String> = first_line.iter().map(i64::to_string).collect();
        let id = format!("margin-{}-{}", margin.to_string().replace('-', "m"), sizes.join("-"));
        cases.add(id, Tag::Adversarial, |random| {
            // One value can move the margin only so far, so the others are drawn closer together until that is enough.
            let row = (0..ATTEMPTS).find_map(|attempt| self.try_row(shape, n, 1 + attempt / 4, margin, random));
            Recipe::default().line(&first_line).then(row.unwrap_or_else(|| panic!("no row of {n} has margin {margin}")))
        });
    }

    /// Draws a row from a range `divisor` times narrower than the allowed one, and tries to reach the margin by changing
    /// one value. If no value may be negative the range stays at the top, so that a long row's totals pass 32 bits.
    fn try_row(&self, shape: Shape, n: usize, divisor: i64, margin: i64, random: &mut Random) -> Option<Piece> {
        let (low, high) = self.limits.values.clone().into_inner();
        let range = if low < 0 { low / divisor..=high / divisor } else { high - (high - low) / divisor..=high };
        let drawn = DrawnRow { shape, n, range, seed: random.output() };
        let mut row = drawn.values();
        let anywhere = random.size(0..=n - 1);
        let index = random.pick(&[0, n - 1, anywhere]);
        let original = row[index];
        let value = find_zero(original, random.pick(&[low, high]), |value| {
            row[index] = value;
            (self.of)(&row) - margin
        })?;
        Some(Piece::PatchedRow { row: drawn, index, value })
    }
}

/// Adds rows of `n` coins on which the lead in Ends is -1, 0 and 1.
///
/// With an even `n` the lead is never -1, as the first player can take either all the odd or all the even positions.
/// It is 0 on a palindrome, where the second player can mirror each move, so the search starts from one.
pub fn add_for_ends(cases: &mut Cases, limits: &RowLimits, n: usize) {
    let margins = Margins { limits, parameters: &[], of: &linear_diff::solve };
    if n.is_multiple_of(2) {
        margins.add_one(cases, Shape::Palindrome, n, 0);
        margins.add_one(cases, Shape::Palindrome, n, 1);
    } else {
        margins.add(cases, n);
    }
}

/// How much more the first player collects in Ends by starting on the left than by starting on the right.
pub fn left_over_right(row: &[i64]) -> i64 {
    let last = row.len() - 1;
    let take_left = row[0] - linear_diff::solve(&row[1..]);
    let take_right = row[last] - linear_diff::solve(&row[..last]);
    (take_left - take_right) / 2
}

/// A point from `near` to `far` at which `f` is 0, by bisection, unless `f` has the same sign at both.
/// As `f` moves in steps of at most 1, it cannot change sign without passing through 0.
fn find_zero(mut near: i64, mut far: i64, mut f: impl FnMut(i64) -> i64) -> Option<i64> {
    let sign = f(near).signum();
    if sign == 0 {
        return Some(near);
    }
    if f(far).signum() == sign {
        return None;
    }
    while near.abs_diff(far) > 1 {
        let middle = near.midpoint(far);
        if f(middle).signum() == sign {
            near = middle;
        } else {
            far = middle;
        }
    }
    Some(far)
}
