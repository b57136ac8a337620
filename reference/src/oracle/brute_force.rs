//! Each game, played out move by move. Nothing here uses leads, tables, or any code of the solvers.

use std::ops::RangeInclusive;

/// The totals of the player to move and of the other.
pub type Scores = (i64, i64);

/// The scores when the mover gains `gain`, and the other player then goes on to `rest`.
fn after(gain: i64, rest: Scores) -> Scores {
    (gain + rest.1, rest.0)
}

/// The mover's best choice. With no move, nobody scores.
fn best(choices: impl Iterator<Item = Scores>) -> Scores {
    choices.max_by_key(|&(mine, _)| mine).unwrap_or((0, 0))
}

/// The rows that Ends can go to: the move's letter, the coin taken and what is left.
fn end_moves(row: &[i64]) -> impl Iterator<Item = (char, i64, &[i64])> {
    let left = row.split_first().map(|(&coin, rest)| ('L', coin, rest));
    let right = row.split_last().filter(|_| row.len() > 1).map(|(&coin, rest)| ('R', coin, rest));
    left.into_iter().chain(right)
}

/// Ends, with a bonus for the last coin.
pub fn ends(row: &[i64], bonus: i64) -> Scores {
    best(end_moves(row).map(|(_, coin, rest)| after(coin + if rest.is_empty() { bonus } else { 0 }, ends(rest, bonus))))
}

/// The letters of a perfect game of Ends, in which each move is the first that gets the mover their best.
pub fn ends_letters(row: &[i64]) -> String {
    let scores = ends(row, 0);
    let chosen = end_moves(row).find(|&(_, coin, rest)| after(coin, ends(rest, 0)) == scores);
    chosen.map_or(String::new(), |(letter, _, rest)| format!("{letter}{}", ends_letters(rest)))
}

/// How many positions with a coin left the game tree of Ends has.
pub fn ends_positions(row: &[i64]) -> u64 {
    u64::from(!row.is_empty()) + end_moves(row).map(|(_, _, rest)| ends_positions(rest)).sum::<u64>()
}

/// A move takes the first 1 to `most` values.
pub fn front(row: &[i64], most: usize) -> Scores {
    best((1..=most.min(row.len())).map(|x| after(row[..x].iter().sum(), front(&row[x..], most))))
}

/// A move takes the first `x` piles, up to `2m`, and `m` grows to `x`.
pub fn growing_front(piles: &[i64], m: usize) -> Scores {
    best((1..=piles.len().min(2 * m)).map(|x| after(piles[..x].iter().sum(), growing_front(&piles[x..], m.max(x)))))
}

pub fn wins_divisor_game(n: usize) -> bool {
    (1..n).any(|x| n.is_multiple_of(x) && !wins_divisor_game(n - x))
}

pub fn takes_last_coin(coins: usize) -> bool {
    (1..=coins.min(2)).any(|x| x == coins || !takes_last_coin(coins - x))
}

/// PCG32 and the draw, from their definitions rather than from the library that the solvers use.
pub fn draws(seed: u64, stream: u64) -> impl FnMut(RangeInclusive<i64>) -> i64 {
    let increment = stream << 1 | 1;
    let step = move |state: u64| state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(increment);
    let mut state = step(step(0).wrapping_add(seed));
    move |range| loop {
        let output = i64::from(((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32));
        state = step(state);
        let span = range.clone().count() as i64;
        if output >= 4_294_967_296 % span {
            return range.start() + output % span;
        }
    }
}
