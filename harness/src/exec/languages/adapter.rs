//! The adapters: a file for each language, in which a user writes one function and gets both modes.

use std::path::Path;

/// Each adapter has this where the user's code ends.
const MARK: &str = "---- The conform adapter starts here.";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Adapter {
    #[value(alias = "py")]
    Python,
    Go,
    Java,
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "javascript", alias = "node")]
    Js,
}

impl Adapter {
    fn facts(self) -> [&'static str; 3] {
        match self {
            Self::Python => ["python", "port.py", include_str!("adapters/port.py")],
            Self::Go => ["go", "port.go", include_str!("adapters/port.go")],
            Self::Java => ["java", "Port.java", include_str!("adapters/Port.java")],
            Self::Rust => ["rust", "port.rs", include_str!("adapters/port.rs")],
            Self::Js => ["js", "port.js", include_str!("adapters/port.js")],
        }
    }

    pub fn language(self) -> &'static str {
        self.facts()[0]
    }

    pub fn file_name(self) -> &'static str {
        self.facts()[1]
    }

    pub fn text(self) -> &'static str {
        self.facts()[2]
    }
}

/// Whether a source file was made from an adapter, and so offers `--serve`.
pub fn is_adapted(source: &Path) -> bool {
    std::fs::read(source).is_ok_and(|text| memchr::memmem::find(&text, MARK.as_bytes()).is_some())
}

/// The line of a source text at which the adapter starts.
pub fn adapter_start(text: &str) -> Option<u32> {
    text.lines().zip(1..).find(|(line, _)| line.contains(MARK)).map(|(_, number)| number)
}
