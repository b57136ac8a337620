//! The bytes of the serve protocol, without any I/O.

use std::io::Write;

pub const GREETING: &[u8] = b"conform 1\n";

pub fn push_request_header(buffer: &mut Vec<u8>, task: &str, length: u64) {
    let _ = writeln!(buffer, "{task} {length}");
}

/// `EXIT SPACE stdout-length SPACE stderr-length LF`.
#[derive(Debug, PartialEq)]
pub struct Header {
    pub exit: u8,
    pub stdout: u64,
    pub stderr: u64,
    /// The bytes of the header itself.
    pub length: usize,
}

#[derive(Debug, PartialEq)]
pub enum Parsed<T> {
    Whole(T),
    /// Right so far.
    Partial,
    Wrong,
}

pub fn greeting(bytes: &[u8]) -> Parsed<()> {
    if bytes.starts_with(GREETING) {
        Parsed::Whole(())
    } else if GREETING.starts_with(bytes) {
        Parsed::Partial
    } else {
        Parsed::Wrong
    }
}

/// Reads the reply header at the start of `bytes`. A length too large for 64 bits saturates.
pub fn header(bytes: &[u8]) -> Parsed<Header> {
    const LONGEST: usize = 100;
    let mut fields = [0_u64; 3];
    let (mut field, mut digits) = (0, 0);
    for (at, &byte) in bytes.iter().enumerate() {
        match (byte, field, digits) {
            (b'0'..=b'9', ..) if at < LONGEST => {
                fields[field] = fields[field].saturating_mul(10).saturating_add(u64::from(byte - b'0'));
                digits += 1;
            }
            (b' ', 0 | 1, 1..) => (field, digits) = (field + 1, 0),
            (b'\n', 2, 1..) => {
                let [exit, stdout, stderr] = fields;
                let header = |exit| Parsed::Whole(Header { exit, stdout, stderr, length: at + 1 });
                return u8::try_from(exit).map_or(Parsed::Wrong, header);
            }
            _ => return Parsed::Wrong,
        }
    }
    Parsed::Partial
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_the_exact_form_is_a_header() {
        for wrong in ["debug\n", "0 1\n", "0 1 2 3\n", "0  1 2\n", "0 1 2\r\n", "-1 0 0\n", "256 0 0\n"] {
            assert_eq!(header(wrong.as_bytes()), Parsed::Wrong, "{wrong:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_header_reads_back_and_its_prefixes_are_partial(exit: u8, stdout: u64, stderr: u64, body: Vec<u8>) {
            let line = format!("{exit} {stdout} {stderr}\n").into_bytes();
            let length = line.len();
            prop_assert_eq!(header(&[&line[..], &body].concat()), Parsed::Whole(Header { exit, stdout, stderr, length }));
            for cut in 0..length {
                prop_assert_eq!(header(&line[..cut]), Parsed::Partial);
            }
        }

        #[test]
        fn more_bytes_never_change_a_decision(
            bytes in prop::collection::vec(prop_oneof![6 => b'0'..=b'9', 3 => Just(b' '), 2 => Just(b'\n'), 1 => any::<u8>()], 0..200),
            cut in 0..200_usize,
        ) {
            let early = header(&bytes[..cut.min(bytes.len())]);
            prop_assert!(early == Parsed::Partial || early == header(&bytes));
            prop_assert!(bytes.len() < 103 || header(&bytes) != Parsed::Partial);
        }
    }
}
