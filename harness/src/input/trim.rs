//! Shorter forms of an input, from which the fuzzer picks one that still reaches the same lines.

use std::ops::Range;

use super::edits::{edited, without_entries};
use super::form::{self, Form};
use super::tokens;

/// The input with one part left out, the largest parts first. JSON stays JSON, and a last newline stays.
pub fn shorter(input: &[u8], form: Form) -> Vec<Vec<u8>> {
    let mut cuts: Vec<Range<usize>> = Vec::new();
    if form.is_binary {
        cuts = runs(&(0..input.len()).map(|at| at..at + 1).collect::<Vec<_>>());
    } else if let Some(root) = form.as_json(input) {
        for entries in form::nodes(&root).into_iter().map(form::entries) {
            let places: Vec<Range<usize>> = (0..entries.len()).map(|at| at..at + 1).collect();
            cuts.extend(runs(&places).iter().map(|run| without_entries(&entries, run).0));
        }
    } else {
        let all = tokens::of_text(input.strip_suffix(b"\n").unwrap_or(input));
        cuts = runs(&all.into_iter().map(|token| token.span).collect::<Vec<_>>());
    }
    cuts.sort_by_key(|cut| std::cmp::Reverse(cut.len()));
    cuts.into_iter().map(|cut| edited(input, vec![(cut, Vec::new())])).collect()
}

/// Each part, each two, each four and so on, counted from either end.
fn runs(parts: &[Range<usize>]) -> Vec<Range<usize>> {
    let lengths = (0..=parts.len().max(1).ilog2()).map(|power| 1 << power);
    let chunks = lengths.flat_map(|length| parts.chunks_exact(length).chain(parts.rchunks_exact(length)));
    let mut runs: Vec<Range<usize>> = chunks.map(|chunk| chunk[0].start..chunk[chunk.len() - 1].end).collect();
    runs.sort_by_key(|run| (run.start, run.end));
    runs.dedup();
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_loses_whole_entries_and_text_loses_tokens() {
        let shorter = |input: &str| -> Vec<String> {
            shorter(input.as_bytes(), Form::default()).into_iter().map(|one| String::from_utf8(one).unwrap()).collect()
        };
        assert_eq!(shorter(r#"{"a":[1,2]}"#), ["{}", r#"{"a":[]}"#, r#"{"a":[2]}"#, r#"{"a":[1]}"#]);
        assert_eq!(shorter("ab 1\n"), ["1\n", " 1\n", "ab\n", "ab1\n", "ab \n"]);
    }
}
