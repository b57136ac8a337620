//! The ways in which two outputs can differ in their numbers alone.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use bigdecimal::{BigDecimal, Zero};

use crate::model::decimal::Decimal;
use crate::model::text;

/// Cuts text into numbers and single other bytes, so that `{"v":1.0E20}` gives up its `1.0E20`. A dash right
/// after a letter or a digit is no sign.
fn pieces(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut follows_a_word = false;
    std::iter::from_fn(move || {
        let run = |from: usize| from + rest.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
        let start = usize::from(rest.first() == Some(&b'-') && !follows_a_word);
        let mut end = run(start);
        if end > start && rest.get(end) == Some(&b'.') && run(end + 1) > end + 1 {
            end = run(end + 1);
        }
        let exponent = end + 1 + usize::from(matches!(rest.get(end + 1), Some(b'+' | b'-')));
        if end > start && matches!(rest.get(end), Some(b'e' | b'E')) && run(exponent) > exponent {
            end = run(exponent);
        }
        let piece = rest.split_off(..end.max(1))?;
        follows_a_word = piece.last().is_some_and(u8::is_ascii_alphanumeric);
        Some(piece)
    })
}

/// A number that may have `,` or `_` between its thousands.
fn grouped(word: &[u8]) -> Option<Decimal> {
    let whole = word.split(|&byte| byte == b'.').next()?;
    let is_grouped = whole.split(|byte| b",_".contains(byte)).skip(1).all(|group| group.len() == 3);
    Decimal::parse(&word.iter().copied().filter(|byte| !is_grouped || !b",_".contains(byte)).collect::<Vec<_>>())
}

/// Whether some numbers differ, nothing else does, and each pair that does is `related`.
fn all_differing(expected: &[u8], actual: &[u8], related: impl Fn(&Decimal, &Decimal) -> Option<bool>) -> bool {
    let side_by_side = |mut expected: Box<dyn Iterator<Item = &[u8]> + '_>,
                        mut actual: Box<dyn Iterator<Item = &[u8]> + '_>| {
        let mut some_differ = false;
        loop {
            match (expected.next(), actual.next()) {
                (None, None) => return some_differ,
                (Some(one), Some(other)) if one == other => {}
                (Some(one), Some(other))
                    if grouped(one).zip(grouped(other)).and_then(|(one, other)| related(&one, &other))
                        == Some(true) =>
                {
                    some_differ = true
                }
                _ => return false,
            }
        }
    };
    side_by_side(Box::new(text::words(expected)), Box::new(text::words(actual)))
        || side_by_side(Box::new(pieces(expected)), Box::new(pieces(actual)))
}

fn double(number: &Decimal) -> Option<f64> {
    number.to_string().parse().ok().filter(|value: &f64| value.is_finite())
}

fn whole(number: &Decimal) -> Option<BigDecimal> {
    number.value().filter(BigDecimal::is_integer)
}

pub fn spelled_otherwise(expected: &[u8], actual: &[u8]) -> bool {
    all_differing(expected, actual, |one, other| Some(one == other))
}

pub fn negated(expected: &[u8], actual: &[u8]) -> bool {
    all_differing(expected, actual, |one, other| Some(one != other && one.value()? == -other.value()?))
}

/// Whether each wrong number is 1 for -1, or -1 for 1. Almost any bug can give that.
pub fn only_ones_negated(expected: &[u8], actual: &[u8]) -> bool {
    all_differing(expected, actual, |one, other| Some(one.integer()?.checked_mul(other.integer()?)? == -1))
}

/// Wrapping moves a value by a multiple of `step`, and what is left is below `limit` in size.
fn wrapped(expected: &[u8], actual: &[u8], step: i128, limit: i128) -> bool {
    all_differing(expected, actual, |right, wrong| {
        let gap = whole(right)? - whole(wrong)?;
        Some(!gap.is_zero() && (gap % BigDecimal::from(step)).is_zero() && wrong.integer()?.checked_abs()? < limit)
    })
}

/// Half of a wrapped value is off by a multiple of 2^31, so that counts too.
pub fn wrapped_at_32_bits(expected: &[u8], actual: &[u8]) -> bool {
    wrapped(expected, actual, 1 << 31, 1 << 32)
}

pub fn wrapped_at_64_bits(expected: &[u8], actual: &[u8]) -> bool {
    wrapped(expected, actual, 1 << 64, 1 << 64)
}

/// Two integers above 2^53 that are the same double, of which one is that double, exactly or as it is printed.
pub fn rounded_to_a_double(expected: &[u8], actual: &[u8]) -> bool {
    all_differing(expected, actual, |one, other| {
        let value = double(one).filter(|value| value.abs() >= 2_f64.powi(53) && Some(*value) == double(other))?;
        let forms = [format!("{value:.0}"), format!("{value:e}")].map(|form| Decimal::parse(form.as_bytes()));
        Some(
            one != other
                && whole(one).and(whole(other)).is_some()
                && forms.iter().flatten().any(|form| form == one || form == other),
        )
    })
}

/// Numbers that agree in all but the last few digits of a double, or in all the digits of a float.
pub fn differ_in_last_digits(expected: &[u8], actual: &[u8]) -> bool {
    all_differing(expected, actual, |one, other| {
        let digits = |number: &Decimal| if let Decimal::Finite { digits, .. } = number { digits.len() } else { 0 };
        let (longest, a, b) = (digits(one).max(digits(other)), double(one)?, double(other)?);
        let is_noise =
            (a - b).abs() <= 1e-12 * a.abs().max(b.abs()) || (longest >= 15 && a * b == 0.0 && (a - b).abs() < 1e-14);
        let are_integers = whole(one).and(whole(other)).is_some() && a.abs() < 1e30;
        Some(one != other && !are_integers && (is_noise || (longest >= 8 && a as f32 == b as f32)))
    })
}

pub fn decimal_comma(expected: &[u8], actual: &[u8]) -> bool {
    let is_between_digits =
        |at: usize| at > 0 && expected[at - 1].is_ascii_digit() && expected.get(at + 1).is_some_and(u8::is_ascii_digit);
    let is_swap =
        |at: usize| matches!((expected[at], actual[at]), (b'.', b',') | (b',', b'.')) && is_between_digits(at);
    expected.len() == actual.len() && (0..expected.len()).all(|at| expected[at] == actual[at] || is_swap(at))
}

/// The numbers that stand in an input, in order.
fn numbers_in(input: &[u8]) -> Vec<Decimal> {
    pieces(input).filter_map(Decimal::parse).collect()
}

/// Neighbours such as 12 and 13, where the input has the value halfway between them, or has it as a share: 0.125.
pub fn rounded_tie(input: &[u8]) -> impl Fn(&[u8], &[u8]) -> bool {
    let given = LazyCell::new(move || numbers_in(input).iter().filter_map(Decimal::value).collect::<BTreeSet<_>>());
    move |expected, actual| {
        all_differing(expected, actual, |one, other| {
            let (one, other) = (one.value()?, other.value()?);
            let (step, halfway) = ((&one - &other).abs().normalized(), (&one + &other).half());
            let are_neighbours = step.as_bigint_and_exponent().0 == 1.into() && step <= 1 && (&one % &step).is_zero();
            Some(are_neighbours && (given.contains(&halfway) || given.contains(&(halfway / 100))))
        })
    }
}

/// The two remainders of a division that the input shows, such as 1 and -1 for `-1 % 2`. Two numbers
/// side by side count as a division if they are the only ones, or if the input names the operation.
pub fn remainder_sign(input: &[u8]) -> impl Fn(&[u8], &[u8]) -> bool {
    let remainders = LazyCell::new(move || {
        let (numbers, lower) = (numbers_in(input), input.to_ascii_lowercase());
        let is_named = |word: &[u8]| word.starts_with(b"mod") || word == b"rem" || word == b"remainder";
        let divides = numbers.len() == 2
            || input.contains(&b'%')
            || lower.split(|byte| !byte.is_ascii_alphabetic()).any(is_named);
        let both = |pair: &[Decimal]| {
            let (dividend, divisor) = (pair[0].integer()?, pair[1].integer()?);
            let positive =
                dividend.checked_rem_euclid(divisor).filter(|rest| *rest > 0 && dividend.min(divisor) < 0)?;
            Some((positive - divisor.checked_abs()?, positive))
        };
        numbers.windows(2).filter(|_| divides).filter_map(both).collect::<BTreeSet<_>>()
    });
    move |expected, actual| {
        all_differing(expected, actual, |one, other| {
            let (one, other) = (one.integer()?, other.integer()?);
            Some(remainders.contains(&(one.min(other), one.max(other))))
        })
    }
}
