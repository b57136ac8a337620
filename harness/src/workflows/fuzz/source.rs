//! New cases for one task, a batch at a time. A batch depends only on the seed, the round and what
//! the programs did in earlier rounds, so a seed repeats a run.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use super::corpus::{Corpus, LONGEST_PARENT, Pool};
use super::novelty::{self, Novelty};
use super::tracker::Tried;
use crate::check::session::Session;
use crate::input::dictionary::{Dictionary, Shelf};
use crate::input::form::Form;
use crate::input::mutate::{self, Maker, Materials, Mutant, Mutator, Random};
use crate::model::case::{Case, Origin, Tags, tag};
use crate::model::hash;
use crate::suite::Suite;
use crate::suite::cases::TaskCases;
use crate::workflows::golden::generator;

/// One mutant follows every this many generated cases.
const MUTANT_EVERY: usize = 3;
/// Coverage is measured on this many of the newest inputs at most.
const MOST_RECENT: usize = 4096;
/// A mutant that is among this many recent ones is drawn anew, up to `MOST_DRAWS` times.
const REMEMBERED: usize = 1 << 18;
const MOST_DRAWS: usize = 4;

/// How the programs failed one case.
#[derive(Default)]
pub struct Failures {
    /// A hash of each program's way to fail.
    pub ways: Vec<u64>,
    /// Whether it may be slow, hang or kill a process. It would do the same to an instrumented one.
    pub is_costly: bool,
}

pub struct Source<'a> {
    suite: &'a Suite,
    pub task: &'a str,
    corpus: Corpus,
    pub dictionary: Dictionary,
    pub form: Form,
    mutator: Mutator,
    novelty: Novelty,
    pub is_generated: bool,
    pub makes_mutants: bool,
    /// How many cases have been answered, and the newest of them.
    pub observed: usize,
    recent: VecDeque<Tried>,
    /// Inputs of the corpus that have had no verdict in this run. They go into the next batch.
    unjudged: Vec<Vec<u8>>,
    /// Hashes of recent mutants, each in the place that it gives.
    made: Vec<u32>,
    /// How many mutants the reference has run out of time on.
    timeouts: u32,
    /// The mutation that made each case of the last batch, if it was only one.
    makers: Vec<Option<Maker>>,
}

impl<'a> Source<'a> {
    pub fn new(suite: &'a Suite, own: &'a TaskCases, is_generated: bool, valid_only: bool) -> Result<Self> {
        let task = &own.task;
        // A generator's stored cases include its costliest ones, and it makes others like the rest for each batch.
        let is_parent = |case: &&Case| {
            !(case.has_tag(tag::SLOW)
                || is_generated && case.origin == Some(Origin::Generator) && !case.has_tag(tag::EXAMPLE))
        };
        let mut samples = Vec::new();
        for case in own.cases.iter().filter(is_parent) {
            let input = case.stdin.load()?.filter(|input| suite.input.allows(task, input));
            samples.extend(input.map(|input| (case.exit == 0, input.into_owned())));
        }
        ensure!(is_generated || !samples.is_empty(), "{task} has neither a generator nor a case to mutate");
        let mut source = Self {
            suite,
            task,
            corpus: Corpus::default(),
            dictionary: Dictionary::default(),
            form: Form::default(),
            mutator: Mutator::new(Form::default()),
            novelty: Novelty::default(),
            is_generated,
            makes_mutants: !(valid_only && is_generated),
            observed: 0,
            recent: VecDeque::new(),
            unjudged: Vec::new(),
            made: vec![0; REMEMBERED],
            timeouts: 0,
            makers: Vec::new(),
        };
        source.dictionary.add(Shelf::Given, suite.input.words(task, &suite.root)?);
        source.start_from(samples);
        Ok(source)
    }

    fn start_from(&mut self, samples: Vec<(bool, Vec<u8>)>) {
        self.corpus.add_samples(samples);
        let samples = self.corpus.pool(Pool::Samples);
        samples.iter().for_each(|sample| self.dictionary.add_words_of(Shelf::Samples, sample));
        self.form = Form::of(samples.iter().map(Vec::as_slice));
        self.mutator = Mutator::new(self.form);
    }

    fn allows(&self, input: &[u8]) -> bool {
        self.suite.input.allows(self.task, input)
    }

    /// Adds an input that has reached a new line, in this run or an earlier one.
    pub fn keep(&mut self, Tried { is_rejected, input }: Tried) {
        let pool = if is_rejected { Pool::CoveringRejected } else { Pool::Covering };
        if self.allows(&input) && self.corpus.add(pool, &input) {
            self.unjudged.push(input);
        }
    }

    /// The samples, and the inputs that are kept for their lines.
    pub fn known_inputs(&self) -> Vec<Tried> {
        let samples =
            self.corpus.pool(Pool::Samples).iter().map(|input| Tried { is_rejected: false, input: input.clone() });
        samples.chain(self.covering()).collect()
    }

    pub fn covering(&self) -> impl Iterator<Item = Tried> {
        [(Pool::Covering, false), (Pool::CoveringRejected, true)].into_iter().flat_map(|(pool, is_rejected)| {
            self.corpus.pool(pool).iter().map(move |input| Tried { is_rejected, input: input.clone() })
        })
    }

    pub fn newest(&self, most: usize) -> Vec<Tried> {
        self.recent.iter().take(most).cloned().collect()
    }

    /// Takes note of what became of the last batch's case with this index.
    pub fn observe(&mut self, index: usize, case: &Case, Failures { ways: ways_to_fail, is_costly }: &Failures) {
        self.observed += 1;
        if let Some(input) = case.stdin.inline().filter(|input| input.len() <= LONGEST_PARENT && !is_costly) {
            self.recent.truncate(MOST_RECENT - 1);
            self.recent.push_front(Tried { is_rejected: case.exit != 0, input: input.to_vec() });
        }
        if !case.has_tag(tag::MUTATED) {
            return;
        }
        self.makers[index].into_iter().for_each(|maker| self.mutator.note(maker, case.exit == 0));
        if self.novelty.is_new(case, self.form, ways_to_fail) {
            let pool = if case.exit == 0 && ways_to_fail.is_empty() { Pool::Agreed } else { Pool::Odd };
            self.corpus.add(pool, case.stdin.inline().unwrap_or_default());
            for printed in [case.stdout.inline(), case.stderr.as_deref()].into_iter().flatten() {
                self.dictionary.add_words_of(Shelf::Printed, printed);
            }
        }
    }

    pub fn note_timeout(&mut self) {
        self.timeouts += 1;
    }

    /// A mutant of `parent`, or else of an input from the corpus.
    ///
    /// One mutant that asks for endless work costs as much as thousands of others. So each time-out makes those that
    /// may be costly four times as rare. A task with a generator gets none, as its large inputs come from there.
    fn mutant(&self, parent: Option<&[u8]>, random: &mut Random) -> Option<Mutant> {
        let (drawn, other_input) = (self.corpus.draw(random)?, self.corpus.draw(random)?);
        let parent = parent.filter(|parent| parent.len() <= LONGEST_PARENT).unwrap_or(drawn);
        let is_bold = !self.is_generated && random.one_in(4_usize.pow(self.timeouts.min(8)));
        let is_allowed = |input: &[u8]| (is_bold || !mutate::may_be_costly(input, parent)) && self.allows(input);
        self.mutator.mutate(parent, &mut Materials { random, other_input, dictionary: &self.dictionary }, is_allowed)
    }

    /// Short inputs have few mutants, which would otherwise run again and again.
    fn new_mutant(&mut self, random: &mut Random) -> Option<Mutant> {
        let mut mutant = None;
        for _ in 0..MOST_DRAWS {
            let hash = novelty::hash_of(&mutant.insert(self.mutant(None, random)?).input) as u32;
            if std::mem::replace(&mut self.made[hash as usize % REMEMBERED], hash) != hash {
                break;
            }
        }
        mutant
    }

    /// It has about `size` cases, unless the generator decides that.
    pub fn next_batch(&mut self, session: &Session, (seed, round): (u64, u64), size: usize) -> Result<Vec<Case>> {
        // An integer of 53 bits, which a generator in any language can read.
        let seed = (hash::number(format!("{seed} {round} {}", self.task)) >> 11).to_string();
        let (mut random, mut batch) = (Random::new(&seed), Vec::<(Case, Option<Maker>)>::new());
        let (plain, mutated): (Tags, Tags) = (Tags::default(), [tag::MUTATED.into()].into());
        let mut add = |input: &[u8], tags: &Tags, maker| {
            batch.push((Case::unanswered(&format!("fuzz-{round}-{}", batch.len()), tags.clone(), input.into()), maker));
        };
        let unjudged = self.unjudged.split_off(self.unjudged.len().saturating_sub(size));
        unjudged.iter().for_each(|input| add(input, &mutated, None));
        if self.is_generated {
            let lines = generator::generate(session, "fuzz", self.task, &seed)?;
            let mut inputs: Vec<&[u8]> =
                lines.iter().filter(|line| !line.has_tag(tag::SLOW)).filter_map(|line| line.stdin.as_deref()).collect();
            ensure!(!inputs.is_empty(), "the generator made no inline case to fuzz {} with", self.task);
            inputs.retain(|input| self.allows(input));
            if self.corpus.pool(Pool::Samples).is_empty() {
                self.start_from(inputs.iter().map(|input| (true, input.to_vec())).collect());
            }
            for (index, input) in inputs.into_iter().enumerate() {
                add(input, &plain, None);
                if self.makes_mutants && index % MUTANT_EVERY == 0 {
                    let mutant = self.mutant(random.one_in(2).then_some(input), &mut random);
                    mutant.into_iter().for_each(|Mutant { input, maker }| add(&input, &mutated, maker));
                }
            }
        } else {
            for Mutant { input, maker } in (0..size).filter_map(|_| self.new_mutant(&mut random)) {
                add(&input, &mutated, maker);
            }
        }
        // Later batches may be empty by chance. An empty first one shows a pattern that leaves nothing to try.
        ensure!(round > 0 || !batch.is_empty(), "no new input of {} matches the pattern in [input]", self.task);
        let cases;
        (cases, self.makers) = batch.into_iter().unzip();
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
