//! Gives the same `cause` to the divergences that a report shows as one entry. It goes by the record
//! alone, so it serves for shards too.

use std::collections::{HashMap, HashSet};

use super::Divergence;
use crate::model::case::Bytes;
use crate::model::hash;
use crate::model::sets::Sets;
use crate::model::verdict::Kind;

/// These come from one setting or one type, whatever the task and the input that show them.
const HINTS_OF_A_WHOLE_PROGRAM: [&str; 5] =
    ["overflow-32", "line-ending", "decimal-comma", "json-layout", "final-newline"];

/// Divergences that have an equal one of these are one entry.
#[derive(PartialEq, Eq, Hash)]
enum Link<'a> {
    /// An implementation, and a hint that names one mistake.
    Mistake(&'a str, &'a str),
    /// A task, and a minimal input that several ports fail.
    Ports(&'a str, &'a Bytes),
    /// An implementation, and a minimal input that it fails for one reason in several tasks.
    Tasks(&'a str, &'a Bytes, &'a str),
    /// An implementation, and a minimal input that it wrongly rejects with these words in several tasks.
    Rejection(&'a str, &'a Bytes, &'a Bytes),
}

impl Divergence {
    fn links(&self) -> Vec<Link<'_>> {
        let (name, input) = (self.implementation.as_str(), &self.minimal.stdin);
        let pitfalls = self.hints.iter().filter(|hint| hint.is_pitfall());
        let mut links: Vec<Link> = pitfalls.take(1).map(|hint| Link::Mistake(name, &hint.id)).collect();
        // A named mistake is a bug of its own, even if another port happens to fail the same tiny input.
        if links.is_empty() {
            let general = self.hints.iter().filter(|hint| HINTS_OF_A_WHOLE_PROGRAM.contains(&hint.id.as_str()));
            links.extend(general.map(|hint| Link::Mistake(name, &hint.id)));
            if self.minimal.stdin_bytes == input.len() {
                links.push(Link::Ports(&self.task, input));
                links.extend(self.trigger.iter().chain(&self.exception).map(|reason| Link::Tasks(name, input, reason)));
                links.extend((self.kind == Kind::WronglyRejects).then_some(Link::Rejection(name, input, &self.stderr)));
            }
        }
        links
    }

    /// Adds another shard's form of this divergence. The smaller input wins, and a hint stays only if it held in both.
    pub(super) fn absorb(&mut self, mut other: Self) {
        if (other.minimal.stdin_bytes, &*other.minimal.stdin) < (self.minimal.stdin_bytes, &*self.minimal.stdin) {
            std::mem::swap(self, &mut other);
        }
        self.cases += other.cases;
        self.failing.extend(other.failing);
        for input in other.variants {
            self.variants.extend((input != self.minimal.stdin && !self.variants.contains(&input)).then_some(input));
        }
        self.hints.retain(|hint| other.hints.iter().any(|theirs| theirs.id == hint.id));
    }
}

/// Sets the `cause` of each divergence. The first release's, which have no ids, get none.
pub fn link_causes(mut divergences: Vec<Divergence>) -> Vec<Divergence> {
    // Two that differ only in what an id leaves out, such as a line number, still need one each.
    let mut ids = HashSet::new();
    for divergence in divergences.iter_mut().filter(|divergence| !divergence.id.is_empty()) {
        while !ids.insert(divergence.id.clone()) {
            divergence.id =
                hash::short([divergence.id.as_bytes(), &divergence.minimal.stdin].concat())[..10].to_owned();
        }
    }
    let (mut entries, mut first_with) = (Sets::new(divergences.len()), HashMap::new());
    for (index, divergence) in divergences.iter().enumerate().filter(|(_, divergence)| !divergence.id.is_empty()) {
        divergence.links().into_iter().for_each(|link| entries.join(index, *first_with.entry(link).or_insert(index)));
    }
    let firsts: Vec<usize> = (0..divergences.len()).map(|index| entries.first(index)).collect();
    divergences.iter_mut().for_each(|divergence| divergence.cause = None);
    for (index, first) in firsts.into_iter().enumerate().filter(|(index, first)| index != first) {
        let cause = Some(divergences[first].id.clone());
        (divergences[first].cause, divergences[index].cause) = (cause.clone(), cause);
    }
    divergences
}
