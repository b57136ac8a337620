//! Mistakes in the games where a move takes values from the front of the row.

use std::collections::BinaryHeap;

use super::{Pitfall, except};
use crate::program::{Method, method};
use crate::protocol::line;
use crate::score::{prefix_sums, winner};
use crate::tasks::stone_game_3::MAX_TAKE;
use crate::tasks::stone_game_k;

pub const ALL: &[Pitfall] = &[
    Pitfall {
        name: "best-starts-at-zero",
        why: "The best value starts at 0, as if a player could decline to move. A forced loss is negative, so start \
            from the first move's value.",
        methods: || on_lead(never_negative),
    },
    Pitfall {
        name: "min-padding",
        why: "Cells past the end hold the minimum integer, and subtracting that wraps. Try only the moves that fit.",
        methods: || {
            vec![method!(stone_game_3, |row| Ok(line(winner(best_of_moves(
                &row,
                MAX_TAKE,
                MAX_TAKE,
                i64::wrapping_sub
            )))))]
        },
    },
    Pitfall {
        name: "k-one-short",
        why: "The longest move is never tried. A move may take exactly the limit, so the loop's bound is inclusive.",
        methods: || on_lead(|row, k| stone_game_k::solve(row, (k - 1).max(1))),
    },
    Pitfall {
        name: "k-one-over",
        why: "A move may take one more than the limit. From i, the last value that can be taken is at i + K - 1.",
        methods: || on_lead(|row, k| stone_game_k::solve(row, k + 1)),
    },
    Pitfall {
        name: "k-takes-all",
        why: "When one move can take the whole row, it is assumed to. That is best only if no value is negative: on \
            1 -5, taking one stone leads by 6.",
        methods: || {
            except(
                &["coins-line-2"],
                on_lead(|row, k| if k >= row.len() { row.iter().sum() } else { stone_game_k::solve(row, k) }),
            )
        },
    },
    Pitfall {
        name: "m-not-updated",
        why: "M stays 1 for the whole game. After a move of x piles it becomes max(M, x).",
        methods: || on_piles(|m| 2 * m, |m, _| m),
    },
    Pitfall {
        name: "m-shrinks",
        why: "M becomes x after a move of x piles, even if that is less. It becomes max(M, x).",
        methods: || on_piles(|m| 2 * m, |_, x| x),
    },
    Pitfall {
        name: "2m-one-short",
        why: "A move of exactly 2M piles is never tried. The bound is x <= 2M.",
        methods: || on_piles(|m| 2 * m - 1, usize::max),
    },
    Pitfall {
        name: "2m-one-over",
        why: "A move may take 2M + 1 piles, as when a loop from 0 runs to 2M inclusive. The bound is x <= 2M.",
        methods: || on_piles(|m| 2 * m + 1, usize::max),
    },
];

/// A wrong lead, given the row and the most that a move may take.
type Lead = fn(&[i64], usize) -> i64;

/// The tasks in which a move takes at most two or three values.
pub fn on_short_moves(lead: Lead) -> Vec<Method> {
    vec![
        method!(stone_game_3, move |row| Ok(line(winner(lead(&row, MAX_TAKE))))),
        method!(coins_line_2, move |row| Ok(line(lead(&row, 2) > 0))),
    ]
}

pub fn on_lead(lead: Lead) -> Vec<Method> {
    super::concat(on_short_moves(lead), [method!(stone_game_k, move |(row, k)| Ok(line(winner(lead(&row, k)))))])
}

/// The backward pass, with `score(taken, rest)` as a move's value, and `padding` cells of `i64::MIN` after the last
/// state, which moves may reach.
pub fn best_of_moves(row: &[i64], k: usize, padding: usize, score: fn(i64, i64) -> i64) -> i64 {
    let (n, prefix) = (row.len(), prefix_sums(row));
    let mut leads = [vec![0; n + 1], vec![i64::MIN; padding]].concat();
    for i in (0..n).rev() {
        let scores = (i + 1..=(n + padding).min(i + k)).map(|j| score(prefix[j.min(n)] - prefix[i], leads[j]));
        leads[i] = scores.fold(i64::MIN, i64::max);
    }
    leads[0]
}

fn never_negative(row: &[i64], k: usize) -> i64 {
    let prefix = prefix_sums(row);
    let mut moves = BinaryHeap::new();
    (0..row.len()).rev().fold(0, |lead, i| {
        moves.push((prefix[i + 1] - lead, i + 1));
        while moves.peek().is_some_and(|&(_, j)| j > i + k) {
            moves.pop();
        }
        moves.peek().map_or(0, |(worth, _)| (worth - prefix[i]).max(0))
    })
}

/// `stone-game-2`, where a move takes at most `most(M)` piles and `M` then becomes `next(M, x)`.
fn on_piles(most: fn(usize) -> usize, next: fn(usize, usize) -> usize) -> Vec<Method> {
    vec![method!(stone_game_2, move |piles| {
        let (n, prefix) = (piles.len(), prefix_sums(&piles));
        let mut totals = vec![vec![0; n + 1]; n + 1];
        for (i, m) in (0..n).rev().flat_map(|i| (1..=n).map(move |m| (i, m))) {
            let mine = (1..=most(m).min(n - i)).map(|x| prefix[n] - prefix[i] - totals[i + x][next(m, x)]);
            totals[i][m] = mine.fold(0, i64::max);
        }
        Ok(line(totals[0][1]))
    })]
}
