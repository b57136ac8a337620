//! Who disagrees with whom: for each two implementations, the number of entries in which their answers differ.

use super::line;
use crate::model::record::{Divergence, Record};

/// A table for more implementations than this would say less than the cards do.
const MOST_IMPLEMENTATIONS: usize = 16;

pub struct Disagreements {
    /// "expected", and then the implementations.
    pub names: Vec<String>,
    /// Each implementation, with a count for each of `names`. It has none against itself.
    pub rows: Vec<(String, Vec<Option<Pair>>)>,
}

pub struct Pair {
    pub entries: usize,
    /// From 0 to 4, by its share of the largest count.
    pub shade: usize,
    /// The word with which the filter finds these entries.
    pub filter: String,
}

/// The agreement group of the expected answer, and then that of each of `impls` that was asked.
pub fn groups(divergence: &Divergence, impls: &[&str]) -> Vec<Option<usize>> {
    let group = |name: &&str| {
        let output = divergence.outputs.iter().find(|output| output.implementation == *name);
        output.map(|output| output.agreement_group)
    };
    [Some(0)].into_iter().chain(impls.iter().take(MOST_IMPLEMENTATIONS).map(group)).collect()
}

impl Disagreements {
    /// There is none unless two answers of implementations can be compared.
    pub fn of(record: &Record, entries: &[Vec<usize>], impls: &[&str]) -> Option<Self> {
        if impls.len() > MOST_IMPLEMENTATIONS || record.divergences.iter().all(|one| one.outputs.len() < 2) {
            return None;
        }
        let groups: Vec<_> = record.divergences.iter().map(|divergence| groups(divergence, impls)).collect();
        let count = |a: usize, b: usize| {
            let differs = |&index: &usize| groups[index][a].zip(groups[index][b]).is_some_and(|(a, b)| a != b);
            entries.iter().filter(|members| members.iter().any(differs)).count()
        };
        let names: Vec<_> = ["expected"].iter().chain(impls).map(line).collect();
        let counts: Vec<Vec<_>> = (0..names.len()).map(|a| (0..names.len()).map(|b| count(a, b)).collect()).collect();
        let largest = counts.iter().flatten().copied().max().unwrap_or(0).max(1);
        let pair = |a: usize, b: usize| Pair {
            entries: counts[a][b],
            shade: (4 * counts[a][b]).div_ceil(largest),
            filter: format!("{}!={}", names[a], names[b]),
        };
        let row = |a: usize| (names[a].clone(), (0..names.len()).map(|b| (a != b).then(|| pair(a, b))).collect());
        Some(Self { rows: (1..names.len()).map(row).collect(), names })
    }
}
