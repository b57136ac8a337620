//! The registry. A task is one file, which holds its solver, its reader and its statement.
//!
//! Each file also exports `read`, through which oracles and pitfalls get the same values and give the same errors.

pub mod classify;
pub mod coins_line_1;
pub mod coins_line_2;
pub mod coins_line_3;
pub mod crossover;
pub mod divisor_game;
pub mod end_bonus;
pub mod first_can_win;
pub mod first_move;
pub mod linear_diff;
pub mod max_collect;
pub mod memo_vs_table;
pub mod move_sequence;
pub mod oracle_fuzz;
pub mod predict_diff;
pub mod range_queries;
pub mod rolling_diff;
pub mod stone_game_2;
pub mod stone_game_3;
pub mod stone_game_k;
pub mod winner_scores;

use crate::protocol::{Outcome, Parsed, Rejection, quote};
use crate::statement::Statement;

pub static ALL: &[&Task] = &[
    &predict_diff::TASK,
    &winner_scores::TASK,
    &first_can_win::TASK,
    &first_move::TASK,
    &max_collect::TASK,
    &move_sequence::TASK,
    &range_queries::TASK,
    &rolling_diff::TASK,
    &linear_diff::TASK,
    &end_bonus::TASK,
    &memo_vs_table::TASK,
    &stone_game_2::TASK,
    &stone_game_3::TASK,
    &stone_game_k::TASK,
    &divisor_game::TASK,
    &coins_line_1::TASK,
    &coins_line_2::TASK,
    &coins_line_3::TASK,
    &classify::TASK,
    &oracle_fuzz::TASK,
    &crossover::TASK,
];

pub struct Task {
    pub name: &'static str,
    pub statement: Statement,
    pub time: &'static str,
    pub space: &'static str,
    /// Inputs with their published outputs. The generator makes its odd layouts and bad inputs from the first.
    pub examples: &'static [(&'static str, &'static str)],
    pub run: fn(&[u8]) -> Outcome,
}

pub fn find(name: impl AsRef<[u8]>) -> Parsed<&'static Task> {
    let name = name.as_ref();
    let task = ALL.iter().copied().find(|task| task.name.as_bytes() == name);
    task.ok_or_else(|| Rejection::new("task", "a known task", quote(name)))
}
