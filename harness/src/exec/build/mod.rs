//! Makes programs ready to run. A program is built again unless its stamp shows that its sources,
//! the suite's other files, its toolchain and its outputs are as the last build left them.

mod install;
mod outputs;
mod sources;
mod stamp;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Once, OnceLock};
use std::time::SystemTime;

use anyhow::{Result, anyhow, bail, ensure};

pub use sources::{check_sources, source_files};

use crate::exec::events::{Event, Listener};
use crate::exec::fingerprint::{self, Inputs};
use crate::exec::languages::bytecode;
use crate::exec::process::{self, Input, Request};
use crate::model::command::Command;
use crate::model::limits::Limits;
use crate::model::outcome::End;
use crate::model::{hash, text};
use crate::suite::{Program, ProgramId, Role, Suite, cases};
use crate::system::lock;
use outputs::{Claims, Outputs};
use sources::Sources;
use stamp::Stamp;

/// A hash of a program's source files, which is the same on any machine. There is none if they are
/// not known, or if they are mixed up with files that a build or a run writes.
pub type Fingerprint = Option<String>;

const SHELLS: [&str; 2] = ["sh", "bash"];

type Attempt = Arc<OnceLock<Result<Fingerprint, String>>>;

pub struct Builder<'a> {
    pub(super) suite: &'a Suite,
    events: Listener,
    ignores_stamps: bool,
    /// Each program is made ready once, whoever asks.
    attempts: Mutex<HashMap<ProgramId, Attempt>>,
    /// The builds that have succeeded, each with the time it began. Programs that share one need it only once.
    finished: Mutex<HashMap<Command, SystemTime>>,
    claims: Claims,
    inputs: OnceLock<Mutex<Inputs>>,
    bytecode_checked: Once,
}

impl<'a> Builder<'a> {
    pub fn new(suite: &'a Suite, events: Listener, ignores_stamps: bool) -> Self {
        Self {
            suite,
            events,
            ignores_stamps,
            attempts: Mutex::default(),
            finished: Mutex::default(),
            claims: Claims::new(suite),
            inputs: OnceLock::new(),
            bytecode_checked: Once::new(),
        }
    }

    /// Builds `program` if it needs it, and checks that it can be started.
    pub fn ready(&self, program: &Program) -> Result<Fingerprint> {
        let attempt = Attempt::clone(self.attempts.lock().unwrap().entry(program.id.clone()).or_default());
        let prepare = || self.prepare(program).map_err(|error| format!("{error:#}"));
        let fingerprint = attempt.get_or_init(prepare).clone().map_err(|message| anyhow!(message))?;
        self.claims.check(program)?;
        Ok(fingerprint)
    }

    /// What shards must agree on beside each program's [`Fingerprint`], as an entry of a plan's `sources`.
    /// Ask for it once the programs are built.
    pub fn shared_sources(&self) -> (String, String) {
        ("the suite's programs".to_owned(), fingerprint::of_checkout(self.suite))
    }

    /// Makes ready a generator, an oracle or the like, which may be made by the reference's build.
    pub fn ready_helper(&self, program: &Program) -> Result<()> {
        if let Ok(reference) = self.suite.reference() {
            self.ready(reference)?;
        }
        self.ready(program).map(drop)
    }

    /// The reference, built.
    pub fn reference(&self) -> Result<&'a Program> {
        let reference = self.suite.reference()?;
        self.ready(reference).map(|_| reference)
    }

    fn prepare(&self, program: &Program) -> Result<Fingerprint> {
        if let Some(why) = &program.unusable {
            bail!("{why}");
        }
        if !matches!(program.id.role, Role::Solution | Role::WarmServer) && self.suite.manifest.is_file() {
            self.bytecode_checked.call_once(|| bytecode::remove_outdated(&fingerprint::listed_files(self.suite)));
        }
        bytecode::remove_outdated(&bytecode::modules_near(
            &program.command(program.run.0.clone()),
            source_files(program)?,
        ));
        if let Some(dependencies) = &program.dependencies {
            install::ensure_done(program, dependencies, &self.events)?;
        }
        let fingerprint = match &program.build {
            Some(words) => self.build_if_stale(program, &program.command(words.0.clone()))?,
            None => Sources::of(program)?.fingerprint(program),
        };
        if !program.run.0[0].contains("{task}") {
            require(program, &program.with("", []))?;
        }
        if let Some(warm) = program.warm.as_ref().filter(|warm| warm.is_on())
            && warm.build.as_ref().is_some_and(|server| self.ready(server).is_err())
        {
            warm.turn_off();
        }
        Ok(fingerprint)
    }

    fn build_if_stale(&self, program: &Program, command: &Command) -> Result<Fingerprint> {
        let inputs = self.inputs_of(program);
        let _turn = self.claims.take_turn(program);
        let _lock = lock::file(&self.lock_path(program, command)?)?;
        let path = stamp::path(self.suite, program)?;
        let tasks =
            if program.has_task_slot() { cases::task_names(self.suite).unwrap_or_default() } else { Vec::new() };
        let (setup, sources) = (stamp::setup(program, command)?, Sources::of(program)?);
        let is_current = |old: &Stamp| {
            let same_inputs = !program.sources.is_empty() && old.setup == setup && old.sources == sources.hash();
            let same_inputs =
                same_inputs && old.other_inputs == inputs.map(|inputs| inputs.lock().unwrap().hash(self.suite));
            same_inputs && !self.ignores_stamps && old.outputs.are_unchanged()
        };
        let stamp = match Stamp::read(&path).filter(is_current) {
            Some(current) => Some(current),
            None => {
                // A build that fails halfway leaves outputs that match no sources.
                let _ = std::fs::remove_file(&path);
                let stamp = self.build(program, command, sources, setup, &tasks)?;
                stamp.iter().try_for_each(|stamp| stamp.write(&path))?;
                stamp
            }
        };
        self.claims.claim(program, &tasks);
        Ok(stamp.and_then(|stamp| stamp.fingerprint))
    }

    /// The suite's files, if the build of `program` may read any of them. What conform builds from one
    /// source file needs none, since its compiler lists the files that it read.
    fn inputs_of(&self, program: &Program) -> Option<&Mutex<Inputs>> {
        let may_read_any = program.files_read_by_build.is_none() && program.id.role != Role::WarmServer;
        may_read_any.then(|| self.inputs.get_or_init(|| Inputs::of(self.suite).into()))
    }

    /// Builds that start the same tool take turns, within a run and between runs: `make a` and `make b`
    /// may both write `common.o`. A shell can do anything, so its builds wait only for the same command.
    /// What conform builds from one source file has a folder of its own.
    fn lock_path(&self, program: &Program, command: &Command) -> Result<PathBuf> {
        let is_independent = program.files_read_by_build.is_some() || SHELLS.contains(&&*command.words[0]);
        let words = if is_independent { &command.words[..] } else { &command.words[..1] };
        Ok(self.suite.state("builds")?.join(hash::short(format!("{words:?}"))).with_extension("lock"))
    }

    /// Runs the build, and returns a stamp if it is known which sources the outputs came from.
    ///
    /// If an input is written to during the build, the compiler may have read either version, so the
    /// build runs again. Some builds write into their own sources every time. For them it is enough
    /// that the second build leaves the contents as it found them.
    fn build(
        &self,
        program: &Program,
        command: &Command,
        mut before: Sources,
        setup: String,
        tasks: &[String],
    ) -> Result<Option<Stamp>> {
        require(program, command)?;
        let inputs = self.inputs_of(program);
        let changes = || inputs.map(|inputs| inputs.lock().unwrap().changes).unwrap_or_default();
        let shared = self.finished.lock().unwrap().get(command).copied();
        let shared = shared.filter(|&began| before.are_older_than(began) && changes().writes == 0);
        if shared.is_none() {
            (self.events)(Event::Building(program.name()));
        }
        for is_second in [false, true] {
            let (started, earlier) = (SystemTime::now(), changes());
            if shared.is_none() || is_second {
                let result = run_build(program, command);
                inputs.map_or(Ok(()), |inputs| inputs.lock().unwrap().note_build(self.suite, started))?;
                result?;
                self.finished.lock().unwrap().insert(command.clone(), started);
            }
            check_sources(program)?;
            let (after, outputs) = (Sources::of(program)?, Outputs::of(program, tasks));
            let written = after.written_since(&before, started);
            let other_inputs = inputs.map(|inputs| inputs.lock().unwrap().hash(self.suite));
            let are_sources_settled =
                written.iter().all(|file| outputs.include(file)) || (is_second && after.hash() == before.hash());
            let now = changes();
            if are_sources_settled && (now.writes == earlier.writes || (is_second && now.edits == earlier.edits)) {
                let fingerprint = after.fingerprint(program).filter(|_| written.is_empty() && !is_second);
                return Ok(Some(Stamp { setup, sources: after.hash(), other_inputs, outputs, fingerprint }));
            }
            before = after;
        }
        Ok(None)
    }
}

fn run_build(program: &Program, command: &Command) -> Result<()> {
    let run = |command: &Command| process::run(command, &Request::new(Input::EMPTY, Limits::TOOL));
    program.before_build.iter().try_for_each(|prepare| prepare())?;
    let mut outcome = run(command)?;
    if let Some(second) = program.second_build.as_ref().filter(|_| outcome.end != End::Exit(0)) {
        outcome = Some(run(&program.command(second.0.clone()))?)
            .filter(|second| second.end == End::Exit(0))
            .unwrap_or(outcome);
    }
    let printed = [outcome.stdout, outcome.stderr].concat();
    ensure!(
        outcome.end == End::Exit(0),
        "{} failed to build: `{command}` {}\n{}",
        program.name(),
        outcome.end,
        String::from_utf8_lossy(&text::both_ends(&printed, 3000, 3000))
    );
    Ok(())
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
    bail!("{} needs `{wanted}`, which was not found or is not executable: {advice}", program.name())
}
