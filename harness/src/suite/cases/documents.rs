//! Files that hold many cases, which are picked out by JSONPath.

use std::path::Path;

use anyhow::{Result, ensure};
use bytesize::ByteSize;

use super::formats::{Document, Shape};
use super::reader::Reader;
use super::scope::Scope;
use super::{Answer, Found};
use crate::model::json::Query;
use crate::model::text;
use crate::suite::DocumentLayout;
use crate::suite::in_place::{Listed, Listing};
use crate::system::{interrupt, walk};

/// Each case has its own copy of what it inherits, so a small file may stand for a great deal.
const MOST_BYTES: ByteSize = ByteSize::gib(1);

/// The files of a table. Without `task`, each file's path tells its task.
pub(super) fn list(root: &Path, layout: &DocumentLayout, task: Option<&str>) -> Result<Listing> {
    let glob_of = |task: &str| layout.file.replace("{task}", task);
    let task_in = walk::slot_reader(root, &layout.file, "{task}")?;
    let mut listing = Listing::new();
    for path in walk::every_file_matching(root, glob_of(task.unwrap_or("?*")).as_ref())? {
        let Some(task) = task.map(str::to_owned).or_else(|| task_in(&path)) else { continue };
        let start = root.join(walk::split_glob(glob_of(&task).as_ref()).0);
        let below = path.strip_prefix(&start).ok().filter(|below| !below.as_os_str().is_empty());
        let name = below.or(path.file_name().map(Path::new)).unwrap_or(&path).with_extension("");
        let id = text::plain(name.as_os_str().as_encoded_bytes());
        listing.entry(task).or_default().push(Listed { id, path, answer: None });
    }
    Ok(listing)
}

/// Gives `take` each case of a file. `expects_json` tells that outputs are compared as JSON.
pub(super) fn read(
    layout: &DocumentLayout,
    Listed { id: name, path, .. }: &Listed,
    expects_json: bool,
    take: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<()> {
    let document = Document::read(path, layout)?;
    let reader =
        Reader { layout, expects_json: expects_json && document.shape != Shape::Rows, path, document: &document };
    let (root, elements) = (document.json.trim_ascii(), Query::parse("$[*]")?);
    let (first, inner) = layout.each.split_first().map_or((None, &[][..]), |(first, inner)| (Some(first), inner));
    let outermost = match first {
        Some(each) if document.shape != Shape::Value && !each.starts_with_elements() => {
            let by_value = matches(&reader, &elements, root)?.into_iter().map(|value| matches(&reader, each, value));
            by_value.collect::<Result<Vec<_>>>()?.concat()
        }
        Some(each) => matches(&reader, each, root)?,
        None if root.starts_with('[') => matches(&reader, &elements, root)?,
        None => vec![root],
    };
    let (mut count, mut bytes) = (0, 0);
    let mut take_case = |case: &Scope| {
        interrupt::check()?;
        count += 1;
        let found = reader.case(case, || format!("{name}/{count}"))?;
        bytes += found.stdin.len() + if let Answer::Stdout(stdout) = &found.answer { stdout.len() } else { 0 };
        ensure!(bytes <= MOST_BYTES.0, reader.error(case.value, &format!("the cases take more than {MOST_BYTES}")));
        take(found)
    };
    outermost.iter().try_for_each(|value| descend(&reader, &Scope::new(value, None), inner, &mut take_case))?;
    let unmatched = if outermost.is_empty() { first } else { inner.last() }.unwrap_or(&elements);
    let complaint = format!("nothing matches `{}`; mend the file, or leave it out of `file`", unmatched.text);
    ensure!(count > 0, reader.error(root, &complaint));
    Ok(())
}

fn matches<'d>(reader: &Reader, path: &Query, root: &'d str) -> Result<Vec<&'d str>> {
    path.matches(root).map_err(|fault| reader.fault(&fault, path, root))
}

/// Gives `take` each case that the paths in `each` lead to from `group`.
fn descend(reader: &Reader, group: &Scope, each: &[Query], take: &mut dyn FnMut(&Scope) -> Result<()>) -> Result<()> {
    let Some((path, inner)) = each.split_first() else { return take(group) };
    let values = matches(reader, path, group.value)?;
    // An empty list hides no case, but a misspelled key would.
    if values.is_empty() && !path.reaches_its_list(group.value) {
        return Err(reader.error(group.value, &format!("nothing matches `{}` in this group", path.text)));
    }
    values.into_iter().try_for_each(|value| descend(reader, &Scope::new(value, Some(group)), inner, take))
}
