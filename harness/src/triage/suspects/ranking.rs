//! Finds the lines that failing inputs run and passing ones seldom do.
//!
//! A line's score is the share of the failing inputs that run it, less the share of the passing ones. All the
//! lines of one branch score the same, so the longer go first: there is more in them to get wrong.

use super::Place;
use crate::exec::coverage::{Lines, Sources};

/// A line with a lower score does not stand out.
const LEAST_SCORE: f64 = 0.5;
/// What a line gains by having this many characters or more.
const LONG_LINE: (f64, usize) = (0.1, 80);

/// The lines of the first failing input that stand out, best first. Each passing input has a weight.
pub fn rank(failing: &[&Lines], passing: &[(&Lines, f64)], sources: &Sources) -> Vec<Place> {
    let total: f64 = passing.iter().map(|(_, weight)| weight).sum();
    let mut scored = Vec::new();
    for (file, line) in failing[0].reached().filter(|_| !passing.is_empty()) {
        let runs = |lines: &Lines| lines.count(file, line) > 0;
        let of_passing = passing.iter().filter(|(lines, _)| runs(lines)).map(|(_, weight)| weight).sum::<f64>() / total;
        let score = failing.iter().filter(|lines| runs(lines)).count() as f64 / failing.len() as f64 - of_passing;
        if score >= LEAST_SCORE {
            let (gain, long) = LONG_LINE;
            let length = sources.find(file).text(line).map_or(0, |text| text.trim().len().min(long));
            scored.push((score + gain * length as f64 / long as f64, (file.to_owned(), line)));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, place)| place).collect()
}
