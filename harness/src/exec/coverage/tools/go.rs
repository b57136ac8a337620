//! `go build -cover`, whose counters `go tool covdata` reads.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{build_apart, folders, go_overlay, output};
use crate::exec::coverage::Lines;
use crate::exec::languages::utf8;
use crate::suite::Program;

const LIST_PACKAGES: &str = "-f={{if not .Standard}}{{.ImportPath}} {{.Dir}}{{end}}";

pub struct Covdata {
    executable: String,
    /// The folder of each package, by its import path.
    folders: HashMap<String, PathBuf>,
    /// The source for which each of an overlay's files stands.
    names: HashMap<PathBuf, PathBuf>,
}

pub fn instrument(program: &Program, new: &mut Program) -> Result<Covdata> {
    let build: Vec<&str> = program.build.iter().flat_map(|build| &build.0).map(String::as_str).collect();
    let at = build.windows(2).position(|pair| pair == ["build", "-o"]).context("it has no build")?;
    let (go, arguments) = (&build[..at], &build[at + 3..]);
    let listed = output(program, &[go, &["list", "-deps", LIST_PACKAGES], arguments].concat())?;
    let packages: BTreeMap<&str, &str> = listed.lines().filter_map(|line| line.split_once(' ')).collect();
    let covered = format!("-coverpkg={}", packages.keys().copied().collect::<Vec<_>>().join(","));
    let (overlay, (_, folder)) = (arguments.iter().find_map(|word| word.strip_prefix("-overlay=")), folders(program)?);
    let (flag, names) = overlay.map(|file| go_overlay::prepare(file.as_ref(), folder.as_ref())).transpose()?.unzip();
    let flags: Vec<&str> = ["-covermode=count", &covered].into_iter().chain(flag.as_deref()).collect();
    build_apart(program, new, &flags)?;
    Ok(Covdata {
        executable: output(program, &[go, &["tool", "-n", "covdata"]].concat()).context("install Go 1.20 or later")?,
        folders: packages.into_iter().map(|(package, folder)| (package.to_owned(), folder.into())).collect(),
        names: names.unwrap_or_default(),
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
            let file = in_package.or_else(|| self.names.get(Path::new(name)).cloned()).unwrap_or(name.into());
            let counts = lines.0.entry(file).or_default();
            // The line of an `if` ends one block and starts another.
            for line in first..=last {
                counts.entry(line).and_modify(|known| *known = count.max(*known)).or_insert(count);
            }
        }
        // The adapter lies in the overlay alone.
        lines.0.retain(|file, _| file.is_file());
        Ok(lines)
    }
}

/// The file, the first and last line, and the count of a row such as `a/b.go:3.14,5.2 1 7`.
fn block(row: &str) -> Option<(&str, u32, u32, u64)> {
    let (file, numbers) = row.rsplit_once(':')?;
    let [first, _, last, _, _, count] = numbers.split(['.', ',', ' ']).collect::<Vec<_>>()[..] else { return None };
    Some((file, first.parse().ok()?, last.parse().ok()?, count.parse().ok()?))
}
