//! The adapters: a file for each language, which makes of one function a program with both modes.
//!
//! `conform adapter` prints such a file whole, with an example `solve` to replace. For a `solve` file, conform cuts
//! the example out, and links the rest to the user's function. Those files all lie in `.conform/support`.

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

    /// A `solve` file to start from.
    pub fn starter(self) -> &'static str {
        match self {
            Self::Python => include_str!("../../../starter/ports/port.py"),
            Self::Go => include_str!("../../../starter/ports/port.go"),
            Self::Java => include_str!("../../../starter/ports/Port.java"),
            Self::Rust => include_str!("../../../starter/ports/port.rs"),
            Self::Js => include_str!("../../../starter/ports/port.js"),
        }
    }

    /// The text above the example, where the imports are.
    pub(super) fn before_example(self) -> &'static str {
        let start = match self {
            Self::Python => "def solve(",
            Self::Go => "// solve returns",
            Self::Java | Self::Js => "/**",
            Self::Rust => "/// Returns",
        };
        self.text().split_once(start).expect("each adapter has an example").0
    }

    pub(super) fn after_example(self) -> &'static str {
        let (_, rest) = self.text().split_once(MARK).expect("each adapter has the mark");
        rest.trim_start_matches(|c| c != '\n')
    }

    pub(super) fn without_example(self) -> String {
        [self.before_example(), self.after_example()].concat()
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
