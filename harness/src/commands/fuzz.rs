use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Global;
use super::console::{Progress, complain, say};
use super::inputs::Inputs;
use super::outputs::Outputs;
use super::shrink_flags::ShrinkFlags;
use crate::cases::{TaskCases, pick_tasks};
use crate::explain::{self, Settings};
use crate::fuzz::{self, Answered, Source};
use crate::golden::catalog;
use crate::pattern::Pattern;
use crate::pipeline;
use crate::plan::{KnownFailures, Lane};
use crate::process::interrupt;
use crate::record::{Outline, Record, Status};
use crate::runner::Policy;
use crate::session::Session;
use crate::suite::{Program, Time};
use crate::text::{count, plain};
use crate::vectors::Case;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The tasks whose batches run together. The clock is looked at between such steps.
const TASKS_IN_A_STEP: usize = 7;
/// How often a log is told the rate.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// Hold the implementations against the reference on new and mutated inputs, until one diverges
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  conform fuzz --time 1m\n  conform fuzz --seed 7 --cases 100000 --task my-task --save"
)]
pub struct Args {
    /// Repeats an earlier run [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// Stop after this long [default: 10s, unless --cases is given]
    #[arg(long, value_parser = seconds_or_time)]
    time: Option<Time>,
    /// Only these implementations
    #[arg(long = "impl", value_name = "NAME", value_delimiter = ',')]
    impls: Vec<String>,
    /// Only the tasks that match
    #[arg(long, value_name = "GLOB", value_delimiter = ',')]
    task: Vec<Pattern>,
    /// Add each shrunk finding to the vectors, as a regression case
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    shrinking: ShrinkFlags,
    #[command(flatten)]
    outputs: Outputs,
}

fn seconds_or_time(text: &str) -> Result<Time, String> {
    if text.parse::<f64>().is_ok() { format!("{text}s").parse() } else { text.parse() }
}

struct Campaign<'a> {
    global: &'a Global,
    args: &'a Args,
    session: &'a Session<'a>,
    progress: &'a Progress,
    suspects: Vec<&'a Program>,
    started: Instant,
    logged: Instant,
    done: usize,
}

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    args.outputs.remove_earlier(&[])?;
    let suite = global.suite()?;
    let mut suspects = suite.implementations(&args.impls)?;
    let reference = suite.reference()?;
    suspects.retain(|program| program.name() != reference.name());
    ensure!(!suspects.is_empty(), "there is no implementation to hold against the reference");
    args.outputs.check(|| Inputs::of_suite(&suite))?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    say(&format!("Fuzzing with --seed {seed}\n"));

    let progress = &Progress::spinner();
    let session = &global.session(&suite, progress);
    session.builder.reference()?;
    // One that fails to build is told of in the first step's record.
    session.threads.map(&suspects, |program| Ok(session.builder.ready(program).is_ok()))?;
    let (all, generated) = catalog::all_tasks(session)?;
    let mut tasks = pick_tasks(all, &args.task)?.0;
    tasks.retain(|task| reference.has(task) && suspects.iter().any(|program| is_fair_game(program, task)));
    ensure!(!tasks.is_empty(), "no case is selected: the reference and another implementation share no chosen task");
    let sources = session.threads.map(&tasks, |task| Source::new(session, task, generated.contains(task)))?;

    let now = Instant::now();
    let mut campaign = Campaign { global, args, session, progress, suspects, started: now, logged: now, done: 0 };
    let ended = campaign.run(&sources, seed);
    progress.clear();
    let rate = campaign.rate();
    let (mut record, step) = ended.inspect_err(|_| say(&format!("Fuzzed {rate}, with --seed {seed}\n")))?;
    pipeline::end_workers(session, &campaign.suspects.iter().map(|program| program.id.clone()).collect(), &mut record);
    let status = args.outputs.deliver(&record);
    say(&format!("Fuzzed {rate}, with --seed {seed}\n"));
    if args.save && !interrupt::received() {
        save(session, &record, &step)?;
    }
    Ok(status)
}

/// A program that is known to fail all of a task is not fuzzed on it.
fn is_fair_game(program: &Program, task: &str) -> bool {
    program.has(task) && KnownFailures::of(program, &Default::default()).is_ok_and(|known| !known.cover_all_of(task))
}

impl Campaign<'_> {
    /// The record and the cases of the last step, which is the first red one if there is any.
    fn run(&mut self, sources: &[Source], seed: u64) -> Result<(Record, Vec<TaskCases>)> {
        let most = self.args.cases.map_or(usize::MAX, NonZeroUsize::get);
        let time = self.args.time.map(|time| time.0).or(self.args.cases.is_none().then_some(DEFAULT_TIME));
        let mut round = 0;
        loop {
            let mut batches = self.session.threads.map(sources, |source| source.batch(self.session, seed, round))?;
            fuzz::trim(&mut batches, most - self.done);
            let work: Vec<_> = sources.iter().zip(&batches).filter(|(_, batch)| !batch.is_empty()).collect();
            for step in work.chunks(TASKS_IN_A_STEP) {
                let (record, files) = self.step(step)?;
                if record.status() != Status::Green
                    || self.done == most
                    || time.is_some_and(|time| self.started.elapsed() >= time)
                {
                    return Ok((record, files));
                }
                if self.progress.is_live() || self.logged.elapsed() >= LOG_EVERY {
                    self.progress.status(&self.rate());
                    self.logged = Instant::now();
                }
            }
            round += 1;
        }
    }

    fn step(&mut self, work: &[(&Source, &Vec<Case>)]) -> Result<(Record, Vec<TaskCases>)> {
        let session = self.session;
        let answered = session.threads.map(work, |(source, batch)| fuzz::answer(session, &source.task, batch))?;
        let (files, unanswered): (Vec<_>, Vec<_>) =
            answered.into_iter().map(|Answered { file, unanswered }| (file, unanswered)).unzip();
        let mut lanes = Vec::new();
        for (file, cases) in files.iter().zip(&unanswered).filter(|(_, cases)| !cases.is_empty()) {
            lanes.push(Lane::new(session.suite, session.builder.reference()?, &file.task, cases.iter().collect()));
        }
        for &program in &self.suspects {
            let own = files.iter().filter(|file| is_fair_game(program, &file.task) && !file.cases.is_empty());
            lanes.extend(own.map(|file| Lane::new(session.suite, program, &file.task, file.cases.iter().collect())));
        }
        let mut record = Record::new(Outline::default(), Vec::new());
        let programs = [&self.suspects[..], &[session.builder.reference()?]].concat();
        let built = pipeline::build(session, &programs, &mut record);
        let policy = if self.done == 0 { Policy::CONFIRMED } else { Policy::UNCONFIRMED };
        let tallies = pipeline::execute_and_judge(session, &lanes, &built, policy, &mut record);
        let settings = Settings {
            invocation: self.global.invocation(),
            shrink_time: self.args.shrinking.time(),
            can_rerun: false,
        };
        let errors;
        (record.divergences, errors, _) = explain::explain(session, &settings, &files, &lanes, &tallies);
        pipeline::note_errors(&mut record, errors);
        pipeline::enter_results(&mut record, &lanes, tallies);
        let record = pipeline::close(record, self.started);
        if !record.interrupted {
            self.done += work.iter().map(|(_, batch)| batch.len()).sum::<usize>();
        }
        Ok((record, files))
    }

    fn rate(&self) -> String {
        let seconds = self.started.elapsed().as_secs_f64();
        let programs = self.suspects.len() + 1;
        format!(
            "{} through {programs} implementations in {seconds:.1} s: {:.0} cases/s",
            count(self.done, "case"),
            self.done as f64 / seconds
        )
    }
}

fn save(session: &Session, record: &Record, step: &[TaskCases]) -> Result<()> {
    for divergence in &record.divergences {
        let (task, minimal) = (&divergence.task, &divergence.minimal);
        let original = step
            .iter()
            .filter(|file| file.task == *task)
            .flat_map(|file| &file.cases)
            .find(|case| *case.id == divergence.case);
        let Some(original) = original.and_then(|case| case.stdin.inline()) else {
            complain(
                "warning",
                &format!("{task}/{} is not saved, as the reference has no answer to it", divergence.case),
            );
            continue;
        };
        // A record holds only the start of a very long input.
        let input = if minimal.stdin.len() == minimal.stdin_bytes { &minimal.stdin } else { original };
        match fuzz::save(session, task, input)? {
            Ok(id) => say(&format!("Saved {}/{id}\n", plain(task))),
            Err(dispute) => complain("warning", &format!("not saved: {}", dispute.0)),
        }
    }
    Ok(())
}
