//! Finds the lines that failing inputs run and passing ones seldom do.
//!
//! A line's score is the share of the failing inputs that run it, less the share of the passing ones. Accepted and
//! rejected inputs are counted apart, and the larger share holds: either sort can show that a line is harmless.
//! All the lines of one branch score the same, so the longer go first, as there is more in them to get wrong.
//!
//! A wrong condition runs for passing inputs too, and only the branch that it wrongly takes stands out. So the
//! condition that leads into such a branch is listed right after the branch's first line.

use std::collections::HashSet;

use super::Place;
use crate::exec::coverage::{Lines, Sources, is_code};

/// A line with a lower score does not stand out. Both this and the next were chosen on the `tuning` set of `make planted`.
const LEAST_SCORE: f64 = 0.3;
/// What a line gains by having this many characters or more.
const LONG_LINE: (f64, usize) = (0.02, 80);
/// A line with one of these decides which way the program goes.
const CONDITION_WORDS: [&str; 10] = ["if", "elif", "while", "for", "switch", "match", "and", "or", "&&", "||"];

/// The lines of the first failing input that stand out, best first.
pub fn rank(failing: &[&Lines], passing: &[Vec<&Lines>], sources: &Sources) -> Vec<Place> {
    let mut scored = Vec::new();
    for (file, line, _) in failing[0].all().filter(|(.., count)| *count > 0) {
        let share =
            |all: &[&Lines]| all.iter().filter(|lines| lines.count(file, line) > 0).count() as f64 / all.len() as f64;
        let shares = passing.iter().filter(|sort| !sort.is_empty()).map(|sort| share(sort));
        let (of_failing, Some(of_passing)) = (share(failing), shares.reduce(f64::max)) else { break };
        // The other failing inputs may come from other bugs, so they cannot clear a line that no passing one runs.
        if of_failing - of_passing >= LEAST_SCORE || of_passing == 0.0 {
            let (gain, long) = LONG_LINE;
            let length = sources.find(file).text(line).map_or(0, |text| text.trim().len().min(long));
            scored.push((of_failing - of_passing + gain * length as f64 / long as f64, (file.to_owned(), line)));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let standing_out: HashSet<&Place> = scored.iter().map(|(_, place)| place).collect();
    let with_condition = |place: &Place| {
        let condition = condition_before(place, failing[0], sources).filter(|one| !standing_out.contains(one));
        [Some(place.clone()), condition]
    };
    scored.iter().flat_map(|(_, place)| with_condition(place)).flatten().collect()
}

/// The nearest line above that `ran` too, if it holds a condition.
fn condition_before((file, line): &Place, ran: &Lines, sources: &Sources) -> Option<Place> {
    let source = sources.find(file);
    let earlier = ran.0.get(file)?.range(..line).rev().filter(|(_, count)| **count > 0);
    let (before, text) = earlier.filter_map(|(&at, _)| Some((at, source.text(at)?))).find(|(_, text)| is_code(text))?;
    let mut words = text.split(|c: char| c.is_whitespace() || "(){}".contains(c));
    words.any(|word| CONDITION_WORDS.contains(&word)).then(|| (file.clone(), before))
}
