//! RFC 8259, with `NaN`, `Infinity` and `-Infinity` as numbers.

use std::borrow::Cow;

use super::{Node, Value};

/// Values may lie this deep inside each other. Whatever walks a tree may then use recursion.
const DEEPEST: usize = 1000;

#[derive(Debug)]
pub struct Error {
    pub offset: usize,
    pub what: &'static str,
}

/// [`parse_levels`] keeps no more values than this. As cases, they take about 2 GB.
pub(super) const MOST_VALUES: usize = 5_000_000;

/// One value, with nothing but white space around it.
pub fn parse(bytes: &[u8]) -> Result<Node<'_>, Error> {
    let text = str::from_utf8(bytes).map_err(|error| Error { offset: error.valid_up_to(), what: "it is not UTF-8" })?;
    let mut parser = Parser { text, at: 0, levels: usize::MAX, room: usize::MAX };
    let node = parser.value(0)?;
    if parser.peek().is_some() { parser.fail("there is more text after the value") } else { Ok(node) }
}

/// The value at the start of `text`. The arrays and objects that lie `levels` deep in it are left empty.
pub fn parse_levels(text: &str, levels: usize) -> Result<Node<'_>, Error> {
    Parser { text, at: 0, levels, room: MOST_VALUES }.value(0)
}

/// Checks any number of values that follow each other, as in JSON Lines, and tells where each ends.
pub fn value_ends(text: &str) -> Result<Vec<usize>, Error> {
    let mut parser = Parser { text, at: 0, levels: 0, room: 0 };
    std::iter::from_fn(|| parser.peek().map(|_| Ok(parser.value(0)?.span.end))).collect()
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// How many levels of elements and members are kept, and how many more of them there is room for.
    levels: usize,
    room: usize,
}

impl<'a> Parser<'a> {
    fn fail<T>(&self, what: &'static str) -> Result<T, Error> {
        Err(Error { offset: self.at, what: if self.at < self.text.len() { what } else { "it ends too soon" } })
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Moves past white space, and gives the byte after it.
    fn peek(&mut self) -> Option<u8> {
        self.at += self.rest().iter().take_while(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t')).count();
        self.rest().first().copied()
    }

    fn take(&mut self, word: &str) -> bool {
        let is_next = self.rest().starts_with(word.as_bytes());
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    fn take_mark(&mut self, mark: &str) -> bool {
        self.peek().is_some() && self.take(mark)
    }

    fn value(&mut self, depth: usize) -> Result<Node<'a>, Error> {
        let first = self.peek();
        let start = self.at;
        let value = match first {
            Some(b'[' | b'{') if depth == DEEPEST => return self.fail("it is nested more than 1,000 deep"),
            Some(b'[') => Value::Array(self.list("]", depth, |parser| parser.value(depth + 1))?),
            Some(b'{') => Value::Object(self.list("}", depth, |parser| parser.member(depth + 1))?),
            Some(b'"') => Value::String(self.string()?),
            _ if self.take("null") => Value::Null,
            _ if self.take("true") => Value::Bool(true),
            _ if self.take("false") => Value::Bool(false),
            _ => Value::Number(self.number()?),
        };
        Ok(Node { span: start..self.at, value })
    }

    fn list<T>(
        &mut self,
        close: &str,
        depth: usize,
        item: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.at += 1;
        let (mut items, mut is_first) = (Vec::new(), true);
        while !self.take_mark(close) {
            if !std::mem::take(&mut is_first) && !self.take(",") {
                return self.fail("expected a comma or a closing bracket");
            }
            let item = item(self)?;
            if depth < self.levels {
                let Some(room) = self.room.checked_sub(1) else {
                    return self.fail("it holds more than 5,000,000 values");
                };
                self.room = room;
                items.push(item);
            }
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Result<(Node<'a>, Node<'a>), Error> {
        if self.peek() != Some(b'"') {
            return self.fail("expected a key in double quotes");
        }
        let key = self.value(depth)?;
        if self.take_mark(":") { Ok((key, self.value(depth)?)) } else { self.fail("expected a colon") }
    }

    fn digits(&mut self) -> bool {
        let count = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += count;
        count > 0
    }

    fn number(&mut self) -> Result<&'a str, Error> {
        let start = self.at;
        let is_negative = self.take("-");
        let is_whole = self.take("Infinity") || (!is_negative && self.take("NaN")) || {
            let has_integer = self.take("0") || self.digits();
            let has_fraction = has_integer && (!self.take(".") || self.digits());
            has_fraction && (!(self.take("e") || self.take("E")) || self.exponent())
        };
        if is_whole { Ok(&self.text[start..self.at]) } else { self.fail("expected a value") }
    }

    fn exponent(&mut self) -> bool {
        let _has_sign = self.take("+") || self.take("-");
        self.digits()
    }

    fn string(&mut self) -> Result<Cow<'a, [u8]>, Error> {
        self.at += 1;
        let mut text = Cow::Borrowed(&b""[..]);
        loop {
            let length = self.rest().iter().take_while(|&&byte| byte != b'"' && byte != b'\\' && byte >= b' ').count();
            let plain = &self.rest()[..length];
            if text.is_empty() {
                text = Cow::Borrowed(plain)
            } else {
                text.to_mut().extend(plain)
            }
            self.at += length;
            if self.take("\"") {
                return Ok(text);
            } else if !self.take("\\") {
                return self.fail("a control character in a string must be escaped");
            }
            let code = self.escape()?;
            match char::from_u32(code) {
                Some(c) => text.to_mut().extend(c.encode_utf8(&mut [0; 4]).bytes()),
                None => text.to_mut().extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8]),
            }
        }
    }

    /// The code point that follows a backslash.
    fn escape(&mut self) -> Result<u32, Error> {
        const SHORT: [(&str, u8); 8] =
            [("\"", b'"'), ("\\", b'\\'), ("/", b'/'), ("b", 8), ("f", 12), ("n", b'\n'), ("r", b'\r'), ("t", b'\t')];
        if let Some((_, byte)) = SHORT.into_iter().find(|(letter, _)| self.take(letter)) {
            return Ok(byte.into());
        }
        let Some(high) = unit(self.rest(), b"u") else { return self.fail("this is no escape of JSON's") };
        self.at += 5;
        match (high, unit(self.rest(), b"\\u")) {
            (0xd800..=0xdbff, Some(low @ 0xdc00..=0xdfff)) => {
                self.at += 6;
                Ok(0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00))
            }
            _ => Ok(high),
        }
    }
}

/// The four hexadecimal digits after `prefix`.
fn unit(bytes: &[u8], prefix: &[u8]) -> Option<u32> {
    let digits = bytes.strip_prefix(prefix)?.get(..4)?;
    digits.iter().try_fold(0, |sum, &digit| Some(sum * 16 + char::from(digit).to_digit(16)?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn nesting_is_read_up_to_its_limit() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        std::thread::Builder::new()
            .stack_size(8 << 20)
            .spawn(move || {
                assert!(parse(nested(DEEPEST).as_bytes()).is_ok());
                assert!(parse(nested(1_000_000).as_bytes()).is_err_and(|error| error.what.contains("nested")));
            })
            .unwrap()
            .join()
            .unwrap();
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 5000, ..crate::seeded() })]

        #[test]
        fn it_takes_the_same_texts_as_serde_json(text in r#"([\[\]{}:, \n]|"a":|"\\?[n"x\\]"|-?[01]{1,2}(\.1?)?([eE]-?1?)?|true|nul+){0,7}"#) {
            let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
            prop_assert_eq!(parse(text.as_bytes()).is_ok(), is_json);
        }

        #[test]
        fn a_string_reads_the_same_plain_or_escaped(text: String) {
            let escaped: String = text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect();
            for written in [crate::model::json::quote(&text), format!("\"{escaped}\"")] {
                let node = parse(written.as_bytes()).unwrap();
                prop_assert_eq!(node.text(), text.as_bytes());
            }
        }
    }
}
