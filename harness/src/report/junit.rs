//! JUnit XML: a suite for each implementation and a test for each task, so that one bug is one failure.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use super::details;
use super::overview::{self, Counts, Matrix};
use crate::model::record::{Cell, Record, Severity};
use crate::model::text::{block, plain};
use crate::model::verdict::Verdict;

pub fn render(record: &Record) -> Result<String> {
    let mut report = Report::new("conform");
    report.set_time(Duration::try_from_secs_f64(record.seconds).unwrap_or_default());
    let matrix = Matrix::of(record);
    for implementation in &matrix.impls {
        let (mut suite, cells) = (TestSuite::new(plain(implementation)), matrix.column(implementation));
        suite.set_time(Duration::from_secs_f64(
            cells.iter().map(|cell| overview::seconds(cell)).fold(0.0, |sum, one| sum + one),
        ));
        suite.add_properties(overview::qualifications(record).iter().map(|line| Property::new("note", plain(line))));
        let was_judged = |cell: &&&Cell| cell.results.iter().any(|result| result.verdict != Verdict::Skipped);
        suite.add_test_cases(cells.iter().filter(was_judged).map(|cell| test(record, &matrix, cell)));
        suite.add_test_cases(cells.iter().filter_map(|cell| skipped(cell)));
        report.add_test_suite(suite);
    }
    let problems = record.all_problems();
    let problems = problems.iter().filter(|problem| problem.severity != Severity::Warning);
    let faults =
        problems.map(|problem| problem.text.as_str()).chain(record.interrupted.then_some("the run was interrupted"));
    // Some readers print NaN for a suite or a test that has no time.
    let mut suite = TestSuite::new("conform");
    suite.set_time(Duration::ZERO);
    for (number, fault) in (1..).zip(faults) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(plain(fault.lines().next().unwrap_or_default())).set_description(block(fault));
        let mut test = TestCase::new(format!("problem {number}"), status);
        test.set_classname("conform").set_time(Duration::ZERO);
        suite.add_test_case(test);
    }
    if !suite.test_cases.is_empty() {
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

/// One more test, for the cases of the task that were skipped.
fn skipped(cell: &Cell) -> Option<TestCase> {
    let (count, mut status) = (Counts::of([cell]).skipped(), TestCaseStatus::skipped());
    status.set_message(format!("{count} skipped"));
    let mut test = TestCase::new(format!("{} (skipped cases)", plain(&cell.task)), status);
    test.set_classname(plain(&cell.implementation)).set_assertions(count).set_time(Duration::ZERO);
    (count > 0).then_some(test)
}

fn test(record: &Record, matrix: &Matrix, cell: &Cell) -> TestCase {
    let counts = Counts::of([cell]);
    let own = matrix.divergences(&cell.implementation, &cell.task);
    let own: Vec<_> = own.into_iter().map(|index| &record.divergences[index]).collect();
    let mut status = TestCaseStatus::success();
    if !counts.is_green() {
        status =
            TestCaseStatus::non_success(if own.is_empty() { NonSuccessKind::Error } else { NonSuccessKind::Failure });
        let details = own.iter().map(|divergence| {
            format!("{}\n{}", plain(overview::title(divergence)), details::uncoloured(divergence, &[], true))
        });
        status.set_message(counts.text()).set_description(details.collect::<Vec<_>>().join("\n"));
    }
    let mut test = TestCase::new(plain(&cell.task), status);
    test.set_classname(plain(&cell.implementation))
        .set_assertions(cell.results.iter().map(|result| result.count as usize).sum());
    test.set_time(Duration::from_secs_f64(overview::seconds(cell)));
    test
}
