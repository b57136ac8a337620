//! JSONPath (RFC 9535) on the text of a document.
//!
//! The JSONPath library wants a tree that rounds numbers, drops repeated keys and takes up to eighty
//! times the room of its text. So a path is cut into its selectors, and the library is asked about
//! one selector and one level at a time. For `$.tests[?@.on]` it sees the keys of the top object,
//! and then each test by itself. A match is a slice of the text, just as it was written.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value as Tree, json};
use serde_json_path::JsonPath;

use super::parse::{MOST_VALUES, parse_levels};
use super::{Node, Value};
use crate::model::text;

pub struct Query {
    pub text: String,
    segments: Vec<Segment>,
}

struct Segment {
    /// Whether it applies at every depth, as `..name` does.
    descends: bool,
    selectors: Vec<Selector>,
}

enum Selector {
    Name(String),
    /// A wildcard, an index or a slice.
    Position(JsonPath),
    /// Its path is for the tree `[[candidate], root]`.
    Filter {
        path: JsonPath,
        reads_root: bool,
    },
}

/// Why a query has no one answer, and the value at fault.
pub struct Fault<'a> {
    pub value: &'a str,
    pub what: String,
}

/// The characters of a path that stand outside quotes, each with its offset and the number of brackets around it.
fn unquoted(path: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut quote, mut is_escaped, mut depth) = (None, false, 0);
    path.char_indices().filter_map(move |(at, c)| {
        if let Some(open) = quote {
            quote = quote.filter(|_| is_escaped || c != open);
            is_escaped = c == '\\' && !is_escaped;
            return None;
        }
        quote = matches!(c, '\'' | '"').then_some(c);
        depth -= usize::from(matches!(c, ']' | ')'));
        let around = depth;
        depth += usize::from(matches!(c, '[' | '('));
        Some((at, c, around))
    })
}

/// The name in a valid selector. In single quotes it differs from a JSON string only in which quote is escaped.
fn unescaped(quoted: &str) -> String {
    let requote = |piece: &str| piece.replace("\\'", "'").replace('"', "\\\"");
    let json = match quoted.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(name) => format!("\"{}\"", name.split("\\\\").map(requote).collect::<Vec<_>>().join("\\\\")),
        None => quoted.to_owned(),
    };
    serde_json::from_str(&json).unwrap_or_default()
}

/// The pieces that start at each of `starts`.
fn cut(text: &str, starts: impl Iterator<Item = usize>) -> Vec<&str> {
    let bounds: Vec<usize> = starts.chain([text.len()]).collect();
    bounds.windows(2).map(|pair| text[pair[0]..pair[1]].trim_ascii()).collect()
}

impl Query {
    pub fn parse(text: &str) -> Result<Self, serde_json_path::ParseError> {
        JsonPath::parse(text)?;
        let starts =
            unquoted(text).filter(|&(at, c, depth)| depth == 0 && ".[".contains(c) && !text[..at].ends_with('.'));
        let segments = cut(text, starts.map(|(at, ..)| at)).into_iter().map(Segment::parse);
        Ok(Self { text: text.to_owned(), segments: segments.collect::<Result<_, _>>()? })
    }

    /// Whether it starts by choosing among an array's elements, as `$[*]` does and `$["name"]` does not.
    pub fn starts_with_elements(&self) -> bool {
        let is_name = |selector: &Selector| matches!(selector, Selector::Name(_));
        self.text[1..].trim_ascii_start().starts_with('[') && !self.segments[0].selectors.iter().any(is_name)
    }

    /// The member that it starts at, if nothing else in the root can matter to it.
    pub fn first_name(&self) -> Option<&str> {
        let Segment { descends, selectors } = self.segments.first()?;
        let [Selector::Name(name)] = &selectors[..] else { return None };
        (!descends && !self.segments.iter().any(Segment::reads_root)).then_some(name)
    }

    /// The names that come right after a `$`, or after a filter's `@`.
    pub fn names(&self) -> impl Iterator<Item = String> {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"[$@](?:\.(\w+)|\[\s*'([^']*)'|\[\s*"([^"]*)")"#).unwrap());
        NAME.captures_iter(&self.text).map(|found| found.extract::<1>().1[0].to_owned())
    }

    /// Whether its last step chooses among the parts of an array or object, and `root` has that one.
    pub fn reaches_its_list(&self, root: &str) -> bool {
        let Some((last, earlier)) = self.segments.split_last() else { return false };
        let lists = earlier.iter().try_fold(vec![root], |found, segment| segment.apply(found, root));
        !last.selectors.iter().any(|selector| matches!(selector, Selector::Name(_)))
            && lists.is_ok_and(|lists| lists.iter().any(|list| list.starts_with(['[', '{'])))
    }

    /// The values that match in `root`, which is valid JSON, in the order of the text.
    pub fn matches<'a>(&self, root: &'a str) -> Result<Vec<&'a str>, Fault<'a>> {
        let mut found = vec![root];
        for segment in &self.segments {
            found = segment.apply(found, root)?;
        }
        found.sort_by_key(|value| value.as_ptr());
        Ok(found)
    }
}

impl Segment {
    fn parse(text: &str) -> Result<Self, serde_json_path::ParseError> {
        let selectors = match text.trim_start_matches('.') {
            "*" => vec![Selector::parse("*")?],
            name if !name.starts_with('[') => vec![Selector::parse(&super::quote(name))?],
            brackets => {
                let list = &brackets[..brackets.len() - 1];
                let commas = unquoted(list).filter(|&(_, c, depth)| c == ',' && depth == 1).map(|(at, ..)| at);
                let pieces = cut(list, [0].into_iter().chain(commas));
                pieces.iter().map(|piece| Selector::parse(piece[1..].trim_ascii())).collect::<Result<_, _>>()?
            }
        };
        Ok(Self { descends: text.starts_with(".."), selectors })
    }

    fn reads_root(&self) -> bool {
        self.selectors.iter().any(|one| matches!(one, Selector::Filter { reads_root: true, .. }))
    }

    fn apply<'a>(&self, mut pending: Vec<&'a str>, root: &'a str) -> Result<Vec<&'a str>, Fault<'a>> {
        let root = parsed(if self.reads_root() { root } else { "0" }, usize::MAX)?;
        let mut frames = READINGS.map(|reading| Tree::Array(vec![json!([0]), tree(&root, reading)]));
        let mut found = Vec::new();
        while let Some(value) = pending.pop() {
            let level = Level::of(value)?;
            for selector in &self.selectors {
                for index in selector.choose(&level, &mut frames)? {
                    found.push(level.part(index)?);
                }
            }
            if found.len() > MOST_VALUES {
                return Err(Fault { value, what: "there are more than 5,000,000 matches".to_owned() });
            } else if self.descends {
                pending.extend(level.parts.iter().filter(|part| part.starts_with(['[', '{'])));
            }
        }
        Ok(found)
    }
}

impl Selector {
    fn parse(text: &str) -> Result<Self, serde_json_path::ParseError> {
        if !text.starts_with('?') {
            let path = JsonPath::parse(&format!("$[{text}]"))?;
            return Ok(if text.starts_with(['\'', '"']) { Self::Name(unescaped(text)) } else { Self::Position(path) });
        }
        let after_roots = unquoted(text).filter(|&(_, c, _)| c == '$').map(|(at, ..)| at + 1);
        let pieces = cut(text, [0].into_iter().chain(after_roots));
        Ok(Self::Filter {
            path: JsonPath::parse(&format!("$[0][{}]", pieces.join("[1]")))?,
            reads_root: pieces.len() > 1,
        })
    }

    /// The indexes of the parts that it selects. `frames` has the tree of a filter for each of the [`READINGS`].
    fn choose<'a>(&self, level: &Level<'a>, frames: &mut [Tree; 2]) -> Result<Vec<usize>, Fault<'a>> {
        let filter = match self {
            Self::Filter { path, .. } => path,
            Self::Name(name) => return Ok(level.indexes[name].as_u64().map(|at| at as usize).into_iter().collect()),
            Self::Position(path) => {
                let chosen = path.query(&level.indexes).into_iter();
                return Ok(chosen.filter_map(Tree::as_u64).map(|index| index as usize).collect());
            }
        };
        let mut chosen = Vec::new();
        for (index, &part) in level.parts.iter().enumerate() {
            let candidate = parsed(part, usize::MAX)?;
            let is_left_out = |at: usize| {
                frames[at][0][0] = tree(&candidate, READINGS[at]);
                let is_left_out = filter.query(&frames[at]).is_empty();
                frames[at][0][0] = Tree::Null;
                is_left_out
            };
            match [0, 1].map(is_left_out) {
                [true, true] => {}
                [false, false] => chosen.push(index),
                _ => return Err(Fault { value: part, what: "a key that the filter reads is repeated".to_owned() }),
            }
        }
        Ok(chosen)
    }
}

/// One array or object, without what lies deeper.
struct Level<'a> {
    parts: Vec<&'a str>,
    /// The same array or object, with each part's index in its place.
    indexes: Tree,
    /// The members whose key stands more than once.
    repeated: HashMap<usize, String>,
}

impl<'a> Level<'a> {
    fn of(value: &'a str) -> Result<Self, Fault<'a>> {
        let (mut parts, mut repeated) = (Vec::new(), HashMap::new());
        let indexes = match parsed(value, 1)?.value {
            Value::Array(items) => {
                parts.extend(items.into_iter().map(|item| &value[item.span]));
                (0..parts.len()).collect()
            }
            Value::Object(members) => {
                let mut indexes = serde_json::Map::new();
                for (index, (key, member)) in members.into_iter().enumerate() {
                    parts.push(&value[member.span]);
                    if let Some(earlier) = indexes.insert(lossy(&key), index.into()).and_then(|old| old.as_u64()) {
                        repeated.extend([earlier as usize, index].map(|at| (at, text::quoted(key.text(), 60))));
                    }
                }
                indexes.into()
            }
            _ => Tree::Null,
        };
        Ok(Self { parts, indexes, repeated })
    }

    fn part(&self, index: usize) -> Result<&'a str, Fault<'a>> {
        match self.repeated.get(&index) {
            Some(key) => Err(Fault { value: self.parts[index], what: format!("the key {key} is repeated") }),
            None => Ok(self.parts[index]),
        }
    }
}

fn parsed(value: &str, levels: usize) -> Result<Node<'_>, Fault<'_>> {
    parse_levels(value, levels).map_err(|error| Fault { value, what: error.what.to_owned() })
}

fn lossy(string: &Node) -> String {
    String::from_utf8_lossy(string.text()).into_owned()
}

/// Which of the members with one key counts. A filter must give the same result either way.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    First,
    Last,
}

const READINGS: [Reading; 2] = [Reading::First, Reading::Last];

/// The value as the library wants it.
fn tree(node: &Node, reading: Reading) -> Tree {
    let member = |(key, value): &(Node, Node)| (lossy(key), tree(value, reading));
    match &node.value {
        Value::Null => Tree::Null,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(digits) => digits.parse().unwrap_or_default(),
        Value::String(_) => lossy(node).into(),
        Value::Array(items) => items.iter().map(|item| tree(item, reading)).collect(),
        Value::Object(members) if reading == Reading::First => members.iter().rev().map(member).collect(),
        Value::Object(members) => members.iter().map(member).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_what_the_library_does_on_the_whole_document() {
        let text =
            r#"{"n": 2, "a.b,[$'": [0, 1], "é": {"n": 3}, "t": [{"n": 1, "s": "x,]$"}, {"n": 2, "t": [{"n": 5}]}, 7]}"#;
        let whole: Tree = serde_json::from_str(text).unwrap();
        let paths = r#"$ | $.* | $..* | $..n | $..[0] | $.é.n | $ .t [ 0 , -1 ] | $.t[::2] | $["a.b,[$'"][*] | $['a.b,[$\''][1]
            | $.t[?@.n == $.n].t | $.t[?@.s == 'x,]$', 2] | $..[?@.n > 1].n | $.t[?match(@.s, 'x.*')] | $['n','n'] | $['\u00e9']
            | $.t[?@.t[?@.n > $['é'].n]] | $[?length(@) == 2] | $.t[?count($..n) == 5]"#;
        for path in paths.split('|').map(str::trim) {
            let Ok(ours) = Query::parse(path).unwrap().matches(text) else { panic!("{path}") };
            let mut ours: Vec<Tree> = ours.iter().map(|value| serde_json::from_str(value).unwrap()).collect();
            let mut theirs: Vec<Tree> = JsonPath::parse(path).unwrap().query(&whole).into_iter().cloned().collect();
            [&mut ours, &mut theirs].into_iter().for_each(|values| values.sort_by_key(Tree::to_string));
            assert!(!ours.is_empty() && ours == theirs, "{path}: {ours:?} against {theirs:?}");
        }
    }
}
