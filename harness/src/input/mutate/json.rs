//! Mutations of a JSON input. All but `damage` leave it JSON, and most leave each value its type.

use std::collections::BTreeMap;

use super::{Materials, Table, mutate_text, runs, shapes, spliced, values, words};
use crate::input::edits::{Edit, edited};
use crate::input::form;
use crate::model::json::{self, Node, Value};

pub const MUTATIONS: Table = &[
    (26, |input, materials| change_one(input, "string", materials)),
    (14, |input, materials| change_one(input, "number", materials)),
    (8, |input, materials| change_one(input, "array", materials)),
    (4, |input, materials| change_one(input, "object", materials)),
    (2, |input, materials| change_one(input, "boolean", materials)),
    (4, |input, materials| apply(input, materials, change_key)),
    (7, |input, materials| apply(input, materials, change_type)),
    (3, |input, materials| apply(input, materials, wrap)),
    (2, |input, materials| apply(input, materials, unwrap)),
    (5, |input, materials| apply(input, materials, borrow_value)),
    (5, |input, materials| apply(input, materials, borrow_entry)),
    (6, |input, materials| apply(input, materials, copy_value)),
    (6, |input, materials| apply(input, materials, change_together)),
    (2, |input, materials| words::rename(input, materials).filter(|changed| form::as_json(changed).is_some())),
    (1, runs::damage),
];

const PLAIN_VALUES: [&str; 12] =
    ["null", "null", "null", "0", "1", "1.0", "\"\"", "\"1\"", "true", "false", "[]", "{}"];

/// An input, and all the values in it. The first is the whole document.
struct Tree<'a> {
    source: &'a [u8],
    values: Vec<&'a Node<'a>>,
}

impl<'a> Tree<'a> {
    fn of(source: &'a [u8], root: &'a Node<'a>) -> Self {
        let is_key = |node: &Node| source[node.span.end..].trim_ascii_start().starts_with(b":");
        Self { source, values: form::nodes(root).into_iter().filter(|node| !is_key(node)).collect() }
    }

    fn pick(&self, materials: &mut Materials, fits: impl Fn(&Node) -> bool) -> Option<&'a Node<'a>> {
        let fitting: Vec<&Node> = self.values.iter().copied().filter(|node| fits(node)).collect();
        materials.random.pick(&fitting).copied()
    }

    /// Any value but the whole document, whose type is seldom free.
    fn pick_inner(&self, materials: &mut Materials) -> Option<&'a Node<'a>> {
        materials.random.pick(&self.values[1..]).copied()
    }

    fn text(&self, node: &Node) -> Vec<u8> {
        self.source[node.span.clone()].to_vec()
    }

    fn entries(&self, node: &Node) -> Vec<Vec<u8>> {
        form::entries(node).into_iter().map(|span| self.source[span].to_vec()).collect()
    }

    /// The array or object with other entries.
    fn refilled(&self, node: &Node, entries: &[Vec<u8>]) -> Vec<u8> {
        [&[self.source[node.span.start]], &entries.join(&b',')[..], &[self.source[node.span.end - 1]]].concat()
    }

    /// Another value of the same type, unless that is null.
    fn changed(&self, node: &Node, materials: &mut Materials) -> Option<Vec<u8>> {
        match &node.value {
            Value::Null => Some(new_value(materials)),
            Value::Bool(truth) => Some((!truth).to_string().into()),
            Value::Number(old) => {
                Some(values::number(old.as_bytes(), materials).into_bytes()).filter(|new| json::parse(new).is_ok())
            }
            Value::String(old) => changed_string(old, materials),
            Value::Array(_) | Value::Object(_) => {
                Some(self.refilled(node, &shapes::resized(self.entries(node), materials.random)?))
            }
        }
    }
}

fn apply(
    input: &[u8],
    materials: &mut Materials,
    change: impl Fn(&Tree, &mut Materials) -> Option<Vec<Edit>>,
) -> Option<Vec<u8>> {
    let root = form::as_json(input)?;
    let changed = edited(input, change(&Tree::of(input, &root), materials)?);
    json::parse(&changed).is_ok().then_some(changed)
}

fn replace(node: &Node, text: Vec<u8>) -> Option<Vec<Edit>> {
    Some(vec![(node.span.clone(), text)])
}

/// A changed string, written with or without escapes for what is beyond ASCII.
fn changed_string(old: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let changed = match materials.random.below(16) {
        0 => Vec::new(),
        1 | 2 => words::word(materials)?,
        _ => mutate_text(old, materials)?,
    };
    let quoted = json::quote(str::from_utf8(&changed).ok()?);
    let escape = |c: char| match c.is_ascii() {
        true => c.to_string(),
        false => c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    Some(if materials.random.one_in(5) { quoted.chars().map(escape).collect::<String>() } else { quoted }.into_bytes())
}

/// A plain value of any type, or a list of one.
fn new_value(materials: &mut Materials) -> Vec<u8> {
    let value = materials.random.choose(&PLAIN_VALUES);
    if materials.random.one_in(4) { format!("[{value}]").into() } else { value.into() }
}

fn change_one(input: &[u8], type_name: &str, materials: &mut Materials) -> Option<Vec<u8>> {
    apply(input, materials, |tree, materials| {
        let node = tree.pick(materials, |node| node.type_name() == type_name)?;
        replace(node, tree.changed(node, materials)?)
    })
}

fn change_key(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    let Value::Object(members) = &tree.pick(materials, |node| node.type_name() == "object")?.value else { return None };
    let (key, _) = materials.random.pick(members)?;
    replace(key, changed_string(key.text(), materials)?)
}

fn change_type(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    replace(tree.pick_inner(materials)?, new_value(materials))
}

/// Puts a value into a list, an object or quotes. Of a list, each item may be wrapped instead.
fn wrap(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    let node = tree.pick_inner(materials)?;
    let nodes: Vec<&Node> = match &node.value {
        Value::Array(items) if !materials.random.one_in(3) => items.iter().collect(),
        _ => vec![node],
    };
    let (open, close) = materials.random.choose(&[("[", "]"), ("[", "]"), ("{\"a\":", "}"), ("\"", "\"")]);
    let wrapped = |node: &Node| (node.span.clone(), [open.as_bytes(), &tree.text(node), close.as_bytes()].concat());
    Some(nodes.into_iter().map(wrapped).collect())
}

/// A value gives way to one that is inside it.
fn unwrap(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    let outer = tree.pick_inner(materials)?;
    replace(outer, tree.text(tree.pick(materials, |inner| outer.span.contains(&(inner.span.start.max(1) - 1)))?))
}

/// A value gives way to one of the same type from the other input.
fn borrow_value(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    let (node, source) = (tree.pick_inner(materials)?, materials.other_input);
    let root = form::as_json(source)?;
    let other = Tree::of(source, &root);
    replace(node, other.text(other.pick(materials, |theirs| theirs.type_name() == node.type_name())?))
}

/// An array or an object gets an entry from this input or the other. The item, or the member's key, may change.
fn borrow_entry(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    let node = tree.pick(materials, |node| matches!(node.value, Value::Array(_) | Value::Object(_)))?;
    let source = if materials.random.one_in(2) { tree.source } else { materials.other_input };
    let root = form::as_json(source)?;
    let other = Tree::of(source, &root);
    let theirs = other.pick(materials, |theirs| theirs.type_name() == node.type_name())?;
    let at = materials.random.below(form::entries(theirs).len());
    let mut entry = other.entries(theirs).get(at)?.clone();
    if materials.random.one_in(2) {
        let first = match &theirs.value {
            Value::Object(members) => &members[at].0,
            Value::Array(items) => &items[at],
            _ => return None,
        };
        entry = spliced(&entry, 0..first.span.len(), other.changed(first, materials)?)?;
    }
    let mut entries = tree.entries(node);
    entries.insert(materials.random.below(entries.len() + 1), entry);
    replace(node, tree.refilled(node, &entries))
}

/// A value becomes equal to another of the input, or nearly so. A number may become the length of a list.
fn copy_value(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    let (node, is_free) = (tree.pick_inner(materials)?, materials.random.one_in(4));
    let fits = |other: &Node| other.span != node.span && (is_free || other.type_name() == node.type_name());
    let other = tree.pick(materials, fits)?;
    match (&node.value, &other.value) {
        (Value::Number(_), Value::Array(items)) => replace(node, items.len().to_string().into()),
        _ if materials.random.one_in(2) => replace(node, tree.changed(other, materials)?),
        _ => replace(node, tree.text(other)),
    }
}

/// Values that are equal change together and stay equal. If a value has no equal, any other one joins it.
fn change_together(tree: &Tree, materials: &mut Materials) -> Option<Vec<Edit>> {
    let mut by_text = BTreeMap::<&[u8], Vec<&Node>>::new();
    tree.values[1..].iter().for_each(|node| by_text.entry(&tree.source[node.span.clone()]).or_default().push(node));
    let sets: Vec<Vec<&Node>> = by_text.into_values().collect();
    // Values that are equal already are likely to be so for a reason.
    let at = materials.random.weighted(sets.iter().map(|set| if set.len() > 1 { 20 } else { 1 }));
    let mut nodes = sets.into_iter().nth(at)?;
    let node = nodes[0];
    if nodes.len() == 1 {
        nodes.push(tree.pick_inner(materials)?);
    }
    let new = if materials.random.one_in(2) { new_value(materials) } else { tree.changed(node, materials)? };
    Some(nodes.into_iter().map(|node| (node.span.clone(), new.clone())).collect())
}
