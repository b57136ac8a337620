use std::collections::HashSet;

use super::*;
use crate::input::dictionary::Shelf;

fn mutants_within(input: &[u8], count: usize, is_allowed: fn(&[u8]) -> bool) -> Vec<Vec<u8>> {
    let (mut random, mut dictionary) = (Random::new("1"), Dictionary::default());
    dictionary.add(Shelf::Given, [b"magic".to_vec(), b"7919".to_vec()]);
    let mutator = Mutator::new(Form::of([input].into_iter()));
    let mut materials = Materials { random: &mut random, other_input: input, dictionary: &dictionary };
    (0..count).filter_map(|_| Some(mutator.mutate(input, &mut materials, is_allowed)?.input)).collect()
}

fn assert_reaches(input: &[u8], wanted: &[&[u8]]) {
    let mutants: HashSet<Vec<u8>> = mutants_within(input, 12_000, |_| true).into_iter().collect();
    for one in wanted {
        assert!(mutants.contains(*one), "{} never came from {}", one.escape_ascii(), input.escape_ascii());
    }
}

#[test]
fn mutants_of_json_are_nearly_all_json() {
    let mutants = mutants_within(br#"{"id": 7, "items": [{"name": "a b", "price": 2.5}], "on": true}"#, 2000, |_| true);
    assert!(mutants.iter().filter(|mutant| crate::model::json::parse(mutant).is_ok()).count() > 1900);
}

#[test]
fn text_gets_words_limits_and_brackets() {
    assert_reaches(b"f(5)", &[b"magic(5)", b"fmagic(5)", b"f(7920)", b"f(2147483648)", b"f(05)", b"f()", b"[f(5)]"]);
}

#[test]
fn equal_values_change_together_and_strings_change_inside() {
    assert_reaches(br#"["a/1",3,3]"#, &[br#"["a/1",null,null]"#, br#"["a/1/1",3,3]"#, br#"["magic/1",3,3]"#]);
}

#[test]
fn a_date_moves_to_a_leap_day_in_either_order() {
    for (input, leap_day) in [("2021-06-15", "-02-29"), ("15/06/2021", "29/02/")] {
        let mutants = mutants_within(input.as_bytes(), 12_000, |_| true);
        assert!(mutants.iter().any(|mutant| String::from_utf8_lossy(mutant).contains(leap_day)), "{input}");
    }
}

#[test]
fn a_count_follows_its_row_from_nothing_to_hundreds() {
    let mutants = mutants_within(b"3\n5 6 7\n", 20_000, |_| true);
    let count = |mutant: &Vec<u8>| {
        let (count, row) = str::from_utf8(mutant).ok()?.split_once('\n')?;
        count.parse().ok().filter(|&count| count == row.split_whitespace().count())
    };
    let counts: HashSet<usize> = mutants.iter().filter_map(count).collect();
    assert!([0, 2, 4, 13, 33].iter().all(|count| counts.contains(count)) && counts.iter().any(|&count| count > 200));
}

#[test]
fn binary_inputs_get_every_first_byte_and_a_length_follows_its_text() {
    assert_reaches(b"\x02\x42hi\x00", &[b"\x02\x45magic\x00"]);
    let firsts: HashSet<u8> =
        mutants_within(b"\x02\x00", 8000, |_| true).iter().filter_map(|one| one.first().copied()).collect();
    assert_eq!(firsts.len(), 256);
}

#[test]
fn only_allowed_mutants_are_made() {
    let is_word = |input: &[u8]| input.iter().all(u8::is_ascii_lowercase);
    let mutants = mutants_within(b"walking", 500, is_word);
    assert!(mutants.len() > 490 && mutants.iter().all(|mutant| is_word(mutant) && mutant != b"walking"));
}

#[test]
fn a_mutation_that_is_rejected_is_drawn_less_often() {
    let (mut mutator, mut random) = (Mutator::new(Form::default()), Random::new("1"));
    let mut draws = |mutator: &Mutator| (0..5000).filter(|_| mutator.draw(Subject::Text, &mut random) == 0).count();
    let before = draws(&mutator);
    (0..500).for_each(|_| mutator.note(Maker(0), false));
    assert!((1..before / 3).contains(&draws(&mutator)));
}

/// Mutants of mutants soon have every odd shape, and no mutation may panic on one or grow it without end.
#[test]
fn long_chains_of_mutants_stay_bounded() {
    let (mut random, dictionary) = (Random::new("2"), Dictionary::default());
    for start in [&b""[..], b"\n", b"2 x\n1,2\n", br#"{"a":[1,"\ud83d"],"":{}}"#, b"\"\"", b"\x00\xff\x03abc"] {
        let (mutator, mut input) = (Mutator::new(Form::of([start].into_iter())), start.to_vec());
        for step in 0..1500 {
            let mut materials = Materials { random: &mut random, other_input: start, dictionary: &dictionary };
            let mutant = mutator.mutate(&input, &mut materials, |_| true).map(|mutant| mutant.input);
            assert!(mutant.as_ref().is_none_or(|mutant| mutant.len() <= LONGEST_MUTANT));
            input = mutant.filter(|mutant| step % 20 != 0 && mutant.len() < 200).unwrap_or(start.to_vec());
        }
    }
}

#[test]
fn a_size_is_costly_and_a_limit_of_a_type_is_not() {
    assert!(may_be_costly(b"446446\n", b"446\n"));
    assert!(!may_be_costly(b"447\n", b"446\n") && !may_be_costly(b"4294967296\n", b"446\n"));
}
