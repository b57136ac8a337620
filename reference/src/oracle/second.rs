//! Every game's output by another method than its solver's, fast enough for the largest inputs.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, LinkedList};

use crate::ends::End;
use crate::program::{Method, method};
use crate::protocol::line;
use crate::random::Random;
use crate::score::{Totals, prefix_sums, winner};
use crate::tasks::crossover::Work;
use crate::tasks::linear_diff::solve as linear;
use crate::tasks::oracle_fuzz::Trial;
use crate::tasks::range_queries::Query;
use crate::tasks::{
    coins_line_3, crossover, first_move, memo_vs_table, move_sequence, oracle_fuzz, range_queries, rolling_diff,
    stone_game_k, winner_scores,
};

/// The most steps to give to a quadratic method.
const MAX_STEPS: usize = 500_000_000;

pub fn methods() -> Vec<Method> {
    vec![
        // The linear reduction checks the tables.
        method!(predict_diff, |row| Ok(line(linear(&row)))),
        method!(rolling_diff, |row| Ok(line(linear(&row)))),
        method!(first_can_win, |row| Ok(line(linear(&row) >= 0))),
        method!(coins_line_3, |row| Ok(line(linear(&row) > 0))),
        method!(first_move, |row| Ok(first_move::show(linear_move(&row)))),
        method!(move_sequence, |row| {
            let game = move_sequence::play(&row, |i, j| linear_move(&row[i..=j]));
            Ok(move_sequence::show(game))
        }),
        method!(memo_vs_table, |row| {
            let lead = linear(&row);
            Ok(memo_vs_table::show((row.len() <= memo_vs_table::MAX_TOP_DOWN).then_some(lead), lead))
        }),
        method!(oracle_fuzz, |(seed, trials)| {
            let trial = |row: Vec<i64>| Trial { by_table: linear(&row), by_recursion: fuse_and_sort(&row), row };
            oracle_fuzz::show(&Vec::from_iter(oracle_fuzz::rows(seed, trials, Random::draw).into_iter().map(trial)))
        }),
        // The table checks the linear reduction, on rows that are short enough for it.
        method!(linear_diff, |row| {
            Ok(line(if row.len() <= MAX_STEPS / row.len() {
                rolling_diff::plain_lead(&row)
            } else {
                fuse_and_sort(&row)
            }))
        }),
        // A DP on the mover's own total checks one on the lead, and the other way round.
        method!(max_collect, |row| Ok(line(coins_line_3::own_total(&row)))),
        method!(winner_scores, |row| {
            let first = coins_line_3::own_total(&row);
            Ok(winner_scores::show(Totals { first, second: row.iter().sum::<i64>() - first }))
        }),
        method!(range_queries, |(row, queries)| Ok(range_queries::show(leads_by_totals(&row, &queries)))),
        method!(stone_game_2, |piles| {
            Ok(line(Totals::split(piles.iter().sum(), growing_lead(&piles, 1, &mut HashMap::new())).first))
        }),
        // The sliding window checks trying each move, and the other way round.
        method!(stone_game_3, |row| Ok(line(winner(stone_game_k::solve(&row, 3))))),
        method!(coins_line_2, |row| Ok(line(stone_game_k::solve(&row, 2) > 0))),
        method!(stone_game_k, |(row, k)| {
            Ok(line(winner(if k <= MAX_STEPS / row.len() {
                stone_game_k::plain_lead(&row, k)
            } else {
                ordered_moves(&row, k)
            })))
        }),
        // Closed forms check the rest.
        method!(divisor_game, |n| Ok(line(n % 2 == 0))),
        method!(coins_line_1, |n| Ok(line(n % 3 != 0))),
        method!(end_bonus, |(row, bonus)| {
            let last_mover = if row.len() % 2 == 1 { 1 } else { -1 };
            Ok(line(Totals::split(row.iter().sum::<i64>() + bonus, linear(&row) + last_mover * bonus)))
        }),
        method!(crossover, |(seed, sizes)| {
            let lead = |n| linear(&crossover::row(seed, n, Random::draw));
            Ok(crossover::show(sizes, |n| Work { n, lead: lead(n), calls: (1 << n) - 1, cells: n * (n + 1) / 2 }))
        }),
    ]
}

/// Left, if taking the left coin is worth the row's lead.
fn linear_move(row: &[i64]) -> End {
    if row[0] - linear(&row[1..]) == linear(row) { End::Left } else { End::Right }
}

/// The lead in Ends by the theorem of `linear-diff`, with none of its code. Peaks are fused from the right end of the
/// row, where the solver starts from the left, and the coins that remain are then taken in order of size.
fn fuse_and_sort(row: &[i64]) -> i64 {
    let (mut unseen, mut coins) = (row.to_vec(), LinkedList::new());
    while let Some(coin) = unseen.pop() {
        let mut neighbours = coins.iter().copied();
        match (neighbours.next(), neighbours.next()) {
            (Some(middle), Some(beyond)) if middle >= coin.max(beyond) => {
                coins.pop_front();
                coins.pop_front();
                unseen.push(coin - middle + beyond);
            }
            _ => coins.push_front(coin),
        }
    }
    let mut coins = Vec::from_iter(coins);
    coins.sort_unstable_by_key(|&coin| Reverse(coin));
    coins.chunks(2).map(|round| round[0] - round.get(1).unwrap_or(&0)).sum()
}

/// `totals[i][end]` is the mover's own total on `row[i..end]`: the sum of those coins, minus the smaller of the two
/// totals that the mover can leave to the other player.
fn leads_by_totals(row: &[i64], queries: &[Query]) -> Vec<i64> {
    let (n, prefix) = (row.len(), prefix_sums(row));
    let mut totals = vec![vec![0; n + 1]; n + 1];
    for i in (0..n).rev() {
        for end in i + 1..=n {
            totals[i][end] = prefix[end] - prefix[i] - totals[i + 1][end].min(totals[i][end - 1]);
        }
    }
    queries.iter().map(|&(i, j)| 2 * totals[i][j + 1] - (prefix[j + 1] - prefix[i])).collect()
}

/// The lead in `stone-game-2`, from the top down and with no cap on `m`.
fn growing_lead(piles: &[i64], m: usize, memo: &mut HashMap<(usize, usize), i64>) -> i64 {
    if let Some(&lead) = memo.get(&(piles.len(), m)) {
        return lead;
    }
    let lead_after = |x: usize| piles[..x].iter().sum::<i64>() - growing_lead(&piles[x..], m.max(x), memo);
    let lead = (1..=piles.len().min(2 * m)).map(lead_after).max().unwrap_or(0);
    memo.insert((piles.len(), m), lead);
    lead
}

/// The lead in `stone-game-k`, in O(n log K), with every legal move kept in an ordered set.
fn ordered_moves(row: &[i64], k: usize) -> i64 {
    let (n, prefix) = (row.len(), prefix_sums(row));
    let mut leads = vec![0; n + 1];
    let mut moves = BTreeSet::new();
    for i in (0..n).rev() {
        let move_to = |j: usize| (prefix[j] - leads[j], j);
        moves.insert(move_to(i + 1));
        if i + k < n {
            moves.remove(&move_to(i + k + 1));
        }
        leads[i] = moves.last().map_or(0, |(worth, _)| worth - prefix[i]);
    }
    leads[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only a few huge cases reach the ordered set, and they show only the sign of the lead.
    #[test]
    fn the_three_methods_for_stone_game_k_give_the_same_lead() {
        let mut random = Random::new(3, 3);
        for (n, k) in (1..=40).flat_map(|n| (1..=n).map(move |k| (n, k))) {
            let row: Vec<i64> = (0..n).map(|_| random.draw(-9..=9)).collect();
            assert_eq!([ordered_moves(&row, k), stone_game_k::solve(&row, k)], [stone_game_k::plain_lead(&row, k); 2]);
        }
    }
}
