//! How often each line of some files ran.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A line with a count of 0 could have run, and did not. Some tools count no further than 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lines(pub BTreeMap<PathBuf, BTreeMap<u32, u64>>);

impl Lines {
    pub fn add(&mut self, file: PathBuf, counts: impl IntoIterator<Item = (u32, u64)>) {
        let known = self.0.entry(file).or_default();
        for (line, count) in counts {
            let total = known.entry(line).or_default();
            *total = total.saturating_add(count);
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(file, counts)| self.add(file, counts));
    }

    pub fn count(&self, file: &Path, line: u32) -> u64 {
        self.0.get(file).and_then(|counts| counts.get(&line)).copied().unwrap_or(0)
    }

    /// The lines that could run, each with its count.
    pub fn all(&self) -> impl Iterator<Item = (&Path, u32, u64)> {
        self.0.iter().flat_map(|(file, counts)| counts.iter().map(move |(&line, &count)| (&**file, line, count)))
    }

    pub fn reached(&self) -> impl Iterator<Item = (&Path, u32)> {
        self.all().filter(|(.., count)| *count > 0).map(|(file, line, _)| (file, line))
    }

    /// The files of which some line ran.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter(|(_, counts)| counts.values().any(|&count| count > 0)).map(|(file, _)| &**file)
    }
}
