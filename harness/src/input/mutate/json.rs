//! Changes to a JSON input. All but the last leave it JSON, and most leave each value its type.

use super::{Materials, text, values};
use crate::input::edits::{Edit, edited};
use crate::input::form;
use crate::model::json::{self, Node, Value};

/// An input, and all the values in it.
pub struct Tree<'a> {
    source: &'a [u8],
    nodes: Vec<&'a Node<'a>>,
}

pub type JsonChange = fn(&Tree, &mut Materials) -> Option<Edit>;

/// Each with its weight.
pub const CHANGES: [(u64, JsonChange); 10] = [
    (24, change_string),
    (20, replace_number),
    (10, resize_array),
    (5, make_empty),
    (4, change_members),
    (3, borrow_value),
    (2, change_key),
    (2, flip_truth),
    (2, change_type),
    (1, |tree, materials| Some((0..tree.source.len(), text::damage(tree.source, materials)?))),
];

pub fn apply(change: JsonChange, input: &[u8], materials: &mut Materials) -> Option<Vec<u8>> {
    let root = form::as_json(input)?;
    Some(edited(input, vec![change(&Tree::of(input, &root), materials)?]))
}

impl<'a> Tree<'a> {
    fn of(source: &'a [u8], root: &'a Node<'a>) -> Self {
        let (mut nodes, mut pending) = (Vec::new(), vec![root]);
        while let Some(node) = pending.pop() {
            nodes.push(node);
            match &node.value {
                Value::Array(items) => pending.extend(items),
                Value::Object(members) => pending.extend(members.iter().map(|(_, value)| value)),
                _ => {}
            }
        }
        Self { source, nodes }
    }

    /// A value of one of these types, as [`Node::type_name`] calls them.
    fn pick(&self, types: &[&str], materials: &mut Materials) -> Option<&'a Node<'a>> {
        let fitting: Vec<&Node> = self.nodes.iter().copied().filter(|node| types.contains(&node.type_name())).collect();
        materials.random.pick(&fitting).copied()
    }

    fn text(&self, node: &Node) -> Vec<u8> {
        self.source[node.span.clone()].to_vec()
    }
}

/// A changed string, written with or without escapes for what is beyond ASCII.
fn changed_string(node: &Node, materials: &mut Materials) -> Option<Vec<u8>> {
    // The first three changes add what differs between languages, and get most of the draws.
    let most = if materials.random.one_in(2) { 3 } else { text::FOR_STRINGS };
    let changed = (text::CHANGES[materials.random.below(most)].1)(node.text(), materials)?;
    let quoted = json::quote(str::from_utf8(&changed).ok()?);
    let escape = |c: char| {
        if c.is_ascii() {
            c.to_string()
        } else {
            c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect()
        }
    };
    Some(if materials.random.one_in(5) { quoted.chars().map(escape).collect::<String>() } else { quoted }.into_bytes())
}

fn change_string(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let node = tree.pick(&["string"], materials)?;
    Some((node.span.clone(), changed_string(node, materials)?))
}

fn change_key(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let Value::Object(members) = &tree.pick(&["object"], materials)?.value else { return None };
    let (key, _) = materials.random.pick(members)?;
    Some((key.span.clone(), changed_string(key, materials)?))
}

fn replace_number(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let node = tree.pick(&["number"], materials)?;
    Some((node.span.clone(), values::number(str::from_utf8(node.scalar()?).ok()?, materials.random).into_bytes()))
}

/// Drops, repeats, swaps or reverses the entries of an array or an object.
fn rearranged(mut entries: Vec<Vec<u8>>, materials: &mut Materials) -> Option<Vec<u8>> {
    let [at, other] = [(); 2].map(|()| materials.random.below(entries.len()));
    let entry = entries.get(at)?.clone();
    match materials.random.below(6) {
        0 | 1 => drop(entries.remove(at)),
        2 => entries = vec![entry],
        3 => entries.reverse(),
        _ => entries.insert(other, entry),
    }
    Some(entries.join(&b','))
}

fn resize_array(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let node = tree.pick(&["array"], materials)?;
    let Value::Array(items) = &node.value else { return None };
    let mut entries: Vec<Vec<u8>> = items.iter().map(|item| tree.text(item)).collect();
    // A changed copy of an element gives two that are nearly equal, which is where orders differ.
    if let Some(item) = materials.random.pick(items).filter(|item| item.type_name() == "string") {
        entries.extend(changed_string(item, materials).filter(|_| materials.random.one_in(2)));
    }
    Some((node.span.start + 1..node.span.end - 1, rearranged(entries, materials)?))
}

fn change_members(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let node = tree.pick(&["object"], materials)?;
    let Value::Object(members) = &node.value else { return None };
    let entries = members.iter().map(|(key, value)| tree.source[key.span.start..value.span.end].to_vec()).collect();
    Some((node.span.start + 1..node.span.end - 1, rearranged(entries, materials)?))
}

fn make_empty(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let types: &[&str] = if materials.random.one_in(2) { &["array"] } else { &["string", "object"] };
    let span = &tree.pick(types, materials)?.span;
    Some((span.start + 1..span.end - 1, Vec::new()))
}

fn borrow_value(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let (node, source) = (*materials.random.pick(&tree.nodes)?, materials.other_input);
    let root = form::as_json(source)?;
    let other = Tree::of(source, &root);
    Some((node.span.clone(), other.text(other.pick(&[node.type_name()], materials)?)))
}

fn flip_truth(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let node = tree.pick(&["boolean"], materials)?;
    Some((node.span.clone(), if matches!(node.value, Value::Bool(true)) { "false" } else { "true" }.into()))
}

fn change_type(tree: &Tree, materials: &mut Materials) -> Option<Edit> {
    let node = materials.random.pick(tree.nodes.get(1..)?)?;
    Some((node.span.clone(), materials.random.text(&["null", "null", "0", "\"\"", "\"1\"", "true", "[]", "{}"]).into()))
}
