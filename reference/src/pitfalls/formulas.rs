//! Mistakes in working out the answer from a game that was solved correctly.

use super::Pitfall;
use crate::program::{Method, method};
use crate::protocol::line;
use crate::score::Totals;
use crate::tasks::{end_bonus, linear_diff, predict_diff, stone_game_2};

pub const ALL: &[Pitfall] = &[
    Pitfall {
        name: "difference-for-total",
        why: "The first player's lead D is printed, but the task asks for their total, which is (S + D) / 2.",
        methods: || {
            vec![
                method!(max_collect, |row| Ok(line(predict_diff::solve(&row)))),
                method!(stone_game_2, |piles| Ok(line(2 * stone_game_2::solve(&piles) - piles.iter().sum::<i64>()))),
            ]
        },
    },
    Pitfall {
        name: "total-for-difference",
        why: "The first player's total is printed, but the task asks for their lead: twice that total, minus \
            the row's sum.",
        methods: || {
            let total = |row: Vec<i64>| Ok(line(Totals::split(row.iter().sum(), linear_diff::solve(&row)).first));
            vec![method!(predict_diff, total), method!(rolling_diff, total), method!(linear_diff, total)]
        },
    },
    Pitfall {
        name: "bonus-to-wrong-player",
        why: "The bonus goes to the player who did not move last. One coin gives the pair (a[i] + B, 0), not \
            (a[i], B).",
        methods: || {
            on_bonus(|without, with| Totals {
                first: without.first + (with.second - without.second),
                second: without.second + (with.first - without.first),
            })
        },
    },
    Pitfall {
        name: "bonus-ignored",
        why: "The bonus is never paid. Add B to the gain of the move that takes the last coin.",
        methods: || on_bonus(|without, _| without),
    },
    Pitfall {
        name: "bonus-not-in-sum",
        why: "The totals are taken to be (S + D) / 2 and (S - D) / 2. With the bonus they add up to S + B.",
        methods: || on_bonus(|without, with| Totals::split(without.first + without.second, with.first - with.second)),
    },
];

/// `answer` gets the totals without the bonus, and the totals with it.
fn on_bonus(answer: fn(Totals, Totals) -> Totals) -> Vec<Method> {
    vec![method!(end_bonus, move |(row, bonus)| Ok(line(answer(
        end_bonus::solve(&row, 0),
        end_bonus::solve(&row, bonus)
    ))))]
}
