//! The pitfalls are caught, and behave as the mistakes that they stand for.

use std::collections::HashSet;

use super::{Answered, answered, golden, task};
use crate::generate::{self, Tag};
use crate::pitfalls;
use crate::tasks::Task;

fn survivors(task: &Task, cases: &[Answered]) -> Vec<String> {
    let survives = |pitfall: &&pitfalls::Pitfall| {
        let program = pitfall.program();
        pitfall.tasks().contains(&task.name)
            && cases.iter().all(|case| program.answer(task, &case.input) == case.outcome)
    };
    pitfalls::all().filter(survives).map(|pitfall| format!("{} on {}", pitfall.name, task.name)).collect()
}

fn answer(pitfall: &str, name: &str, input: &str) -> String {
    pitfalls::find(pitfall).unwrap().program().answer(task(name), input.as_bytes()).unwrap()
}

#[test]
fn every_pitfall_is_caught_on_every_task_that_it_lists() {
    let survivors: Vec<_> = golden().iter().flat_map(|(task, cases)| survivors(task, cases)).collect();
    assert_eq!(survivors, [""; 0]);
}

#[test]
fn another_seed_catches_them_too() {
    for (task, _) in golden() {
        assert_eq!(survivors(task, &answered(task, generate::golden(task, "another"))), [""; 0]);
    }
}

#[test]
fn pitfalls_reject_what_the_reference_rejects_and_never_panic() {
    for pitfall in pitfalls::all() {
        let program = pitfall.program();
        for (task, cases) in golden().iter().filter(|(task, _)| pitfall.tasks().contains(&task.name)) {
            for case in cases.iter().filter(|case| case.input.len() < 12_000 && !case.has(Tag::Max)) {
                let outcome = program.answer(task, &case.input);
                assert!(!case.has(Tag::Invalid) || outcome == case.outcome, "{} on {}", pitfall.name, case.case.id);
            }
        }
    }
}

#[test]
fn names_are_distinct_and_every_task_has_a_pitfall() {
    let mut names = HashSet::new();
    for pitfall in pitfalls::all() {
        assert!(names.insert(pitfall.name), "{} comes twice", pitfall.name);
        assert_eq!(HashSet::<_>::from_iter(pitfall.tasks()).len(), pitfall.tasks().len(), "{}", pitfall.name);
    }
    let covered: HashSet<_> = pitfalls::all().flat_map(pitfalls::Pitfall::tasks).collect();
    assert_eq!(covered.len(), golden().len());
}

#[test]
fn pitfalls_give_the_wrong_answers_that_they_describe() {
    let coins = "4\n1 5 233 7\n";
    assert_eq!(answer("greedy", "winner-scores", coins), "2 12 234\n");
    assert_eq!(answer("greedy", "move-sequence", coins), "RRRL\n12 234\n");
    assert_eq!(answer("plus-for-minus", "predict-diff", coins), "246\n");
    assert_eq!(answer("tie-right", "move-sequence", "2\n0 0\n"), "RL\n0 0\n");
    assert_eq!(answer("tie-right", "first-move", "1\n0\n"), "left\n");
    assert_eq!(answer("k-takes-all", "stone-game-k", "2 2\n1 -5\n"), "Bob\n");
    assert_eq!(answer("bonus-to-wrong-player", "end-bonus", "4 6\n5 3 7 10\n"), "21 10\n");
    let overflowing = format!("216\n{}", "10000000 ".repeat(216));
    assert_eq!(answer("sum-32-bit", "max-collect", &overflowing), "-1067483648\n");
}

/// The usual square table, as a learner writes it, but filled with `i` rising.
#[test]
fn wrong_fill_order_equals_a_table_really_filled_in_that_order() {
    let row = [3, -9, 4, 1, 7, -2, 8];
    let mut table = [[0i64; 7]; 7];
    for (i, coin) in row.into_iter().enumerate() {
        table[i][i] = coin;
    }
    for (i, j) in (0..7).flat_map(|i| (i + 1..7).map(move |j| (i, j))) {
        table[i][j] = (row[i] - table[i + 1][j]).max(row[j] - table[i][j - 1]);
    }
    let input = "7 3 -9 4 1 7 -2 8 3 0 6 1 4 2 3";
    assert_eq!(
        answer("wrong-fill-order", "range-queries", input),
        format!("{}\n{}\n{}\n", table[0][6], table[1][4], table[2][3])
    );
}
