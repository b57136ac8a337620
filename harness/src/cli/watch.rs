//! `--watch`: makes a run again, as far as is needed, whenever one of its files is saved.

use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::console::{self, Progress, complain, say};
use super::inputs::Inputs;
use super::outputs::Outputs;
use super::{Global, about};
use crate::check::session::Session;
use crate::model::record::{Problem, Status};
use crate::model::text;
use crate::report::terminal;
use crate::suite::cases::TaskCases;
use crate::suite::{Program, Suite};
use crate::system::{files, interrupt, walk};
use crate::workflows::pipeline::{self, Order};
use crate::workflows::watch::{self, Board, Listing, Reach, Watcher};

/// How many of the changed files are named.
const MOST_NAMED: usize = 5;

/// A command that holds programs to a suite's cases.
pub trait Judging: Sync {
    fn outputs(&self) -> &Outputs;
    /// A file from the command line, without which there is no suite.
    fn file(&self) -> Option<PathBuf>;
    fn suite(&self, global: &Global) -> Result<Suite>;
    fn programs<'a>(&self, suite: &'a Suite) -> Result<Vec<&'a Program>>;
    fn order<'a>(
        &self,
        global: &Global,
        session: &Session<'a>,
        started: Instant,
    ) -> Result<(Order<'a>, Vec<TaskCases>)>;
}

pub fn run(global: &Global, command: &dyn Judging) -> Result<Status> {
    let manifest = std::path::absolute(Suite::locate(global.config.as_deref())?)?;
    let (mut watcher, mut board) = (Watcher::start(), Board::new());
    while !interrupt::received() {
        command.outputs().remove_earlier(&[])?;
        // Each round has a suite and a session of its own, so no build or worker outlives a change.
        let suite = command.suite(global);
        let changes = match suite
            .and_then(|suite| Ok(round(global, command, &suite, &command.programs(&suite)?, &mut watcher, &mut board)))
        {
            Ok(changes) => changes,
            Err(error) => {
                idle(Some(&error));
                let mut listing = watcher.last_listing();
                listing.extend(
                    [manifest.clone()].into_iter().chain(command.file()).map(|path| (path, vec![Reach::default()])),
                );
                watcher.wait(&|| listing.clone())
            }
        };
        console::check_stdout()?;
        board.outdate(&changes);
        announce(&changes);
    }
    Ok(Status::Incomplete)
}

/// Runs what is out of date, and returns the next changes. If they come first, the run is dropped.
fn round(
    global: &Global,
    command: &dyn Judging,
    suite: &Suite,
    programs: &[&Program],
    watcher: &mut Watcher,
    board: &mut Board,
) -> Listing {
    let reports: Vec<PathBuf> = command.outputs().regular_files().map(walk::resolved).collect();
    let list = || {
        let mut listing = watch::listing(suite, programs);
        listing.retain(|path, _| {
            !reports.contains(path)
                && !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(files::DRAFT_PREFIX))
        });
        listing
    };
    let changes = thread::scope(|scope| {
        let waiting = scope.spawn(|| {
            let changes = watcher.wait(&list);
            interrupt::set_outdated(true);
            changes
        });
        let result = bring_up_to_date(global, command, suite, board);
        if !interrupt::received() {
            idle(result.err().as_ref());
        }
        waiting.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    interrupt::set_outdated(false);
    changes
}

fn bring_up_to_date(global: &Global, command: &dyn Judging, suite: &Suite, board: &mut Board) -> Result<()> {
    let (started, outputs) = (Instant::now(), command.outputs());
    outputs.check(|| Inputs::of_suite(suite))?;
    let session = global.session(suite, &Progress::log());
    let (mut order, mut tasks) = command.order(global, &session, started)?;
    let mut problems = std::mem::take(&mut order.problems);
    problems.extend(order.impls.iter().filter(|program| watch::is_unwatchable(program)).map(|program| {
        Problem::warning(format!(
            "{} has no `sources`, so only the files that its build command names are watched",
            program.name()
        ))
    }));
    let plan = order.plan(suite, &tasks)?;
    let lanes = plan.lanes(suite, &order.impls, &tasks, &order.baseline)?;
    let places: Vec<_> = lanes.iter().map(|lane| (lane.program.name().to_owned(), lane.task.to_owned())).collect();
    for part in board.plan(&places, suite.reference().ok().map(Program::name), &tasks) {
        let is_in_part =
            |program: &Program, task: &str| part.iter().any(|place| place.0 == program.name() && place.1 == task);
        let (record, _) = pipeline::run_part(&session, &mut tasks, &order, &is_in_part)?;
        interrupt::check()?;
        board.enter(record);
        if !board.record.waiting.is_empty() {
            board.complete(&plan.outline, &problems, started.elapsed().as_secs_f64());
            say(&terminal::render(&board.record, false));
        }
    }
    board.complete(&plan.outline, &problems, started.elapsed().as_secs_f64());
    board.record.about = outputs.want_provenance().then(|| about::gather(&session, &order.impls, started));
    outputs.deliver(&board.record);
    Ok(())
}

fn idle(error: Option<&anyhow::Error>) {
    error.iter().for_each(|error| complain("error", &format!("{error:#}")));
    say("Watching for changes.\n");
}

fn announce(changes: &Listing) {
    let here = std::env::current_dir().unwrap_or_default();
    let name = |path: &PathBuf| text::plain(path.strip_prefix(&here).unwrap_or(path).as_os_str().as_encoded_bytes());
    let mut names: Vec<String> = changes.keys().take(MOST_NAMED).map(name).collect();
    names.extend((changes.len() > MOST_NAMED).then(|| format!("and {} more", changes.len() - MOST_NAMED)));
    if !names.is_empty() {
        say(&format!("\nChanged: {}\n\n", names.join(", ")));
    }
}
