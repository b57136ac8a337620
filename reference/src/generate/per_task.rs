//! Which inputs each task gets.

use std::collections::BTreeSet;

use super::crossover::CrossoverInputs;
use super::invalid::size_limit_cases;
use super::margins::{self, Margins};
use super::numbers::Numbers;
use super::oracle_fuzz::OracleFuzzInputs;
use super::rows::{Row, Rows};
use super::traits::Traits;
use super::{Cases, Inputs, Piece, Recipe, Shape, Tag};
use crate::protocol::RowLimits;
use crate::random::Random;
use crate::tasks::*;

const BOOLEANS: &[&str] = &["true", "false"];
const WINNERS: &[&str] = &["Alice", "Bob", "Tie"];

// The sizes at which the Python port changes method. The other three programs each have one method for all sizes.

/// `NUMPY_FROM`: from this length on, NumPy runs the quadratic loops.
const NUMPY_FROM: usize = 200;
/// `STRIP_CELLS`: above this length, `rolling-diff` splits its work into strips.
const STRIP_CELLS: usize = 32_768;
/// `FORWARD_FROM`: from this N on, `divisor-game` runs its recurrence forward.
const FORWARD_FROM: usize = 10_000;

pub fn inputs(task: &Task) -> Box<dyn Inputs> {
    match task.name {
        "divisor-game" => Box::new(Numbers { range: divisor_game::START, method_changes: &[FORWARD_FROM] }),
        "coins-line-1" => Box::new(Numbers { range: coins_line_1::COINS, method_changes: &[] }),
        "classify" => Box::new(Traits),
        "oracle-fuzz" => Box::new(OracleFuzzInputs),
        "crossover" => Box::new(CrossoverInputs),
        name => Box::new(rows(name)),
    }
}

fn rows(task_name: &str) -> Rows {
    match task_name {
        "predict-diff" => Rows { extra: size_limit_cases, ..Rows::of(&predict_diff::ROW) },
        "winner-scores" => Rows { answers: &["1", "2", "0"], ..Rows::of(&winner_scores::ROW) },
        "first-can-win" => Rows {
            answers: BOOLEANS,
            extra: |cases| ends_margins(cases, &first_can_win::ROW),
            ..Rows::of(&first_can_win::ROW)
        },
        "first-move" => Rows { answers: &["left", "right"], extra: first_move_margins, ..Rows::of(&first_move::ROW) },
        "max-collect" => Rows::of(&max_collect::ROW),
        "move-sequence" => Rows::of(&move_sequence::ROW),
        "range-queries" => Rows { make_input: with_queries, ..Rows::of(&range_queries::ROW) },
        "rolling-diff" => Rows {
            slow_max: true,
            extra: rolling_method_cases,
            large_size: 20_000,
            large: &[(0, Shape::Uniform), (14_999, Shape::Saw)],
            ..Rows::of(&rolling_diff::ROW)
        },
        "linear-diff" => Rows {
            large_size: 10_000,
            large: &[(0, Shape::Valley), (0, Shape::Peak), (1, Shape::Saw), (1, Shape::Highest), (2, Shape::Extremes)],
            fuzz_size: 50_000,
            ..Rows::of(&linear_diff::ROW)
        },
        "end-bonus" => Rows { make_input: with_bonus, ..Rows::of(&end_bonus::ROW) },
        "memo-vs-table" => {
            Rows { large: &[(1, Shape::Saw)], extra: top_down_limit_cases, ..Rows::of(&memo_vs_table::ROW) }
        }
        "stone-game-2" => Rows { fuzz_cases: 600, ..Rows::of(&stone_game_2::ROW) },
        "stone-game-3" => Rows {
            answers: WINNERS,
            fuzz_size: 10_000,
            extra: |cases| margins_at_limit(cases, &stone_game_3::ROW, stone_game_3::solve),
            ..Rows::of(&stone_game_3::ROW)
        },
        "stone-game-k" => Rows {
            make_input: with_k,
            answers: WINNERS,
            large: &[(1, Shape::Saw), (2, Shape::Uniform)],
            extra: |cases| {
                equal_stone_cases(cases);
                stone_game_k_margins(cases);
            },
            fuzz_size: 10_000,
            ..Rows::of(&stone_game_k::ROW)
        },
        "coins-line-2" => Rows {
            answers: BOOLEANS,
            large: &[(0, Shape::Highest), (1, Shape::Thirds), (2, Shape::Highest)],
            fuzz_size: 10_000,
            extra: |cases| margins_at_limit(cases, &coins_line_2::ROW, coins_line_2::solve),
            ..Rows::of(&coins_line_2::ROW)
        },
        "coins-line-3" => Rows {
            answers: BOOLEANS,
            extra: |cases| ends_margins(cases, &coins_line_3::ROW),
            ..Rows::of(&coins_line_3::ROW)
        },
        _ => panic!("{task_name} has no inputs: add it to generate/per_task.rs"),
    }
}

fn with_queries(row: Row, random: &mut Random) -> Recipe {
    let n = row.n;
    let most = range_queries::QUERIES.end() * n / range_queries::ROW.sizes.end();
    let count = if row.worst { most } else { random.size(1..=n + 2) };
    row.into_input(&[]).line(&[count]).then(Piece::Queries { count, n, seed: random.output() })
}

fn with_bonus(row: Row, random: &mut Random) -> Recipe {
    let (least, most) = end_bonus::BONUS.into_inner();
    let choices = [least, 1, random.draw(2..=20), random.draw(least..=most), most];
    let bonus = if row.worst { most } else { random.pick(&choices) };
    row.into_input(&[bonus])
}

fn with_k(row: Row, random: &mut Random) -> Recipe {
    let n = row.n;
    let choices = [random.size(1..=n.min(4)), random.size(1..=n.min(4)), random.size(1..=n), n];
    let k = if row.worst { n } else { random.pick(&choices) };
    row.into_input(&[k as i64])
}

/// Rows on both sides of the length at which `memo-vs-table` stops running its recursion.
fn top_down_limit_cases(cases: &mut Cases) {
    for n in memo_vs_table::MAX_TOP_DOWN - 1..=memo_vs_table::MAX_TOP_DOWN + 1 {
        let make = |random: &mut Random| memo_vs_table::ROW.row(Shape::Uniform, n, random).into_input(&[]);
        cases.add(format!("skip-threshold-{n}"), Tag::Edge, make);
    }
}

/// Rows on both sides of the switch to NumPy, and one that reaches well into a second strip. That one is tagged `slow`,
/// as it takes about a second in each language.
fn rolling_method_cases(cases: &mut Cases) {
    let make = |n| move |random: &mut Random| rolling_diff::ROW.row(Shape::Uniform, n, random).into_input(&[]);
    for n in [NUMPY_FROM - 1, NUMPY_FROM] {
        cases.add(format!("method-change-{n}"), Tag::Edge, make(n));
    }
    cases.add("two-strips", Tag::Edge, make(STRIP_CELLS + 1000)).tags.push(Tag::Slow);
}

/// Two rows of equal stones at the size limit of `stone-game-k`. In the first, each player takes half and they tie.
/// In the second, every move takes one negative stone and Alice must make one move more than Bob.
fn equal_stone_cases(cases: &mut Cases) {
    let n = *stone_game_k::ROW.sizes.end();
    for (shape, n, k) in [(Shape::Highest, n, n / 2), (Shape::Lowest, n - 1, 1)] {
        let make = |random: &mut Random| stone_game_k::ROW.row(shape, n, random).into_input(&[k as i64]);
        cases.add(format!("window-{k}"), Tag::Adversarial, make);
    }
}

/// The lengths at which a quadratic task needs close games: an odd and an even one on each side of the switch to NumPy,
/// and the two longest. Both are needed because the two parities start from different base cases.
fn quadratic_sizes(limits: &RowLimits) -> impl Iterator<Item = usize> {
    let longest = *limits.sizes.end();
    let sizes = (NUMPY_FROM - 2..NUMPY_FROM + 2).chain([longest - 1, longest]);
    BTreeSet::from_iter(sizes.filter(|&n| n <= longest)).into_iter()
}

fn ends_margins(cases: &mut Cases, limits: &RowLimits) {
    for n in quadratic_sizes(limits) {
        margins::add_for_ends(cases, limits, n);
    }
}

fn first_move_margins(cases: &mut Cases) {
    let limits = &first_move::ROW;
    for n in quadratic_sizes(limits) {
        Margins { limits, parameters: &[], of: &margins::left_over_right }.add(cases, n);
    }
}

fn margins_at_limit(cases: &mut Cases, limits: &RowLimits, lead: fn(&[i64]) -> i64) {
    Margins { limits, parameters: &[], of: &lead }.add(cases, *limits.sizes.end());
}

/// A short window on the longest row, which slides all the time, and a long window on a shorter row.
fn stone_game_k_margins(cases: &mut Cases) {
    let limits = &stone_game_k::ROW;
    for (n, k) in [(*limits.sizes.end(), 5), (5000, 100)] {
        Margins { limits, parameters: &[k as i64], of: &|row| stone_game_k::solve(row, k) }.add(cases, n);
    }
}
