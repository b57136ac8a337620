//! The input grammar: tokens between ASCII white space, and decimal integers of any length.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Field, Parsed, Rejection, Wanted, quote};

pub const MAX_INPUT: usize = 64 << 20;
pub const BOM: &[u8] = b"\xef\xbb\xbf";

/// Reads a whole input with `read`, which must leave no token over.
pub fn parse<T>(input: &[u8], read: impl FnOnce(&mut Reader) -> Parsed<T>) -> Parsed<T> {
    if input.len() > MAX_INPUT {
        return Err(Rejection::oversized());
    }
    if input.starts_with(b"\xff\xfe") || input.starts_with(b"\xfe\xff") {
        return Err(Rejection::new("input", "UTF-8 text", "UTF-16"));
    }
    let mut reader = Reader { rest: input.strip_prefix(BOM).unwrap_or(input), last: b"" };
    let value = read(&mut reader)?;
    match reader.token() {
        Some(token) => Err(Rejection::new("input", "end of input", quote(token))),
        None => Ok(value),
    }
}

pub struct Reader<'a> {
    rest: &'a [u8],
    last: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn token(&mut self) -> Option<&'a [u8]> {
        // `is_ascii_whitespace` would leave out the vertical tab.
        let is_space = |byte: &u8| matches!(byte, b'\t'..=b'\r' | b' ');
        let rest = &self.rest[self.rest.iter().position(|byte| !is_space(byte))?..];
        (self.last, self.rest) = rest.split_at(rest.iter().position(is_space).unwrap_or(rest.len()));
        Some(self.last)
    }

    pub fn integer(&mut self, field: Field, range: RangeInclusive<i64>) -> Parsed<i64> {
        let Some(token) = self.token() else {
            return Err(Rejection::new(field, "an integer", "end of input"));
        };
        let value = decimal(token).ok_or_else(|| self.reject_last(field, "an integer"))?;
        i64::try_from(value)
            .ok()
            .filter(|value| range.contains(value))
            .ok_or_else(|| self.reject_last(field, Wanted::Between(*range.start(), *range.end())))
    }

    /// An integer that counts or indexes something.
    pub fn size(&mut self, field: Field, range: RangeInclusive<usize>) -> Parsed<usize> {
        Ok(self.integer(field, *range.start() as i64..=*range.end() as i64)? as usize)
    }

    /// The error for the token that was read last.
    #[cold]
    pub fn reject_last(&self, field: Field, wanted: impl Into<Wanted>) -> Rejection {
        Rejection::new(field, wanted, quote(self.last))
    }
}

/// The value of `[+-]?[0-9]+`. Its magnitude stops at `u64::MAX`, which is outside every range.
fn decimal(token: &[u8]) -> Option<i128> {
    let (sign, digits) = match token {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let magnitude = digits.iter().try_fold(0u64, |value, byte| {
        byte.is_ascii_digit().then(|| value.saturating_mul(10).saturating_add(u64::from(byte - b'0')))
    })?;
    (!digits.is_empty()).then_some(sign * i128::from(magnitude))
}

/// The limits of a row: a count `n`, then that many values.
pub struct RowLimits {
    pub name: &'static str,
    pub sizes: RangeInclusive<usize>,
    pub values: RangeInclusive<i64>,
}

impl RowLimits {
    pub const fn new(sizes: RangeInclusive<usize>, values: RangeInclusive<i64>) -> Self {
        RowLimits { name: "a", sizes, values }
    }

    pub fn read(&self, reader: &mut Reader) -> Parsed<Vec<i64>> {
        let n = self.read_size(reader)?;
        self.read_values(reader, n)
    }

    pub fn read_size(&self, reader: &mut Reader) -> Parsed<usize> {
        reader.size(Field::Scalar("n"), self.sizes.clone())
    }

    pub fn read_values(&self, reader: &mut Reader, n: usize) -> Parsed<Vec<i64>> {
        let mut row = Vec::with_capacity(n);
        for i in 0..n {
            row.push(reader.integer(Field::Element(self.name, i), self.values.clone())?);
        }
        Ok(row)
    }

    pub fn describe(&self) -> String {
        describe_range("n", &self.sizes) + &describe_range(&format!("{}[i]", self.name), &self.values)
    }
}

/// One line of a statement's limits.
pub fn describe_range(name: &str, range: &RangeInclusive<impl Display>) -> String {
    format!("{} <= {name} <= {}\n", range.start(), range.end())
}
