//! Reads a vector file on all cores, if it has a case on each line as those that conform writes do.
//!
//! A JSON string holds no raw newline, so the text can be cut at any. This reader never refuses a file:
//! whatever it is unsure of is left to the ordinary one, which also words the errors.

use std::hash::{DefaultHasher, Hasher};
use std::num::NonZeroUsize;
use std::thread;

use super::{VectorFile, push_sharing_tags};
use crate::model::case::Case;
use crate::model::names;

/// Less text than this does not repay the start of a thread.
const SMALLEST_PIECE: usize = 1 << 20;

pub fn parse(text: &str) -> Option<VectorFile> {
    let pieces = text.len() / SMALLEST_PIECE;
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    parse_in_pieces(text, if pieces > 1 { pieces.min(cores()) } else { 1 })
}

fn parse_in_pieces(text: &str, count: usize) -> Option<VectorFile> {
    let (head, rest) = text.split_once('\n').filter(|(head, _)| head.ends_with('['))?;
    let (body, tail) = rest.trim_end_matches('\n').rsplit_once('\n').filter(|(_, tail)| tail.starts_with(']'))?;
    let outline: VectorFile = serde_json::from_str(&format!("{head}\n{tail}")).ok()?;
    // Otherwise the list that the first line opens would be a case's tags.
    outline.cases.is_empty().then_some(())?;
    let (mut first, mut others) = (body, Vec::new());
    for left in (2..=count).rev() {
        let cut = memchr::memmem::rfind(&first.as_bytes()[..first.len() / left * (left - 1)], b",\n")?;
        others.push(&first[cut + 2..]);
        first = &first[..cut];
    }
    let (cases, mut hashes) = thread::scope(|scope| {
        let start = |piece| thread::Builder::new().spawn_scoped(scope, move || parse_lines(piece));
        let started: Vec<_> = others.into_iter().rev().map(start).collect();
        let (mut cases, mut hashes) = parse_lines(first)?;
        for other in started {
            let (more_cases, more_hashes) = other.ok()?.join().ok()??;
            cases.extend(more_cases);
            hashes.extend(more_hashes);
        }
        Some((cases, hashes))
    })?;
    // This sort merges runs that are in order already. Ids with different hashes are different.
    hashes.sort();
    hashes.windows(2).all(|pair| pair[0] != pair[1]).then_some(VectorFile { cases, ..outline })
}

/// The cases of lines that have commas between them, and the sorted hashes of their ids.
fn parse_lines(piece: &str) -> Option<(Vec<Case>, Vec<u64>)> {
    let (mut cases, mut hashes, mut start) = (Vec::new(), Vec::new(), 0);
    for end in memchr::memmem::find_iter(piece.as_bytes(), b",\n").chain([piece.len()]) {
        // A list of the fields would be taken for a case too.
        let line = Some(&piece[start..end]).filter(|line| line.starts_with('{'))?;
        let case: Case = serde_json::from_str(line).ok()?;
        names::check_id(&case.id).ok()?;
        let mut hasher = DefaultHasher::new();
        hasher.write(case.id.as_bytes());
        hashes.push(hasher.finish());
        push_sharing_tags(&mut cases, case);
        start = end + 2;
    }
    hashes.sort_unstable();
    Some((cases, hashes))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn text(ids: &[u8]) -> String {
        let line = |id| format!(r#"{{"id": "{id}", "tags": ["a"], "stdin": "1,\n", "stdout": "é"}}"#);
        let lines: Vec<String> = ids.iter().map(line).collect();
        format!("{{\"format\": 1, \"task\": \"t\", \"cases\": [\n{}\n]}}\n", lines.join(",\n"))
    }

    #[test]
    fn pieces_keep_their_order_and_share_no_id() {
        for count in 1..4 {
            let file = parse_in_pieces(&text(&[1, 2, 3, 4, 5, 6, 7, 8, 9]), count).unwrap();
            assert_eq!(file.cases.iter().map(|case| &*case.id).collect::<String>(), "123456789");
            assert!(parse_in_pieces(&text(&[1, 2, 3, 4, 5, 6, 7, 8, 1]), count).is_none());
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, ..crate::seeded() })]

        #[test]
        fn what_it_reads_the_ordinary_reader_reads_alike(
            at: prop::sample::Index,
            removed in 0..3_usize,
            added in r#"[\[\]{},"\n 1]{0,2}"#,
            count in 1..4_usize,
        ) {
            let mut chars: Vec<char> = text(&[1, 2, 3, 4, 5, 11]).chars().collect();
            let at = at.index(chars.len() - removed + 1);
            chars.splice(at..at + removed, added.chars());
            let edited = String::from_iter(chars);
            if let Some(quick) = parse_in_pieces(&edited, count) {
                let ordinary: VectorFile = serde_json::from_str(&edited).unwrap();
                prop_assert_eq!((quick.task, quick.cases), (ordinary.task, ordinary.cases));
            }
        }
    }
}
