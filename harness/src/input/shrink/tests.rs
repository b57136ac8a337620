use proptest::prelude::*;

use super::*;

const TEXT: Form = Form { is_binary: false, ends_with_newline: true, is_seldom_json: false, seldom_has_counts: false };

fn numbers(input: &[u8]) -> Option<Vec<i64>> {
    str::from_utf8(input).ok()?.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn counted(values: &[i64]) -> String {
    format!("{}\n{}\n", values.len(), values.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
}

/// `fails` gives nothing for an invalid input.
fn shrunk(input: &str, fails: impl Fn(&[u8]) -> Option<bool>) -> String {
    assert_eq!(fails(input.as_bytes()), Some(true), "the input must fail to begin with");
    let answer = |fails| if fails { Answer::Fails } else { Answer::Passes };
    let (bytes, finished) =
        shrink(input.as_bytes(), TEXT, &mut |candidate| Ok(fails(candidate).map_or(Answer::Invalid, answer)));
    assert!(finished);
    String::from_utf8(bytes).unwrap()
}

fn shrunk_row(input: &str, fails: impl Fn(&[i64]) -> bool) -> String {
    shrunk(input, |input| {
        let numbers = numbers(input)?;
        let (&count, row) = numbers.split_first()?;
        (count == row.len() as i64 && count > 0).then(|| fails(row))
    })
}

#[test]
fn a_count_follows_its_row_and_the_layout_is_tidied() {
    assert_eq!(shrunk_row("5\r\n\t3  9 -4 700 1", |row| row.iter().any(|&value| value >= 100)), "1\n100\n");
}

#[test]
fn parity_and_ties_survive() {
    let even_with_equal_ends = |row: &[i64]| row.len().is_multiple_of(2) && row[0] == row[row.len() - 1];
    assert_eq!(shrunk_row("6\n817 2 3 4 5 817\n", even_with_equal_ends), "2\n0 0\n");
}

#[test]
fn equal_numbers_on_two_lines_are_lowered_together() {
    let is_a_tie = |input: &[u8]| Some(matches!(numbers(input)?[..], [first, 7, last] if first == last && first > 2));
    assert_eq!(shrunk("35\n7 35\n", is_a_tie), "3\n7 3\n");
}

#[test]
fn an_overflowing_sum_keeps_only_as_many_values_as_it_must() {
    let row: Vec<i64> = (0..500).map(|index| index * 7_654_321 % 10_000_000).collect();
    let small = shrunk_row(&counted(&row), |row| row.iter().sum::<i64>() > i64::from(i32::MAX));
    let least = i64::from(i32::MAX) / row.iter().max().unwrap() + 1;
    assert_eq!(small.lines().next(), Some(least.to_string().as_str()));
}

#[test]
fn counted_lines_go_and_indexes_follow_their_tokens() {
    let small = shrunk("6\n1 2 3 4 99 6\n3\n0 1\n4 5\n2 2\n", |input| {
        let numbers = numbers(input)?;
        let (row, rest) = numbers.get(1..)?.split_at_checked(usize::try_from(numbers[0]).ok()?)?;
        let (&count, queries) = rest.split_first()?;
        let slices = queries
            .chunks(2)
            .map(|query| row.get(usize::try_from(query[0]).ok()?..=usize::try_from(*query.get(1)?).ok()?));
        let slices: Vec<_> = slices.collect::<Option<_>>()?;
        (count == slices.len() as i64).then(|| slices.iter().any(|slice| slice.contains(&99)))
    });
    assert_eq!(small, "1\n99\n1\n0 0\n");
}

#[test]
fn a_count_stays_right_when_the_reference_would_not_notice() {
    let lax = |input: &[u8]| Some(numbers(input)?.contains(&-7));
    assert_eq!(shrunk("4\n5 -7 8 9\n", lax), "1\n-7\n");
    assert_eq!(shrunk("3 5 -7 9\n", lax), "1 -7\n");
    assert_eq!(
        shrunk("3 5 -7 9\n", |input| lax(input)
            .filter(|_| input.trim_ascii().split(|&byte| byte == b'\n').count() == 1)),
        "1 -7\n"
    );
    assert_eq!(shrunk("3\n5 6\n-7 8\n9 9\n", lax), "1\n-7\n");
}

#[test]
fn words_lose_whole_characters() {
    assert_eq!(shrunk("one\ntwo cafés three\n", |input| Some(str::from_utf8(input).unwrap().contains('é'))), "é\n");
}

#[test]
fn a_failure_that_needs_only_a_length_has_one_form() {
    for input in ["release 2024 notes\n", "12345678901\n", "to be or not to be\n"] {
        assert_eq!(shrunk(input, |input| Some(input.trim_ascii_end().len() > 6)), "aaaaaaa\n");
    }
}

#[test]
fn a_number_whose_point_only_separates_becomes_letters() {
    let has_a_break = |input: &[u8]| Some(input.len() > 4 && !input[3].is_ascii_alphanumeric() && input[4] != b'\n');
    assert_eq!(shrunk("v10.25\n", has_a_break), "aaa.a\n");
}

#[test]
fn a_pair_of_equal_tokens_becomes_letters_and_loses_its_spare_space() {
    let has_a_pair = |input: &[u8]| {
        let words: Vec<_> = str::from_utf8(input).ok()?.strip_prefix('\n')?.split_whitespace().collect();
        Some(words.windows(2).any(|pair| pair[0] == pair[1]))
    };
    for input in ["\n7  7\n", "\n-7x -7x\n", "\nto to \n"] {
        assert_eq!(shrunk(input, has_a_pair), "\na a\n");
    }
}

#[test]
fn an_odd_layout_stays_if_it_is_the_cause() {
    assert_eq!(shrunk("7 8\r\n", |input| Some(input.contains(&b'\r'))).trim_start_matches('0'), "\r\n");
}

#[test]
fn json_stays_json_and_keeps_only_what_the_failure_needs() {
    let input =
        r#"{ "id": 7, "items": [{"name": "ab", "n": 2.75}, {"name": "x\ud83d\ude00y", "n": 5000}], "on": true }"#;
    let small = shrunk(input, |input| {
        let value: serde_json::Value = serde_json::from_slice(input).expect("every candidate is JSON");
        let fails =
            |item: &serde_json::Value| Some(item["name"].as_str()?.contains('😀') && item["n"].as_f64()? > 99.0);
        Some(value["items"].as_array()?.iter().any(|item| fails(item) == Some(true)))
    });
    assert_eq!(small, concat!(r#"{"items":[{"name":"😀","n":100}]}"#, "\n"));
}

#[test]
fn binary_input_loses_ranges_and_gains_no_newline() {
    let input: Vec<u8> = (0..=255).collect();
    let answer = |candidate: &[u8]| {
        if candidate.windows(2).any(|pair| pair == [0x80, 0x81]) { Answer::Fails } else { Answer::Passes }
    };
    assert_eq!(
        shrink(&input, Form { is_binary: true, ..TEXT }, &mut |candidate| Ok(answer(candidate))).0,
        [0x80, 0x81]
    );
}

#[test]
fn a_number_is_halved_across_its_bytes() {
    let is_large =
        |input: &[u8]| <[u8; 3]>::try_from(input).is_ok_and(|[high, low, _]| u16::from_be_bytes([high, low]) >= 0x20);
    let mut test = |input: &[u8]| Ok(if is_large(input) { Answer::Fails } else { Answer::Passes });
    assert_eq!(shrink(&[1, 0, 7], Form { is_binary: true, ..TEXT }, &mut test).0, [0, 0x20, 0]);
}

#[test]
fn a_number_that_looks_like_a_count_may_go_if_the_samples_have_none() {
    let form = Form::of([&b"7\nadd 5\n"[..], b"9 / 4\n"].into_iter());
    let mut test = |input: &[u8]| Ok(if input.ends_with(b"-\n") { Answer::Fails } else { Answer::Passes });
    assert_eq!(shrink(b"1\n-\n", form, &mut test).0, b"-\n");
    assert_eq!(shrink(b"1\n-\n", TEXT, &mut test).0, b"1\n-\n");
}

#[test]
fn a_name_that_stands_twice_in_json_is_emptied_in_both_places() {
    let has_a_repeat =
        |input: &[u8]| Some(crate::model::comparison::trees::repeated_key(&form::as_json(input)?).is_some());
    assert_eq!(shrunk("{\"tea\":1,\"tea\":2}\n", has_a_repeat), "{\"\":0,\"\":0}\n");
}

#[test]
fn letters_that_are_needed_in_several_places_are_renamed_together_but_a_command_stays() {
    let repeats = |input: &[u8]| match input.strip_prefix(b"test ")? {
        [one, two, three, four, b'\n'] => Some(one != two && (one, two) == (three, four)),
        _ => Some(false),
    };
    for input in ["test tete\n", "test stst\n"] {
        assert!(["test abab\n", "test baba\n"].contains(&shrunk(input, repeats).as_str()));
    }
}

#[test]
fn a_key_that_looks_like_a_field_shrinks_as_any_string_does() {
    let has_a_capital =
        |input: &[u8]| Some(input.starts_with(b"{") && input.ends_with(b":0}\n") && input[2].is_ascii_uppercase());
    assert_eq!(shrunk("{\"Tags\":0}\n", has_a_capital), "{\"A\":0}\n");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn the_search_ends_on_an_input_that_fails(input in "[-0-3a\u{e9} \r\n]{0,24}", strict: bool, salt: u8) {
        let sum = |bytes: &[u8]| bytes.iter().fold(salt, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte)) % 3;
        let other = if strict { Answer::Invalid } else { Answer::Passes };
        let mut tries = 0;
        let (small, finished) = shrink(input.as_bytes(), TEXT, &mut |candidate| {
            tries += 1;
            (tries < 100_000).then_some(if sum(candidate) == sum(input.as_bytes()) { Answer::Fails } else { other }).ok_or(Stop)
        });
        prop_assert!(finished);
        prop_assert_eq!(sum(&small), sum(input.as_bytes()));
    }
}
