//! Cuts text into characters, words and numbers, and remembers which bytes spell each.

use std::ops::Range;

use crate::model::json;

/// One character, and the bytes that spell it: in a JSON string those may be an escape.
pub struct Unit {
    /// There is none for a byte that is not UTF-8, or for half of a surrogate pair.
    pub character: Option<char>,
    pub span: Range<usize>,
}

/// The characters of `bytes[within]`.
pub fn of_text(bytes: &[u8], within: Range<usize>) -> Vec<Unit> {
    let (mut units, mut at) = (Vec::new(), within.start);
    for chunk in bytes[within].utf8_chunks() {
        for character in chunk.valid().chars().map(Some).chain(chunk.invalid().iter().map(|_| None)) {
            let length = character.map_or(1, char::len_utf8);
            units.push(Unit { character, span: at..at + length });
            at += length;
        }
    }
    units
}

/// The characters of the JSON string that stands, with its quotes, at `span`.
pub fn of_json_string(bytes: &[u8], span: &Range<usize>) -> Vec<Unit> {
    let decoded = |length: usize, start: usize| {
        let quoted = [b"\"", bytes.get(start..start + length)?, b"\""].concat();
        let node = json::parse(&quoted).ok()?;
        let mut characters = str::from_utf8(node.text()).ok()?.chars();
        characters.next().filter(|_| characters.next().is_none())
    };
    let mut units: Vec<Unit> = Vec::new();
    for unit in of_text(bytes, span.start + 1..span.end - 1) {
        let start = unit.span.start;
        if units.last().is_some_and(|last| last.span.end > start) {
            continue;
        }
        // An escape is two bytes long, or six, or twelve for a surrogate pair.
        let escape = || [2, 6, 12].into_iter().find_map(|length| Some((decoded(length, start)?, length)));
        units.push(match (unit.character == Some('\\')).then(escape) {
            None => unit,
            Some(Some((character, length))) => Unit { character: Some(character), span: start..start + length },
            Some(None) => Unit { character: None, span: start..start + 6 },
        });
    }
    units
}

/// A run of ASCII letters and digits, or a decimal number with its sign.
pub struct Token {
    /// Indexes into the units.
    pub units: Range<usize>,
    pub is_number: bool,
}

pub fn tokens(units: &[Unit]) -> Vec<Token> {
    let is = |at: usize, test: fn(char) -> bool| units.get(at).and_then(|unit| unit.character).is_some_and(test);
    let skip = |from: usize, test: fn(char) -> bool| (from..).find(|&at| !is(at, test)).unwrap_or(from);
    let digit: fn(char) -> bool = |c| c.is_ascii_digit();
    let alphanumeric: fn(char) -> bool = |c| c.is_ascii_alphanumeric();
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < units.len() {
        // In `a-1` and `1.2.3` the dash is no sign, and the dots are no decimal points.
        let follows = |test| at > 0 && is(at - 1, test);
        let start = at + usize::from(is(at, |c| c == '-') && !follows(alphanumeric));
        let mut end = skip(start, digit);
        let has_fraction = |end: usize| is(end, |c| c == '.') && is(end + 1, digit);
        if end > start && has_fraction(end) && !follows(|c| c == '.') && !has_fraction(skip(end + 1, digit)) {
            end = skip(end + 1, digit);
        }
        let is_number = end > start && !is(end, alphanumeric);
        // The escape in `%2Fab` is a word by itself, whatever follows it.
        let is_escape = follows(|c| c == '%') && (at..at + 2).all(|at| is(at, |c| c.is_ascii_hexdigit()));
        let end = match (is_number, is_escape) {
            (true, _) => end,
            (_, true) => at + 2,
            _ => skip(at, alphanumeric),
        };
        tokens.extend((end > at).then_some(Token { units: at..end, is_number }));
        at = end.max(at + 1);
    }
    tokens
}
