//! The list that a table's `only` names: a path on each line, relative to the list.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use bytesize::ByteSize;

use super::template::{Template, tidy};
use crate::system::{files, interrupt};

const SIZE_LIMIT: ByteSize = ByteSize::mib(64);

/// The files that the list names, spelled as the templates spell them. Some may belong to other tables, or to none.
pub(super) fn paths(list: &Path, templates: &[Template]) -> Result<Vec<PathBuf>> {
    let (folder, mut paths) = (list.parent().unwrap_or(list), Vec::new());
    for (number, line) in (1..).zip(files::read_text(list, SIZE_LIMIT)?.replace("\r\n", "\n").split(['\n', '\r'])) {
        interrupt::check()?;
        let (bare, place) = (line.trim(), || format!("{}:{number}", list.display()));
        let spellings = [Some(line.into()), unquoted(bare), Some(bare.trim_matches('"').replace('\\', "/").into())];
        let candidates = spellings.into_iter().flatten().map(|name: OsString| tidy(&folder.join(name)));
        let path = match candidates.into_iter().find(|path| path.exists()) {
            _ if bare.is_empty() => continue,
            Some(path) => path,
            None if bare.starts_with('#') => continue,
            None => bail!("{}: {bare} is missing; each line is a path from {}", place(), folder.display()),
        };
        let is_known = templates.iter().any(|template| template.fit(&path).is_some());
        let respelled = templates.iter().filter(|_| !is_known).find_map(|template| template.respell(&path));
        let path = respelled.unwrap_or(path);
        if path.is_dir() {
            let holds_cases = templates.iter().any(|template| template.could_lie_in(&path));
            ensure!(!holds_cases, "{}: {bare} is a folder; list its files", place());
        } else {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// The name that Git writes as `"caf\303\251"`.
fn unquoted(line: &str) -> Option<OsString> {
    let (mut rest, mut name) = (line.strip_prefix('"')?.strip_suffix('"')?, Vec::new());
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (byte, length) = match br#"abtnvfr"\"#.iter().position(|letter| Some(letter) == escaped.as_bytes().first())
        {
            Some(at) => (b"\x07\x08\t\n\x0b\x0c\r\"\\"[at], 1),
            None => (u8::from_str_radix(escaped.get(..3)?, 8).ok()?, 3),
        };
        name.extend(plain.bytes().chain([byte]));
        rest = &escaped[length..];
    }
    name.extend(rest.bytes());
    Some(OsString::from_vec(name))
}
