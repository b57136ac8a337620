//! SHA-256, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

pub fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])).collect()
}

pub fn of(bytes: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(bytes))
}

/// The first 64 bits, which are enough to tell things apart where no one is trying to forge them.
pub fn short(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", number(bytes))
}

/// The same 64 bits as a number.
pub fn number(bytes: impl AsRef<[u8]>) -> u64 {
    u64::from_be_bytes(Sha256::digest(bytes).as_chunks().0[0])
}

pub fn of_file(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) = (File::open(path)?, Sha256::new());
    let mut block = [0; 1 << 15];
    loop {
        match file.read(&mut block)? {
            0 => return Ok(hex(&hasher.finalize())),
            read => hasher.update(&block[..read]),
        }
    }
}
