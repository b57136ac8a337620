//! Text with a case on each line, which a regular expression cuts into named groups.

use regex::Regex;

use super::{Document, Mistake, Shape};
use crate::model::text;

pub fn read(source: &str, pattern: &Regex) -> Result<Document, Mistake> {
    let mut document = Document::array(Shape::Rows);
    for (number, line) in (1..).zip(source.lines().flat_map(|line| line.split('\r'))) {
        if line.trim().is_empty() || line.starts_with('#') {
            continue;
        }
        let Some(groups) = pattern.captures(line) else {
            return Err((number, format!("{} does not match `line`", text::quoted(line.as_bytes(), 80))));
        };
        let names = pattern.capture_names().flatten();
        document.row(number, names.filter_map(|name| Some((name, groups.name(name)?.as_str()))));
    }
    Ok(document.closed())
}
