//! Each language's coverage tool: how a program is made to use it, and how its files are read.

mod cuts;
mod gcov;
mod go;
mod go_overlay;
mod java;
mod rust;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bytesize::ByteSize;

pub use cuts::Cuts;

use super::{Coverage, Job, Lines, lcov};
use crate::exec::build::{self, Builder};
use crate::model::command::Command;
use crate::suite::{Program, ProgramId, Role, Words};
use crate::system::{files, walk};

const LCOV_SLOT: &str = "{lcov}";
/// Python, Node and Java run with a file of ours. It writes LCOV to the file that this variable names, with
/// a `TN:` line before each part.
const LCOV_VARIABLE: &str = "CONFORM_LCOV";
const UNREACHED_VARIABLE: &str = "CONFORM_LCOV_UNREACHED";

pub enum Tool {
    /// The user's own command, which writes LCOV.
    Command,
    Python,
    Node,
    Java,
    Go(go::Covdata),
    Rust(rust::Llvm),
    Gcov,
}

/// Makes the instrumented form of `program`, which has been built.
pub fn instrument(builder: &Builder, program: &Program) -> Result<(Program, Tool)> {
    if !Coverage::is_offered(program) {
        bail!("it has no `source` and no `coverage` command; give it one in the manifest");
    }
    let mut new = Program {
        id: ProgramId { role: Role::Solution, name: format!("{} for coverage", program.name()).into() },
        folder: program.folder.clone(),
        stack: program.stack,
        run: program.coverage.clone().unwrap_or(program.run.clone()),
        task_argument: Some(program.takes_task_argument()),
        serve: program.serve,
        env: program.env.clone(),
        unset: program.unset.clone(),
        install: program.install.clone(),
        ..Program::default()
    };
    let compiler = program.build.as_ref().filter(|_| program.coverage.is_none()).map(|build| name_of(&build.0[0]));
    let starts = |name: &str| new.run.0.iter().position(|word| name_of(word).starts_with(name));
    let runtime = ["python", "node", "java"].into_iter().filter_map(|name| Some((starts(name)?, name))).min();
    let root = &builder.suite.root;
    let tool = match (compiler, runtime) {
        _ if new.run.0.iter().any(|word| word.contains(LCOV_SLOT)) => Tool::Command,
        (Some("go"), _) => Tool::Go(go::instrument(program, &mut new)?),
        (Some("rustc" | "cargo"), _) => Tool::Rust(rust::instrument(program, &mut new)?),
        (Some("cc" | "c++"), _) => gcov::instrument(program, &mut new).map(|()| Tool::Gcov)?,
        (_, Some((at, "python"))) => scripts::python(&mut new, at, root).map(|()| Tool::Python)?,
        (_, Some((at, "node"))) => scripts::node(&mut new, at, root).map(|()| Tool::Node)?,
        (_, Some((at, _))) => java::instrument(program, &mut new, at, root).map(|()| Tool::Java)?,
        _ => bail!("its `coverage` command needs {LCOV_SLOT}, as it does not start Python, Node or Java"),
    };
    if new.build.is_some() {
        let read = build::source_files(program)?;
        new.sources.clone_from(&program.sources);
        new.files_read_by_build = Some(Box::new(move || read.clone()));
    }
    builder.ready(&new)?;
    Ok((new, tool))
}

fn name_of(word: &str) -> &str {
    word.rsplit('/').next().unwrap_or(word)
}

/// The folder in which the real build of `program` leaves it, and one for the instrumented build.
fn folders(program: &Program) -> Result<(&str, String)> {
    let (real, _) = program.run.0[0].rsplit_once('/').context("its build has no folder")?;
    let real = real.strip_suffix("/release").unwrap_or(real);
    let apart = format!("{real}/coverage");
    fs::create_dir_all(&apart)?;
    Ok((real, apart))
}

/// Gives `new` the build of `program` with more `flags`, and with a folder of its own for what that writes.
fn build_apart(program: &Program, new: &mut Program, flags: &[&str]) -> Result<()> {
    let (real, apart) = folders(program)?;
    let moved = |word: &String| word.strip_prefix(real).map_or(word.clone(), |rest| format!("{apart}{rest}"));
    let flagged = |build: &Words| {
        // An optimizer merges lines.
        let mut words: Vec<String> = build.0.iter().filter(|word| !word.starts_with("-O")).map(moved).collect();
        let at = words.iter().position(|word| word == "build").unwrap_or(0) + 1;
        words.splice(at..at, flags.iter().map(|&flag| flag.to_owned()));
        Words(words)
    };
    new.run = Words(program.run.0.iter().map(moved).collect());
    (new.build, new.second_build) = (program.build.as_ref().map(flagged), program.second_build.as_ref().map(flagged));
    Ok(())
}

/// What a tool prints when it is run as `program` would be.
fn output(program: &Program, words: &[&str]) -> Result<String> {
    let printed = program.command(words.iter().map(|&word| word.to_owned()).collect()).output()?;
    Ok(String::from_utf8_lossy(&printed).trim_end().to_owned())
}

fn files_ending(folder: &Path, ending: &str) -> Vec<PathBuf> {
    walk::files_below(folder).into_iter().filter(|file| file.extension().is_some_and(|own| own == ending)).collect()
}

fn lcov_file(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number}.lcov"))
}

impl Tool {
    /// Whether a running process can be told to write its lines so far, and to start counting afresh.
    pub fn can_cut(&self) -> bool {
        matches!(self, Self::Python | Self::Node | Self::Java)
    }

    /// Whether a program can end without its tool having a last word, as `Runtime.halt` does.
    pub fn may_skip_exit(&self) -> bool {
        matches!(self, Self::Java)
    }

    pub fn counts_blocks(&self) -> bool {
        matches!(self, Self::Node | Self::Go(_) | Self::Rust(_))
    }

    pub fn may_build(&self) -> bool {
        matches!(self, Self::Command)
    }

    /// Makes `command` write into `folder`, as the process with this `number` there.
    pub fn aim(&self, mut command: Command, job: Job, folder: &Path, number: usize) -> Command {
        let (lcov, folder) = (lcov_file(folder, number).display().to_string(), folder.display().to_string());
        command.words.iter_mut().for_each(|word| *word = word.replace(LCOV_SLOT, &lcov));
        let variables = match self {
            Self::Command => vec![],
            Self::Go(_) => vec![("GOCOVERDIR", folder)],
            Self::Rust(_) => vec![("LLVM_PROFILE_FILE", format!("{folder}/%m.profraw"))],
            Self::Gcov => vec![("GCOV_PREFIX", folder), ("GCOV_PREFIX_STRIP", "999".to_owned())],
            _ => vec![(LCOV_VARIABLE, lcov), (UNREACHED_VARIABLE, job.wants_unreached.to_string())],
        };
        command.env.extend(variables.into_iter().map(|(name, value)| (name.to_owned(), value)));
        command
    }

    /// Whether that process left the LCOV that it owes. The compilers' tools write files of their own.
    pub fn has_written(&self, folder: &Path, number: usize) -> bool {
        matches!(self, Self::Go(_) | Self::Rust(_) | Self::Gcov) || lcov_file(folder, number).is_file()
    }

    /// The lines that processes of `program` wrote into `folder`, in parts, and under the tool's names for files.
    pub fn read(&self, program: &Program, folder: &Path) -> Result<Vec<Lines>> {
        match self {
            Self::Go(covdata) => return Ok(vec![covdata.read(program, folder)?]),
            Self::Rust(llvm) => return Ok(vec![llvm.read(program, folder)?]),
            Self::Gcov => return Ok(vec![gcov::read(program, folder)?]),
            _ => {}
        }
        let mut parts = Vec::new();
        for file in files_ending(folder, "lcov") {
            let text = String::from_utf8_lossy(&files::read(&file, ByteSize::gib(1))?).into_owned();
            if self.can_cut() {
                // A process that was killed may have left its last part unfinished.
                parts.extend(text.split("TN:\n").skip(1).map_while(|part| lcov::parse(part).ok()));
                continue;
            }
            let lines = lcov::parse(&text).context("its `coverage` command wrote bad LCOV")?;
            anyhow::ensure!(lines.all().next().is_some(), "its `coverage` command wrote LCOV that has no lines");
            parts.push(lines);
        }
        Ok(parts)
    }
}
