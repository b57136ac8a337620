//! YAML 1.2, with merge keys. It is written as JSON while it is parsed, so no tree is built.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use super::{Document, Mistake, SIZE_LIMIT, Shape, numbers};
use crate::model::json::{self, Value};

pub fn read(source: &str) -> Result<Document, Mistake> {
    let (events, document) = (Parser::new_from_str(source), Document::array(Shape::Stream));
    let mut writer = Writer { events, line: 1, document, anchors: HashMap::new(), copied: 0 };
    let mut count = 0;
    loop {
        match writer.next()? {
            Event::StreamEnd => break,
            Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => {}
            // A `---` with nothing after it holds no case.
            Event::Scalar(text, ScalarStyle::Plain, ..) if text.is_empty() => {}
            event => {
                writer.document.separate();
                writer.value(event)?;
                count += 1;
            }
        }
    }
    let mut document = writer.document;
    if count != 1 {
        return Ok(document.closed());
    }
    // A space takes the bracket's place, so that the marks stay true.
    document.json.replace_range(..1, " ");
    Ok(Document { shape: Shape::Value, ..document })
}

struct Writer<'a> {
    events: Parser<'a, StrInput<'a>>,
    /// The line of the last event.
    line: usize,
    document: Document,
    /// The JSON of each value with an anchor that has been read to its end.
    anchors: HashMap<usize, String>,
    /// How many bytes have been copied to and from the anchors.
    copied: usize,
}

impl<'a> Writer<'a> {
    fn fail<T>(&self, what: &str) -> Result<T, Mistake> {
        Err((self.line, what.to_owned()))
    }

    fn next(&mut self) -> Result<Event<'a>, Mistake> {
        let Some(next) = self.events.next() else { return self.fail("not valid YAML: it ends too soon") };
        let (event, span) =
            next.map_err(|error| (error.marker().line(), format!("not valid YAML: {}", error.info())))?;
        self.line = span.start.line();
        Ok(event)
    }

    /// Ten short lines, each with ten aliases of the one before, stand for ten billion values.
    fn count_copy(&mut self, bytes: usize) -> Result<(), Mistake> {
        self.copied += bytes;
        if self.copied as u64 > SIZE_LIMIT.0 {
            return self.fail(&format!("its aliases expand past the limit of {SIZE_LIMIT}"));
        }
        Ok(())
    }

    /// Writes the value that starts with `event`.
    fn value(&mut self, event: Event) -> Result<(), Mistake> {
        self.document.mark(self.line);
        let start = self.document.json.len();
        let anchor = match event {
            Event::Scalar(text, style, anchor, tag) => self.scalar(&text, style, tag.as_deref()).map(|()| anchor)?,
            Event::SequenceStart(anchor, _) => self.sequence().map(|()| anchor)?,
            Event::MappingStart(anchor, _) => self.mapping().map(|()| anchor)?,
            Event::Alias(anchor) if self.anchors.contains_key(&anchor) => {
                self.count_copy(self.anchors[&anchor].len())?;
                self.document.json += &self.anchors[&anchor];
                return Ok(());
            }
            _ => return self.fail("this alias lies inside the value that it names"),
        };
        if anchor != 0 {
            self.count_copy(self.document.json.len() - start)?;
            self.anchors.insert(anchor, self.document.json[start..].to_owned());
        }
        Ok(())
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<(), Mistake> {
        let is_string = match tag.filter(|tag| tag.is_yaml_core_schema()).map(|tag| tag.suffix.as_str()) {
            Some("binary") => return self.fail("JSON has no place for !!binary: write it as a string"),
            Some(name) => !matches!(name, "int" | "float" | "bool" | "null"),
            None => style != ScalarStyle::Plain || tag.is_some(),
        };
        match (!is_string).then(|| literal(text)).flatten() {
            Some(literal) => self.document.json += &literal,
            None => self.document.string(text),
        }
        Ok(())
    }

    fn sequence(&mut self) -> Result<(), Mistake> {
        self.document.json.push('[');
        while let event = self.next()?
            && event != Event::SequenceEnd
        {
            self.document.separate();
            self.value(event)?;
        }
        self.document.json.push(']');
        Ok(())
    }

    fn mapping(&mut self) -> Result<(), Mistake> {
        let (mut keys, mut merged) = (HashSet::new(), Vec::new());
        self.document.json.push('{');
        loop {
            let key = match self.next()? {
                Event::MappingEnd => break,
                Event::Scalar(key, ScalarStyle::Plain, ..) if key == "<<" => {
                    merged.push((self.line, self.value_aside()?));
                    continue;
                }
                Event::Scalar(key, _, anchor, _) => {
                    self.anchors.extend((anchor != 0).then(|| (anchor, json::quote(&key))));
                    key.into_owned()
                }
                _ => return self.fail("a key must be a string, and not a list, a mapping or an alias"),
            };
            self.document.key(&key);
            // The second value would take the place of the first, and of any cases in it.
            if let Some(key) = keys.replace(key) {
                return self.fail(&format!("not valid YAML: the key {} is repeated", json::quote(&key)));
            }
            let event = self.next()?;
            self.value(event)?;
        }
        for (line, text) in merged {
            self.merge(&text, &mut keys).ok_or((line, "`<<` needs a mapping, or a list of them".to_owned()))?;
        }
        self.document.json.push('}');
        Ok(())
    }

    /// The JSON of the next value, which does not become part of the document.
    fn value_aside(&mut self) -> Result<String, Mistake> {
        let (document, event) = (std::mem::take(&mut self.document), self.next()?);
        self.value(event)?;
        Ok(std::mem::replace(&mut self.document, document).json)
    }

    /// Adds the members of the objects in `text` whose keys are new.
    fn merge(&mut self, text: &str, keys: &mut HashSet<String>) -> Option<()> {
        let list = text.starts_with('[');
        let whole = json::parse_levels(text, 1 + usize::from(list)).ok()?;
        for object in if let Value::Array(items) = whole.value { items } else { vec![whole] } {
            let Value::Object(members) = object.value else { return None };
            for (key, value) in members {
                if keys.insert(String::from_utf8_lossy(key.text()).into_owned()) {
                    self.document.separate();
                    self.document.json += &text[key.span.start..value.span.end];
                }
            }
        }
        Some(())
    }
}

/// The JSON of a scalar without quotes, unless it is a string.
fn literal(text: &str) -> Option<String> {
    let word = match text {
        "" | "~" | "null" | "Null" | "NULL" => "null",
        "true" | "True" | "TRUE" => "true",
        "false" | "False" | "FALSE" => "false",
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => "Infinity",
        "-.inf" | "-.Inf" | "-.INF" => "-Infinity",
        ".nan" | ".NaN" | ".NAN" => "NaN",
        _ if text.starts_with("0x") => return numbers::in_base(&text[2..], 16),
        _ if text.starts_with("0o") => return numbers::in_base(&text[2..], 8),
        _ => return numbers::decimal(text),
    };
    Some(word.to_owned())
}
