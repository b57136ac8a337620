//! `--watch`: makes a run again, as far as is needed, whenever one of its files is saved.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::console::{self, Progress, complain, say};
use super::inputs::Inputs;
use super::outputs::Outputs;
use super::{Global, about};
use crate::check::session::Session;
use crate::model::record::Status;
use crate::model::text;
use crate::report::terminal;
use crate::suite::cases::TaskCases;
use crate::suite::{Program, Suite};
use crate::system::interrupt;
use crate::workflows::run::Run;
use crate::workflows::watch::{self, Board, Listing, Reach, Watcher};

/// How many of the changed files are named.
const MOST_NAMED: usize = 5;
const IDLE: &str = "Watching for changes.\n";

/// A command that holds programs to a suite's cases.
pub trait Judging: Sync {
    fn outputs(&self) -> &Outputs;
    /// A file from the command line, without which there is no suite.
    fn file(&self) -> Option<PathBuf>;
    fn suite(&self, global: &Global) -> Result<Suite>;
    fn programs<'a>(&self, suite: &'a Suite) -> Result<Vec<&'a Program>>;
    fn order<'a>(&self, global: &Global, session: &Session<'a>, started: Instant) -> Result<(Run<'a>, Vec<TaskCases>)>;
}

pub fn run(global: &Global, command: &dyn Judging) -> Result<Status> {
    let manifest = std::path::absolute(Suite::locate(global.config.as_deref())?)?;
    let (mut watcher, mut board) = (Watcher::start(), Board::new());
    let needed = [manifest].into_iter().chain(command.file().and_then(|file| std::path::absolute(file).ok()));
    let needed: Listing = needed.map(|path| (path, vec![Reach::named(None, None)])).collect();
    watcher.accept_as_they_are(needed.clone());
    let mut changes = needed.clone();
    while !interrupt::received() {
        command.outputs().remove_earlier(&[])?;
        // Each round has a suite and a session of its own, so no build or worker outlives a change.
        let suite = command.suite(global);
        let runs_all = changes.keys().any(|path| needed.contains_key(path));
        let result = suite.and_then(|suite| {
            let programs = command.programs(&suite)?;
            let list = || needed.clone().into_iter().chain(watch::listing(&suite, &programs)).collect();
            if runs_all {
                watcher.accept_as_they_are(list());
            }
            Ok(round(&list, &mut watcher, || bring_up_to_date(global, command, &suite, &mut board)))
        });
        changes = result.unwrap_or_else(|error| {
            complain("error", &format!("{error:#}"));
            say(IDLE);
            let mut listing = watcher.last_listing();
            listing.extend(needed.clone());
            watcher.after_run(&|| listing.clone())
        });
        console::check_stdout()?;
        board.outdate(&changes);
        if !changes.is_empty() {
            say(&format!("\nChanged: {}\n\n", names(changes.keys())));
        }
    }
    Ok(Status::Incomplete)
}

/// Makes a run, and returns the next changes. If they come first, the run is dropped.
fn round(list: &(dyn Fn() -> Listing + Sync), watcher: &mut Watcher, run: impl FnOnce() -> Result<()>) -> Listing {
    let has_ended = AtomicBool::new(false);
    let (changes, programs_own) = thread::scope(|scope| {
        let waiting = scope.spawn(|| {
            let found = watcher.during_run(list, &has_ended);
            interrupt::set_outdated(true);
            found
        });
        if let Some(error) = run().err().filter(|_| !interrupt::received()) {
            complain("error", &format!("{error:#}"));
        }
        has_ended.store(true, Ordering::SeqCst);
        waiting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    interrupt::set_outdated(false);
    if !changes.is_empty() || interrupt::received() {
        return changes;
    }
    if !programs_own.is_empty() {
        say(&format!("Taken for output, since each run changes it: {}\n", names(programs_own.iter())));
    }
    say(IDLE);
    watcher.after_run(list)
}

fn bring_up_to_date(global: &Global, command: &dyn Judging, suite: &Suite, board: &mut Board) -> Result<()> {
    let (started, outputs) = (Instant::now(), command.outputs());
    outputs.check(|| Inputs::of_suite(suite))?;
    let session = global.session(suite, &Progress::log());
    let (mut run, mut tasks) = command.order(global, &session, started)?;
    let problems = std::mem::take(&mut run.order.problems);
    let plan = run.plan(suite, &tasks)?;
    let chosen =
        || tasks.iter().zip(&plan.selected).filter(|(_, selected)| !selected.is_empty()).map(|(own, _)| &own.task);
    let own = |program: &&'_ Program| {
        chosen()
            .filter(|task| program.has(task))
            .map(|task| (program.name().to_owned(), task.clone()))
            .collect::<Vec<_>>()
    };
    let places: Vec<_> = run.order.impls.iter().flat_map(own).collect();
    for part in board.plan(&places) {
        let is_in_part =
            |program: &Program, task: &str| part.iter().any(|place| place.0 == program.name() && place.1 == task);
        let (record, _) = run.part(&session, &mut tasks, &is_in_part)?;
        interrupt::check()?;
        board.enter(record);
        if !board.record.waiting.is_empty() {
            board.complete(&plan.outline, &problems, started.elapsed().as_secs_f64());
            say(&terminal::render(&board.record, false));
        }
    }
    board.complete(&plan.outline, &problems, started.elapsed().as_secs_f64());
    board.record.about = outputs.want_provenance().then(|| about::gather(&session, &run.order.impls, started));
    outputs.deliver(&board.record);
    Ok(())
}

fn names<'a>(paths: impl ExactSizeIterator<Item = &'a PathBuf>) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let name = |path: &PathBuf| text::plain(path.strip_prefix(&here).unwrap_or(path).as_os_str().as_encoded_bytes());
    let more = (paths.len() > MOST_NAMED).then(|| format!("and {} more", paths.len() - MOST_NAMED));
    paths.take(MOST_NAMED).map(name).chain(more).collect::<Vec<_>>().join(", ")
}
