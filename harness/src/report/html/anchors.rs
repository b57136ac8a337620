//! The name of each divergence in the page's address. It stays the same from run to run, so that
//! a link never comes to mean another divergence.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use crate::model::record::Divergence;

/// The ids that the templates give to other elements.
const RESERVED: [&str; 15] = [
    "about",
    "controls",
    "disagreements",
    "divergences",
    "excuses",
    "failures",
    "filter",
    "matrix",
    "missing",
    "other-cases",
    "overview",
    "problems",
    "reached",
    "slowest",
    "theme",
];
const LONGEST: usize = 200;

/// One name for each divergence, all different, and none in need of escaping in a URL.
pub fn of(divergences: &[Divergence]) -> Vec<String> {
    let mut uses: HashMap<String, usize> = RESERVED.iter().map(|&id| (id.to_owned(), 1)).collect();
    let unique = |divergence| {
        let name = preferred(divergence);
        match *uses.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => name,
            number => format!("{name}~{number}"),
        }
    };
    divergences.iter().map(unique).collect()
}

/// The divergence's id. A record without ids has one divergence for each implementation, task and kind.
fn preferred(Divergence { id, implementation, task, kind, .. }: &Divergence) -> String {
    let name = if id.is_empty() { format!("{implementation}/{task}/{kind}") } else { id.clone() };
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "-_./:".contains(c);
    if name.len() <= LONGEST && name.chars().all(is_safe) { name } else { short_hash(name.as_bytes()) }
}

pub fn short_hash(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}
