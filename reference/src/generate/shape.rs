//! The patterns that rows are made in. Recipes name them, so a released shape must never change its values.

use std::ops::RangeInclusive;

use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Uniform,
    Lowest,
    Highest,
    /// One random value throughout.
    Equal,
    /// Each value is the lowest or the highest.
    Extremes,
    /// The lowest, the highest, the lowest, and so on.
    LowHigh,
    HighLow,
    /// Values near one extreme and near the other in turn, from a random side.
    Saw,
    /// Every third value is the highest, and the others are the lowest.
    Thirds,
    /// One value is the highest, and the others are the lowest.
    Spike,
    Rising,
    Falling,
    Valley,
    Peak,
    Palindrome,
}

impl Shape {
    pub const NAMED: [(&str, Shape); 15] = [
        ("uniform", Shape::Uniform),
        ("lowest", Shape::Lowest),
        ("highest", Shape::Highest),
        ("equal", Shape::Equal),
        ("extremes", Shape::Extremes),
        ("low-high", Shape::LowHigh),
        ("high-low", Shape::HighLow),
        ("saw", Shape::Saw),
        ("thirds", Shape::Thirds),
        ("spike", Shape::Spike),
        ("rising", Shape::Rising),
        ("falling", Shape::Falling),
        ("valley", Shape::Valley),
        ("peak", Shape::Peak),
        ("palindrome", Shape::Palindrome),
    ];

    pub fn name(self) -> &'static str {
        Shape::NAMED.iter().find(|(_, shape)| *shape == self).expect("every shape is named").0
    }

    pub fn row(self, n: usize, values: RangeInclusive<i64>, random: &mut Random) -> Vec<i64> {
        let (low, high) = (*values.start(), *values.end());
        let high_where =
            |is_high: &dyn Fn(usize) -> bool| (0..n).map(|i| if is_high(i) { high } else { low }).collect();
        let mut uniform = || -> Vec<i64> { (0..n).map(|_| random.draw(low..=high)).collect() };
        match self {
            Shape::Uniform => uniform(),
            Shape::Lowest => vec![low; n],
            Shape::Highest => vec![high; n],
            Shape::Equal => vec![random.draw(values); n],
            Shape::Extremes => (0..n).map(|_| random.pick(&[low, high])).collect(),
            Shape::LowHigh => high_where(&|i| i % 2 == 1),
            Shape::HighLow => high_where(&|i| i % 2 == 0),
            Shape::Saw => {
                let (phase, noise) = (random.size(0..=1), (high - low) / 200);
                let sides = [low..=low + noise, high - noise..=high];
                (0..n).map(|i| random.draw(sides[(i + phase) % 2].clone())).collect()
            }
            Shape::Thirds => high_where(&|i| i % 3 == 2),
            Shape::Spike => {
                let spike = random.size(0..=n.saturating_sub(1));
                high_where(&|i| i == spike)
            }
            Shape::Rising => sorted_halves(uniform(), 0, 1),
            Shape::Falling => sorted_halves(uniform(), 0, -1),
            Shape::Valley => sorted_halves(uniform(), n / 2, 1),
            Shape::Peak => sorted_halves(uniform(), n / 2, -1),
            Shape::Palindrome => {
                let row = uniform();
                (0..n).map(|i| row[i.min(n - 1 - i)]).collect()
            }
        }
    }
}

/// From `turn` on the row rises if `direction` is 1 and falls if it is -1. Before `turn` it goes the other way.
fn sorted_halves(mut row: Vec<i64>, turn: usize, direction: i64) -> Vec<i64> {
    row[..turn].sort_unstable_by_key(|value| -direction * value);
    row[turn..].sort_unstable_by_key(|value| direction * value);
    row
}
