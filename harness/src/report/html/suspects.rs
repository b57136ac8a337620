//! A divergence's suspect lines, each with the lines around it.

use super::line;
use crate::model::record::{Divergence, Suspect};

const MOST_SUSPECTS: usize = 10;
const MOST_AROUND: usize = 3;

/// The suspects of one implementation.
pub struct Listing {
    pub implementation: String,
    pub excerpts: Vec<Excerpt>,
}

pub struct Excerpt {
    /// Such as "port.py:12".
    pub place: String,
    /// Each line with its number, and whether it is a suspect.
    pub rows: Vec<(u64, String, bool)>,
}

pub fn listings(divergence: &Divergence) -> Vec<Listing> {
    let suspects = &divergence.suspects[..divergence.suspects.len().min(MOST_SUSPECTS)];
    let listing = |own: &[Suspect]| {
        let mut excerpts: Vec<(&Suspect, Excerpt)> = Vec::new();
        for suspect in own {
            let number = u64::from(suspect.line.get());
            let same_file = excerpts.iter_mut().filter(|(earlier, _)| earlier.file == suspect.file);
            // One that an earlier excerpt shows is only marked there.
            match same_file.flat_map(|(_, earlier)| &mut earlier.rows).find(|row| row.0 == number) {
                Some(row) => row.2 = true,
                None => excerpts.push((suspect, excerpt(suspect))),
            }
        }
        Listing {
            implementation: line(&own[0].implementation),
            excerpts: excerpts.into_iter().map(|one| one.1).collect(),
        }
    };
    suspects.chunk_by(|a, b| a.implementation == b.implementation).map(listing).collect()
}

fn excerpt(Suspect { file, line: number, text, before, after, .. }: &Suspect) -> Excerpt {
    let (place, number) = (line(format!("{file}:{number}")), u64::from(number.get()));
    let above = (1..number).rev().zip(before.iter().rev().take(MOST_AROUND)).collect::<Vec<_>>().into_iter().rev();
    let rows = above.chain((number..).zip([text].into_iter().chain(after.iter().take(MOST_AROUND))));
    let rows = rows.filter(|_| !text.is_empty()).map(|(at, text)| (at, line(text.replace('\t', "    ")), at == number));
    Excerpt { place, rows: rows.collect() }
}
