//! Finds the lines that failing inputs run and passing ones seldom do.

use super::Place;
use crate::exec::coverage::Lines;

/// A line that a larger share of the passing inputs runs does not stand out.
const MOST_SHARE: f64 = 0.5;

/// The lines of the first failing input that stand out, best first. Each passing input has a weight.
pub fn rank(failing: &[&Lines], passing: &[(&Lines, f64)]) -> Vec<Place> {
    if let Ok(dump) = std::env::var("DUMP") {
        //TEMP
        let r = |l: &Lines| l.all().filter(|x| x.2 > 0).map(|(f, l, c)| (f.to_owned(), l, c)).collect::<Vec<_>>(); //TEMP
        let j = serde_json::to_string(&(
            failing.iter().map(|l| r(l)).collect::<Vec<_>>(),
            passing.iter().map(|(l, w)| (r(l), w)).collect::<Vec<_>>(),
        ))
        .unwrap(); //TEMP
        std::fs::write(format!("{dump}/{}", crate::model::hash::short(&j)), j).unwrap(); //TEMP
    } //TEMP
    let total: f64 = passing.iter().map(|(_, weight)| weight).sum();
    let mut scored = Vec::new();
    for (file, line) in failing[0].reached().filter(|_| !passing.is_empty()) {
        let runs = |lines: &Lines| lines.count(file, line) > 0;
        let of_passing = passing.iter().filter(|(lines, _)| runs(lines)).map(|(_, weight)| weight).sum::<f64>() / total;
        let of_failing = failing.iter().filter(|lines| runs(lines)).count() as f64 / failing.len() as f64;
        scored.extend((of_passing <= MOST_SHARE).then(|| (of_failing - of_passing, (file.to_owned(), line))));
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, place)| place).collect()
}
