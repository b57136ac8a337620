//! Keeps the start and the end of a program's stderr. The start tells a rejection from a crash,
//! and the end usually says why it crashed.

const KEPT: usize = 32 << 10;

/// Keeps at least `head` bytes at the start of `bytes` and 32 KiB at its end.
pub fn cap(bytes: &mut Vec<u8>, head: usize) {
    let head = head.max(KEPT);
    if bytes.len() > head + KEPT {
        bytes.drain(head..bytes.len() - KEPT);
    }
}

/// Chatter on stderr is harmless, so a small output limit does not apply to it: only a flood does.
pub fn limit(output_limit: u64) -> u64 {
    output_limit.max(super::Limits::DEFAULT.output)
}
