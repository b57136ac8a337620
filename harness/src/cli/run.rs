use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;

use super::console::{Progress, say};
use super::coverage_flag::CoverageFlag;
use super::inputs::Inputs;
use super::outputs::Outputs;
use super::shrink_flags::ShrinkFlags;
use super::watch::{self, Judging};
use super::{Global, about, transcript, vectors};
use crate::check::excuses::since::Revision;
use crate::check::plan::{self, Filter};
use crate::check::runner::Policy;
use crate::check::session::Session;
use crate::exec::executor::Mode;
use crate::model::case::tag;
use crate::model::pattern::Pattern;
use crate::model::record::{Problem, Shard, Status};
use crate::suite::baseline::{Baseline, Changes};
use crate::suite::cases::{Chosen, TaskCases};
use crate::suite::{Program, Suite};
use crate::workflows::golden::Passed;
use crate::workflows::pipeline::{self, Order};
use crate::workflows::run::Run;

/// Run the implementations on the golden vectors, and explain each divergence
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  conform run
  conform run --impl go,java --task my-task --case 'tie-*'
  conform run --update-baseline
  conform run --since origin/main
  conform run --slow --shard 2/4 --json shard-2.json")]
pub struct Args {
    /// Only these implementations
    #[arg(long = "impl", value_name = "NAME", value_delimiter = ',')]
    impls: Vec<String>,
    /// Only the tasks that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    task: Vec<Pattern>,
    /// Only the cases whose ID or TASK/ID matches. Of up to five, each implementation's output is shown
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
    /// Start a process for each case, with neither --serve nor a warm start
    #[arg(long)]
    fresh: bool,
    /// Run only share I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Also look for drift, as `conform vectors check --quick` does, and put it in the reports
    #[arg(long, conflicts_with = "vectors")]
    drift: bool,
    /// Use this implementation as the reference
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    /// Accept the failures of this run: add them to the baseline, and drop those that now pass
    #[arg(long, conflicts_with = "vectors")]
    update_baseline: bool,
    /// Excuse each failure that this Git revision, or the checkout in this folder, has too
    #[arg(long, value_name = "REV", conflicts_with_all = ["update_baseline", "watch"])]
    since: Option<String>,
    /// Keep running: after each save, rerun what the file affects
    #[arg(long, conflicts_with_all = ["update_baseline", "shard", "drift", "coverage"])]
    watch: bool,
    #[command(flatten)]
    shrinking: ShrinkFlags,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    coverage: CoverageFlag,
}

impl Args {
    /// The order, the cases, and the entries of the baseline that are about no case.
    fn prepare<'a>(&self, global: &Global, suite: &'a Suite, started: Instant) -> Result<(Run<'a>, Chosen, Changes)> {
        let mut invocation = global.invocation();
        invocation.run_flags.extend(self.fresh.then(|| "--fresh".to_owned()));
        invocation.run_flags.extend(
            self.vectors.iter().flat_map(|folder| ["--vectors".to_owned(), folder.to_string_lossy().into_owned()]),
        );
        invocation.run_flags.extend(self.reference.iter().flat_map(|name| ["--reference".to_owned(), name.clone()]));
        let impls = self.programs(suite)?;
        let mut chosen = Chosen::read(suite, &self.task)?;
        // The manifest's task names, its known failures and the baseline are about its own cases, and no others.
        let (mut problems, mut baseline) = (Vec::new(), Baseline::default());
        if self.vectors.is_none() {
            (problems, baseline) = (plan::check_manifest(suite, &impls, &chosen)?, Baseline::read(&suite.baseline)?);
        }
        let (stale, mut removals) = (plan::stale_entries(suite, &impls, &chosen, &baseline), Changes::default());
        if !self.update_baseline {
            problems.extend(plan::check_baseline(&baseline, &stale));
        }
        stale.into_iter().for_each(|entry| removals.remove(entry));
        let skipped_tags = if self.slow { vec![] } else { vec![tag::SLOW] };
        let since =
            self.since.as_ref().map(|name| Revision::open(suite, name, self.reference.as_deref())).transpose()?;
        let run = Run {
            order: Order {
                impls,
                baseline,
                since,
                updates_baseline: self.update_baseline,
                explaining: self.shrinking.settings(invocation, true),
                coverage: self.coverage.file(suite, &self.outputs)?,
                problems,
                started,
            },
            each_must_run: !self.impls.is_empty(),
            filter: Filter { cases: self.case.clone(), tags: self.tag.clone(), skipped_tags },
            shard: self.shard,
            policy: Policy {
                mode: if self.fresh { Mode::Fresh } else { Mode::Real },
                outlasts_crashes: self.update_baseline,
                ..Policy::STORED
            },
        };
        run.add_pinned_inputs(&mut chosen.tasks);
        Ok((run, chosen, removals))
    }
}

impl Judging for Args {
    fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    fn file(&self) -> Option<PathBuf> {
        None
    }

    fn suite(&self, global: &Global) -> Result<Suite> {
        let mut suite = global.suite()?;
        if let Some(folder) = &self.vectors {
            suite.vectors.clone_from(folder);
            suite.in_place.clear();
        }
        self.reference.iter().try_for_each(|name| suite.set_reference(name))?;
        if self.fresh {
            suite.turn_off_warm_starts();
        }
        Ok(suite)
    }

    fn programs<'a>(&self, suite: &'a Suite) -> Result<Vec<&'a Program>> {
        suite.implementations(&self.impls)
    }

    fn order<'a>(&self, global: &Global, session: &Session<'a>, started: Instant) -> Result<(Run<'a>, Vec<TaskCases>)> {
        self.prepare(global, session.suite, started).map(|(order, chosen, _)| (order, chosen.tasks))
    }
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    if args.watch {
        return watch::run(global, args);
    }
    let started = Instant::now();
    args.outputs.remove_earlier(&[])?;
    let suite = args.suite(global)?;
    let progress = Progress::bar();
    let session = global.session(&suite, &progress);
    let prepare = || args.prepare(global, &suite, started);
    let (run, mut chosen, removals) = session.builder.look_ahead(session.threads, &args.programs(&suite)?, prepare)?;
    args.outputs.check(|| Inputs::of_suite(&suite))?;
    let (mut record, mut changes) = run.all(&session, &mut chosen.tasks)?;
    if args.drift && !record.interrupted {
        let passed = Passed::in_run(&suite, &chosen.tasks, &record);
        let found = vectors::drift_problems(global, &session, &progress, &args.task, &passed);
        record.problems.extend(found.unwrap_or_else(|error| vec![Problem::error(format!("{error:#}"))]));
    }
    record.about = args.outputs.want_provenance().then(|| about::gather(&session, &run.order.impls, started));
    record = pipeline::close(record, started);
    progress.clear();
    if !args.case.is_empty() {
        say(&transcript::render(&session, &chosen.tasks, &record).unwrap_or_default());
    }
    if args.update_baseline && !record.interrupted {
        changes.extend(removals);
        say(&changes.apply(&suite.baseline, &suite.root)?);
    }
    let status = args.outputs.deliver(&record);
    // The process is about to end, and freeing a million cases one by one would only delay it.
    std::mem::forget((record, chosen));
    Ok(status)
}
