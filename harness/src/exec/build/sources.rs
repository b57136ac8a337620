//! The files that a program is made from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::Fingerprint;
use crate::exec::fingerprint::State;
use crate::model::hash;
use crate::suite::Program;
use crate::system::walk;

/// The contents of a program's sources at one moment.
pub struct Sources(BTreeMap<PathBuf, Source>);

#[derive(PartialEq)]
struct Source {
    sha256: String,
    changed: SystemTime,
}

/// The files that `sources` matches, those that the last build is known to have read, and, for a
/// program with no build, the files in its folder that `run` names.
pub fn source_files(program: &Program) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in &program.sources {
        files.extend(walk::files_matching(&program.folder, entry)?);
    }
    files.extend(program.files_read_by_build.iter().flat_map(|list| list()));
    files.extend(program.dependencies.iter().flat_map(|install| install.inputs.clone()));
    if program.build.is_none() {
        let named = program.run.0.iter().filter(|word| Path::new(word).is_relative());
        files.extend(named.map(|word| program.folder.join(word)));
    }
    // Going through the components drops each `.`, so that one file has one name.
    Ok(files.iter().filter(|file| file.is_file()).map(|file| file.components().collect()).collect())
}

/// An entry that matches no file would never cause a build, so a stale binary could pass.
pub fn check_sources(program: &Program) -> Result<()> {
    for entry in &program.sources {
        if walk::files_matching(&program.folder, entry)?.is_empty() {
            bail!(
                "`{}` in the sources of {} matches no file: correct it or remove it",
                entry.display(),
                program.name()
            );
        }
    }
    Ok(())
}

impl Sources {
    pub fn of(program: &Program) -> Result<Self> {
        let read = |path: &Path| -> std::io::Result<Source> {
            let changed = State::of(path).ok_or(std::io::ErrorKind::NotFound)?.changed;
            Ok(Source { sha256: hash::of_file(path)?, changed })
        };
        let entry = |path: PathBuf| {
            let source = read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            Ok((path, source))
        };
        source_files(program)?.into_iter().map(entry).collect::<Result<_>>().map(Self)
    }

    pub fn hash(&self) -> String {
        hash_below(self.0.iter(), Path::new(""))
    }

    /// The whole folder cannot be told from the reports and binaries in it, so it gives no fingerprint.
    pub fn fingerprint(&self, program: &Program) -> Fingerprint {
        let is_whole_folder = |entry: &PathBuf| walk::contains(&program.folder.join(entry), &program.folder);
        // What conform writes for a build holds paths, which differ between machines.
        let is_conforms = |path: &Path| path.iter().any(|part| part == ".conform");
        let own = self.0.iter().filter(|(path, _)| !is_conforms(path));
        (!self.0.is_empty() && !program.sources.iter().any(is_whole_folder)).then(|| hash_below(own, &program.folder))
    }

    pub fn are_older_than(&self, moment: SystemTime) -> bool {
        self.0.values().all(|source| source.changed < moment)
    }

    /// The files that were written, made or removed after `before` was taken, at the time `started`.
    pub fn written_since<'a>(&'a self, before: &'a Self, started: SystemTime) -> Vec<&'a Path> {
        let is_written = |path, now: &Source| before.0.get(path).map_or(now.changed >= started, |old| old != now);
        let written = self.0.iter().filter(|(path, now)| is_written(*path, now)).map(|(path, _)| path);
        written.chain(before.0.keys().filter(|path| !path.exists())).map(PathBuf::as_path).collect()
    }
}

fn hash_below<'a>(sources: impl Iterator<Item = (&'a PathBuf, &'a Source)>, folder: &Path) -> String {
    let line = |(path, source): (&PathBuf, &Source)| {
        format!("{:?} {}\n", path.strip_prefix(folder).unwrap_or(path), source.sha256)
    };
    hash::short(sources.map(line).collect::<String>())
}
