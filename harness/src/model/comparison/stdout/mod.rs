//! What each form of comparison overlooks in stdout.

use std::borrow::Cow;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Tolerance, trees};
use crate::model::{json, text};

/// How stdout is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Every byte counts.
    #[default]
    Bytes,
    /// Overlooks CR and other space at the ends of lines and of the output.
    Lines,
    /// Overlooks all white space around the words.
    Tokens,
    /// Overlooks key order, spacing, escapes and how a number is spelled.
    Json,
    /// A program of the suite decides, when the bytes differ.
    Checker,
}

impl Form {
    /// Whether outputs are read as text, so that an answer file's own byte-order mark is no part of the answer.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Lines | Self::Tokens | Self::Json)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StdoutRule {
    pub form: Form,
    /// For tokens and JSON.
    pub tolerance: Tolerance,
    /// For lines and tokens, and for ASCII letters only.
    pub ignores_case: bool,
}

impl StdoutRule {
    #[cfg(test)]
    pub fn of(form: Form) -> Self {
        Self { form, ..Self::default() }
    }

    /// Whether `actual` passes, as far as that can be told without a checker.
    pub fn accepts(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || match self.form {
                Form::Bytes | Form::Checker => false,
                Form::Lines => all_pairs(lines(expected), lines(actual), |a, b| self.same_text(a, b)),
                Form::Tokens => all_pairs(text::words(expected), text::words(actual), |a, b| self.same_token(a, b)),
                Form::Json => match (json::parse(expected), json::parse(actual)) {
                    (Ok(expected), Ok(actual)) => trees::same(&expected, &actual, self.tolerance),
                    _ => false,
                },
            }
    }

    /// Under lines or tokens: the first line or token that does not match, in words.
    pub fn first_difference(&self, expected: &[u8], actual: &[u8]) -> Option<String> {
        let (what, [expected, actual]): (_, [Vec<&[u8]>; 2]) = match self.form {
            Form::Lines => ("line", [expected, actual].map(|output| lines(output).collect())),
            Form::Tokens => ("token", [expected, actual].map(|output| text::words(output).collect())),
            _ => return None,
        };
        let same = |(one, other): (&&[u8], &&[u8])| {
            if self.form == Form::Lines { self.same_text(one, other) } else { self.same_token(one, other) }
        };
        let at = expected.iter().zip(&actual).take_while(|pair| same(*pair)).count();
        let [expected, actual] = [&expected, &actual]
            .map(|pieces| pieces.get(at).map_or("nothing".to_owned(), |piece| text::quoted(piece, 60)));
        Some(format!("{what} {} should be {expected}, and is {actual}", at + 1))
    }

    fn same_text(&self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual || (self.ignores_case && expected.eq_ignore_ascii_case(actual))
    }

    /// Without a tolerance a token is only text, so `1.0` is not `1`.
    pub fn same_token(&self, expected: &[u8], actual: &[u8]) -> bool {
        self.same_text(expected, actual) || (self.tolerance.is_set() && self.tolerance.accepts(expected, actual))
    }

    /// The output without its layout. Baselines hold hashes of these bytes, so they must stay as they are.
    pub fn canonical<'a>(&self, output: &'a [u8]) -> Cow<'a, [u8]> {
        let mut bytes = Vec::new();
        match self.form {
            Form::Bytes | Form::Checker => return output.into(),
            Form::Lines => bytes = without_trailing_space(output),
            Form::Tokens => bytes = text::words(output).collect::<Vec<_>>().join(&b' '),
            Form::Json => match json::parse(output) {
                Ok(node) => trees::write_canonical(&node, &mut bytes),
                Err(_) => return [b"!", output].concat().into(),
            },
        }
        if self.ignores_case && self.form != Form::Json {
            bytes.make_ascii_lowercase();
        }
        bytes.into()
    }
}

fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// The same lines without the space at their ends, each with one LF, and no blank ones at the end.
pub fn without_trailing_space(output: &[u8]) -> Vec<u8> {
    lines(output).flat_map(|line| line.iter().chain(b"\n")).copied().collect()
}

/// Whether both have the same number of pieces, and `same` holds for each pair.
fn all_pairs<'a>(
    mut expected: impl Iterator<Item = &'a [u8]>,
    mut actual: impl Iterator<Item = &'a [u8]>,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> bool {
    expected.all(|one| actual.next().is_some_and(|other| same(one, other))) && actual.next().is_none()
}

#[cfg(test)]
mod tests;
