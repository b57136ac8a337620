//! Joins divergences that turn out to be one bug: within a task into one divergence, and across
//! tasks by giving them the same `cause`. It goes by the record alone, so it serves for shards too.

use std::collections::{HashMap, HashSet};

use super::Divergence;
use crate::model::hash;
use crate::model::verdict::Kind;

impl Divergence {
    fn has_hint(&self, id: &str) -> bool {
        self.hints.iter().any(|hint| hint.id == id)
    }

    /// Whether two of one implementation and task have the same cause.
    pub(super) fn is_same_as(&self, other: &Self, across_shards: bool) -> bool {
        let share_a_hint =
            self.hints.iter().any(|hint| (hint.is_pitfall() || hint.id == "flaky") && other.has_hint(&hint.id));
        // The first release had one divergence for each kind, and no ids.
        let look_the_same = self.id == other.id
            || self.id.is_empty()
            || other.id.is_empty()
            || self.minimal.stdin == other.minimal.stdin;
        self.kind == other.kind && (share_a_hint || (across_shards && look_the_same))
    }

    /// Counts add up and the smaller input wins. A hint stays only if it held in both.
    pub(super) fn absorb(&mut self, mut other: Self) {
        if other.minimal.stdin_bytes < self.minimal.stdin_bytes {
            std::mem::swap(self, &mut other);
        }
        let known: HashSet<&String> = self.failing.iter().collect();
        let (twice, new): (Vec<String>, Vec<String>) = other.failing.into_iter().partition(|id| known.contains(id));
        self.cases += other.cases.saturating_sub(twice.len());
        self.failing.extend(new);
        self.hints.retain(|hint| other.hints.iter().any(|theirs| theirs.id == hint.id));
    }

    /// Facts that, if another task's divergence has one of them too, make the two look like one bug.
    fn links(&self) -> Vec<String> {
        let mut links = Vec::new();
        for hint in &self.hints {
            match hint.id.as_str() {
                // These come from one type or one setting, whatever the input that shows them.
                "overflow-32" | "line-ending" | "decimal-comma" | "encoding" | "json-layout" | "final-newline" => {
                    links.push(hint.id.clone())
                }
                "outvoted" | "stale-vector" | "flaky" | "no-output" | "truncated" | "sign" => {}
                _ if hint.is_pitfall() => links.push(hint.id.clone()),
                _ => links.push(format!("{} {:?}", hint.id, self.trigger)),
            }
        }
        let input = hash::short(&*self.minimal.stdin);
        links.extend(self.trigger.as_ref().map(|trigger| format!("{trigger} {input}")));
        // A trigger that quotes a character, a word or a field is too specific to be shared by chance.
        links.extend(self.trigger.clone().filter(|trigger| trigger.contains('`')));
        if matches!(self.kind, Kind::Crash | Kind::WronglyRejects) && !self.stderr.is_empty() {
            links.push(format!(
                "{:?} {}",
                self.trigger,
                self.exception.clone().unwrap_or_else(|| hash::short(&*self.stderr))
            ));
        }
        links.into_iter().map(|link| format!("{} {} {link}", self.implementation, self.kind)).collect()
    }
}

/// The divergences must come an implementation and a task at a time, and keep their order.
pub fn link_causes(divergences: Vec<Divergence>) -> Vec<Divergence> {
    let mut joined: Vec<Divergence> = Vec::new();
    for new in divergences {
        let mut same_task = joined
            .iter_mut()
            .rev()
            .take_while(|old| (&old.implementation, &old.task) == (&new.implementation, &new.task));
        match same_task.find(|old| old.is_same_as(&new, false)) {
            Some(old) => old.absorb(new),
            None => joined.push(new),
        }
    }
    // Two causes that differ only in what an id leaves out, such as a line number, still need one each.
    let mut ids = HashSet::new();
    for divergence in joined.iter_mut().filter(|divergence| !divergence.id.is_empty()) {
        while !ids.insert(divergence.id.clone()) {
            divergence.id =
                hash::short([divergence.id.as_bytes(), &divergence.minimal.stdin].concat())[..10].to_owned();
        }
    }
    // A cause has at most one divergence in each task: two in one task have been told apart already.
    let (mut causes, mut by_link) = (Vec::<Vec<usize>>::new(), HashMap::<String, Vec<usize>>::new());
    for (index, divergence) in joined.iter().enumerate().filter(|(_, divergence)| !divergence.id.is_empty()) {
        let links = divergence.links();
        let lacks_task =
            |cause: &usize| causes[*cause].last().is_some_and(|&last| joined[last].task != divergence.task);
        let found = links.iter().find_map(|link| by_link.get(link)?.iter().copied().find(lacks_task));
        let cause = found.unwrap_or(causes.len());
        causes.resize_with(causes.len().max(cause + 1), Vec::new);
        causes[cause].push(index);
        for link in links {
            let linked = by_link.entry(link).or_default();
            linked.extend((!linked.contains(&cause)).then_some(cause));
        }
    }
    for members in causes {
        let cause = (members.len() > 1).then(|| joined[members[0]].id.clone());
        members.into_iter().for_each(|index| joined[index].cause.clone_from(&cause));
    }
    joined
}
