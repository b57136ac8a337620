use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::Global;
use super::console::Progress;
use super::outputs::Outputs;
use super::trial::{self, Budget};
use crate::explain::Explainer;
use crate::pattern::Pattern;
use crate::plan::{Filter, Loaded, Plan};
use crate::record::{Shard, Status};
use crate::runner::{Mode, Policy, Runner};
use crate::vectors::tag;

/// Run the implementations on the golden vectors, and explain each divergence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  conform run
  conform run --impl go,java --task my-task --case 'tie-*'
  conform run --slow --shard 2/4 --json shard-2.json")]
pub struct Args {
    /// Only these implementations
    #[arg(long = "impl", value_name = "NAME", value_delimiter = ',')]
    impls: Vec<String>,
    /// Only the tasks that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    task: Vec<Pattern>,
    /// Only the cases whose ID or TASK/ID matches
    #[arg(long, value_name = "GLOB")]
    case: Vec<Pattern>,
    /// Only the cases with one of these tags
    #[arg(long, value_delimiter = ',')]
    tag: Vec<String>,
    /// Read the vectors from this folder instead of the manifest's
    #[arg(long, value_name = "DIR")]
    vectors: Option<PathBuf>,
    /// Include the cases tagged slow
    #[arg(long)]
    slow: bool,
    /// Start a process for each case, even where --serve is offered
    #[arg(long)]
    fresh: bool,
    /// Run only share I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let started = Instant::now();
    let suite = global.suite()?;
    let impls = suite.implementations(&args.impls)?;
    let loaded = Loaded::read(args.vectors.as_ref().unwrap_or(&suite.vectors), &args.task)?;
    let filter = Filter {
        cases: args.case.clone(),
        tags: args.tag.clone(),
        skipped_tags: if args.slow { vec![] } else { vec![tag::SLOW] },
    };
    let plan = Plan::new(&impls, &loaded.files, &filter, args.shard)?;
    args.outputs.check()?;

    let mut prompt = global.prompt();
    prompt.run_flags.extend(args.fresh.then(|| "--fresh".to_owned()));
    let mut problems = Vec::new();
    match &args.vectors {
        Some(folder) => prompt.run_flags.extend(["--vectors".to_owned(), folder.to_string_lossy().into_owned()]),
        None => problems = loaded.unknown_tasks(&suite),
    }
    problems.extend(loaded.idle_known_failures(&impls));

    let progress = Progress::bar();
    let runner = Runner::new(&suite, global.jobs(), progress.listener());
    let explainer = Explainer {
        runner: &runner,
        prompt: &prompt,
        shrink_time: args.budget.time(),
        files: &loaded.files,
        golden: true,
    };
    let policy =
        Policy { mode: if args.fresh { Mode::Fresh } else { Mode::Served }, cross_check: true, stop_early: false };
    let record = trial::hold(&explainer, plan, policy, problems, started)?;
    progress.clear();
    let status = args.outputs.deliver(&record, None);
    // The process is about to end, and freeing a million cases one by one would only delay it.
    std::mem::forget((record, loaded));
    Ok(status)
}
