use anyhow::Result;

use super::Global;
use super::console::Progress;
use crate::exec::process::launcher;
use crate::model::record::Status;

/// Build an implementation if it needs it, then become it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  conform exec go my-task < input.txt\n  conform exec java --serve")]
pub struct Args {
    #[arg(value_name = "IMPL")]
    implementation: String,
    /// Passed on. The first takes the place of {task}, if the manifest has one
    #[arg(value_name = "ARG", trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let suite = global.suite()?;
    let program = suite.implementation(&args.implementation)?;
    // The program's stderr is compared byte for byte, so a build is mentioned only on a terminal.
    let progress = Progress::quiet();
    global.session(&suite, &progress).builder.ready(program)?;
    progress.clear();
    launcher::dismiss_all();
    let mut arguments = args.arguments.iter().map(String::as_str);
    let task = if program.has_task_slot() { arguments.next() } else { None };
    Err(program.with(task.unwrap_or_default(), arguments).exec())
}
