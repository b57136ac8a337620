//! The methods for Ends with their formulas as parameters, so that a pitfall can put in a wrong one.

use crate::ends::{Table, best_move};
use crate::program::{Method, method};
use crate::protocol::line;
use crate::random::Random;
use crate::score::Totals;
use crate::tasks::{
    crossover, first_move, linear_diff, memo_vs_table, move_sequence, oracle_fuzz, range_queries, winner_scores,
};

/// What the recurrence sees for an interval of two coins or more.
#[derive(Clone, Copy)]
pub struct Interval {
    pub coins: usize,
    pub left: i64,
    pub right: i64,
    pub without_left: i64,
    pub without_right: i64,
}

impl Interval {
    /// The recurrence, with `left_sign` and `right_sign` where it should have -1.
    pub fn signed(self, left_sign: i64, right_sign: i64) -> i64 {
        (self.left + left_sign * self.without_left).max(self.right + right_sign * self.without_right)
    }
}

/// A formula for one coin, and one for longer intervals.
pub struct Recurrence<Single, Longer>(pub Single, pub Longer);

impl<Single, Longer> Recurrence<Single, Longer>
where
    Single: Fn(i64) -> i64,
    Longer: Fn(Interval) -> i64,
{
    /// Hands each diagonal to `visit`, from the shortest intervals to the longest.
    fn for_each_diagonal(&self, row: &[i64], mut visit: impl FnMut(&[i64])) {
        let mut diagonal: Vec<i64> = row.iter().copied().map(&self.0).collect();
        let mut next = Vec::new();
        for coins in 2..=row.len() + 1 {
            visit(&diagonal);
            let intervals = diagonal.windows(2).zip(row).zip(&row[coins - 1..]);
            next.clear();
            next.extend(intervals.map(|((shorter, &left), &right)| {
                self.1(Interval { coins, left, right, without_left: shorter[1], without_right: shorter[0] })
            }));
            std::mem::swap(&mut diagonal, &mut next);
        }
    }

    pub fn table(&self, row: &[i64]) -> Table {
        let n = row.len();
        let mut table = Table { d: (0..n).map(|_| vec![0; n]).collect(), cells_filled: 0 };
        self.for_each_diagonal(row, |diagonal| {
            let span = n - diagonal.len();
            for (i, &lead) in diagonal.iter().enumerate() {
                table.d[i][i + span] = lead;
            }
            table.cells_filled += diagonal.len();
        });
        table
    }

    /// The table's last cell, in linear space.
    pub fn lead(&self, row: &[i64]) -> i64 {
        let mut lead = 0;
        self.for_each_diagonal(row, |diagonal| lead = diagonal[0]);
        lead
    }
}

/// Every task that uses the shared table, with `fill` in its place. The recursions beside the table stay right.
pub fn on_table(fill: impl Fn(&[i64]) -> Table + Copy + 'static) -> Vec<Method> {
    let totals = move |row: &[i64]| Totals::split(row.iter().sum(), fill(row).lead());
    vec![
        method!(predict_diff, move |row| Ok(line(fill(&row).lead()))),
        method!(winner_scores, move |row| Ok(winner_scores::show(totals(&row)))),
        method!(first_can_win, move |row| Ok(line(fill(&row).lead() >= 0))),
        method!(first_move, move |row| Ok(first_move::show(best_move(&row, &fill(&row), 0, row.len() - 1)))),
        method!(max_collect, move |row| Ok(line(totals(&row).first))),
        method!(move_sequence, move |row| {
            let table = fill(&row);
            Ok(move_sequence::show(move_sequence::play(&row, |i, j| best_move(&row, &table, i, j))))
        }),
        method!(range_queries, move |(row, queries)| {
            let table = fill(&row);
            Ok(range_queries::show(queries.into_iter().map(|(i, j)| table.d[i][j])))
        }),
        method!(memo_vs_table, move |row| {
            Ok(memo_vs_table::show(memo_vs_table::top_down_if_short(&row), fill(&row).lead()))
        }),
        method!(oracle_fuzz, move |(seed, trials)| {
            oracle_fuzz::show(&oracle_fuzz::compare(oracle_fuzz::rows(seed, trials, Random::draw), fill))
        }),
        method!(crossover, move |(seed, sizes)| {
            Ok(crossover::show(sizes, |n| crossover::measure(&crossover::row(seed, n, Random::draw), fill)))
        }),
    ]
}

/// The tasks of [`on_table`] and `rolling-diff`, all with the same wrong recurrence.
pub fn on_recurrence(
    single: impl Fn(i64) -> i64 + Copy + 'static,
    longer: impl Fn(Interval) -> i64 + Copy + 'static,
) -> Vec<Method> {
    let rolling = method!(rolling_diff, move |row| Ok(line(Recurrence(single, longer).lead(&row))));
    super::concat(on_table(move |row| Recurrence(single, longer).table(row)), [rolling])
}

/// The DP of `coins-line-3`, with `reply` for the other player's choice and `add` for addition.
pub fn own_total(row: &[i64], reply: impl Fn(i64, i64) -> i64, add: impl Fn(i64, i64) -> i64) -> i64 {
    let mut totals = if row.len() % 2 == 1 { row.to_vec() } else { vec![0; row.len() + 1] };
    while totals.len() > 1 {
        let rights = &row[row.len() + 2 - totals.len()..];
        let intervals = totals.windows(3).zip(row).zip(rights);
        totals = intervals
            .map(|((inner, &left), &right)| {
                add(left, reply(inner[1], inner[2])).max(add(right, reply(inner[0], inner[1])))
            })
            .collect();
    }
    totals[0]
}

/// The reduction of `linear-diff`. `fuse` gives the coin that three neighbours become, if they fuse, and each new coin
/// sets off at most `rounds` fusions.
pub fn reduced_lead(row: &[i64], rounds: usize, fuse: impl Fn(i64, i64, i64) -> Option<i64>) -> i64 {
    let mut stack = Vec::new();
    for &coin in row {
        stack.push(coin);
        for _ in 0..rounds {
            let Some(fused) = stack.last_chunk().and_then(|&[x, m, y]| fuse(x, m, y)) else { break };
            stack.splice(stack.len() - 3.., [fused]);
        }
    }
    linear_diff::larger_end_lead(&stack)
}
