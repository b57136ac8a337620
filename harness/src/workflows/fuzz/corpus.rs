//! The inputs of one task that mutants are made from.

use crate::input::mutate::Random;

/// This bound keeps memory flat, however long a run is.
const MOST_IN_A_POOL: usize = 500;
/// A longer input is mutated only if the task has hardly a shorter one.
pub const LONGEST_PARENT: usize = 1024;

/// Why an input is kept.
#[derive(Clone, Copy)]
pub enum Pool {
    /// It is one of the suite's own.
    Samples,
    /// It reached a new line, and the reference accepts it.
    Covering,
    CoveringRejected,
    /// The programs agreed on an output of a new look.
    Agreed,
    /// It was rejected with a new message, or a program failed it in a new way.
    Odd,
}

/// How often each pool is drawn from. Most mutants of a rejected or failing input go the way that it went.
const WEIGHTS: [usize; 5] = [5, 8, 2, 4, 1];

#[derive(Default)]
pub struct Corpus {
    pools: [Vec<Vec<u8>>; 5],
}

impl Corpus {
    /// The samples are the shortest of `inputs`. Valid ones are preferred, as a mutant of an invalid one is seldom valid.
    pub fn add_samples(&mut self, mut inputs: Vec<(bool, Vec<u8>)>) {
        inputs.sort_by_key(|(is_valid, input)| (!is_valid, input.len()));
        let is_good = |(is_valid, input): &&(bool, Vec<u8>)| *is_valid && input.len() <= LONGEST_PARENT;
        let kept = inputs.iter().take_while(is_good).count().max(3);
        let spread = inputs.into_iter().take(kept).step_by(kept.div_ceil(MOST_IN_A_POOL));
        self.pools[Pool::Samples as usize] = spread.map(|(_, input)| input).collect();
    }

    pub fn pool(&self, pool: Pool) -> &[Vec<u8>] {
        &self.pools[pool as usize]
    }

    /// Returns whether the input was taken. A full pool drops its oldest.
    pub fn add(&mut self, pool: Pool, input: &[u8]) -> bool {
        let inputs = &mut self.pools[pool as usize];
        if input.len() > LONGEST_PARENT || inputs.iter().any(|known| known == input) {
            return false;
        }
        if inputs.len() == MOST_IN_A_POOL {
            inputs.remove(0);
        }
        inputs.push(input.to_vec());
        true
    }

    /// Short inputs are favoured: they run faster, and a mutation of one is likelier to hit what matters.
    pub fn draw(&self, random: &mut Random) -> Option<&[u8]> {
        let weights = self.pools.iter().zip(WEIGHTS).map(|(pool, weight)| if pool.is_empty() { 0 } else { weight });
        let pool = self.pools.get(random.weighted(weights))?;
        let (one, other) = (random.pick(pool)?, random.pick(pool)?);
        Some(if other.len() < one.len() && random.one_in(2) { other } else { one })
    }
}
