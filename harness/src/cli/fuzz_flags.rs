//! What `fuzz` and `compare` share: their flags, and a run from its order to its report.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::console::{Progress, complain, say};
use super::coverage_flag::CoverageFlag;
use super::outputs::Outputs;
use super::shrink_flags::ShrinkFlags;
use super::{Global, about};
use crate::check::excuses::since::Revision;
use crate::model::pattern::Pattern;
use crate::model::record::{Problem, Severity, Status};
use crate::model::text::{count, nearest, plain};
use crate::suite::baseline::Baseline;
use crate::suite::cases::{self, TaskCases, pick_tasks};
use crate::suite::{Suite, Time};
use crate::triage::Reproduced;
use crate::workflows::fuzz::{self, Fuzzing, Totals};
use crate::workflows::golden::{catalog, regression};
use crate::workflows::pipeline::Order;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// How often a log is told the rate.
const LOG_EVERY: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct FuzzFlags {
    /// Repeats an earlier run, if --cases and the corpus are the same too [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// Stop after this long [default: 10s, unless --cases is given]
    #[arg(long, value_parser = seconds_or_time)]
    time: Option<Time>,
    /// Stop at the first failure that nothing excuses
    #[arg(long)]
    fail_fast: bool,
    /// Drop the inputs that the reference does not accept, and use the generator alone if there is one
    #[arg(long)]
    valid_only: bool,
    /// Keep no input for the lines that it reaches, and neither read nor write the corpus
    #[arg(long)]
    no_feedback: bool,
    /// Use no warm start
    #[arg(long)]
    fresh: bool,
    /// Only these implementations
    #[arg(long = "impl", value_name = "NAME", value_delimiter = ',')]
    impls: Vec<String>,
    /// Only the tasks that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    pub task: Vec<Pattern>,
    /// Use this implementation as the reference
    #[arg(long, value_name = "NAME")]
    pub reference: Option<String>,
    /// Add each divergence's minimal input to the vectors, as a regression case
    #[arg(long)]
    pub save: bool,
    /// Pin each divergence's minimal input in the baseline, and drop the pins that no longer hold
    #[arg(long)]
    pub update_baseline: bool,
    #[command(flatten)]
    shrinking: ShrinkFlags,
    #[command(flatten)]
    pub outputs: Outputs,
    #[command(flatten)]
    coverage: CoverageFlag,
}

fn seconds_or_time(text: &str) -> Result<Time, String> {
    if text.parse::<f64>().is_ok() { format!("{text}s").parse() } else { text.parse() }
}

impl FuzzFlags {
    /// Fuzzes the suite. `informal` has the one task and its cases, if the suite is only some files from the command line.
    pub fn fuzz(
        &self,
        global: &Global,
        suite: &Suite,
        informal: Option<TaskCases>,
        since: Option<Revision>,
    ) -> Result<Status> {
        let (started, reference) = (Instant::now(), suite.reference()?);
        if self.fresh {
            suite.turn_off_warm_starts();
        }
        let mut suspects = suite.implementations(&self.impls)?;
        suspects.retain(|program| program.id != reference.id);
        ensure!(!suspects.is_empty(), "there is no implementation to hold against the reference");
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        say(&format!("Fuzzing with --seed {seed}\n"));

        let progress = Progress::spinner();
        let session = global.session(suite, &progress);
        let is_informal = informal.is_some();
        let tasks = match informal {
            Some(own) => vec![(own, suite.generator.is_some())],
            None => {
                let (all, generated) = catalog::all_tasks(&session)?;
                if let Some(name) = suite.input.tasks().find(|name| !all.iter().any(|task| task == name)) {
                    bail!("[input.task.{name}] names no task; {}", nearest(name, all.iter().map(String::as_str)));
                }
                let mut names = pick_tasks(all, &self.task)?.0;
                names.retain(|task| reference.has(task) && suspects.iter().any(|program| program.has(task)));
                ensure!(
                    !names.is_empty(),
                    "no case is selected: the reference and another implementation share no chosen task"
                );
                session.threads.map(&names, |task| Ok((cases::of_task(suite, task)?, generated.contains(task))))?
            }
        };
        let baseline = if is_informal { Baseline::default() } else { Baseline::read(&suite.baseline)? };
        let order = Order {
            impls: [&[reference], &suspects[..]].concat(),
            baseline,
            since,
            updates_baseline: self.update_baseline,
            explaining: self.shrinking.settings(global.invocation(), false),
            coverage: self.coverage.file(suite, &self.outputs)?,
            problems: suite.warnings.iter().cloned().map(Problem::warning).collect(),
            started,
        };
        let fuzzing = Fuzzing {
            order,
            tasks,
            seed,
            cases: self.cases.map(NonZeroUsize::get),
            time: self.time.map(|time| time.0).or(self.cases.is_none().then_some(DEFAULT_TIME)),
            fail_fast: self.fail_fast,
            valid_only: self.valid_only || suite.generator.as_ref().is_some_and(|generator| generator.one_input),
            is_informal,
            has_feedback: !self.no_feedback,
        };
        let mut logged = Instant::now();
        let fuzzed = fuzz::run(&session, &fuzzing, &mut |totals| {
            if progress.is_live() || logged.elapsed() >= LOG_EVERY {
                progress.status(&format!("{}; {} so far", describe(totals), sorts(totals.sorts_of_failure)));
                logged = Instant::now();
            }
        });
        progress.clear();
        let fuzz::Fuzzed { mut record, changes, totals, reproduced, without_coverage } = fuzzed?;

        record.about = self.outputs.want_provenance().then(|| about::gather(&session, &fuzzing.order.impls, started));
        record
            .about
            .iter_mut()
            .filter(|_| self.seed.is_none())
            .for_each(|about| about.command += &format!(" --seed {seed}"));
        let mut status = self.outputs.deliver(&record);
        say(&lack_of_coverage(&without_coverage));
        let corpus =
            (totals.inherited > 0).then(|| format!(" and {} from earlier runs", count(totals.inherited, "input")));
        say(&format!("Fuzzed {}, with --seed {seed}{}\n", describe(totals), corpus.unwrap_or_default()));
        if self.update_baseline && !record.interrupted {
            say(&changes.apply(&suite.baseline, &suite.root)?);
            let is_all_pinned = reproduced.iter().all(|one| one.outcome.is_some())
                && record.all_problems().iter().all(|problem| problem.severity == Severity::Warning);
            if status == Status::Red && is_all_pinned {
                say("A pin excuses its own input alone. For the others that show these bugs, use --since or a rule.\n");
                status = Status::Green;
            }
        }
        for Reproduced { task, input, is_answered, .. } in
            reproduced.iter().filter(|_| self.save && !record.interrupted)
        {
            match is_answered.then(|| regression::save(&session, task, input)).transpose()? {
                Some(Ok(id)) => say(&format!("Saved {}/{id}\n", plain(task))),
                Some(Err(dispute)) => complain("warning", &format!("not saved: {}", dispute.0)),
                None => complain(
                    "warning",
                    &format!("an input of {task} is not saved, as the reference has no answer to it"),
                ),
            }
        }
        Ok(status)
    }
}

/// One line for each reason, with the programs that share it.
fn lack_of_coverage(programs: &[(String, String)]) -> String {
    let mut by_reason: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    programs.iter().for_each(|(name, why)| by_reason.entry(why).or_default().push(name));
    let line = |(why, names): (&str, Vec<&str>)| format!("No coverage feedback from {}: {why}\n", names.join(", "));
    by_reason.into_iter().map(line).collect()
}

fn sorts(number: usize) -> String {
    format!("{} of failure", count(number, "sort"))
}

fn describe(totals: Totals) -> String {
    let Totals { made, accepted, dropped, lines, seconds, .. } = totals;
    let mut parts =
        vec![format!("{} in {seconds:.1} s: {:.0} cases/s", count(made, "case"), made as f64 / seconds.max(1e-3))];
    parts.push(format!("{:.0}% rejected", 100.0 * (made - accepted) as f64 / made.max(1) as f64));
    parts.extend((lines > 0).then(|| format!("{} reached", count(lines, "line"))));
    parts
        .extend((dropped > 0).then(|| format!("{dropped} that the reference did not accept went to no other program")));
    parts.join("; ")
}
