use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};

use super::compare_flags::CompareFlags;
use super::console::Progress;
use super::inputs::Inputs;
use super::outputs::Outputs;
use super::shrink_flags::ShrinkFlags;
use super::watch::{self, Judging};
use super::{Global, about};
use crate::check::plan::Filter;
use crate::check::runner::Policy;
use crate::check::session::Session;
use crate::exec::executor::Mode;
use crate::exec::languages;
use crate::model::case::{Case, tag};
use crate::model::comparison::{Form, without_trailing_space};
use crate::model::pattern::Pattern;
use crate::model::record::{Divergence, Problem, Status};
use crate::model::verdict::Kind;
use crate::suite::baseline::Baseline;
use crate::suite::cases::TaskCases;
use crate::suite::{Program, Suite, Time};
use crate::workflows::golden::catalog;
use crate::workflows::pipeline::Order;
use crate::workflows::run::Run;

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
    /// Start a process for each case, with no warm start
    #[arg(long)]
    fresh: bool,
    /// Keep running: judge the program again after each save
    #[arg(long)]
    watch: bool,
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
    comparing: CompareFlags,
    #[command(flatten)]
    shrinking: ShrinkFlags,
    #[command(flatten)]
    outputs: Outputs,
}

impl Judging for Args {
    fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    fn file(&self) -> Option<PathBuf> {
        std::path::absolute(self.file.as_ref()?).ok()
    }

    /// The suite with the flags applied, and with the solution as its last implementation.
    fn suite(&self, global: &Global) -> Result<Suite> {
        let mut suite = global.suite()?;
        if let Some(time) = self.time_limit {
            suite.limits.force_time(time);
        }
        let form = suite.comparison(&self.task).stdout.form;
        let mut flags = self.comparing.table(form);
        flags.stdout = flags.stdout.or((self.ignore_trailing_space && form == Form::Bytes).then_some(Form::Lines));
        suite.compare_by(&self.task, &flags);
        suite.impls.push(match &self.file {
            Some(file) => languages::from_file(&suite.root, file, false)?,
            None => languages::from_command(&self.command)?,
        });
        if self.fresh {
            suite.turn_off_warm_starts();
        }
        Ok(suite)
    }

    fn programs<'a>(&self, suite: &'a Suite) -> Result<Vec<&'a Program>> {
        Ok(suite.impls.last().into_iter().collect())
    }

    fn order<'a>(&self, global: &Global, session: &Session<'a>, started: Instant) -> Result<(Run<'a>, Vec<TaskCases>)> {
        let asked = [(tag::INVALID, self.invalid), (tag::LAYOUT, self.layout), (tag::SLOW, self.slow)];
        let skipped_tags = asked.into_iter().filter(|(_, asked)| !asked).map(|(tag, _)| tag).collect();
        let mut task = catalog::cases_of(session, &self.task)?;
        task.cases.sort_by_cached_key(Case::size);
        let order = Order {
            impls: self.programs(session.suite)?,
            baseline: Baseline::default(),
            since: None,
            updates_baseline: false,
            explaining: self.shrinking.settings(global.invocation(), true),
            coverage: None,
            problems: session.suite.warnings.iter().cloned().map(Problem::warning).collect(),
            started,
        };
        let run = Run {
            order,
            each_must_run: true,
            filter: Filter { cases: self.case.clone(), tags: self.tag.clone(), skipped_tags },
            shard: None,
            policy: Policy {
                mode: if self.fresh { Mode::Fresh } else { Mode::Search },
                stops_early: true,
                ..Policy::STORED
            },
        };
        Ok((run, vec![task]))
    }
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    let started = Instant::now();
    if Path::new(&args.task).is_file() && args.file.as_ref().is_some_and(|file| !file.exists()) {
        bail!("the task comes before the file: conform check TASK {}", args.task);
    }
    if args.watch {
        return watch::run(global, args);
    }
    args.outputs.remove_earlier(&[])?;
    let suite = args.suite(global)?;
    args.outputs.check(|| Inputs::of_suite(&suite))?;
    let progress = Progress::bar();
    let session = global.session(&suite, &progress);
    let (run, mut tasks) = args.order(global, &session, started)?;
    let (mut record, _) = run.all(&session, &mut tasks)?;
    record.about = args.outputs.want_provenance().then(|| about::gather(&session, &run.order.impls, started));
    progress.clear();
    if record.divergences.iter().any(is_only_trailing_space) {
        let text = "this output differs only in trailing space, which --ignore-trailing-space overlooks".to_owned();
        record.problems.push(Problem::warning(text));
    }
    Ok(args.outputs.deliver(&record))
}

fn is_only_trailing_space(Divergence { kind, minimal, .. }: &Divergence) -> bool {
    let is_whole = minimal.excerpt.is_none() && minimal.expected_sha256.is_none();
    *kind == Kind::WrongOutput
        && is_whole
        && without_trailing_space(&minimal.expected) == without_trailing_space(&minimal.actual)
}
