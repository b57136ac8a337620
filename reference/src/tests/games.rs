//! What the tasks promise about each other, on seeded rows full of ties.

use std::ops::RangeInclusive;

use crate::ends::{End, Table, plain_recursion};
use crate::protocol::Failure;
use crate::random::Random;
use crate::score::Totals;
use crate::tasks::*;

/// Rows of every size in `sizes`, at several scales, with negative values.
fn rows(sizes: RangeInclusive<usize>) -> Vec<Vec<i64>> {
    let mut random = Random::new(7, 7);
    let scaled = sizes.flat_map(|n| [1, 1, 3, 1000, 1_000_000_000].map(|scale| (n, scale)));
    scaled.map(|(n, scale)| (0..n).map(|_| random.draw(-scale..=scale)).collect()).collect()
}

#[test]
fn replaying_the_moves_gives_the_lead_and_totals_that_sum_to_the_row() {
    for row in rows(1..=40) {
        let game = move_sequence::solve(&row);
        let mut coins = std::collections::VecDeque::from(row.clone());
        let mut totals = [0, 0];
        for (turn, end) in game.moves.into_iter().enumerate() {
            totals[turn % 2] += if end == End::Left { coins.pop_front() } else { coins.pop_back() }.unwrap();
        }
        assert!(coins.is_empty());
        assert_eq!(game.totals, Totals { first: totals[0], second: totals[1] });
        assert_eq!(totals[0] - totals[1], predict_diff::solve(&row));
        assert_eq!(totals[0] + totals[1], row.iter().sum::<i64>());
    }
}

#[test]
fn the_first_move_is_worth_the_lead() {
    for row in rows(1..=40) {
        let (coin, rest) =
            if first_move::solve(&row) == End::Left { row.split_first() } else { row.split_last() }.unwrap();
        assert_eq!(coin - predict_diff::solve(rest), predict_diff::solve(&row));
    }
}

#[test]
fn every_method_for_ends_equals_the_table() {
    for row in rows(1..=memo_vs_table::MAX_TOP_DOWN) {
        let lead = Table::new(&row).lead();
        assert_eq!(rolling_diff::plain_lead(&row), lead);
        assert_eq!(rolling_diff::solve(&row), lead);
        assert_eq!(linear_diff::solve(&row), lead);
        assert_eq!(memo_vs_table::top_down(&row), lead);
        assert_eq!(coins_line_3::own_total(&row), max_collect::solve(&row));
    }
}

#[test]
fn each_query_equals_a_game_on_its_slice_alone() {
    for row in rows(1..=12) {
        let queries: Vec<_> = (0..row.len()).flat_map(|j| (0..=j).map(move |i| (i, j))).collect();
        let alone: Vec<_> = queries.iter().map(|&(i, j)| plain_recursion(&row[i..=j], &mut 0)).collect();
        assert_eq!(range_queries::solve(&row, &queries), alone);
    }
}

#[test]
fn the_parity_of_n_decides_who_gets_the_bonus() {
    for row in rows(1..=30) {
        let Totals { first, second } = winner_scores::solve(&row);
        let expected = if row.len() % 2 == 1 { (first + 77, second) } else { (first, second + 77) };
        let with_bonus = end_bonus::solve(&row, 77);
        assert_eq!((with_bonus.first, with_bonus.second), expected);
    }
}

#[test]
fn the_window_equals_the_fixed_passes() {
    for row in rows(0..=60) {
        assert_eq!(stone_game_k::solve(&row, 3), stone_game_3::solve(&row));
        assert_eq!(stone_game_k::solve(&row, 2), coins_line_2::solve(&row));
    }
}

#[test]
fn taking_everything_is_best_only_without_negative_values() {
    for row in rows(1..=20) {
        let row: Vec<_> = row.into_iter().map(i64::abs).collect();
        assert_eq!(stone_game_k::solve(&row, row.len()), row.iter().sum::<i64>());
    }
    assert_eq!(stone_game_k::solve(&[1, -5], 2), 6);
}

#[test]
fn the_table_of_stone_game_2_is_quadratic() {
    assert_eq!(stone_game_2::table(&[1; 100]).concat().len(), 101 * 101);
}

#[test]
fn the_boolean_games_match_their_closed_forms() {
    for n in 1..=600 {
        assert_eq!(divisor_game::solve(n), n % 2 == 0, "{n}");
        assert_eq!(coins_line_1::solve(n), n % 3 != 0, "{n}");
    }
}

#[test]
fn the_sieve_of_the_divisor_game_equals_the_plain_recurrence() {
    let plain = divisor_game::plain_wins(2000);
    assert_eq!(Vec::from_iter((1..=2000).map(divisor_game::solve)), plain[1..]);
}

#[test]
fn the_divisor_game_follows_every_divisor() {
    // A sieve that found only the divisor 1 would still give the right answers. So the states before `loser` are
    // marked as won, which breaks the pattern, and each later state is checked against the recurrence.
    for loser in 1..=400 {
        let mut wins: Vec<_> = (0..=800).map(|state| state > 0 && state < loser).collect();
        divisor_game::spread_wins(&mut wins);
        let plain_win = |state: usize| (1..state).any(|x| state.is_multiple_of(x) && !wins[state - x]);
        assert!((loser..=800).all(|state| wins[state] == plain_win(state)), "{loser}");
    }
}

#[test]
fn oracle_fuzz_fails_when_the_table_is_wrong() {
    let trials = oracle_fuzz::compare(vec![vec![3], vec![1, 5]], |row| Table::new(&row[..1]));
    assert_eq!(oracle_fuzz::show(&trials), Err(Failure::Disagreed("1 3 3\n2 1 5 1\nagree 1 of 2\n".to_owned())));
}

#[test]
fn pcg32_gives_its_known_outputs() {
    let mut random = Random::new(42, 54);
    let outputs = [(); 6].map(|()| random.output());
    assert_eq!(outputs, [0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e]);
}
