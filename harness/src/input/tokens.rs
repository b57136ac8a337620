//! Cuts text into words, numbers and single other characters, and remembers which bytes spell each.

use std::ops::Range;

use super::form::{self, Form};
use crate::model::json::{self, Value};

/// What shrinking leaves where a failure needs only that some letters differ.
pub const PLAIN_LETTERS: &[u8] = b"abc";
/// In bytes. Only the start of a longer text has an outline.
const LONGEST_OUTLINED: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Class {
    /// A run of ASCII letters.
    Word,
    /// A decimal number, with its sign, fraction and exponent.
    Number,
    /// One ASCII character that is white space or a control.
    Space,
    /// One other ASCII character. In a JSON string it may be an escaped letter.
    Symbol,
    /// One character beyond ASCII.
    Foreign,
    /// A byte that is not UTF-8, or half of a surrogate pair.
    Invalid,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub class: Class,
    pub span: Range<usize>,
    /// Its first character. In a JSON string the bytes may be an escape of it.
    pub character: char,
}

/// Of JSON, the tokens in its strings and keys, and its numbers. Of anything else, all the tokens.
pub fn of_input(input: &[u8], form: Form) -> Vec<Token> {
    let Some(root) = form.as_json(input) else { return of_text(input) };
    let of_node = |node: &json::Node| match node.value {
        Value::String(_) => cut(input, node.span.start + 1..node.span.end - 1, true),
        Value::Number(_) => vec![Token { class: Class::Number, span: node.span.clone(), character: '0' }],
        _ => Vec::new(),
    };
    form::nodes(&root).into_iter().flat_map(of_node).collect()
}

pub fn of_text(text: &[u8]) -> Vec<Token> {
    cut(text, 0..text.len(), false)
}

/// Text with each run of letters, of capitals, of digits and of other scripts cut to one sign: `a-0.0` for `zlib-1.2`.
pub fn outline(text: &[u8]) -> Vec<u8> {
    let class = |byte: &u8| match byte {
        b'a'..=b'z' => b'a',
        b'A'..=b'Z' => b'A',
        b'0'..=b'9' => b'0',
        0x80.. => b'u',
        other => *other,
    };
    let mut outline: Vec<u8> = text.iter().take(LONGEST_OUTLINED).map(class).collect();
    outline.dedup();
    outline
}

/// The length of each character of the tokens, in bytes.
pub fn character_sizes(tokens: &[Token]) -> Vec<usize> {
    let sizes = |token: &Token| match token.class {
        Class::Word | Class::Number => vec![1; token.span.len()],
        _ => vec![token.span.len()],
    };
    tokens.iter().flat_map(sizes).collect()
}

/// The tokens of `bytes[within]`. With `has_escapes`, that is the inside of a JSON string.
pub fn cut(bytes: &[u8], within: Range<usize>, has_escapes: bool) -> Vec<Token> {
    let (text, mut tokens, mut at) = (&bytes[..within.end], Vec::<Token>::new(), within.start);
    while at < text.len() {
        let (letters, digits) = (run(&text[at..], u8::is_ascii_alphabetic), number(&text[at..], &tokens));
        let (character, length) = match text[at] {
            first if letters + digits > 0 => (Some(first.into()), letters + digits),
            b'\\' if has_escapes => escape(&text[at..]),
            _ => {
                let start = text[at..text.len().min(at + 4)].utf8_chunks().next();
                start.and_then(|chunk| chunk.valid().chars().next()).map_or((None, 1), |c| (Some(c), c.len_utf8()))
            }
        };
        let class = match character {
            _ if letters > 0 => Class::Word,
            _ if digits > 0 => Class::Number,
            Some('\0'..=' ' | '\x7f') => Class::Space,
            Some(c) if c.is_ascii() => Class::Symbol,
            Some(_) => Class::Foreign,
            None => Class::Invalid,
        };
        tokens.push(Token { class, span: at..at + length, character: character.unwrap_or('\u{fffd}') });
        at += length;
    }
    tokens
}

fn run(text: &[u8], test: fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| test(byte)).count()
}

/// The length of the number that `text` starts with. In `a-1` and `1.2.3` the dash is no sign, and
/// the dots are no decimal points.
fn number(text: &[u8], before: &[Token]) -> usize {
    let last = before.last();
    let may_have_sign = last.is_none_or(|last| !matches!(last.class, Class::Word | Class::Number));
    let start = usize::from(text[0] == b'-' && may_have_sign);
    // Where the digits end that follow one of the `marks` at `at`.
    let after = |at: usize, marks: &[&str]| {
        let mark = marks.iter().find(|mark| text[at..].starts_with(mark.as_bytes()))?.len();
        Some(at + mark + run(&text[at + mark..], u8::is_ascii_digit)).filter(|&end| end > at + mark)
    };
    let Some(whole) = after(start, &[""]) else { return 0 };
    let is_fraction = |end: &usize| after(*end, &["."]).is_none() && last.is_none_or(|last| last.character != '.');
    let end = after(whole, &["."]).filter(is_fraction).unwrap_or(whole);
    after(end, &["e+", "e-", "E+", "E-", "e", "E"])
        .filter(|&end| run(&text[end..], u8::is_ascii_alphabetic) == 0)
        .unwrap_or(end)
}

/// An escape is two bytes long, or six, or twelve for a surrogate pair.
fn escape(text: &[u8]) -> (Option<char>, usize) {
    let decoded = |length: usize| {
        let quoted = [b"\"", text.get(..length)?, b"\""].concat();
        let character = str::from_utf8(json::parse(&quoted).ok()?.text()).ok()?.parse().ok()?;
        Some((Some(character), length))
    };
    [2, 6, 12].into_iter().find_map(decoded).unwrap_or((None, 6))
}
