//! A program's stderr, cut to size. Java and Go name the exception at the top of a trace and Python
//! at the bottom, so both ends are kept.

use super::{line, paragraph};
use crate::model::record::Divergence;
use crate::model::text::{both_ends, count};
use crate::model::verdict::Kind;

const LINES_AT_EACH_END: usize = 15;

/// Some whole lines of stderr.
pub struct Part {
    pub text: String,
    /// Whether it has `^^^` marks that point at the line above, so that it must not be wrapped.
    pub is_aligned: bool,
}

/// What is shown of `stderr`, with at most about `limit` bytes from each end.
pub fn parts(stderr: &[u8], limit: usize) -> Vec<Part> {
    let text = shortened(stderr, limit);
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let points = |line: &&str| line.contains('^') && line.chars().all(|c| c.is_whitespace() || "^~|".contains(c));
    let is_aligned = |at: usize| lines[at..].iter().take(2).any(points);
    let flagged: Vec<_> = lines.iter().enumerate().map(|(at, &line)| (line, is_aligned(at))).collect();
    let part = |run: &[(&str, bool)]| Part { text: run.iter().map(|line| line.0).collect(), is_aligned: run[0].1 };
    flagged.chunk_by(|a, b| a.1 == b.1).map(part).collect()
}

fn shortened(stderr: &[u8], limit: usize) -> String {
    let lines: Vec<_> = stderr.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').collect();
    let kept = match lines.len().saturating_sub(2 * LINES_AT_EACH_END) {
        0 | 1 => lines.concat(),
        dropped => {
            let (head, rest) = lines.split_at(LINES_AT_EACH_END);
            let gap = format!("… {} more in the run record …\n", count(dropped, "line"));
            [head.concat(), gap.into_bytes(), rest[dropped..].concat()].concat()
        }
    };
    paragraph(&both_ends(&kept, limit, limit), usize::MAX)
}

/// The line that names a crash's cause. If the record does not give it, this is the last line that
/// looks like one, since Java and Python both print a chain of exceptions with the telling one last.
pub fn exception(divergence: &Divergence) -> Option<String> {
    if divergence.exception.is_some() || divergence.kind != Kind::Crash {
        return divergence.exception.as_ref().map(line);
    }
    String::from_utf8_lossy(&divergence.stderr).lines().rfind(|text| names_exception(text)).map(line)
}

fn names_exception(text: &str) -> bool {
    let before_colon = text.split(':').next().unwrap_or_default();
    let has_prefix = ["panic: ", "fatal error: ", "Caused by: "].iter().any(|prefix| text.starts_with(prefix));
    let has_class = ["Error", "Exception"].iter().any(|suffix| before_colon.ends_with(suffix));
    has_prefix || (has_class && !text.starts_with(char::is_whitespace))
}
