//! Numbers kept in 32 bits, which wrap as Go's `int32` and Java's `int` do.

use std::convert::identity;

use super::wrong_ends::{Interval, Recurrence, on_recurrence, own_total, reduced_lead};
use super::{Pitfall, concat, except, stones};
use crate::program::method;
use crate::protocol::line;
use crate::score::Totals;
use crate::tasks::move_sequence::{self, Game};
use crate::tasks::{coins_line_3, predict_diff, winner_scores};

pub const ALL: &[Pitfall] = &[
    Pitfall {
        name: "sum-32-bit",
        why: "The row's sum is kept in 32 bits, and wraps from about 215 large values on. Sum in 64 bits.",
        methods: || {
            let totals = |row: &[i64]| Totals::split(sum_in_32_bits(row), predict_diff::solve(row));
            vec![
                method!(winner_scores, move |row| Ok(winner_scores::show(totals(&row)))),
                method!(max_collect, move |row| Ok(line(totals(&row).first))),
                method!(move_sequence, move |row| {
                    Ok(move_sequence::show(Game { totals: totals(&row), ..move_sequence::solve(&row) }))
                }),
                method!(coins_line_3, |row| Ok(line(2 * coins_line_3::own_total(&row) > sum_in_32_bits(&row)))),
            ]
        },
    },
    Pitfall {
        name: "table-32-bit",
        why: "The states' values are kept in 32 bits. Each coin fits, but a lead or a total of many does not: \
            use 64 bits.",
        methods: || {
            let own_methods = [
                method!(coins_line_3, |row| Ok(line(2 * total_in_32_bits(&row) > row.iter().sum()))),
                method!(coins_line_2, |row| Ok(line(
                    stones::best_of_moves(&row, 2, 0, |taken, rest| wrap(taken - rest)) > 0
                ))),
                method!(linear_diff, |row| {
                    Ok(line(wrap(reduced_lead(&row, usize::MAX, |x, m, y| {
                        (x <= m && m >= y).then_some(wrap(x - m + y))
                    }))))
                }),
            ];
            // A move whose value wraps loses to the other move, so the lead shrinks but keeps its sign.
            concat(
                except(&["first-can-win", "oracle-fuzz", "crossover"], on_recurrence(identity, cell_in_32_bits)),
                own_methods,
            )
        },
    },
    Pitfall {
        name: "all-32-bit",
        why: "The table, the sum and the totals are all worked out in 32 bits. Use 64 bits throughout.",
        methods: || {
            let lead = |row: &[i64]| Recurrence(identity, cell_in_32_bits).lead(row);
            let total = |row: &[i64], lead: i64| wrap(sum_in_32_bits(row) + lead) / 2;
            vec![
                method!(winner_scores, move |row| {
                    let lead = lead(&row);
                    let winner = if lead < 0 { 2 } else { lead.signum() };
                    Ok(format!("{winner} {} {}\n", total(&row, lead), total(&row, -lead)))
                }),
                method!(max_collect, move |row| Ok(line(total(&row, lead(&row))))),
                method!(coins_line_3, |row| Ok(line(wrap(2 * total_in_32_bits(&row)) > sum_in_32_bits(&row)))),
            ]
        },
    },
    Pitfall {
        name: "totals-32-bit",
        why: "The players' totals are added up in 32 bits. Use 64 bits.",
        methods: || {
            vec![method!(move_sequence, |row| {
                let Game { moves, totals } = move_sequence::solve(&row);
                let totals = Totals { first: wrap(totals.first), second: wrap(totals.second) };
                Ok(move_sequence::show(Game { moves, totals }))
            })]
        },
    },
];

fn wrap(value: i64) -> i64 {
    i64::from(value as i32)
}

fn sum_in_32_bits(row: &[i64]) -> i64 {
    wrap(row.iter().sum())
}

fn cell_in_32_bits(cell: Interval) -> i64 {
    wrap(cell.left - cell.without_left).max(wrap(cell.right - cell.without_right))
}

fn total_in_32_bits(row: &[i64]) -> i64 {
    own_total(row, i64::min, |coin, rest| wrap(coin + rest))
}
