//! A move subtracts from `N` a divisor less than `N`, and a player with no move loses.
//!
//! State: `W(x)`, whether the player to move wins from `x`.
//! Recurrence: `W(x)` holds if `W(x - d)` does not, for some divisor `d < x` of `x`.
//! Cost: O(N²) time as the recurrence is written, and O(N log N) as the task runs it. O(N) space.

use std::ops::RangeInclusive;

use super::Task;
use crate::protocol::{Field, Parsed, Reader, describe_range, line, parse};
use crate::statement::Statement;

pub const START: RangeInclusive<usize> = 1..=1_000_000;

/// `W(x)` for every `x` up to `n`, straight from the recurrence.
#[cfg_attr(not(test), expect(dead_code, reason = "it is here to be read, and the tests hold `solve` to it"))]
pub fn plain_wins(n: usize) -> Vec<bool> {
    let mut wins = vec![false; n + 1];
    for x in 1..=n {
        wins[x] = (1..x).any(|d| x.is_multiple_of(d) && !wins[x - d]);
    }
    wins
}

/// The same answer, fast enough for N = 10^6, where trying every `d` would take 2.5 * 10^11 divisions.
pub fn solve(n: usize) -> bool {
    let mut wins = vec![false; n + 1];
    spread_wins(&mut wins);
    wins[n]
}

/// Runs the recurrence forward. `d` divides `y + d` exactly when it divides `y`, so the states that can move to `y`
/// are `y + d` for each divisor `d` of `y`. If `y` is lost they are all won: 9 is lost, so 10, 12 and 18 are won.
/// A state that is still unmarked when the loop reaches it is lost.
pub fn spread_wins(wins: &mut [bool]) {
    let factors = prime_factors(wins.len());
    let mut divisors = Vec::new();
    for state in 1..wins.len() {
        if !wins[state] {
            list_divisors(state, &factors, &mut divisors);
            for divisor in &divisors {
                if let Some(win) = wins.get_mut(state + divisor) {
                    *win = true;
                }
            }
        }
    }
}

/// One prime factor of each number from 2 to just below `end`.
fn prime_factors(end: usize) -> Vec<usize> {
    let mut factors: Vec<usize> = (0..end).collect();
    for prime in 2..=end.isqrt() {
        if factors[prime] == prime {
            for multiple in (prime * prime..end).step_by(prime) {
                factors[multiple] = prime;
            }
        }
    }
    factors
}

/// Replaces `divisors` with those of `number`. Each power of a prime multiplies the divisors that the earlier primes
/// gave: for 12, the 2s turn 1 into 1 2 4, and then the 3 adds 3 6 12.
fn list_divisors(mut number: usize, factors: &[usize], divisors: &mut Vec<usize>) {
    divisors.clear();
    divisors.push(1);
    while number > 1 {
        let (prime, earlier_count) = (factors[number], divisors.len());
        while number.is_multiple_of(prime) {
            number /= prime;
            for i in divisors.len() - earlier_count..divisors.len() {
                divisors.push(divisors[i] * prime);
            }
        }
    }
}

pub fn read(reader: &mut Reader) -> Parsed<usize> {
    reader.size(Field::Scalar("N"), START)
}

pub static TASK: Task = Task {
    name: "divisor-game",
    statement: Statement {
        summary: "Whether the first player wins when a move subtracts a divisor",
        rules: &["Two players take turns, and neither makes a mistake. A move picks a divisor x of N with 0 < x < N, \
            and replaces N by N - x. A player with no move loses."],
        input: "One line, which holds N.",
        limits: || describe_range("N", &START),
        output: "true if the first player wins, else false.",
    },
    time: "O(N log N)",
    space: "O(N)",
    examples: &[("2\n", "true\n"), ("3\n", "false\n")],
    run: |input| Ok(line(solve(parse(input, read)?))),
};
