//! An update to the baseline: what a run wants changed, and what that came to.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::{Baseline, Entry};
use crate::model::text::{count, plain, quoted};
use crate::system::lock;

/// The lines shown of each sort of change. The file's own diff has them all.
const MOST_SHOWN: usize = 50;

/// Whether the entry is in `causes`, and its implementation, task and case.
type Key = (bool, String, String, String);

/// Entries that are not named here stay as they are.
#[derive(Default)]
pub struct Changes(BTreeMap<Key, Option<Entry>>);

fn key_of(entry: &Entry) -> Key {
    (entry.stdin.is_some(), entry.implementation.clone(), entry.task.clone(), entry.case.clone())
}

impl Changes {
    pub fn set(&mut self, entry: Entry) {
        self.0.insert(key_of(&entry), Some(entry));
    }

    pub fn remove(&mut self, entry: &Entry) {
        self.0.entry(key_of(entry)).or_insert(None);
    }

    pub fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// Changes the file as it is now, which another shard may have updated meanwhile.
    /// Returns what was done, as lines that are ready to print.
    pub fn apply(self, path: &Path, root: &Path) -> Result<String> {
        let _lock = lock::folder(root)?;
        let mut baseline = Baseline::read(path)?;
        let mut entries: BTreeMap<Key, Vec<Entry>> = BTreeMap::new();
        for entry in baseline.failures.drain(..).chain(baseline.causes.drain(..)) {
            entries.entry(key_of(&entry)).or_default().push(entry);
        }
        let (mut added, mut changed, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
        for (key, new) in self.0 {
            let old = entries.remove(&key).unwrap_or_default();
            let Some(mut new) = new else {
                dropped.extend(old);
                continue;
            };
            let reasons: Vec<&str> = old.iter().filter_map(|old| old.why.as_deref()).collect();
            new.why = (!reasons.is_empty()).then(|| reasons.join(" "));
            match old.as_slice() {
                [] => added.push(new.clone()),
                [old] if *old == new => {}
                _ => changed.push(new.clone()),
            }
            entries.insert(key, vec![new]);
        }
        (baseline.causes, baseline.failures) = entries.into_values().flatten().partition(|entry| entry.stdin.is_some());
        let total = baseline.failures.len() + baseline.causes.len();
        if total > 0 || path.exists() {
            baseline.write(path)?;
        }
        let groups = [("added", added), ("changed", changed), ("dropped", dropped)];
        let numbers: Vec<String> = groups.iter().map(|(what, entries)| format!("{} {what}", entries.len())).collect();
        let name = plain(path.strip_prefix(root).unwrap_or(path).as_os_str().as_encoded_bytes());
        let lines: String = groups.iter().map(|(what, entries)| describe(what, entries)).collect();
        Ok(format!("{lines}{name} holds {}: {}.\n\n", count(total, "known failure"), numbers.join(", ")))
    }
}

fn describe(what: &str, entries: &[Entry]) -> String {
    let line = |Entry { implementation, task, case, stdin, kind, why, .. }: &Entry| {
        let input = stdin.as_ref().map(|stdin| format!(" on {}", quoted(stdin, 60))).unwrap_or_default();
        let why = why.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
        format!("{what:8} {}\n", plain(format!("{implementation} / {task} / {case}: {kind}{input}{why}")))
    };
    // A reason that a person wrote is always shown, as dropping its entry is the last of it.
    let shown: Vec<String> = entries
        .iter()
        .enumerate()
        .filter(|(at, entry)| *at < MOST_SHOWN || entry.why.is_some())
        .map(|(_, entry)| line(entry))
        .collect();
    let more = (shown.len() < entries.len()).then(|| format!("{what:8} and {} more\n", entries.len() - shown.len()));
    shown.concat() + &more.unwrap_or_default()
}
