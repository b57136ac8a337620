//! CSV and TSV, as programs and spreadsheets save them.
//!
//! The manifest's paths name some of the columns. That tells which row is the header and what separates
//! the cells, so neither is guessed from the data.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use regex::Regex;

use super::{Document, Mistake, Shape};

/// The header is looked for among this many rows.
const FIRST_ROWS: usize = 20;

struct Row<'a> {
    line: usize,
    written: &'a str,
    cells: StringRecord,
}

/// `usual` is the separator that the file's ending stands for, and `names` are those in the manifest's paths.
pub fn read(source: &str, usual: u8, names: &[String]) -> Result<Document, Mistake> {
    let mut document = Document::array(Shape::Rows);
    let Some((separator, header)) = find_header(source, usual, names) else { return Ok(document.closed()) };
    if header.cells.len() > 1 && header.cells.iter().skip(1).all(|cell| cell.starts_with(' ')) {
        let what = "a space follows each separator, and would become part of each value: remove those spaces";
        return Err((header.line, what.to_owned()));
    }
    let columns = column_names(&header.cells, names);
    // The library takes a quote that is never closed, and puts all the later rows into its cell.
    let cell = format!(r#"("([^"]|"")*"|[^"\x{separator:02x}][^\x{separator:02x}]*|)"#);
    let well_quoted = Regex::new(&format!(r"^{cell}(\x{separator:02x}{cell})*$")).unwrap();
    for Row { line, written, cells } in rows(source, separator) {
        let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
        let is_title = line < header.line && filled().count() <= 1;
        let is_blank_line = cells.len() < columns.len() && filled().count() == 0;
        let what = if written.contains('"') && !well_quoted.is_match(written) {
            "a cell that starts with a quote must end with one, and each quote inside it must be doubled".to_owned()
        } else if line == header.line || is_title || is_blank_line {
            continue;
        } else if line < header.line {
            format!("this row is above the header on line {}, and is more than a title: move or remove it", header.line)
        } else if cells.len() < columns.len() || filled().any(|(at, _)| at >= columns.len()) {
            format!("the header on line {} has {} cells, but this row has {}", header.line, columns.len(), cells.len())
        } else if cells == header.cells {
            "this row repeats the header: remove it".to_owned()
        } else {
            document.row(line, columns.iter().copied().zip(&cells).filter(|(name, _)| !name.is_empty()));
            continue;
        };
        return Err((line, what));
    }
    Ok(document.closed())
}

/// The rows that are not empty. A cell with a space in it is not empty, as that may be the input to try.
fn rows(source: &str, separator: u8) -> impl Iterator<Item = Row<'_>> {
    let mut reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(source.as_bytes());
    let (mut line, mut counted) = (1, 0);
    let all = std::iter::from_fn(move || {
        let (mut cells, start) = (StringRecord::new(), reader.position().byte() as usize);
        reader.read_record(&mut cells).expect("it is UTF-8 in memory, and any length is allowed").then_some(())?;
        let end = reader.position().byte() as usize;
        let written = source[start..end].trim_start_matches(['\r', '\n']);
        let passed = &source[std::mem::replace(&mut counted, end - written.len())..counted];
        line += passed.matches(['\r', '\n']).count() - passed.matches("\r\n").count();
        Some(Row { line, written: written.trim_end_matches(['\r', '\n']), cells })
    });
    all.filter(|row| !row.cells.as_slice().is_empty() || row.written.matches('"').count() % 2 == 1)
}

/// The separator and the row that give the most of `names`. If none gives any, it is the first row, cut into
/// the most cells.
fn find_header<'a>(source: &'a str, usual: u8, names: &[String]) -> Option<(u8, Row<'a>)> {
    let first_rows = |separator| rows(source, separator).take(FIRST_ROWS).map(move |row| (separator, row));
    [usual, b',', b';', b'\t', b'|'].into_iter().flat_map(first_rows).min_by_key(|(_, row)| {
        let named = names.iter().filter(|name| row.cells.iter().any(|cell| is_like(cell, name))).count();
        (Reverse(named), row.line, Reverse(row.cells.len()))
    })
}

fn is_like(cell: &str, name: &str) -> bool {
    cell.trim().to_lowercase() == name.to_lowercase()
}

/// A column is spelled as the manifest spells it, unless another column is that already.
fn column_names<'a>(header: &'a StringRecord, names: &'a [String]) -> Vec<&'a str> {
    let unmet: Vec<&String> = names.iter().filter(|name| header.iter().all(|cell| cell != *name)).collect();
    let name_of = |cell: &'a str| match names.iter().any(|name| name == cell) {
        true => cell,
        false => unmet.iter().find(|name| is_like(cell, name)).map_or(cell.trim(), |name| name.as_str()),
    };
    header.iter().map(name_of).collect()
}
