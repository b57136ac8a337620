//! A short text that stands for a large input, such as `v1 line 1000; row uniform 1000 -5 5 77`.
//!
//! A recipe holds all that its bytes depend on, and once released it keeps them. New behaviour needs a new kind of
//! piece, or a new version.
//!
//! | Piece | Writes |
//! |---|---|
//! | `line WORD...` | The words, as a line |
//! | `row SHAPE N LOW HIGH SEED` | A line of `N` values |
//! | `patched-row SHAPE N LOW HIGH SEED INDEX VALUE` | The same line, with `VALUE` at position `INDEX` |
//! | `queries COUNT N SEED` | `COUNT` lines `i j` with `i <= j < N`, of which the first is the whole row |
//! | `repeat COUNT BYTE` | The byte of that decimal value, `COUNT` times |

use std::fmt::{self, Display};
use std::io::Write;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Shape;
use crate::protocol::{Rejection, quote};
use crate::random::Random;

const VERSION: &str = "v1 ";
const STREAM: u64 = 1;

/// The most values or queries, and the most repeats, that a recipe may ask for in one piece.
const MAX_ITEMS: usize = 1 << 24;
const MAX_REPEATS: usize = 1 << 28;

/// All that decides the values of a row.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawnRow {
    pub shape: Shape,
    pub n: usize,
    pub range: RangeInclusive<i64>,
    pub seed: u32,
}

impl DrawnRow {
    pub fn values(&self) -> Vec<i64> {
        self.shape.row(self.n, self.range.clone(), &mut Random::new(self.seed.into(), STREAM))
    }

    fn parse(words: &[&str]) -> Option<Self> {
        let &[shape, n, low, high, seed] = words else { return None };
        Some(DrawnRow {
            shape: Shape::NAMED.iter().find(|(name, _)| *name == shape)?.1,
            n: parse_count(n, 0..=MAX_ITEMS)?,
            range: Some(parse_value(low)?..=parse_value(high)?).filter(|range| !range.is_empty())?,
            seed: seed.parse().ok()?,
        })
    }
}

impl Display for DrawnRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {} {} {}", self.shape.name(), self.n, self.range.start(), self.range.end(), self.seed)
    }
}

fn parse_count(word: &str, range: RangeInclusive<usize>) -> Option<usize> {
    word.parse().ok().filter(|count| range.contains(count))
}

/// Values of 32 bits keep a range within what one draw can cover.
fn parse_value(word: &str) -> Option<i64> {
    word.parse::<i32>().ok().map(i64::from)
}

fn write_row(row: &[i64], out: &mut Vec<u8>) -> std::io::Result<()> {
    for (i, value) in row.iter().enumerate() {
        write!(out, "{}{value}", if i == 0 { "" } else { " " })?;
    }
    writeln!(out)
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Line(String),
    Row(DrawnRow),
    PatchedRow { row: DrawnRow, index: usize, value: i64 },
    Queries { count: usize, n: usize, seed: u32 },
    Repeat { count: usize, byte: u8 },
}

impl Piece {
    pub fn line(words: &[impl Display]) -> Self {
        Piece::Line(words.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    }

    fn write(&self, out: &mut Vec<u8>) -> std::io::Result<()> {
        match *self {
            Piece::Line(ref words) => writeln!(out, "{words}")?,
            Piece::Row(ref row) => write_row(&row.values(), out)?,
            Piece::PatchedRow { ref row, index, value } => {
                let mut values = row.values();
                values[index] = value;
                write_row(&values, out)?;
            }
            Piece::Queries { count, n, seed } => {
                let mut random = Random::new(seed.into(), STREAM);
                writeln!(out, "0 {}", n - 1)?;
                for _ in 1..count {
                    let (one, other) = (random.size(0..=n - 1), random.size(0..=n - 1));
                    writeln!(out, "{} {}", one.min(other), one.max(other))?;
                }
            }
            Piece::Repeat { count, byte } => out.resize(out.len() + count, byte),
        }
        Ok(())
    }

    fn parse(text: &str) -> Option<Self> {
        Some(match text.split(' ').collect::<Vec<_>>()[..] {
            ["line", ref words @ ..] => Piece::line(words),
            ["row", ref row @ ..] => Piece::Row(DrawnRow::parse(row)?),
            ["patched-row", ref row @ .., index, value] => {
                let row = DrawnRow::parse(row)?;
                let index = parse_count(index, 0..=row.n.checked_sub(1)?)?;
                Piece::PatchedRow { row, index, value: parse_value(value)? }
            }
            ["queries", count, n, seed] => Piece::Queries {
                count: parse_count(count, 1..=MAX_ITEMS)?,
                n: parse_count(n, 1..=MAX_ITEMS)?,
                seed: seed.parse().ok()?,
            },
            ["repeat", count, byte] => {
                Piece::Repeat { count: parse_count(count, 0..=MAX_REPEATS)?, byte: byte.parse().ok()? }
            }
            _ => return None,
        })
    }
}

impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Piece::Line(words) => write!(f, "line {words}"),
            Piece::Row(row) => write!(f, "row {row}"),
            Piece::PatchedRow { row, index, value } => write!(f, "patched-row {row} {index} {value}"),
            Piece::Queries { count, n, seed } => write!(f, "queries {count} {n} {seed}"),
            Piece::Repeat { count, byte } => write!(f, "repeat {count} {byte}"),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Recipe(Vec<Piece>);

impl Recipe {
    pub fn then(mut self, piece: Piece) -> Self {
        self.0.push(piece);
        self
    }

    pub fn line(self, words: &[impl Display]) -> Self {
        self.then(Piece::line(words))
    }

    /// Appends each line of a text.
    pub fn text(self, text: &str) -> Self {
        text.lines().fold(self, |recipe, line| recipe.line(&[line]))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        for piece in &self.0 {
            piece.write(&mut out).expect("a Vec takes any write");
        }
        out
    }

    /// A lower bound on the length of the bytes, found without making them.
    pub fn min_length(&self) -> usize {
        let min_length = |piece: &Piece| match *piece {
            Piece::Line(ref words) => words.len(),
            Piece::Row(ref row) | Piece::PatchedRow { ref row, .. } => 2 * row.n,
            Piece::Queries { count, .. } => 4 * count,
            Piece::Repeat { count, .. } => count,
        };
        self.0.iter().map(min_length).sum()
    }
}

impl Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{VERSION}{}", self.0.iter().map(Piece::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl FromStr for Recipe {
    type Err = Rejection;

    fn from_str(text: &str) -> Result<Self, Rejection> {
        let reject = |wanted, found: &str| Rejection::new("recipe", wanted, quote(found.as_bytes()));
        let pieces = text.strip_prefix(VERSION).ok_or_else(|| reject("version v1", text))?;
        let piece =
            |text| Piece::parse(text).ok_or_else(|| reject("a line, row, patched-row, queries or repeat piece", text));
        pieces.split("; ").map(piece).collect::<Result<_, _>>().map(Recipe)
    }
}
