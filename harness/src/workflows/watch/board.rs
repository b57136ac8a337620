//! The results that still stand while a suite is watched, and the order in which the others are made again.

use std::collections::HashSet;
use std::path::Path;

use super::Listing;
use crate::model::record::{Cell, Outline, Problem, Record, link_causes};
use crate::model::verdict::Verdict;

/// An implementation's name, and a task's.
pub type Place = (String, String);

pub struct Board {
    /// Holds no result that is out of date.
    pub record: Record,
    /// The problems of a part of a run, with that part. They stand or fall with all of its results.
    problems: Vec<(Vec<Place>, Vec<Problem>)>,
    /// The places that failed when they last ran.
    failed: HashSet<Place>,
    /// The tasks for which files that just changed are named, by their letters and digits.
    edited: HashSet<String>,
    /// The programs that those files belong to.
    owners: HashSet<String>,
}

fn place(cell: &Cell) -> Place {
    (cell.implementation.clone(), cell.task.clone())
}

fn letters_and_digits(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

impl Board {
    pub fn new() -> Self {
        let record = Record::new(Outline::default(), Vec::new());
        Self { record, problems: Vec::new(), failed: HashSet::new(), edited: HashSet::new(), owners: HashSet::new() }
    }

    /// Drops the results that the changes affect, and all that came with an error.
    pub fn outdate(&mut self, changes: &Listing) {
        let stem = |path: &Path| letters_and_digits(&path.file_stem().unwrap_or_default().to_string_lossy());
        self.edited = changes.keys().map(|path| stem(path)).collect();
        self.owners = changes.values().flatten().filter_map(|reach| reach.program.clone()).collect();
        let is_affected = |(_, task): &Place| changes.values().flatten().any(|reach| reach.outdates(task));
        let mut outdated: HashSet<Place> = self.record.results.cells.iter().map(place).filter(is_affected).collect();
        let is_outdated = |(part, problems): &mut (Vec<Place>, Vec<Problem>)| {
            part.iter().any(is_affected) || problems.iter().any(Problem::is_error)
        };
        outdated.extend(self.problems.extract_if(.., is_outdated).flat_map(|(part, _)| part));
        self.keep(|place| !outdated.contains(place));
    }

    fn keep(&mut self, is_kept: impl Fn(&Place) -> bool) {
        self.record.results.cells.retain(|cell| is_kept(&place(cell)));
        self.record.divergences.retain(|one| is_kept(&(one.implementation.clone(), one.task.clone())));
    }

    /// Starts a run of `places`, and returns the parts of it that have to be made, the likeliest to fail first.
    pub fn plan(&mut self, places: &[Place]) -> Vec<Vec<Place>> {
        let wanted: HashSet<&Place> = places.iter().collect();
        self.keep(|place| wanted.contains(place));
        let standing: HashSet<Place> = self.record.results.cells.iter().map(place).collect();
        self.record.waiting = places.iter().filter(|place| !standing.contains(*place)).cloned().collect();
        let has_owner = places.iter().any(|(program, _)| self.owners.contains(program));
        let mut parts = [Vec::new(), Vec::new(), Vec::new()];
        for place in &self.record.waiting {
            let is_likely = self.failed.contains(place) || self.edited.contains(&letters_and_digits(&place.1));
            let turn = if has_owner && !self.owners.contains(&place.0) { 2 } else { usize::from(!is_likely) };
            parts[turn].push(place.clone());
        }
        parts.into_iter().filter(|part| !part.is_empty()).collect()
    }

    /// Takes in the record of one part.
    pub fn enter(&mut self, part: Record) {
        let places: Vec<Place> = part.results.cells.iter().map(place).collect();
        for cell in
            part.results.cells.iter().filter(|cell| cell.results.iter().any(|result| result.verdict != Verdict::NotRun))
        {
            self.failed.remove(&place(cell));
            self.failed.extend(cell.results.iter().any(|result| !result.verdict.is_green()).then(|| place(cell)));
        }
        let done: HashSet<&Place> = places.iter().collect();
        self.record.waiting.retain(|place| !done.contains(place));
        self.problems.extend((!part.problems.is_empty()).then_some((places, part.problems)));
        self.record.results.cells.extend(part.results.cells);
        self.record.divergences.extend(part.divergences);
        self.record.divergences = link_causes(std::mem::take(&mut self.record.divergences));
    }

    /// Makes the record ready to be shown. `problems` are those that were known before anything ran.
    pub fn complete(&mut self, plan: &Outline, problems: &[Problem], seconds: f64) {
        let record = &mut self.record;
        (record.plan, record.seconds, record.problems) = (plan.clone(), seconds, problems.to_vec());
        for problem in self.problems.iter().flat_map(|(_, problems)| problems) {
            if !record.problems.contains(problem) {
                record.problems.push(problem.clone());
            }
        }
        record.results.cells.sort_by_cached_key(|cell| {
            (plan.impls.iter().position(|name| *name == cell.implementation), cell.task.clone())
        });
    }
}
