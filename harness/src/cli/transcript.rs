//! `run --case ID`: what each implementation prints for a case, right or wrong.

use std::fmt::Write;

use anyhow::Result;

use crate::check::session::Session;
use crate::exec::executor::Target;
use crate::model::record::Record;
use crate::model::text::plain;
use crate::model::verdict::Verdict;
use crate::report::details;
use crate::suite::cases::TaskCases;

/// A glob that selects more cases than this gets only the usual report.
const MOST_CASES: usize = 5;
const MOST_LINES: usize = 20;

/// Passing outputs are not kept, so each program is asked once more.
pub fn render(session: &Session, tasks: &[TaskCases], record: &Record) -> Result<String> {
    let mut out = String::new();
    if record.interrupted || record.plan.tasks.iter().map(|task| task.cases).sum::<usize>() > MOST_CASES {
        return Ok(out);
    }
    for TaskCases { task, cases, .. } in tasks {
        let results: Vec<_> = record.results.iter().filter(|(cell, _)| cell.task == *task).collect();
        for case in cases.iter().filter(|case| results.iter().any(|(_, result)| result.case == case.id)) {
            let _ = writeln!(out, "Case {}", plain(format!("{task}/{}", case.id)));
            out += &details::bytes("input", &session.input(task, case)?, MOST_LINES);
            let expected = if case.is_answered() { session.expected(task, case, &[])? } else { None };
            out += &details::bytes("expected", &expected.unwrap_or_default(), MOST_LINES);
            if case.exit != 0 {
                let _ = writeln!(out, "  expected exit code {}", case.exit);
            }
            for (cell, result) in results.iter().filter(|(_, result)| result.case == case.id) {
                let _ = write!(out, "  {}: {}", plain(&cell.implementation), result.verdict);
                if matches!(result.verdict, Verdict::NotRun | Verdict::Timeout) {
                    out.push('\n');
                    continue;
                }
                let outcome =
                    session.ask(Target::fresh(session.suite.implementation(&cell.implementation)?, task), case)?;
                let _ = writeln!(out, "; it {}", plain(outcome.end.to_string()));
                out += &details::bytes("stdout", &outcome.stdout, MOST_LINES);
                out += &details::bytes("stderr", &outcome.stderr, MOST_LINES);
            }
            out.push('\n');
        }
    }
    Ok(out)
}
