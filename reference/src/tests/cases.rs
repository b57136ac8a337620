//! The generated cases: their answers are right, and they are varied enough to catch bugs.

use std::collections::{HashMap, HashSet};

use super::{Answered, answered, bytes, golden, task};
use crate::generate::{self, Cases, DEFAULT_SEED, Tag};
use crate::oracle::Oracle;
use crate::protocol::{Failure, MAX_INPUT};
use crate::tasks::{self, Task, linear_diff, rolling_diff, stone_game_k};

/// The tasks with two or three answers, and how many they have.
const FEW_ANSWERS: [(&str, usize); 9] = [
    ("winner-scores", 3),
    ("first-can-win", 2),
    ("first-move", 2),
    ("stone-game-3", 3),
    ("stone-game-k", 3),
    ("divisor-game", 2),
    ("coins-line-1", 2),
    ("coins-line-2", 2),
    ("coins-line-3", 2),
];

fn valid(cases: &[Answered]) -> impl Iterator<Item = &Answered> {
    cases.iter().filter(|case| !case.has(Tag::Invalid))
}

fn first_word(bytes: &[u8]) -> &[u8] {
    bytes.split(u8::is_ascii_whitespace).next().unwrap()
}

fn answer_word(case: &Answered) -> &[u8] {
    first_word(case.outcome.as_ref().unwrap().as_bytes())
}

/// Checks the reference's answers against both oracles, and returns how many each of them checked.
fn check_with_oracles(task: &Task, cases: &[Answered]) -> [usize; 2] {
    let oracles = [Oracle::Rules.program(), Oracle::Second.program()];
    let mut checked = [0, 0];
    for case in valid(cases) {
        let answers = oracles.each_ref().map(|oracle| oracle.answer(task, &case.input));
        assert!(answers.iter().any(Result::is_ok), "no oracle answers {}/{}", task.name, case.case.id);
        for (index, answer) in answers.iter().enumerate().filter(|(_, answer)| **answer != Err(Failure::Declined)) {
            assert!(*answer == case.outcome, "oracle {index} differs on {}/{}", task.name, case.case.id);
            checked[index] += 1;
        }
    }
    checked
}

#[test]
fn examples_give_their_published_answers() {
    for task in tasks::ALL {
        for &(input, output) in task.examples {
            assert_eq!((task.run)(input.as_bytes()), Ok(output.to_owned()), "{}", task.name);
        }
    }
}

#[test]
fn the_oracles_confirm_every_golden_answer() {
    for (task, cases) in golden() {
        let [by_rules, by_second] = check_with_oracles(task, cases);
        assert!(by_rules >= 40, "the rules check only {by_rules} cases of {}", task.name);
        assert!(task.name == "classify" || by_second == valid(cases).count(), "{} lacks a second method", task.name);
    }
}

#[test]
fn fuzz_batches_are_valid_inline_fresh_and_rightly_answered() {
    for &task in tasks::ALL {
        let batch = answered(task, generate::fuzz(task, "one"));
        assert!(
            batch.len() >= 200 && batch.iter().all(|case| case.is_inline() && case.outcome.is_ok()),
            "{}",
            task.name
        );
        check_with_oracles(task, &batch);
        assert!(batch.into_iter().map(|case| case.case).ne(generate::fuzz(task, "two")), "{}", task.name);
    }
}

#[test]
fn the_slow_cases_are_the_longest_rows_and_both_sides_of_64_mib() {
    let all = tasks::ALL
        .iter()
        .flat_map(|&task| generate::golden(task, DEFAULT_SEED).into_iter().map(move |case| (task, case)));
    let slow: Vec<_> =
        all.filter(|(_, case)| case.tags.contains(&Tag::Slow)).map(|(task, case)| (task, bytes(&case))).collect();
    let [(predict, fits), (_, too_long), (rolling, row), (_, two_strips)] = &slow[..] else {
        panic!("{} slow cases", slow.len())
    };

    assert_eq!((fits.len(), (predict.run)(fits)), (MAX_INPUT, Ok("5\n".to_owned())));
    assert_eq!(super::rejection(predict.name, too_long), "input: expected at most 67108864 bytes, found more");
    assert_eq!((rolling.name, first_word(row)), ("rolling-diff", &b"200000"[..]));
    assert_eq!(first_word(two_strips), b"33768");
    assert_eq!(Oracle::Second.program().answer(rolling, row), (linear_diff::TASK.run)(row));
}

#[test]
fn exactly_the_rejected_cases_are_tagged_invalid() {
    for (task, cases) in golden() {
        for case in cases {
            let rejected = matches!(case.outcome, Err(Failure::Rejected(_)));
            assert_eq!(rejected, case.has(Tag::Invalid), "{}/{}", task.name, case.case.id);
        }
    }
}

#[test]
fn exactly_the_odd_looking_valid_cases_are_tagged_layout() {
    for (task, cases) in golden().iter().filter(|(task, _)| task.name != "classify") {
        let usual_lines = task.examples[0].0.lines().count();
        for case in valid(cases).filter(|case| case.input.len() < 100_000) {
            let text = String::from_utf8_lossy(&case.input);
            let plain = |word: &str| word.parse::<i64>().is_ok_and(|value| value.to_string() == word);
            let lines: Vec<_> = text.split_terminator('\n').collect();
            let usual = text.ends_with('\n')
                && (lines.len() == usual_lines || task.name == "range-queries")
                && (text == "0\n\n" || lines.iter().all(|line| line.split(' ').all(plain)));
            assert_eq!(usual, !case.has(Tag::Layout), "{}/{}", task.name, case.case.id);
        }
    }
}

#[test]
fn every_task_has_every_kind_of_case_under_distinct_ids() {
    for &task in tasks::ALL {
        let cases = generate::golden(task, DEFAULT_SEED);
        for tag in [Tag::Example, Tag::Edge, Tag::Random, Tag::Max, Tag::Layout, Tag::Invalid] {
            assert!(cases.iter().any(|case| case.tags.contains(&tag)), "{} has no {tag:?} case", task.name);
        }
        let mut ids = HashSet::new();
        for case in &cases {
            assert!(ids.insert(&case.id), "{}/{} comes twice", task.name, case.id);
            assert!(case.id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')), "{}", case.id);
        }
    }
}

#[test]
fn there_are_enough_cases_and_not_too_many_bytes() {
    for (task, cases) in golden().iter().filter(|(task, _)| (task.statement.limits)().contains("<= n <=")) {
        assert!(task.name == "coins-line-1" || valid(cases).count() >= 300, "{}", task.name);
    }
    let all = || golden().iter().flat_map(|(_, cases)| cases);
    assert!(all().count() >= 6000);
    let stored = |case: &Answered| {
        serde_json::to_string(&case.case).unwrap().len() + format!("{:?}", case.outcome).len().min(2048)
    };
    assert!(all().map(stored).sum::<usize>() < 4_000_000);
    assert!(all().map(|case| case.input.len()).sum::<usize>() < 60_000_000);
}

#[test]
fn answers_are_balanced_overall_and_mixed_at_the_size_limit() {
    for seed in [DEFAULT_SEED, "0", "7", "any text"] {
        for (name, answers) in FEW_ANSWERS {
            let cases = answered(task(name), generate::golden(task(name), seed));
            let mut counts = HashMap::new();
            for case in valid(&cases) {
                *counts.entry(answer_word(case)).or_insert(0) += 1;
            }
            assert_eq!(counts.len(), answers, "{name}");
            assert!(counts.values().all(|count| count * 100 >= 15 * valid(&cases).count()), "{name}: {counts:?}");

            let size = |case: &Answered| String::from_utf8_lossy(first_word(&case.input)).parse().unwrap_or(0);
            let limit: usize = valid(&cases).map(size).max().unwrap();
            let near_limit: HashSet<_> =
                valid(&cases).filter(|case| size(case) + 2 >= limit).map(answer_word).collect();
            assert!(near_limit.len() > 1, "{name} has one answer near its limit with seed {seed}");
        }
    }
}

/// The generator finds these rows with the linear reduction and the sliding window, so other methods measure them here.
#[test]
fn each_margin_case_has_the_margin_in_its_id() {
    let mut tasks_with_margins = HashSet::new();
    for (task, cases) in golden() {
        for case in cases {
            let Some(id) = case.case.id.strip_prefix("margin-") else { continue };
            let wanted: i64 = id.split('-').next().unwrap().replace('m', "-").parse().unwrap();
            let text = str::from_utf8(&case.input).unwrap();
            let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
            let row = &numbers[numbers.len() - numbers[0] as usize..];
            let lead = rolling_diff::plain_lead;
            let margin = match task.name {
                "first-move" => (row[0] - lead(&row[1..]) - (row[row.len() - 1] - lead(&row[..row.len() - 1]))) / 2,
                "coins-line-2" => stone_game_k::plain_lead(row, 2),
                "stone-game-3" => stone_game_k::plain_lead(row, 3),
                "stone-game-k" => stone_game_k::plain_lead(row, numbers[1] as usize),
                _ => lead(row),
            };
            assert_eq!(margin, wanted, "{}/{}", task.name, case.case.id);
            tasks_with_margins.insert(task.name);
        }
    }
    assert_eq!(tasks_with_margins.len(), 6);
}

#[test]
fn a_case_depends_on_its_seed_task_and_id_alone() {
    let last_case = |name: &str, seed: &str, ids: &[&str]| {
        let mut cases = Cases::new(task(name), seed);
        for id in ids {
            cases.add(id, Tag::Random, |random| random.output().to_string());
        }
        bytes(cases.finish().last().unwrap())
    };
    let alone = last_case("first-move", "42", &["b"]);
    assert_eq!(alone, last_case("first-move", "42", &["a", "b"]));
    assert_ne!(alone, last_case("first-move", "42", &["a"]));
    assert_ne!(alone, last_case("first-move", "43", &["b"]));
    assert_ne!(alone, last_case("max-collect", "42", &["b"]));
}

#[test]
fn worst_inputs_are_valid_at_any_divisor() {
    for &task in tasks::ALL {
        for divisor in [100, 7777, usize::MAX] {
            assert!((task.run)(&generate::worst(task, divisor)).is_ok(), "{} over {divisor}", task.name);
        }
    }
    let queries = String::from_utf8(generate::worst(task("range-queries"), 10)).unwrap();
    assert_eq!(queries.lines().step_by(2).take(2).collect::<Vec<_>>(), ["200", "100000"]);
}
