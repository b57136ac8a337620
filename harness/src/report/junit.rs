//! JUnit XML: a suite for each implementation and a test for each task, so that one bug is one failure.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::overview::{self, Counts, Matrix};
use super::terminal::plain_details;
use crate::record::{Cell, Record, Severity};
use crate::text::{block, plain};

pub fn render(record: &Record) -> Result<String> {
    let mut report = Report::new("conform");
    report.set_time(Duration::try_from_secs_f64(record.seconds).unwrap_or_default());
    for implementation in Matrix::of(record).impls {
        let mut suite = TestSuite::new(plain(implementation));
        let cells = record.results.cells.iter().filter(|cell| cell.implementation == implementation);
        suite.add_test_cases(cells.map(|cell| test(record, cell)));
        report.add_test_suite(suite);
    }
    let problems = record.problems.iter().filter(|problem| problem.severity != Severity::Warning);
    let faults =
        problems.map(|problem| problem.text.as_str()).chain(record.interrupted.then_some("the run was interrupted"));
    let mut suite = TestSuite::new("conform");
    for (number, fault) in (1..).zip(faults) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(plain(fault.lines().next().unwrap_or_default())).set_description(block(fault));
        suite.add_test_case(TestCase::new(format!("problem {number}"), status));
    }
    if !suite.test_cases.is_empty() {
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn test(record: &Record, cell: &Cell) -> TestCase {
    let counts = Counts::of([cell]);
    let own: Vec<_> =
        record.divergences.iter().filter(|d| d.implementation == cell.implementation && d.task == cell.task).collect();
    let mut status = TestCaseStatus::success();
    if !counts.is_green() {
        status =
            TestCaseStatus::non_success(if own.is_empty() { NonSuccessKind::Error } else { NonSuccessKind::Failure });
        let details = own
            .iter()
            .map(|divergence| format!("{}\n{}", plain(overview::title(divergence)), plain_details(divergence)));
        status.set_message(counts.text()).set_description(details.collect::<Vec<_>>().join("\n"));
    }
    let mut test = TestCase::new(plain(&cell.task), status);
    test.set_classname(plain(&cell.implementation)).set_assertions(cell.results.len());
    test.set_time(Duration::from_secs_f64(overview::seconds(cell)));
    test
}
