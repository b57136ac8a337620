use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Global;
use super::console::{self, Progress, complain, say};
use crate::golden::changes::Changes;
use crate::golden::{self, Depth, Dispute, Renewal, catalog, exchange, pitfalls};
use crate::plan::{Loaded, pick_tasks};
use crate::process::interrupt;
use crate::record::Status;
use crate::runner::Runner;
use crate::suite::Pattern;
use crate::text::{count, plain};
use crate::vectors::{self, VectorFile};

/// The disputes shown of one task.
const MOST_DISPUTES: usize = 3;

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
    },
    /// Add the cases in DIR/TASK/ID.in. The reference answers those that have no .out
    #[command(after_help = "Example:\n  conform vectors import inputs --task my-task")]
    Import {
        dir: PathBuf,
        /// Import only this task; its files may then lie in DIR itself
        #[arg(long)]
        task: Option<String>,
        /// Let a file replace a case of the same id that has another input
        #[arg(long)]
        replace: bool,
    },
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let suite = global.suite()?;
    console::check_stdout()?;
    let progress = Progress::spinner();
    let runner = &Runner::new(&suite, global.jobs(), progress.listener());
    match &args.action {
        Action::Regen { tasks, seed, dry_run } => {
            regen(runner, &renew(runner, &progress, tasks, seed.as_deref(), Depth::Full)?, *dry_run)
        }
        Action::Check { tasks, quick } => {
            let renewals = renew(runner, &progress, tasks, None, if *quick { Depth::Quick } else { Depth::Full })?;
            let in_order = check(&renewals, &global.prompt().conform(["vectors", "regen"]), *quick);
            let all_caught = *quick || check_pitfalls(runner, &renewals, tasks.task.is_empty())?;
            Ok(Status::red_if(!in_order || !all_caught))
        }
        Action::Export { dir, tasks } => {
            let files = Loaded::read(&suite.vectors, &tasks.task)?.files;
            runner.each(&files, |file| exchange::export(runner, file, dir))?;
            progress.clear();
            let cases = count(files.iter().map(|file| file.cases.len()).sum::<usize>(), "case");
            say(&format!("Exported {cases} to {}\n", plain(dir.as_os_str().as_encoded_bytes())));
            Ok(Status::Green)
        }
        Action::Import { dir, task, replace } => import(runner, &progress, dir, task.as_deref(), *replace),
    }
}

fn renew(
    runner: &Runner,
    progress: &Progress,
    tasks: &Tasks,
    seed: Option<&str>,
    depth: Depth,
) -> Result<Vec<Renewal>> {
    let reference = runner.reference()?;
    let (all, generated) = catalog::all_tasks(runner)?;
    let (chosen, beyond): (Vec<_>, Vec<_>) =
        pick_tasks(all, &tasks.task)?.into_iter().partition(|task| reference.has(task));
    ensure!(!chosen.is_empty(), "the reference has none of the chosen tasks");
    let renewals = runner.each(&chosen, |task| {
        if progress.is_live() {
            progress.status(&format!("regenerating {task}"));
        }
        golden::renew(runner, task, &generated, seed, depth)
    });
    progress.clear();
    for task in beyond {
        complain("warning", &format!("{task} is passed over, as the reference does not have it"));
    }
    renewals
}

/// Prints the first few, and tells whether there were any.
fn tell(label: &str, disputes: &[Dispute]) -> bool {
    disputes.iter().take(MOST_DISPUTES).for_each(|dispute| complain(label, &dispute.0));
    if disputes.len() > MOST_DISPUTES {
        complain(label, &format!("and {} more like these", disputes.len() - MOST_DISPUTES));
    }
    !disputes.is_empty()
}

/// A task's line, and its changes if it has any.
fn describe(old: &VectorFile, new: &VectorFile, coverage: Option<String>) -> String {
    let changes = Changes::between(&old.cases, &new.cases);
    let state = if changes.is_empty() { ", unchanged" } else { "" };
    let coverage = coverage.map(|coverage| format!(" ({coverage})")).unwrap_or_default();
    format!(
        "{}\n{}",
        plain(format!("{}: {}{state}{coverage}", new.task, count(new.cases.len(), "case"))),
        changes.render()
    )
}

fn describe_renewal(renewal: &Renewal) -> String {
    describe(&renewal.old, &renewal.new, renewal.coverage.as_ref().map(ToString::to_string))
}

fn regen(runner: &Runner, renewals: &[Renewal], dry_run: bool) -> Result<Status> {
    if renewals.iter().filter(|renewal| tell("error", &renewal.disputes)).count() > 0 {
        say("The answers are in doubt, so nothing was written.\n");
        return Ok(Status::Red);
    }
    for renewal in renewals {
        say(&describe_renewal(renewal));
        tell("warning", &renewal.outdated);
    }
    if dry_run {
        say("This was a dry run, so nothing was written.\n");
        return Ok(Status::Green);
    }
    write(&runner.suite.vectors, renewals.iter().map(|renewal| (&renewal.old, &renewal.new)).collect())
}

/// Replaces each old file with the new one. All are prepared before any is replaced.
fn write(folder: &Path, mut files: Vec<(&VectorFile, &VectorFile)>) -> Result<Status> {
    files.retain(|(old, new)| old.seed != new.seed || !Changes::between(&old.cases, &new.cases).is_empty());
    let drafts = files
        .iter()
        .map(|(_, new)| (!new.cases.is_empty()).then(|| new.draft(folder)).transpose())
        .collect::<Result<Vec<_>>>()?;
    for (old, _) in &files {
        let now = VectorFile::read_or_empty(folder, &old.task)?;
        ensure!(
            now.cases == old.cases || files.iter().any(|(_, new)| new.cases == now.cases),
            "the vectors of {} changed meanwhile, so nothing was written",
            old.task
        );
    }
    interrupt::check()?;
    for ((_, new), draft) in files.iter().zip(drafts) {
        match draft {
            Some(draft) => draft.commit()?,
            None => fs::remove_file(vectors::path_of(folder, &new.task))
                .context("cannot remove a file that has no cases left")?,
        }
    }
    say(&format!("Wrote {}.\n", count(files.len(), "file")));
    Ok(Status::Green)
}

/// Tells whether the files are as they should be.
fn check(renewals: &[Renewal], regen: &str, quiet: bool) -> bool {
    let (mut drifted, mut disputed) = (0, false);
    for renewal in renewals {
        let drifts = !Changes::between(&renewal.old.cases, &renewal.new.cases).is_empty();
        if drifts || !quiet {
            say(&describe_renewal(renewal));
        }
        drifted += usize::from(drifts);
        disputed |= tell("error", &renewal.disputes) | tell("error", &renewal.outdated);
    }
    say(&match drifted {
        0 if disputed => "Some answers are in doubt.\n".to_owned(),
        0 => format!("No drift in the vectors of {}.\n", count(renewals.len(), "task")),
        _ => format!(
            "Drift in the vectors of {}. If the changes are meant, run: {}\n",
            count(drifted, "task"),
            plain(regen)
        ),
    });
    drifted == 0 && !disputed
}

/// Tells whether the committed cases catch every pitfall on each of its tasks.
fn check_pitfalls(runner: &Runner, renewals: &[Renewal], all_tasks: bool) -> Result<bool> {
    let catches = pitfalls::hunt(runner, &renewals.iter().map(|renewal| &renewal.old).collect::<Vec<_>>())?;
    let mut lines: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut faults = Vec::new();
    for catch in &catches {
        lines.entry(catch.pitfall).or_default().push(format!("{} {}/{}", catch.task, catch.caught, catch.cases));
        if catch.broken {
            faults.push(format!(
                "the pitfall {} answers no case of {}: mend it, or list its tasks",
                catch.pitfall, catch.task
            ));
        } else if catch.caught == 0 {
            faults
                .push(format!("the pitfall {} survives on {}: add a case that catches it", catch.pitfall, catch.task));
        }
    }
    let idle = runner.suite.pitfalls.iter().filter(|pitfall| all_tasks && !lines.contains_key(pitfall.name.as_str()));
    faults.extend(idle.map(|pitfall| format!("the pitfall {} matches no task", pitfall.name)));
    if !lines.is_empty() {
        say("\nCases that catch each pitfall:\n");
    }
    for (pitfall, tasks) in &lines {
        say(&format!("  {}\n", plain(format!("{pitfall}: {}", tasks.join(", ")))));
    }
    faults.iter().for_each(|fault| complain("error", fault));
    Ok(faults.is_empty())
}

fn import(runner: &Runner, progress: &Progress, dir: &Path, task: Option<&str>, replace: bool) -> Result<Status> {
    let imports = runner
        .each(&exchange::folders(dir, task)?, |(task, folder)| exchange::import(runner, task, folder, replace))?;
    progress.clear();
    if imports.iter().filter(|import| tell("error", &import.disputes)).count() > 0 {
        say("The answers are in doubt, so nothing was written.\n");
        return Ok(Status::Red);
    }
    for import in &imports {
        say(&describe(&import.old, &import.new, None));
        tell("warning", &import.warnings);
    }
    write(&runner.suite.vectors, imports.iter().map(|import| (&import.old, &import.new)).collect())
}
