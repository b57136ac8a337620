//! What a lead says about a finished game.

use std::cmp::Ordering;
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub first: i64,
    pub second: i64,
}

impl Totals {
    /// The two totals that add up to `sum` and differ by `lead`.
    pub fn split(sum: i64, lead: i64) -> Self {
        Totals { first: (sum + lead) / 2, second: (sum - lead) / 2 }
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.first, self.second)
    }
}

/// Who wins when Alice, who starts, leads by `lead`.
pub fn winner(lead: i64) -> &'static str {
    match lead.cmp(&0) {
        Ordering::Greater => "Alice",
        Ordering::Less => "Bob",
        Ordering::Equal => "Tie",
    }
}

/// `sums[i]` is the sum of the first `i` values.
pub fn prefix_sums(row: &[i64]) -> Vec<i64> {
    let mut sums = vec![0; row.len() + 1];
    for (i, value) in row.iter().enumerate() {
        sums[i + 1] = sums[i] + value;
    }
    sums
}
