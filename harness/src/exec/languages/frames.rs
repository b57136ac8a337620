//! Finds the files and lines that a crash's trace names.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// Python's frames, Java's, and those of Go, Node and Rust.
static FRAME: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r#"(?m)^ *File "(?<file>.+)", line (?<line>[0-9]+)"#,
        r"(?m)^\tat (?:\S*/)?(?<package>(?:[^./(]+\.)*)[^.(]+\.[^.(]+\((?<file>.+\.java):(?<line>[0-9]+)\)",
        r"(?m)^[ \t]*(?:.* panicked at |at [^/\n]*\(|at (?:async )?)?(?:file://)?(?<file>[^\n:]+\.(?:go|rs|[cm]?js)):(?<line>[0-9]+)",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

pub struct Frame {
    /// For Java, this starts with the folders of the package.
    pub file: PathBuf,
    pub line: u32,
    /// Where the trace has the file's name.
    pub span: Range<usize>,
}

/// The innermost comes first.
pub fn frames(stderr: &[u8]) -> Vec<Frame> {
    let found = |pattern: &Regex| -> Vec<Frame> {
        let frame = |parts: regex::bytes::Captures| {
            let text = |name| parts.name(name).map(|part| String::from_utf8_lossy(part.as_bytes()));
            let package = text("package").unwrap_or_default().replace('.', "/");
            let (file, line) = ((package + &text("file")?).into(), text("line")?.parse().ok()?);
            Some(Frame { file, line, span: parts.name("file")?.range() })
        };
        pattern.captures_iter(stderr).filter_map(frame).collect()
    };
    let [mut python, java, others] = FRAME.each_ref().map(found);
    python.reverse();
    [python, java, others].into_iter().find(|frames| !frames.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_keep_their_whole_paths() {
        for (stderr, wanted) in [
            ("  File \"/a b/p.py\", line 9, in f\n  File \"q.py\", line 3, in g\n", "q.py:3 /a b/p.py:9"),
            (
                "\tat java.base/java.lang.Long.parse(Long.java:7)\n\tat A$B.<init>(A.java:3)\n",
                "java/lang/Long.java:7 A.java:3",
            ),
            ("main.f()\n\t/a b/port.go:3 +0x1d\n", "/a b/port.go:3"),
            ("thread 'main' (7) panicked at src/port.rs:3:5:\n", "src/port.rs:3"),
            ("    at f (/a (b)/p.js:3:5)\n    at file:///q.mjs:4:1\n    at node:main:1:1\n", "/a (b)/p.js:3 /q.mjs:4"),
        ] {
            let found = frames(stderr.as_bytes()).into_iter().map(|one| format!("{}:{}", one.file.display(), one.line));
            assert_eq!(found.collect::<Vec<_>>().join(" "), wanted);
        }
    }
}
