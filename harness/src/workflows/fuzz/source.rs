//! New cases for one task, a batch at a time. A batch depends only on the seed, the round and what
//! the programs did in earlier rounds, so a seed repeats a run.

use anyhow::{Result, ensure};

use super::corpus::Corpus;
use crate::check::session::Session;
use crate::input::mutate::{Change, Random};
use crate::model::case::{Case, Origin, Tags, tag};
use crate::model::hash;
use crate::suite::cases::TaskCases;
use crate::workflows::golden::generator;

/// One mutant follows every this many generated cases.
const MUTANT_EVERY: usize = 3;

pub struct Source {
    pub task: String,
    corpus: Corpus,
    is_generated: bool,
    makes_mutants: bool,
    /// The change that made each case of the last batch, if it was only one.
    changes: Vec<Option<Change>>,
}

impl Source {
    pub fn new(seeds: &TaskCases, is_generated: bool, valid_only: bool) -> Result<Self> {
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
        let corpus = Corpus::new(inputs);
        ensure!(is_generated || !corpus.is_empty(), "{task} has neither a generator nor a case to mutate");
        Ok(Self { task, corpus, is_generated, makes_mutants: !(valid_only && is_generated), changes: Vec::new() })
    }

    /// Takes note of what became of the last batch's case with this index.
    pub fn observe(&mut self, index: usize, case: &Case, ways_to_fail: &[u64]) {
        if case.has_tag(tag::MUTATED) {
            self.corpus.observe(case, self.changes[index], ways_to_fail);
        }
    }

    /// It has `size` cases, unless the generator decides that.
    pub fn next_batch(&mut self, session: &Session, (seed, round): (u64, u64), size: usize) -> Result<Vec<Case>> {
        // An integer of 53 bits, which a generator in any language can read.
        let seed = (hash::number(format!("{seed} {round} {}", self.task)) >> 11).to_string();
        let (mut random, mut batch) = (Random::new(&seed), Vec::<(Case, Option<Change>)>::new());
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
            if self.corpus.is_empty() {
                self.corpus = Corpus::new(inputs.iter().map(|input| (true, input.to_vec())).collect());
            }
            for (index, input) in inputs.into_iter().enumerate() {
                add(input, &plain, None);
                if self.makes_mutants && index % MUTANT_EVERY == 0 {
                    let parent = random.one_in(2).then_some(input);
                    self.corpus
                        .mutant(parent, &mut random)
                        .into_iter()
                        .for_each(|(mutant, change)| add(&mutant, &mutated, change));
                }
            }
        } else {
            for (mutant, change) in (0..size).filter_map(|_| self.corpus.mutant(None, &mut random)) {
                add(&mutant, &mutated, change);
            }
        }
        let cases;
        (cases, self.changes) = batch.into_iter().unzip();
        Ok(cases)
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
