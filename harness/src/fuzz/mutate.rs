//! Damages inputs in the ways that make parsers differ.

use rand_core::Rng;
use rand_pcg::Pcg32;
use sha2::{Digest, Sha256};

/// What some language's own tokenizer or number parser takes, and another's does not.
#[rustfmt::skip]
const FRAGMENTS: [&[u8]; 36] = [
    b" ", b"\n", b"\r\n", b"\r", b"\t", b"\x0b", b"\x0c", b"\x1c", b"\x1f", b"\0", b"\x85", b"\xa0", b"\xff", b"\xff\xfe",
    b"\xef\xbb\xbf", b"\xc2\xa0", b"\xe2\x80\x83", b"\xd9\xa3", b"\xef\xbc\x91", b"\xe2\x84\xaa", b"\xc4\xb0", b"\xc5\xbf",
    b"+", b"-", b"_", b",", b".", b".0", b"e1", b"0x", b"0", b"000000000000000000000000000000000000", b"=", b"\"", b"\\", b"L",
];

/// Edges of the usual integer types.
#[rustfmt::skip]
const NUMBERS: [&str; 14] = [
    "0", "-0", "1", "-1", "2147483647", "2147483648", "-2147483649", "4294967297", "9007199254740993", "9223372036854775807",
    "9223372036854775808", "-9223372036854775808", "18446744073709551617", "340282366920938463463374607431768211457",
];

pub struct Mutator(Pcg32);

impl Mutator {
    pub fn new(seed: &str) -> Self {
        let hash = Sha256::digest(seed);
        let (words, _) = hash.as_chunks();
        Self(Pcg32::new(u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])))
    }

    /// From 0 to `bound - 1`. The slight bias does no harm here.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn mutate(&mut self, input: &[u8]) -> Vec<u8> {
        let mut bytes = input.to_vec();
        for _ in 0..[1, 1, 1, 2, 3][self.below(5)] {
            self.change(&mut bytes);
        }
        bytes
    }

    fn change(&mut self, bytes: &mut Vec<u8>) {
        let at = self.below(bytes.len() + 1);
        let start = bytes[..at].iter().rposition(u8::is_ascii_whitespace).map_or(0, |gap| gap + 1);
        let end = bytes[at..].iter().position(u8::is_ascii_whitespace).map_or(bytes.len(), |gap| at + gap);
        let (token, byte) = (start..end, at..bytes.len().min(at + 1));
        let fragment = FRAGMENTS[self.below(FRAGMENTS.len())].to_vec();
        let (range, with) = match self.below(12) {
            0 => (at..at, fragment),
            1 => (start..start, fragment),
            2 => (end..end, fragment),
            3 => (end..bytes.len().min(end + 1), fragment),
            4 => (byte, vec![self.below(256) as u8]),
            5 => (byte, Vec::new()),
            6 => (token, Vec::new()),
            7 => (end..end, [b" ", &bytes[token]].concat()),
            8 => (token, NUMBERS[self.below(NUMBERS.len())].into()),
            9 => (at..bytes.len(), Vec::new()),
            10 => (token.clone(), bytes[token].to_ascii_uppercase()),
            _ => {
                let number = str::from_utf8(&bytes[token.clone()])
                    .ok()
                    .and_then(|text| text.parse::<i64>().ok())
                    .map_or(0, i128::from);
                (token, [number - 1, number + 1, -number][self.below(3)].to_string().into_bytes())
            }
        };
        bytes.splice(range, with);
    }
}
