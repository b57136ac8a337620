//! JSON, which is only checked, and JSON Lines, which are made into one array with each value on the line that it had.

use super::{Document, Mistake, Shape};
use crate::model::{json, text};

pub fn read(source: String, is_lines: bool) -> Result<Document, Mistake> {
    let ends = json::value_ends(&source).map_err(|error| {
        let (line, rest) = (text::line_at(source.as_bytes(), error.offset), &source.as_bytes()[error.offset..]);
        (line, format!("not valid JSON: {}, near {}", error.what, text::quoted(rest, 30)))
    })?;
    if ends.len() == 1 && !is_lines {
        return Ok(Document { json: source, ..Document::default() });
    }
    let (mut document, mut start) = (Document::array(Shape::Stream), 0);
    for end in ends {
        document.separate();
        document.json += &source[start..end];
        start = end;
    }
    Ok(document.closed())
}
