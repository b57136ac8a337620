//! Fresh cases, a batch at a time. A batch depends only on the seed, the task and its round, and is
//! dropped once it has run, so memory stays constant.

mod mutate;

use anyhow::{Result, ensure};

use crate::cases::{self, TaskCases};
use crate::execute::Target;
use crate::golden::{self, Dispute, generator, oracles};
use crate::session::Session;
use crate::vectors::{Case, Digest, Origin, Tags, VectorFile, tag};
use mutate::Mutator;

/// One mutant follows every this many generated cases.
const MUTANT_EVERY: usize = 3;
/// The size of a batch that is all mutants, for a task with no generator.
const MUTANTS_ALONE: usize = 200;
/// Golden cases that are mutated too: the most of them, and the longest.
const MOST_PARENTS: usize = 500;
const LONGEST_PARENT: usize = 1024;

pub struct Source {
    pub task: String,
    generated: bool,
    parents: Vec<Vec<u8>>,
}

impl Source {
    pub fn new(session: &Session, task: &str, generated: bool) -> Result<Self> {
        let file = cases::of_task(session.suite, task)?;
        let mut inputs: Vec<&[u8]> =
            file.cases.iter().filter(|case| !case.has_tag(tag::SLOW)).filter_map(|case| case.stdin.inline()).collect();
        inputs.sort_by_key(|input| input.len());
        let short = inputs.iter().take_while(|input| input.len() <= LONGEST_PARENT).count().clamp(1, MOST_PARENTS);
        let parents: Vec<_> = inputs.into_iter().take(short).map(<[u8]>::to_vec).collect();
        ensure!(generated || !parents.is_empty(), "{task} has neither a generator nor a case to mutate");
        Ok(Self { task: task.to_owned(), generated, parents })
    }

    /// Cases without answers.
    pub fn batch(&self, session: &Session, seed: u64, round: u64) -> Result<Vec<Case>> {
        // An integer of 53 bits, which a generator in any language can read.
        let seed =
            (u64::from_str_radix(&Digest::of(format!("{seed} {round} {}", self.task).as_bytes()).sha256[..16], 16)?
                >> 11)
                .to_string();
        let mut mutator = Mutator::new(&seed);
        let mut inputs = Vec::new();
        if self.generated {
            for (index, line) in generator::generate(session, "fuzz", &self.task, &seed)?.into_iter().enumerate() {
                let Some(stdin) = line.stdin.as_deref().filter(|_| !line.has_tag(tag::SLOW)) else {
                    continue;
                };
                inputs.push(stdin.to_vec());
                if index % MUTANT_EVERY == MUTANT_EVERY - 1 {
                    let own = stdin.len() <= LONGEST_PARENT && mutator.below(4) > 0;
                    let parent = if own || self.parents.is_empty() {
                        stdin
                    } else {
                        &self.parents[mutator.below(self.parents.len())]
                    };
                    inputs.push(mutator.mutate(parent));
                }
            }
            ensure!(!inputs.is_empty(), "the generator made no inline case to fuzz {} with", self.task);
        } else {
            for _ in 0..MUTANTS_ALONE {
                let parent = &self.parents[mutator.below(self.parents.len())];
                inputs.push(mutator.mutate(parent));
            }
        }
        let tags = Tags::default();
        let case = |(index, input): (usize, Vec<u8>)| {
            Case::unanswered(&format!("fuzz-{round}-{index}"), tags.clone(), input.as_slice().into())
        };
        Ok(inputs.into_iter().enumerate().map(case).collect())
    }
}

/// Cuts the longest batches until all together hold at most `total` cases.
pub fn trim(batches: &mut [Vec<Case>], mut total: usize) {
    let mut order: Vec<usize> = (0..batches.len()).collect();
    order.sort_by_key(|&at| batches[at].len());
    for (done, &at) in order.iter().enumerate() {
        batches[at].truncate(total.div_ceil(order.len() - done));
        total -= batches[at].len();
    }
}

/// A batch with the reference's answers, and apart from it the inputs that the reference fell over on.
pub struct Answered {
    pub file: TaskCases,
    pub unanswered: Vec<Case>,
}

pub fn answer(session: &Session, task: &str, batch: &[Case]) -> Result<Answered> {
    const MOST_UNANSWERED: usize = 3;
    let (mut cases, mut unanswered) = (Vec::new(), Vec::new());
    let reference = Target::served(session.builder.reference()?, task);
    session.outcomes(reference, &batch.iter().collect::<Vec<_>>(), |index, outcome| {
        let mut case = batch[index].clone();
        if session.suite.comparison(task).is_answer(&outcome) {
            case.set_answer(&outcome);
            cases.push(case);
        } else {
            unanswered.push(case);
        }
        Ok(unanswered.len() < MOST_UNANSWERED)
    })?;
    Ok(Answered { file: TaskCases { task: task.to_owned(), cases }, unanswered })
}

/// Adds `input` to the task's vectors for good, unless an oracle disputes its answer. Returns its id.
pub fn save(session: &Session, task: &str, input: &[u8]) -> Result<Result<String, Dispute>> {
    let id = format!("regression-{}", &Digest::of(input).sha256[..8]);
    let case = Case {
        origin: Some(Origin::Reference),
        ..Case::unanswered(&id, [tag::REGRESSION.into()].into(), input.into())
    };
    let answered = golden::answer(session, task, &[&case])?;
    let mut disputes = Vec::new();
    oracles::verify(session, task, &answered.iter().collect::<Vec<_>>(), &mut disputes)?;
    if let Some(dispute) = disputes.pop() {
        return Ok(Err(dispute));
    }
    let _lock = golden::lock_vectors(session.suite)?;
    let mut file = VectorFile::read_or_empty(&session.suite.vectors, task)?;
    if !file.cases.iter().any(|known| *known.id == id) {
        file.cases.extend(answered);
        file.draft(&session.suite.vectors)?.commit()?;
    }
    Ok(Ok(id))
}
