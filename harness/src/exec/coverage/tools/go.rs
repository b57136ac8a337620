//! `go build -cover`, whose counters `go tool covdata` reads.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{build_apart, output};
use crate::exec::coverage::Lines;
use crate::exec::languages::utf8;
use crate::suite::Program;

const LIST_PACKAGES: &str = "-f={{if not .Standard}}{{.ImportPath}} {{.Dir}}{{end}}";

pub struct Covdata {
    executable: String,
    /// The folder of each package, by its import path.
    folders: HashMap<String, PathBuf>,
}

pub fn instrument(program: &Program, new: &mut Program) -> Result<Covdata> {
    let target = program.build.as_ref().and_then(|build| build.0.last()).context("it has no build")?;
    let listed = output(program, &["go", "list", "-deps", LIST_PACKAGES, target])?;
    let packages: BTreeMap<&str, &str> = listed.lines().filter_map(|line| line.split_once(' ')).collect();
    let covered = format!("-coverpkg={}", packages.keys().copied().collect::<Vec<_>>().join(","));
    build_apart(program, new, &["-cover", "-covermode=count", &covered])?;
    Ok(Covdata {
        executable: output(program, &["go", "tool", "-n", "covdata"]).context("install Go 1.20 or later")?,
        folders: packages.into_iter().map(|(package, folder)| (package.to_owned(), folder.into())).collect(),
    })
}

impl Covdata {
    pub fn read(&self, program: &Program, folder: &Path) -> Result<Lines> {
        let profile = folder.join("profile");
        output(program, &[&self.executable, "textfmt", "-i", utf8(folder)?, "-o", utf8(&profile)?])?;
        let mut lines = Lines::default();
        for (name, first, last, count) in std::fs::read_to_string(profile)?.lines().filter_map(block) {
            let in_package =
                name.rsplit_once('/').and_then(|(package, file)| Some(self.folders.get(package)?.join(file)));
            let counts = lines.0.entry(in_package.unwrap_or(name.into())).or_default();
            // The line of an `if` ends one block and starts another.
            for line in first..=last {
                counts.entry(line).and_modify(|known| *known = count.max(*known)).or_insert(count);
            }
        }
        Ok(lines)
    }
}

/// The file, the first and last line, and the count of a row such as `a/b.go:3.14,5.2 1 7`.
fn block(row: &str) -> Option<(&str, u32, u32, u64)> {
    let (file, numbers) = row.rsplit_once(':')?;
    let [first, _, last, _, _, count] = numbers.split(['.', ',', ' ']).collect::<Vec<_>>()[..] else { return None };
    Some((file, first.parse().ok()?, last.parse().ok()?, count.parse().ok()?))
}
