//! Mistakes in a recurrence, its base case or its order.

use std::convert::identity;

use super::wrong_ends::{Interval, Recurrence, on_recurrence, on_table, own_total, reduced_lead};
use super::{Pitfall, concat, stones};
use crate::ends::Table;
use crate::program::method;
use crate::protocol::line;
use crate::tasks::{divisor_game, memo_vs_table, range_queries, rolling_diff};

pub const ALL: &[Pitfall] = &[
    Pitfall {
        name: "plus-for-minus",
        why: "The rest of the game is added to the mover's gain. It is the other player's lead, so subtract it.",
        // With every move added, any order of moves scores the whole row.
        methods: || {
            concat(on_recurrence(identity, |cell| cell.signed(1, 1)), stones::on_lead(|row, _| row.iter().sum()))
        },
    },
    Pitfall {
        name: "plus-on-left",
        why: "Taking the left coin is scored a[i] + D(i+1, j). The rest is the other player's lead: write a[i] \
            - D(i+1, j).",
        methods: || on_recurrence(identity, |cell| cell.signed(1, -1)),
    },
    Pitfall {
        name: "plus-on-right",
        why: "Taking the right coin is scored a[j] + D(i, j-1). The rest is the other player's lead: write a[j] \
            - D(i, j-1).",
        methods: || on_recurrence(identity, |cell| cell.signed(-1, 1)),
    },
    Pitfall {
        name: "min-for-max",
        why: "The mover takes the worse of the two moves. D is always the mover's own lead, so every state \
            takes the max.",
        methods: || {
            on_recurrence(identity, |cell| (cell.left - cell.without_left).min(cell.right - cell.without_right))
        },
    },
    Pitfall {
        name: "swapped-intervals",
        why: "Each end is paired with the interval that still holds it. Taking a[i] leaves (i+1, j), and taking a[j] \
            leaves (i, j-1).",
        methods: || {
            on_recurrence(identity, |cell| (cell.left - cell.without_right).max(cell.right - cell.without_left))
        },
    },
    Pitfall {
        name: "wrong-base-case",
        why: "The smallest state has the wrong value. One coin is worth D(i, i) = a[i], not 0, and a player with no \
            move has lost.",
        methods: || {
            let boolean = [
                method!(divisor_game, |n| {
                    let mut wins = vec![false; n + 1];
                    wins[1] = true;
                    divisor_game::spread_wins(&mut wins);
                    Ok(line(wins[n]))
                }),
                // With W(0) = true and W(1) = true, the losing states move from 0, 3, 6... to 2, 5, 8...
                method!(coins_line_1, |n| Ok(line(n % 3 != 2))),
            ];
            concat(on_recurrence(|_| 0, |cell| cell.signed(-1, -1)), boolean)
        },
    },
    Pitfall {
        name: "wrong-fill-order",
        why: "States are filled with i rising, so those at i + 1 are read while they are still 0. Fill by rising \
            length, or with i falling.",
        methods: || {
            let unfilled = |cell: Interval| cell.signed(if cell.coins == 2 { -1 } else { 0 }, -1);
            let first_move_only =
                |row: &[i64], k| (1..=row.len().min(k)).map(|x| row[..x].iter().sum()).max().unwrap_or(0);
            concat(
                on_table(move |row| Recurrence(identity, unfilled).table(row)),
                stones::on_short_moves(first_move_only),
            )
        },
    },
    Pitfall {
        name: "overwritten-too-soon",
        why: "The one array is updated from right to left, so dp[i+1] already holds the longer interval. Go from left \
            to right.",
        methods: || vec![method!(rolling_diff, |row| Ok(line(right_to_left(&row))))],
    },
    Pitfall {
        name: "kind-opponent",
        why: "The other player is assumed to leave the better of the two rows. They leave the worse, so take the min.",
        methods: || {
            vec![method!(coins_line_3, |row| Ok(line(2 * own_total(&row, i64::max, |x, y| x + y) > row.iter().sum())))]
        },
    },
    Pitfall {
        name: "fused-once",
        why: "A new coin sets off at most one fusion, but the fused coin can make another peak. Use while, not if.",
        methods: || {
            vec![method!(linear_diff, |row| {
                Ok(line(reduced_lead(&row, 1, |x, m, y| (x <= m && m >= y).then_some(x - m + y))))
            })]
        },
    },
    Pitfall {
        name: "strict-peak",
        why: "Only x < m > y is fused, so a flat top is left standing. Fuse whenever x <= m >= y.",
        methods: || {
            vec![method!(linear_diff, |row| {
                Ok(line(reduced_lead(&row, usize::MAX, |x, m, y| (x < m && m > y).then_some(x - m + y))))
            })]
        },
    },
    Pitfall {
        name: "end-excluded",
        why: "A query is answered without its last coin. Both i and j are included.",
        methods: || {
            vec![method!(range_queries, |(row, queries)| {
                let table = Table::new(&row);
                Ok(range_queries::show(queries.into_iter().map(|(i, j)| if i < j { table.d[i][j - 1] } else { 0 })))
            })]
        },
    },
    Pitfall {
        name: "skipped-too-soon",
        why: "The recursion is skipped at n = 200. Skip it only above that.",
        methods: || {
            vec![method!(memo_vs_table, |row| {
                let lead = rolling_diff::solve(&row);
                Ok(memo_vs_table::show((row.len() < memo_vs_table::MAX_TOP_DOWN).then_some(lead), lead))
            })]
        },
    },
];

fn right_to_left(row: &[i64]) -> i64 {
    let mut leads = row.to_vec();
    for span in 1..row.len() {
        let mut neighbour = leads[row.len() - span];
        for ((lead, left), right) in leads.iter_mut().zip(row).zip(&row[span..]).rev() {
            *lead = left.wrapping_sub(neighbour).max(right.wrapping_sub(*lead));
            neighbour = *lead;
        }
    }
    leads[0]
}
