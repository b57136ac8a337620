use std::fmt::Write;

use anyhow::Result;

use super::Global;
use super::console::{Progress, say};
use crate::check::session::Session;
use crate::model::case::tag;
use crate::model::record::Status;
use crate::model::text::{count, plain};
use crate::suite::cases;
use crate::workflows::golden::catalog;

/// Show the tasks, or one task's statement and examples
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  conform list\n  conform list my-task")]
pub struct Args {
    /// The task to show [default: a line for each]
    task: Option<String>,
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let suite = global.suite()?;
    let progress = Progress::spinner();
    let session = global.session(&suite, &progress);
    let text = args.task.as_ref().map_or_else(|| tasks(&session), |task| one_task(&session, task))?;
    progress.clear();
    say(&text);
    Ok(Status::Green)
}

fn statement(session: &Session, task: &str) -> Result<String> {
    let Some(program) = &session.suite.statements else { return Ok(String::new()) };
    session.builder.ready_helper(program)?;
    let bytes = program.for_task(task).output()?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

fn tasks(session: &Session) -> Result<String> {
    let (suite, written) = (session.suite, cases::task_names(session.suite)?);
    let names = if written.is_empty() { catalog::all_tasks(session)?.0 } else { written };
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut out = String::new();
    for name in &names {
        let cases = cases::of_task(suite, name)?.cases.len();
        let cases = if cases == 0 { String::new() } else { format!("{:>10}  ", count(cases, "case")) };
        // A task that has no statement yet is still listed.
        let statement = statement(session, name).unwrap_or_default();
        let line = format!("{name:width$}  {cases}{}", statement.lines().next().unwrap_or_default());
        let _ = writeln!(out, "{}", plain(line.trim_end()));
    }
    let impls: Vec<&str> = suite.impls.iter().map(|program| program.name()).collect();
    let _ = writeln!(out, "\nImplementations: {}", plain(impls.join(", ")));
    Ok(out)
}

fn one_task(session: &Session, task: &str) -> Result<String> {
    let file = catalog::cases_of(session, task)?;
    let mut out = format!("{}\n", plain(task));
    let quote = |out: &mut String, text: &[u8]| {
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let _ = writeln!(out, "{}", format!("  | {}", plain(line.trim_ascii_end())).trim_end());
        }
    };
    quote(&mut out, statement(session, task)?.as_bytes());
    for case in file.cases.iter().filter(|case| case.has_tag(tag::EXAMPLE)) {
        let _ = writeln!(out, "\nInput of {}", plain(&*case.id));
        quote(&mut out, &session.input(task, case)?);
        out += "Output\n";
        quote(&mut out, &session.expected(task, case, &[])?.unwrap_or_default());
    }
    Ok(out)
}
