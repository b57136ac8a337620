//! Every task's output by brute force. Only the readers, and the wording of `classify`'s reasons, are the tasks' own.

use super::at_most;
use super::brute_force::{self as play, Scores};
use crate::program::{Method, method};
use crate::protocol::{Failure, Outcome, line};
use crate::tasks::classify::{self, Game, Label, State};
use crate::tasks::range_queries::Query;

/// The longest row to play out. Its game tree has about four million positions.
const MAX_ROW: usize = 22;

/// The largest start of a game without a row.
const MAX_NUMBER: usize = 32;

pub fn methods() -> Vec<Method> {
    vec![
        method!(predict_diff, |row| ends_lead(&row).map(line)),
        method!(rolling_diff, |row| ends_lead(&row).map(line)),
        method!(linear_diff, |row| ends_lead(&row).map(line)),
        method!(memo_vs_table, |row| ends_lead(&row).map(|lead| format!("top-down {lead}\nbottom-up {lead}\n"))),
        method!(winner_scores, |row| {
            let (first, second) = ends(&row, 0)?;
            Ok(format!("{} {first} {second}\n", by_winner((first, second), ["1", "2", "0"])))
        }),
        method!(first_can_win, |row| ends(&row, 0).map(|(first, second)| line(first >= second))),
        method!(coins_line_3, |row| ends(&row, 0).map(|(first, second)| line(first > second))),
        method!(max_collect, |row| ends(&row, 0).map(|(first, _)| line(first))),
        method!(end_bonus, |(row, bonus)| ends(&row, bonus).map(|(first, second)| format!("{first} {second}\n"))),
        method!(first_move, |row| {
            at_most(MAX_ROW, row.len())?;
            Ok(line(if play::ends_letters(&row).starts_with('L') { "left" } else { "right" }))
        }),
        method!(move_sequence, |row| {
            let (first, second) = ends(&row, 0)?;
            Ok(format!("{}\n{first} {second}\n", play::ends_letters(&row)))
        }),
        method!(range_queries, |(row, queries)| range_queries(&row, &queries)),
        method!(stone_game_2, |piles| at_most(MAX_ROW, piles.len()).map(|()| line(play::growing_front(&piles, 1).0))),
        method!(stone_game_3, |row| alice_or_bob(&row, 3)),
        method!(stone_game_k, |(row, k)| alice_or_bob(&row, k)),
        method!(coins_line_2, |row| front(&row, 2).map(|(first, second)| line(first > second))),
        method!(divisor_game, |n| at_most(MAX_NUMBER, n).map(|()| line(play::wins_divisor_game(n)))),
        method!(coins_line_1, |n| at_most(MAX_NUMBER, n).map(|()| line(play::takes_last_coin(n)))),
        method!(classify, |game| Ok(classify::show(game, label(game)))),
        method!(oracle_fuzz, |(seed, trials)| oracle_fuzz(seed, trials)),
        method!(crossover, |(seed, sizes)| sizes.into_iter().map(|n| crossover(seed, n)).collect()),
    ]
}

fn ends(row: &[i64], bonus: i64) -> Result<Scores, Failure> {
    at_most(MAX_ROW, row.len()).map(|()| play::ends(row, bonus))
}

fn ends_lead(row: &[i64]) -> Result<i64, Failure> {
    ends(row, 0).map(|(first, second)| first - second)
}

fn front(row: &[i64], most: usize) -> Result<Scores, Failure> {
    at_most(MAX_ROW, row.len()).map(|()| play::front(row, most))
}

fn alice_or_bob(row: &[i64], most: usize) -> Outcome {
    Ok(line(by_winner(front(row, most)?, ["Alice", "Bob", "Tie"])))
}

fn by_winner((first, second): Scores, [first_wins, second_wins, tie]: [&str; 3]) -> &str {
    match first - second {
        1.. => first_wins,
        0 => tie,
        _ => second_wins,
    }
}

fn range_queries(row: &[i64], queries: &[Query]) -> Outcome {
    let positions = queries.iter().map(|&(i, j)| 2usize.saturating_pow((j - i + 1) as u32));
    at_most(1 << MAX_ROW, positions.fold(0, usize::saturating_add))?;
    queries.iter().map(|&(i, j)| ends_lead(&row[i..=j]).map(line)).collect()
}

fn label(game: Game) -> Label {
    let has_table = [State::Index, State::Interval].contains(&game.state);
    let rules = [
        (!game.scored && game.impartial && game.sum_of_games && has_table, Label::Grundy),
        (game.closed_form, Label::GreedyOk),
        (game.state == State::VisitedSet, Label::Intractable),
        (game.state == State::Tree, Label::Minimax),
    ];
    rules.into_iter().find(|&(fits, _)| fits).map_or(Label::GameDp, |(_, label)| label)
}

fn oracle_fuzz(seed: u64, trials: usize) -> Outcome {
    let mut draw = play::draws(seed, 10);
    let mut output = String::new();
    for trial in 0..trials as i64 {
        let n = if trial <= 1 { trial } else { draw(0..=12) };
        let row: Vec<i64> = (0..n).map(|_| draw(-50..=50)).collect();
        let fields = [&[n], &row[..], &[ends_lead(&row)?]].concat();
        output += &line(fields.iter().map(i64::to_string).collect::<Vec<_>>().join(" "));
    }
    Ok(format!("{output}agree {trials} of {trials}\n"))
}

fn crossover(seed: u64, n: usize) -> Outcome {
    let mut draw = play::draws(seed, 11);
    let row: Vec<i64> = (0..n).map(|_| draw(0..=1000)).collect();
    let intervals = (1..=n).flat_map(|length| row.windows(length)).count();
    Ok(format!("{n} {} {} {intervals}\n", ends_lead(&row)?, play::ends_positions(&row)))
}
