use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};

use super::Global;
use super::console::Progress;
use super::outputs::Outputs;
use super::trial::{self, Budget};
use crate::explain::Explainer;
use crate::golden::catalog;
use crate::judge::{Kind, without_trailing_space};
use crate::pattern::Pattern;
use crate::plan::{Filter, Plan};
use crate::record::{Divergence, Problem, Severity, Status};
use crate::runner::{Mode, Policy, Runner};
use crate::solution;
use crate::suite::Time;
use crate::vectors::{Case, tag};

/// Judge one ordinary stdin/stdout program on one task, smallest cases first
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  conform check my-task solution.py
  conform check my-task Main.java --invalid --layout
  conform check my-task -- ruby solution.rb")]
pub struct Args {
    /// One of the tasks that `conform list` shows
    task: String,
    /// A .py, .go, .java, .rs, .c, .cpp or .js file, which is built if it needs it
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// Any other program and its arguments
    #[arg(last = true)]
    command: Vec<String>,
    /// Include the inputs that must be rejected
    #[arg(long)]
    invalid: bool,
    /// Include the valid inputs that are oddly spaced
    #[arg(long)]
    layout: bool,
    /// Include the cases tagged slow
    #[arg(long)]
    slow: bool,
    /// Only the cases whose id matches
    #[arg(long, value_name = "GLOB")]
    case: Vec<Pattern>,
    /// Only the cases with one of these tags
    #[arg(long, value_delimiter = ',')]
    tag: Vec<String>,
    /// Overlook space at the ends of lines and of the output
    #[arg(long)]
    ignore_trailing_space: bool,
    /// The time for each case, in place of the manifest's
    #[arg(long, value_name = "TIME")]
    time_limit: Option<Time>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let started = Instant::now();
    if Path::new(&args.task).is_file() && args.file.as_ref().is_some_and(|file| !file.exists()) {
        bail!("the task comes before the file: conform check TASK {}", args.task);
    }
    let mut suite = global.suite()?;
    if let Some(time) = args.time_limit {
        suite.limits.force_time(time);
    }
    let program = args
        .file
        .as_ref()
        .map_or_else(|| solution::from_command(&args.command), |file| solution::from_file(&suite, file))?;
    args.outputs.check()?;
    let progress = Progress::bar();
    let mut runner = Runner::new(&suite, global.jobs(), progress.listener());

    let asked = [(tag::INVALID, args.invalid), (tag::LAYOUT, args.layout), (tag::SLOW, args.slow)];
    let skipped_tags = asked.into_iter().filter(|(_, asked)| !asked).map(|(tag, _)| tag).collect();
    let filter = Filter { cases: args.case.clone(), tags: args.tag.clone(), skipped_tags };
    let mut files = [catalog::cases_of(&runner, &args.task)?];
    files[0].cases.sort_by_cached_key(Case::size);
    if args.ignore_trailing_space {
        for case in
            files[0].cases.iter_mut().filter(|case| case.stdout.inline().is_some() || filter.selects(&args.task, case))
        {
            if let Some(trimmed) = runner.expected(&args.task, case, &[])?.map(|stdout| without_trailing_space(&stdout))
            {
                case.stdout = trimmed.as_slice().into();
            }
        }
        runner.trims = true;
    }

    let plan = Plan::new(&[&program], &files, &filter, None)?;
    let explainer = Explainer {
        runner: &runner,
        prompt: &global.prompt(),
        shrink_time: args.budget.time(),
        files: &files,
        golden: true,
    };
    let mut record = trial::hold(
        &explainer,
        plan,
        Policy { mode: Mode::Fresh, cross_check: false, stop_early: true },
        Vec::new(),
        started,
    )?;
    progress.clear();
    if record.divergences.iter().any(is_only_trailing_space) {
        let text = "this output differs only in trailing space, which --ignore-trailing-space overlooks".to_owned();
        record.problems.push(Problem { severity: Severity::Warning, text });
    }
    Ok(args.outputs.deliver(&record, None))
}

fn is_only_trailing_space(Divergence { kind, minimal, .. }: &Divergence) -> bool {
    let is_whole = minimal.excerpt.is_none() && minimal.expected_sha256.is_none();
    *kind == Kind::WrongOutput
        && is_whole
        && without_trailing_space(&minimal.expected) == without_trailing_space(&minimal.actual)
}
