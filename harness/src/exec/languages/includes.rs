//! The other files that a solution is built from, as its compiler listed them in a Make rule.

use std::fs;
use std::path::{Path, PathBuf};

/// The files that the last build, in `folder`, read. A new include shows as a change to one of these.
pub fn listed_in(rule: &Path, folder: &Path) -> Vec<PathBuf> {
    let listed = prerequisites(&fs::read_to_string(rule).unwrap_or_default());
    listed.into_iter().map(|file| folder.join(file)).collect()
}

fn prerequisites(rules: &str) -> Vec<String> {
    let joined = rules.replace("\\\n", " ");
    let (_, list) = joined.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    // No path holds a NUL, so one can stand in for an escaped space.
    let list = list.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    list.split_ascii_whitespace().map(|word| word.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_continued_lines_are_read() {
        let rules = "/a\\ b/out: my\\ main.c \\\n lib/\\#1$$.h\n\nother: x.h\n";
        assert_eq!(super::prerequisites(rules), ["my main.c", "lib/#1$.h"]);
        assert!(super::prerequisites("").is_empty());
    }
}
