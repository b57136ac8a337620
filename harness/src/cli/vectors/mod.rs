mod check;
mod review;
mod update;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::Global;
use super::console::{self, Progress, complain, say};
use crate::check::reference;
use crate::check::session::Session;
use crate::model::pattern::Pattern;
use crate::model::record::{Problem, Status};
use crate::model::text::{count, plain};
use crate::suite::baseline::Baseline;
use crate::suite::cases::{Chosen, pick_tasks};
use crate::workflows::golden::{self, Depth, Passed, Renewal, catalog};

/// Regenerate, check, export or import the golden vectors
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  conform vectors regen --task my-task --dry-run
  conform vectors check
  conform vectors import inputs --task my-task")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Args)]
struct Tasks {
    /// Only the tasks that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    task: Vec<Pattern>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make the generated cases again, check their answers with the oracles, and replace the files
    #[command(after_help = "Example:\n  conform vectors regen --task my-task --seed 7 --dry-run")]
    Regen {
        #[command(flatten)]
        tasks: Tasks,
        /// The generator's seed [default: each file's own, or 42]
        #[arg(long)]
        seed: Option<String>,
        /// Show what would change, and write nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Exit 1 if regenerating would change a case, an oracle disagrees, or a pitfall survives
    #[command(after_help = "Example:\n  conform vectors check --quick")]
    Check {
        #[command(flatten)]
        tasks: Tasks,
        /// Look only for drift: no slow cases, oracles or pitfalls
        #[arg(long)]
        quick: bool,
    },
    /// Write each case as DIR/TASK/ID.in, .out and .json
    #[command(after_help = "Example:\n  conform vectors export cases --task my-task")]
    Export {
        dir: PathBuf,
        #[command(flatten)]
        tasks: Tasks,
        /// Replace the files that are there with other contents
        #[arg(long)]
        replace: bool,
    },
    /// Add the cases in DIR/TASK, such as ID.in with ID.out or ID.ans. The reference answers those that have no answer
    #[command(after_help = "Example:\n  conform vectors import inputs --task my-task")]
    Import {
        dir: PathBuf,
        /// Import only this task; its files may then lie in DIR itself
        #[arg(long)]
        task: Option<String>,
        /// Let a file replace the input, or the hand-written answer, of a case with the same id
        #[arg(long)]
        replace: bool,
    },
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let suite = global.suite()?;
    console::check_stdout()?;
    let progress = Progress::spinner();
    let session = &global.session(&suite, &progress);
    match &args.action {
        Action::Regen { tasks, seed, dry_run } => {
            let _lock = (!dry_run).then(|| golden::lock_vectors(&suite)).transpose()?;
            update::regen(
                session,
                &renew(session, &progress, tasks, seed.as_deref(), Depth::Full, &Passed::default())?,
                *dry_run,
            )
        }
        Action::Check { tasks, quick } => {
            let depth = if *quick { Depth::Quick } else { Depth::Full };
            let renewals = renew(session, &progress, tasks, None, depth, &Passed::default())?;
            let in_order = check::drift(&renewals, &global.invocation().conform(["vectors", "regen"]), *quick);
            let all_caught = *quick || check::pitfalls(session, &renewals, tasks.task.is_empty())?;
            Ok(Status::red_if(!in_order || !all_caught))
        }
        Action::Export { dir, tasks, replace } => {
            let mut files = Chosen::read(&suite, &tasks.task)?.tasks;
            files.iter_mut().try_for_each(|own| reference::require_answers(session, &own.task, &mut own.cases))?;
            let replaced = session.threads.map(&files, |file| golden::files_in_the_way(session, file, dir))?.concat();
            if let Some(first) = replaced.first().filter(|_| !replace) {
                let (files, first) = (count(replaced.len(), "file"), first.display());
                bail!(
                    "nothing was written, as {files} with other contents would be lost, such as {first}: add --replace"
                );
            }
            session.threads.map(&files, |file| golden::export(session, file, dir, *replace))?;
            progress.clear();
            review::print_files("with other contents replaced", &replaced);
            let cases = count(files.iter().map(|file| file.cases.len()).sum::<usize>(), "case");
            say(&format!("Exported {cases} to {}\n", plain(dir.as_os_str().as_encoded_bytes())));
            Ok(Status::Green)
        }
        Action::Import { dir, task, replace } => update::import(session, &progress, dir, task.as_deref(), *replace),
    }
}

/// What `vectors check --quick` would complain of, as problems for a run's record.
pub fn drift_problems(
    global: &Global,
    session: &Session,
    progress: &Progress,
    task: &[Pattern],
    passed: &Passed,
) -> Result<Vec<Problem>> {
    let renewals = renew(session, progress, &Tasks { task: task.to_vec() }, None, Depth::Quick, passed)?;
    Ok(check::problems(&renewals, &global.invocation().conform(["vectors", "regen"])))
}

fn renew(
    session: &Session,
    progress: &Progress,
    tasks: &Tasks,
    seed: Option<&str>,
    depth: Depth,
    passed: &Passed,
) -> Result<Vec<Renewal>> {
    let baseline = Baseline::read(&session.suite.baseline)?;
    let reference = session.builder.reference()?;
    let (all, generated) = catalog::all_tasks(session)?;
    let (chosen, beyond): (Vec<_>, Vec<_>) =
        pick_tasks(all, &tasks.task)?.0.into_iter().partition(|task| reference.has(task));
    ensure!(!chosen.is_empty(), "the reference has none of the chosen tasks");
    let renewals = session.threads.map(&chosen, |task| {
        if progress.is_live() {
            progress.status(&format!("regenerating {task}"));
        }
        golden::renew(session, task, &generated, seed, depth, &baseline, passed)
    });
    progress.clear();
    for task in beyond {
        complain("warning", &format!("{task} is passed over, as the reference does not have it"));
    }
    renewals
}
