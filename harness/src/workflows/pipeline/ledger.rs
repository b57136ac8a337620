//! Keeps the results of all batches, and counts the failures that each excuse has covered.

use std::collections::BTreeMap;

use crate::check::excuses::Reason;
use crate::check::plan::Lane;
use crate::check::tally::Tally;
use crate::model::record::{CaseResult, Cell, ExcuseKind, Excused, Record};
use crate::model::verdict::Verdict;
use crate::suite::Program;

pub struct Ledger<'a> {
    programs: Vec<&'a Program>,
    /// Both are by the program's place among the `programs`.
    results: BTreeMap<(usize, String), Vec<CaseResult>>,
    excused: BTreeMap<(usize, Reason), usize>,
}

impl<'a> Ledger<'a> {
    /// Each rule starts at zero, so that one which excuses nothing is named too.
    pub fn new(programs: &[&'a Program]) -> Self {
        let rules = |(place, program): (usize, &&Program)| {
            (0..program.known_failures.len()).map(move |rule| ((place, Reason::Rule(rule)), 0))
        };
        let excused = programs.iter().enumerate().flat_map(rules).collect();
        Self { programs: programs.to_vec(), results: BTreeMap::new(), excused }
    }

    fn place(&self, lane: &Lane) -> usize {
        self.programs.iter().position(|program| program.id == lane.program.id).expect("each lane's program was started")
    }

    pub fn program(&self, lane: &Lane) -> &'a Program {
        self.programs[self.place(lane)]
    }

    /// With `counts_only`, there is one result for each verdict. A made-up input that was not run is
    /// then no case at all, unless the program was given up.
    pub fn enter(&mut self, lane: &Lane, tally: Tally, counts_only: bool) {
        let place = self.place(lane);
        for reason in tally.failures.values().filter_map(|failure| failure.excused) {
            *self.excused.entry((place, reason)).or_default() += 1;
        }
        let is_given_up = tally.was_given_up && tally.is_red();
        let results = self.results.entry((place, lane.task.to_owned())).or_default();
        if !counts_only {
            return *results = tally.results;
        }
        for verdict in tally.results.iter().map(|one| one.verdict).filter(|&one| one != Verdict::NotRun || is_given_up)
        {
            match results.binary_search_by_key(&verdict, |result| result.verdict) {
                Ok(at) => results[at].count = results[at].count.saturating_add(1),
                Err(at) => results.insert(at, CaseResult { verdict, ..CaseResult::not_run("*".into()) }),
            }
        }
    }

    pub fn close(self, record: &mut Record, revision: Option<&str>) {
        for ((place, task), results) in self.results.into_iter().filter(|(_, results)| !results.is_empty()) {
            record.results.cells.push(Cell { implementation: self.programs[place].name().to_owned(), task, results });
        }
        for ((place, reason), cases) in self.excused {
            let (program, none) = (self.programs[place], String::new);
            let (by, what, why) = match reason {
                Reason::Rule(at) => {
                    (ExcuseKind::Rule, program.known_failures[at].describe(), program.known_failures[at].why.clone())
                }
                Reason::Pin => (ExcuseKind::Pin, none(), none()),
                Reason::Since => (ExcuseKind::Since, revision.unwrap_or_default().to_owned(), none()),
            };
            record.excused.push(Excused { implementation: program.name().to_owned(), by, what, why, cases });
        }
    }
}
