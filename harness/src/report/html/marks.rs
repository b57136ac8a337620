//! Which bytes of two outputs to highlight, in linear time.
//!
//! What both start and end with is left alone, and the rest is compared line against line. A
//! shortest edit script would match stray digits of two unrelated numbers, which reads worse.

use std::ops::Range;

/// A flag for each byte of `own`: whether it differs from `other`.
pub fn differing(own: &[u8], other: &[u8]) -> Vec<bool> {
    let mut marks = vec![false; own.len()];
    let (middle, other_middle) = middles(own, other);
    let mut other_lines = other[other_middle].split_inclusive(|&byte| byte == b'\n');
    let mut at = middle.start;
    for line in own[middle].split_inclusive(|&byte| byte == b'\n') {
        let other_line = other_lines.next().unwrap_or_default();
        for index in middles(line, other_line).0 {
            marks[at + index] = line.len() != other_line.len() || line[index] != other_line[index];
        }
        at += line.len();
    }
    marks
}

/// What is left of each without the start and the end that they share.
fn middles(a: &[u8], b: &[u8]) -> (Range<usize>, Range<usize>) {
    let start = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(x, y)| x == y).count();
    (start..a.len() - end, start..b.len() - end)
}

#[cfg(test)]
mod tests {
    fn marked(own: &str, other: &str) -> String {
        let marks = super::differing(own.as_bytes(), other.as_bytes());
        own.chars().zip(marks).map(|(c, marked)| if marked { '^' } else { c }).collect()
    }

    #[test]
    fn only_the_bytes_at_fault_are_marked() {
        assert_eq!(marked("1\r\n2\r\n", "1\n2\n"), "1^\n2^\n");
        assert_eq!(marked("1\n2\n", "1\r\n2\r\n"), "1\n2\n");
        assert_eq!(marked("-5\n7\n-9\n", "5\n7\n9\n"), "^5\n7\n^9\n");
        assert_eq!(marked("RLLR\n", "LLLL\n"), "^LL^\n");
        assert_eq!(marked("log\n1\n2\n", "1\n2\n"), "^^^^1\n2\n");
    }
}
