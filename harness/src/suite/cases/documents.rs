//! Cases that lie in JSON and JSON Lines files, and are picked out by JSONPath.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use bytesize::ByteSize;

use super::{Answer, Found};
use crate::model::case::Data;
use crate::model::json::{self, Query, Value};
use crate::model::text;
use crate::suite::in_place::{Listed, Listing};
use crate::suite::{JsonLayout, Reject};
use crate::system::{files, interrupt, walk};

const SIZE_LIMIT: ByteSize = ByteSize::mib(256);

/// The files of a table. Without `task`, each file's path tells its task.
pub(super) fn list(root: &Path, layout: &JsonLayout, task: Option<&str>) -> Result<Listing> {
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

/// Gives `take` each case of a file. `expects_json` tells that an expected string keeps its quotes.
pub(super) fn read(
    layout: &JsonLayout,
    Listed { id: name, path, .. }: &Listed,
    expects_json: bool,
    take: &mut dyn FnMut(Found) -> Result<()>,
) -> Result<()> {
    let (source, is_lines) = as_one_value(path)?;
    let reader = Reader { layout, expects_json, path, source: &source };
    let (root, elements) = (source.trim_ascii(), Query::parse("$[*]")?);
    let cases = match &layout.each {
        Some(each) if is_lines && !each.starts_with_elements() => {
            let by_line = reader.matches(&elements, root)?.into_iter().map(|line| reader.matches(each, line));
            by_line.collect::<Result<Vec<_>>>()?.concat()
        }
        Some(each) => reader.matches(each, root)?,
        None if root.starts_with('[') => reader.matches(&elements, root)?,
        None => vec![root],
    };
    let each = layout.each.as_ref().unwrap_or(&elements);
    ensure!(
        !cases.is_empty(),
        "{}: nothing matches `{}`; mend the file, or leave it out of `file`",
        path.display(),
        each.text
    );
    for (number, case) in (1..).zip(cases) {
        interrupt::check()?;
        take(reader.case(case, || format!("{name}/{number}"))?)?;
    }
    Ok(())
}

/// The file's JSON, and whether it is JSON Lines. Those are made into one array, with each value on the line that it had.
fn as_one_value(path: &Path) -> Result<(String, bool)> {
    let source = files::read_text(path, SIZE_LIMIT)?;
    let ends = json::value_ends(&source).map_err(|error| {
        let (line, rest) = (text::line_at(source.as_bytes(), error.offset), &source.as_bytes()[error.offset..]);
        anyhow!("{}:{line}: not valid JSON: {}, near {}", path.display(), error.what, text::quoted(rest, 30))
    })?;
    ensure!(!ends.is_empty(), "{} is empty", path.display());
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ends.len() == 1 && ending != "jsonl" && ending != "ndjson" {
        return Ok((source, false));
    }
    let (mut array, mut start) = (String::new(), 0);
    for end in ends {
        array.extend([if start == 0 { "[" } else { "," }, &source[start..end]]);
        start = end;
    }
    Ok((array + "]", true))
}

/// Every value here is a slice of `source`.
struct Reader<'a> {
    layout: &'a JsonLayout,
    expects_json: bool,
    path: &'a Path,
    source: &'a str,
}

impl<'a> Reader<'a> {
    fn error(&self, value: &str, what: &str) -> anyhow::Error {
        let offset = value.as_ptr().addr() - self.source.as_ptr().addr();
        anyhow!("{}:{}: {what}", self.path.display(), text::line_at(self.source.as_bytes(), offset))
    }

    fn matches(&self, query: &Query, root: &'a str) -> Result<Vec<&'a str>> {
        query.matches(root).map_err(|fault| self.error(fault.value, &format!("{}, under `{}`", fault.what, query.text)))
    }

    fn case(&self, case: &'a str, default_id: impl Fn() -> String) -> Result<Found> {
        let optional = |query: &Query| match self.matches(query, case)?[..] {
            [] => Ok(None),
            [value] => Ok(Some(value)),
            _ => Err(self.error(case, &format!("`{}` matches more than one value in this case", query.text))),
        };
        let required = |query: &Query| {
            optional(query)?.ok_or_else(|| self.error(case, &format!("this case has no `{}`", query.text)))
        };
        let must_be_rejected = match &self.layout.reject {
            Reject::All(all) => *all,
            Reject::Where(query) => match optional(query)? {
                None | Some("null" | "false") => false,
                Some("true") => true,
                Some(_) => return Err(self.error(case, &format!("`{}` should be true or false", query.text))),
            },
        };
        let answer = match &self.layout.stdout {
            _ if must_be_rejected => Answer::Rejection,
            Some(query) => Answer::Stdout(bytes(required(query)?, self.expects_json)),
            None => Answer::OfReference,
        };
        let id = self.layout.id.as_ref().map(required).transpose()?;
        let id = id.map_or_else(default_id, |id| text::plain(bytes(id, false).inline().unwrap_or_default()));
        Ok(Found { id, stdin: bytes(required(&self.layout.stdin)?, false), answer })
    }
}

/// A string's text, or any value as compact JSON.
fn bytes(value: &str, as_json: bool) -> Data {
    match (!as_json && value.starts_with('"')).then(|| json::parse(value.as_bytes()).map(|node| node.value)) {
        Some(Ok(Value::String(text))) => (*text).into(),
        _ => json::compact(value.as_bytes()).as_slice().into(),
    }
}
