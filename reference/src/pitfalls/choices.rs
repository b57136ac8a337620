//! Wrong choices: of a move, of the winner of a tie, and of a game's label.

use std::convert::identity;

use super::wrong_ends::{Interval, Recurrence, on_table};
use super::{Pitfall, concat, except};
use crate::ends::{End, Table};
use crate::program::{Method, method};
use crate::protocol::line;
use crate::score::{Totals, winner};
use crate::tasks::classify::{self, Game, Label};
use crate::tasks::linear_diff::larger_end_lead;
use crate::tasks::{coins_line_2, first_move, move_sequence, predict_diff, stone_game_3, stone_game_k, winner_scores};

pub const ALL: &[Pitfall] = &[
    Pitfall {
        name: "greedy",
        why: "Both players take the larger end, which can uncover a far larger coin, as on 1 5 233 7. Compare \
            a[i] - D(i+1, j) with a[j] - D(i, j-1) instead.",
        methods: greedy,
    },
    Pitfall {
        name: "tie-right",
        why: "When both ends are equally good the right one is taken. Ties go left: compare with >=, not >.",
        methods: || on_moves(|tie| if tie == Tie::LastCoin { End::Left } else { End::Right }),
    },
    Pitfall {
        name: "last-coin-right",
        why: "The last coin is reported as taken from the right. It counts as the left end.",
        methods: || on_moves(|tie| if tie == Tie::LastCoin { End::Right } else { End::Left }),
    },
    Pitfall {
        name: "tie-and-last-coin-right",
        why: "Equal moves, and so the last coin too, go right. Test the left end first, with >=.",
        methods: || on_moves(|_| End::Right),
    },
    Pitfall {
        name: "tie-wins",
        why: "A tie is counted as a win for the first player. In this task only a lead above 0 is one.",
        methods: || {
            let strict = [
                method!(coins_line_2, |row| Ok(line(coins_line_2::solve(&row) >= 0))),
                method!(coins_line_3, |row| Ok(line(predict_diff::solve(&row) >= 0))),
            ];
            concat(on_winner(1), strict)
        },
    },
    Pitfall {
        name: "tie-loses",
        why: "A tie is counted as a loss for the first player. In this task only a lead below 0 is one.",
        methods: || concat(on_winner(-1), [method!(first_can_win, |row| Ok(line(predict_diff::solve(&row) > 0)))]),
    },
    Pitfall {
        name: "scored-as-grundy",
        why: "An impartial sum of games is labelled GRUNDY though it has a score. Grundy numbers only tell who moves \
            last, so require outcome=win-loss.",
        methods: || {
            vec![method!(classify, |game| Ok(classify::show(game, classify::solve(Game { scored: false, ..game }))))]
        },
    },
    Pitfall {
        name: "closed-form-first",
        why: "A closed form is checked before the Grundy rule. The first rule that fits decides, and GRUNDY \
            comes first.",
        methods: || {
            vec![method!(classify, |game| {
                Ok(classify::show(game, if game.closed_form { Label::GreedyOk } else { classify::solve(game) }))
            })]
        },
    },
];

fn greedy() -> Vec<Method> {
    let larger_end = |cell: Interval| {
        if cell.left >= cell.right { cell.left - cell.without_left } else { cell.right - cell.without_right }
    };
    let choose = |row: &[i64], i: usize, j: usize| if row[i] >= row[j] { End::Left } else { End::Right };
    let play = move |row: &[i64]| move_sequence::play(row, |i, j| choose(row, i, j));
    let without_table = [
        method!(first_move, move |row| Ok(first_move::show(choose(&row, 0, row.len() - 1)))),
        method!(move_sequence, move |row| Ok(move_sequence::show(play(&row)))),
        method!(rolling_diff, |row| Ok(line(larger_end_lead(&row)))),
        method!(linear_diff, |row| Ok(line(larger_end_lead(&row)))),
        method!(coins_line_3, |row| Ok(line(larger_end_lead(&row) > 0))),
        method!(end_bonus, move |(row, bonus)| {
            let (Totals { first, second }, odd) = (play(&row).totals, row.len() as i64 % 2);
            Ok(line(Totals { first: first + odd * bonus, second: second + (1 - odd) * bonus }))
        }),
    ];
    let by_table = on_table(move |row| Recurrence(identity, larger_end).table(row));
    concat(except(&["first-move", "move-sequence"], by_table), without_table)
}

#[derive(PartialEq)]
enum Tie {
    EqualMoves,
    LastCoin,
}

/// The tasks that print moves, with `break_tie` choosing whenever neither end is better.
fn on_moves(break_tie: fn(Tie) -> End) -> Vec<Method> {
    let play = move |row: &[i64]| {
        let table = Table::new(row);
        move_sequence::play(row, |i, j| {
            if i == j {
                return break_tie(Tie::LastCoin);
            }
            match (row[i] - table.d[i + 1][j]) - (row[j] - table.d[i][j - 1]) {
                1.. => End::Left,
                0 => break_tie(Tie::EqualMoves),
                _ => End::Right,
            }
        })
    };
    vec![
        method!(first_move, move |row| Ok(first_move::show(play(&row).moves[0]))),
        method!(move_sequence, move |row| Ok(move_sequence::show(play(&row)))),
    ]
}

/// The tasks that name a winner, with a tie taken for a lead of `tie_as`.
fn on_winner(tie_as: i64) -> Vec<Method> {
    let untied = move |lead: i64| if lead == 0 { tie_as } else { lead };
    vec![
        method!(winner_scores, move |row| {
            let totals = winner_scores::solve(&row);
            Ok(format!("{} {totals}\n", if untied(totals.first - totals.second) > 0 { 1 } else { 2 }))
        }),
        method!(stone_game_3, move |row| Ok(line(winner(untied(stone_game_3::solve(&row)))))),
        method!(stone_game_k, move |(row, k)| Ok(line(winner(untied(stone_game_k::solve(&row, k)))))),
    ]
}
