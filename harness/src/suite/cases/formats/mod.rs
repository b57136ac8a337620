//! Turns a file of cases into JSON text, whatever its format, so that the same paths work on all of them.
//! No number is ever a double on the way.

mod json;
mod lines;
mod numbers;
mod table;
mod toml;
mod yaml;

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use bytesize::ByteSize;

use crate::model::text;
use crate::suite::DocumentLayout;
use crate::system::files;

const SIZE_LIMIT: ByteSize = ByteSize::mib(256);

#[derive(Default)]
pub struct Document {
    pub json: String,
    pub shape: Shape,
    /// Offsets in `json`, each with the line of the file that the text from there on comes from. There
    /// are none if `json` has the file's own lines.
    marks: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    #[default]
    Value,
    /// An array of the values that follow each other in the file.
    Stream,
    /// An array of objects whose members are all text, as the file has no other type.
    Rows,
}

/// A line of the file, and what is wrong there.
type Mistake = (usize, String);

impl Document {
    pub fn read(path: &Path, layout: &DocumentLayout) -> Result<Self> {
        let source = files::read_text(path, SIZE_LIMIT)?;
        ensure!(!source.trim_ascii().is_empty(), "{} is empty", path.display());
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let document = match (&layout.line, ending.as_str()) {
            (Some(pattern), _) => lines::read(&source, pattern),
            (None, "yaml" | "yml") => yaml::read(&source),
            (None, "toml") => toml::read(&source),
            (None, "csv") => table::read(&source, b',', &layout.names()),
            (None, "tsv") => table::read(&source, b'\t', &layout.names()),
            (None, _) => json::read(source, matches!(ending.as_str(), "jsonl" | "ndjson")),
        };
        document.map_err(|(line, what)| anyhow!("{}:{line}: {what}", path.display()))
    }

    /// The line of the file on which `value` starts, if it is a slice of `json`.
    pub fn line_of(&self, value: &str) -> Option<usize> {
        let offset = self.json.as_bytes().as_ptr_range().contains(&value.as_ptr());
        let offset = offset.then(|| value.as_ptr().addr() - self.json.as_ptr().addr())?;
        let mark = self.marks[..self.marks.partition_point(|mark| mark.0 <= offset)].last();
        Some(mark.map_or_else(|| text::line_at(self.json.as_bytes(), offset), |mark| mark.1))
    }

    /// Notes that what is written next comes from `line`.
    fn mark(&mut self, line: usize) {
        if self.marks.last().is_none_or(|mark| mark.1 != line) {
            self.marks.push((self.json.len(), line));
        }
    }

    /// Writes the comma that the next element or member needs, unless it is the first.
    fn separate(&mut self) {
        if !self.json.ends_with(['[', '{']) {
            self.json.push(',');
        }
    }

    /// Starts a member, whose value is written next.
    fn key(&mut self, name: &str) {
        self.separate();
        self.string(name);
        self.json.push(':');
    }

    fn string(&mut self, text: &str) {
        self.json += &crate::model::json::quote(text);
    }

    /// An array that has been opened, and is still to be closed.
    fn array(shape: Shape) -> Self {
        Self { json: "[".to_owned(), shape, marks: Vec::new() }
    }

    fn row<'a>(&mut self, line: usize, cells: impl Iterator<Item = (&'a str, &'a str)>) {
        self.separate();
        self.mark(line);
        self.json.push('{');
        for (name, text) in cells {
            self.key(name);
            self.string(text);
        }
        self.json.push('}');
    }

    fn closed(mut self) -> Self {
        self.json.push(']');
        self
    }
}
