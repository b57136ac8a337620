//! Builds a program when the contents of its sources, its command or its outputs have changed.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use super::{Event, Listener};
use crate::process::{self, Command, End, Input, Limits, Request, interrupt};
use crate::suite::{Program, Suite};
use crate::vectors::hex;
use crate::{files, text};

type Attempt = Arc<OnceLock<Result<(), String>>>;

pub struct Builder<'a> {
    suite: &'a Suite,
    notify: Listener,
    /// By [`identity`]: each build is tried once in a run, whoever asks.
    attempts: Mutex<HashMap<String, Attempt>>,
}

impl<'a> Builder<'a> {
    pub fn new(suite: &'a Suite, notify: Listener) -> Self {
        Self { suite, notify, attempts: Mutex::default() }
    }

    pub fn ready(&self, program: &Program) -> Result<()> {
        if let Some(words) = &program.build {
            let attempt = Attempt::clone(self.attempts.lock().unwrap().entry(identity(program)).or_default());
            let build = || self.build(program, &program.command(words.0.clone())).map_err(|error| format!("{error:#}"));
            attempt.get_or_init(build).clone().map_err(|message| anyhow!(message))?;
        }
        if program.run.0[0].contains("{task}") { Ok(()) } else { require(program, &program.with("", [])) }
    }

    pub fn ready_tool(&self, program: &Program) -> Result<()> {
        if let Ok(reference) = self.suite.reference() {
            self.ready(reference)?;
        }
        self.ready(program)
    }

    fn build(&self, program: &Program, command: &Command) -> Result<()> {
        let stamp_path = self.suite.state("builds")?.join(identity(program));
        let _held = lock(&stamp_path.with_extension("lock"))?;
        let sources = hash_sources(program, command)?;
        let stamp = || format!("{sources}\n{}", describe_outputs(program));
        if !program.sources.is_empty() && fs::read_to_string(&stamp_path).is_ok_and(|old| old == stamp()) {
            return Ok(());
        }
        // A build that fails halfway leaves outputs that match no sources.
        let _ = fs::remove_file(&stamp_path);
        require(program, command)?;
        (self.notify)(Event::Building(&program.name));
        let outcome = process::run(command, &Request::new(Input::Bytes(b""), Limits::TOOL))?;
        if outcome.end != End::Exit(0) {
            let words = [outcome.stdout, outcome.stderr].concat();
            bail!("{} failed to build: `{command}` {}\n{}", program.name, outcome.end, abridged(&words));
        }
        files::replace(&stamp_path, stamp().as_bytes())
    }
}

/// Tells programs apart even if they share a name, as an oracle and an implementation may.
fn identity(program: &Program) -> String {
    hex(&Sha256::digest(format!("{:?}", (&program.name, &program.run.0)))[..8])
}

fn require(program: &Program, command: &Command) -> Result<()> {
    if command.locate().is_some() {
        return Ok(());
    }
    let wanted = &command.words[0];
    let advice = match &program.install {
        Some(advice) => advice.as_str(),
        None if wanted.contains('/') => "make that file, or correct the command",
        None => "install it, and put it on PATH",
    };
    bail!("{} needs `{wanted}`, which was not found or is not executable: {advice}", program.name)
}

/// Waits for any other run that is building the same program.
fn lock(path: &Path) -> Result<File> {
    let file = File::create(path).with_context(|| files::cannot_write(path))?;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
            Err(TryLockError::Error(error)) => return Err(error).context("cannot lock a build"),
        }
        interrupt::check()?;
    }
}

fn hash_sources(program: &Program, command: &Command) -> Result<String> {
    let is_cache = |entry: &DirEntry| {
        let by_name = [".git", ".conform", "__pycache__"].iter().any(|name| entry.file_name() == *name);
        entry.depth() > 0 && entry.file_type().is_dir() && (by_name || entry.path().join("CACHEDIR.TAG").exists())
    };
    let mut hasher = Sha256::new_with_prefix(serde_json::to_vec(command)?);
    for source in &program.sources {
        let walk = WalkDir::new(program.folder.join(source)).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_cache(entry)) {
            // A missing source is a change like any other; whether it matters is for the build to say.
            let Ok(entry) = entry else {
                hasher.update(b"unreadable");
                continue;
            };
            if entry.file_type().is_file() {
                let contents =
                    fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
                hasher.update(format!("{:?} {}\n", entry.path(), contents.len()));
                hasher.update(contents);
            }
        }
    }
    Ok(hex(&hasher.finalize()))
}

/// The state of the paths that `run` names, so that a deleted or replaced binary is built again.
fn describe_outputs(program: &Program) -> String {
    let describe = |word: &String| match fs::metadata(program.folder.join(word)) {
        Ok(file) if file.is_file() => {
            format!("{} {}.{}\n", file.len(), file.mtime(), file.mtime_nsec())
        }
        Ok(_) => "folder\n".to_owned(),
        Err(_) => "none\n".to_owned(),
    };
    program.run.0.iter().map(describe).collect()
}

/// The start and the end of a compiler's output.
fn abridged(words: &[u8]) -> String {
    const KEPT: usize = 3000;
    if words.len() <= 2 * KEPT {
        return String::from_utf8_lossy(words).into_owned();
    }
    let (head, tail) = (text::char_start(words, KEPT), text::char_start(words, words.len() - KEPT));
    format!("{}\n...\n{}", String::from_utf8_lossy(&words[..head]), String::from_utf8_lossy(&words[tail..]))
}
