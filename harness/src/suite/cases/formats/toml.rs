//! TOML. Members keep the order of the file, and a date or a time is the string that was written.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Document, Mistake, numbers};

pub fn read(source: &str) -> Result<Document, Mistake> {
    let line_ends = memchr::memchr_iter(b'\n', source.as_bytes()).collect();
    let mut writer = Writer { source, line_ends, document: Document::default() };
    let table = DeTable::parse(source).map_err(|error| {
        (writer.line_at(error.span().map_or(0, |span| span.start)), format!("not valid TOML: {}", error.message()))
    })?;
    writer.value(&Spanned::new(0..0, DeValue::Table(table.into_inner())))?;
    Ok(writer.document)
}

struct Writer<'a> {
    source: &'a str,
    line_ends: Vec<usize>,
    document: Document,
}

impl Writer<'_> {
    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn value(&mut self, value: &Spanned<DeValue>) -> Result<(), Mistake> {
        let (line, written) = (self.line_at(value.span().start), &self.source[value.span()]);
        let number =
            |json: Option<String>| json.ok_or_else(|| (line, format!("not valid TOML: {written} is no number")));
        self.document.mark(line);
        match value.get_ref() {
            // TOML lets a reader choose the line ends of a long string. With LF, every checkout has the same cases.
            DeValue::String(text) if written.contains("\r\n") => match DeValue::parse(&written.replace("\r\n", "\n")) {
                Ok(unix) => self.document.string(unix.get_ref().as_str().unwrap_or(text)),
                Err(error) => return Err((line, format!("not valid TOML: {}", error.message()))),
            },
            DeValue::String(text) => self.document.string(text),
            DeValue::Datetime(_) => self.document.string(written),
            DeValue::Boolean(_) => self.document.json += written,
            DeValue::Integer(whole) if whole.radix() != 10 => {
                self.document.json += &number(numbers::in_base(whole.as_str(), whole.radix()))?;
            }
            DeValue::Integer(whole) => self.document.json += &number(numbers::decimal(whole.as_str()))?,
            DeValue::Float(float) => match float.as_str() {
                "inf" | "+inf" => self.document.json += "Infinity",
                "-inf" => self.document.json += "-Infinity",
                "nan" | "+nan" | "-nan" => self.document.json += "NaN",
                digits => self.document.json += &number(numbers::decimal(digits))?,
            },
            DeValue::Array(items) => {
                self.document.json.push('[');
                for item in items {
                    self.document.separate();
                    self.value(item)?;
                }
                self.document.json.push(']');
            }
            DeValue::Table(table) => {
                let mut members: Vec<_> = table.iter().collect();
                members.sort_by_key(|(key, _)| key.span().start);
                self.document.json.push('{');
                for (key, member) in members {
                    self.document.key(key.get_ref());
                    self.value(member)?;
                }
                self.document.json.push('}');
            }
        }
        Ok(())
    }
}
