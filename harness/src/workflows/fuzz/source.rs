//! New cases for one task, a batch at a time. A batch depends only on the seed, the round and what
//! the programs did in earlier rounds, so a seed repeats a run.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::pool::Pool;
use crate::check::session::Session;
use crate::exec::executor::Target;
use crate::input::mutate::{Change, Random};
use crate::model::case::{Case, Data, Origin, Tags, tag};
use crate::model::hash;
use crate::model::outcome::Outcome;
use crate::suite::cases::TaskCases;
use crate::workflows::golden::generator;

/// One mutant follows every this many generated cases.
const MUTANT_EVERY: usize = 3;
/// A mutant may ask for endless work, with a count of 2^63, say. The reference gets this long for one.
const TIME_FOR_A_MUTANT: Duration = Duration::from_secs(2);
/// A batch is given up after the reference has run out of time this often.
const MOST_TIMEOUTS: usize = 2;

pub struct Source {
    pub task: String,
    pub pool: Pool,
    is_generated: bool,
    makes_mutants: bool,
    /// How many cases a batch has, unless the generator decides that.
    batch_size: usize,
    /// Cases that make up the next batch as they are.
    waiting: Vec<Case>,
}

/// A case with no answer yet, and the change that made it.
pub type Unanswered = (Case, Option<Change>);

/// A batch after the reference has seen it.
#[derive(Default)]
pub struct Batch {
    pub cases: Vec<Case>,
    pub changes: Vec<Option<Change>>,
    /// Those that it neither answered nor rejected, with what it did.
    pub failed: Vec<(Case, Outcome)>,
}

impl Source {
    /// With `runs_seeds`, the first batch is the seeds themselves.
    pub fn new(
        seeds: &TaskCases,
        is_generated: bool,
        valid_only: bool,
        batch_size: usize,
        runs_seeds: bool,
    ) -> Result<Self> {
        let task = seeds.task.clone();
        let mut inputs = Vec::new();
        // A generator's stored cases include its costliest ones, and it makes others like the rest for each batch.
        let is_parent = |case: &&Case| {
            !(case.has_tag(tag::SLOW)
                || is_generated && case.origin == Some(Origin::Generator) && !case.has_tag(tag::EXAMPLE))
        };
        for case in seeds.cases.iter().filter(is_parent) {
            inputs.extend(case.stdin.load()?.map(|input| (case.exit == 0, input.into_owned())));
        }
        let as_it_is =
            |case: &Case| Ok(Case { stdin: Data::from(&*case.stdin.load()?.unwrap_or_default()), ..case.clone() });
        let waiting = seeds.cases.iter().filter(|_| runs_seeds).map(as_it_is).collect::<Result<_>>()?;
        let pool = Pool::new(inputs);
        ensure!(is_generated || !pool.is_empty(), "{task} has neither a generator nor a case to mutate");
        Ok(Self { task, pool, is_generated, makes_mutants: !(valid_only && is_generated), batch_size, waiting })
    }

    pub fn next_batch(&mut self, session: &Session, seed: u64, round: u64) -> Result<Vec<Unanswered>> {
        if !self.waiting.is_empty() {
            return Ok(self.waiting.drain(..).map(|case| (case, None)).collect());
        }
        // An integer of 53 bits, which a generator in any language can read.
        let seed = (hash::number(format!("{seed} {round} {}", self.task)) >> 11).to_string();
        let (mut random, mut batch) = (Random::new(&seed), Vec::<Unanswered>::new());
        let (plain, mutated): (Tags, Tags) = (Tags::default(), [tag::MUTATED.into()].into());
        let mut add = |input: &[u8], tags: &Tags, change| {
            batch
                .push((Case::unanswered(&format!("fuzz-{round}-{}", batch.len()), tags.clone(), input.into()), change));
        };
        if self.is_generated {
            let lines = generator::generate(session, "fuzz", &self.task, &seed)?;
            let inputs: Vec<&[u8]> =
                lines.iter().filter(|line| !line.has_tag(tag::SLOW)).filter_map(|line| line.stdin.as_deref()).collect();
            ensure!(!inputs.is_empty(), "the generator made no inline case to fuzz {} with", self.task);
            if self.pool.is_empty() {
                self.pool = Pool::new(inputs.iter().map(|input| (true, input.to_vec())).collect());
            }
            for (index, input) in inputs.into_iter().enumerate() {
                add(input, &plain, None);
                if self.makes_mutants && index % MUTANT_EVERY == 0 {
                    let parent = random.one_in(2).then_some(input);
                    self.pool
                        .mutant(parent, &mut random)
                        .into_iter()
                        .for_each(|(mutant, change)| add(&mutant, &mutated, change));
                }
            }
        } else {
            for (mutant, change) in (0..self.batch_size).filter_map(|_| self.pool.mutant(None, &mut random)) {
                add(&mutant, &mutated, change);
            }
        }
        Ok(batch)
    }
}

/// Has the reference answer the cases.
pub fn answer(session: &Session, task: &str, unanswered: &[Unanswered]) -> Result<Batch> {
    let mut requests = unanswered.iter().map(|(case, _)| session.request(task, case)).collect::<Result<Vec<_>>>()?;
    for (request, _) in requests.iter_mut().zip(unanswered).filter(|(_, (case, _))| case.has_tag(tag::MUTATED)) {
        request.limits.time = request.limits.time.min(TIME_FOR_A_MUTANT);
    }
    let (mut outcomes, mut timeouts) = (Vec::new(), 0);
    session.executor.batch(
        Target::real(session.builder.reference()?, task),
        &requests,
        &|_| false,
        &mut |index, conclusion| {
            timeouts += usize::from(conclusion.outcome.timed_out());
            outcomes.push((index, conclusion.outcome));
            if timeouts < MOST_TIMEOUTS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    )?;
    outcomes.sort_by_key(|(index, _)| *index);
    let mut batch = Batch::default();
    for (index, outcome) in outcomes {
        let (mut case, change) = unanswered[index].clone();
        if session.suite.comparison(task).is_answer(&outcome) {
            case.set_answer(&outcome);
            batch.cases.push(case);
            batch.changes.push(change);
        } else {
            batch.failed.push((case, outcome.abridged()));
        }
    }
    Ok(batch)
}

/// Cuts the longest batches until all together hold at most `total` cases.
pub fn trim(batches: &mut [Vec<Unanswered>], mut total: usize) {
    let mut order: Vec<usize> = (0..batches.len()).collect();
    order.sort_by_key(|&at| batches[at].len());
    for (done, &at) in order.iter().enumerate() {
        batches[at].truncate(total.div_ceil(order.len() - done));
        total -= batches[at].len();
    }
}
