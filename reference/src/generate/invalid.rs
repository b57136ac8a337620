//! Inputs that must be rejected, made by damaging a task's first example.
//!
//! The fields and their limits are not listed again here: the task's reader is asked for them.

use super::{Cases, Piece, Recipe, Tag};
use crate::protocol::{BOM, Failure, MAX_INPUT, Rejection, Wanted};
use crate::tasks::Task;

/// Tokens that no field takes, though some language's own parser accepts or mangles each.
const BAD_TOKENS: &[(&str, &[u8])] = &[
    ("underscore", b"1_0"),
    ("hex", b"0x1"),
    ("exponent", b"1e0"),
    ("decimal-point", b"2.0"),
    ("comma", b"2,"),
    ("bracket", b"[2"),
    ("bare-plus", b"+"),
    ("bare-minus", b"-"),
    ("two-signs", b"+-2"),
    ("sign-last", b"2-"),
    ("arabic-digit", "\u{662}".as_bytes()),
    ("fullwidth-digit", "\u{ff12}".as_bytes()),
    ("unicode-minus", "\u{2212}2".as_bytes()),
    ("no-break-space", "2\u{a0}".as_bytes()),
    ("next-line", "2\u{85}".as_bytes()),
    ("unit-separator", b"2\x1f"),
    ("backspace", b"\x082"),
    ("shift-out", b"2\x0e"),
    ("nul", b"2\0"),
    ("not-utf-8", b"2\xff\xa0"),
    ("escaped-bytes", b"!\"\\~\x7f%s"),
    ("32-bytes", b"abcdefghijklmnopqrstuvwxyzabcdef"),
    ("33-bytes", b"abcdefghijklmnopqrstuvwxyzabcdefg"),
    ("cut-inside-a-letter", "abcdefghijklmnopqrstuvwxyzabcde\u{e9}".as_bytes()),
    ("huge-then-letter", b"99999999999999999999999x"),
    ("wraps-32-bits", b"4294967298"),
    ("wraps-64-bits", b"18446744073709551618"),
    ("least-64-bits", b"-9223372036854775808"),
    ("out-of-range-as-written", b"+0099999999999"),
];

/// A task's first example, split into tokens.
pub struct Example {
    task: &'static Task,
    pub text: &'static str,
    /// Each token comes with the space or line feed that follows it.
    pub tokens: Vec<(&'static str, &'static str)>,
}

impl Example {
    pub fn of(task: &'static Task) -> Self {
        let text = task.examples[0].0;
        let tokens = text.split_inclusive([' ', '\n']).map(|token| token.split_at(token.len() - 1)).collect();
        Example { task, text, tokens }
    }

    pub fn is_numeric(&self) -> bool {
        self.tokens.iter().all(|(token, _)| token.parse::<i64>().is_ok())
    }

    pub fn rewritten(&self, rewrite: impl Fn(usize, &str) -> Vec<u8>) -> Vec<u8> {
        let tokens = self.tokens.iter().enumerate();
        tokens.flat_map(|(index, &(token, space))| [rewrite(index, token), space.into()]).flatten().collect()
    }

    pub fn replaced(&self, index: usize, with: &[u8]) -> Vec<u8> {
        self.rewritten(|at, token| if at == index { with.into() } else { token.into() })
    }

    /// The text before a token.
    fn before(&self, index: usize) -> String {
        self.tokens[..index].iter().flat_map(|&(token, space)| [token, space]).collect()
    }

    /// The name of a token's field, spelled for use in an id, and its limits. They are read from the error that a
    /// huge number in that place gives.
    fn field(&self, index: usize) -> (String, i128, i128) {
        match (self.task.run)(&self.replaced(index, &[b'9'; 20])) {
            Err(Failure::Rejected(Rejection { field, wanted: Wanted::Between(low, high), .. })) => {
                (field.to_lowercase().replace('[', "-").replace(']', ""), low.into(), high.into())
            }
            other => panic!("{} has no limits on token {index}: {other:?}", self.task.name),
        }
    }
}

pub fn add(cases: &mut Cases) {
    let example = Example::of(cases.task);
    let text = example.text.as_bytes();
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{}", example.text);
    let mut inputs: Vec<(String, Vec<u8>)> = [
        ("empty", Vec::new()),
        ("only-spaces", b" \t\r\n\n".to_vec()),
        ("only-bom", BOM.to_vec()),
        ("two-boms", [BOM, BOM, text].concat()),
        ("bom-after-space", [b" ", BOM, text].concat()),
        ("half-a-bom", [&BOM[..2], text].concat()),
        ("utf-16-le", utf16(&marked, u16::to_le_bytes)),
        ("utf-16-be", utf16(&marked, u16::to_be_bytes)),
        ("utf-16-unmarked", utf16(example.text, u16::to_le_bytes)),
        ("number-left-over", [text, b"1\n"].concat()),
        ("words-left-over", [text, b"the end\n"].concat()),
        ("ctrl-z-left-over", [text, b"\x1a"].concat()),
    ]
    .map(|(name, input)| (name.to_owned(), input))
    .into();
    if example.is_numeric() {
        inputs.extend(bad_integers(&example));
        let nines = Recipe::default().then(Piece::Repeat { count: 5000, byte: b'9' });
        cases.add("bad-5000-digits", Tag::Invalid, |_| nines.text(example.text));
    }
    for (name, input) in inputs {
        cases.add(format!("bad-{name}"), Tag::Invalid, |_| input);
    }
}

fn bad_integers(example: &Example) -> Vec<(String, Vec<u8>)> {
    let last = example.tokens.len() - 1;
    let mut inputs = Vec::new();
    for index in 0..=last {
        let (field, low, high) = example.field(index);
        for (fault, token) in
            [("below", (low - 1).to_string()), ("above", (high + 1).to_string()), ("word", "x".into())]
        {
            inputs.push((format!("{field}-{fault}"), example.replaced(index, token.as_bytes())));
        }
        if index > 0 {
            inputs.push((format!("{field}-missing"), format!("{}\n", example.before(index).trim_end()).into()));
        }
    }
    inputs.extend(BAD_TOKENS.iter().map(|(name, token)| (format!("token-{name}"), example.replaced(last, token))));

    // The first fault in reading order is the one to report, whatever its kind.
    let range_then_word = |index, _: &str| if index == 0 { b"-1".to_vec() } else { b"x".to_vec() };
    inputs.push(("range-before-word".into(), example.rewritten(range_then_word)));
    inputs.push(("word-before-left-over".into(), [example.replaced(last, b"x"), b"1\n".to_vec()].concat()));
    inputs.push(("first-token-alone-and-huge".into(), b"18446744073709551617\n".to_vec()));
    inputs
}

/// Inputs of the most bytes allowed and of one more. They are padded in front, so every byte must be read.
pub fn size_limit_cases(cases: &mut Cases) {
    let text = cases.task.examples[0].0;
    for (id, tag, size) in [("layout-64-mib", Tag::Layout, MAX_INPUT), ("bad-over-64-mib", Tag::Invalid, MAX_INPUT + 1)]
    {
        let padding = Recipe::default().then(Piece::Repeat { count: size - text.len(), byte: b' ' });
        cases.add(id, tag, |_| padding.text(text)).tags.push(Tag::Slow);
    }
}
