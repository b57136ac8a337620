//! The command line: a file for each command. Only this module prints.

mod about;
mod check;
mod compare;
mod compare_flags;
mod console;
mod coverage_flag;
mod doctor;
mod exec;
mod fuzz;
mod fuzz_flags;
mod init;
mod inputs;
mod list;
mod outputs;
mod report;
mod run;
mod shrink_flags;
mod transcript;
mod try_input;
mod vectors;
mod watch;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

pub use console::complain;

use crate::check::session::Session;
use crate::exec::languages;
use crate::exec::parallel::Threads;
use crate::model::record::{Record, Status};
use crate::suite::baseline::Baseline;
use crate::suite::vectors::VectorFile;
use crate::suite::{Manifest, Suite};
use crate::system::interrupt;
use crate::triage::Invocation;
use console::Progress;

/// Holds implementations of one algorithm, in any languages, to the same bytes.
#[derive(Parser)]
#[command(
    name = "conform",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  conform init demo && cd demo && conform run    start a suite and run it
  conform run --impl go --task my-task           one implementation on one task
  conform check my-task solution.py              judge a stand-alone program
  conform compare a.py b.go --inputs samples     find how two programs differ

Exit codes: 0 all conform, 1 a divergence, 2 the run could not be made."
)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Command,
}

/// Puts the flags that every command takes after a command's own in its help.
const LAST: usize = 100;

#[derive(clap::Args)]
struct Global {
    /// The manifest [default: the nearest conform.toml at or above this folder]
    #[arg(long, global = true, value_name = "FILE", display_order = LAST)]
    config: Option<PathBuf>,
    /// How many programs run at once [default: the number of cores]
    #[arg(long, short, global = true, value_name = "N", display_order = LAST)]
    jobs: Option<NonZeroUsize>,
    /// Build again, even if nothing seems to have changed
    #[arg(long, global = true, display_order = LAST)]
    rebuild: bool,
    /// Say on stderr which key each failure gets, and so why two are or are not one divergence
    #[arg(long, global = true, display_order = LAST)]
    debug: bool,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Exec(exec::Args),
    Try(try_input::Args),
    Check(check::Args),
    Compare(compare::Args),
    Vectors(vectors::Args),
    Fuzz(fuzz::Args),
    Report(report::Args),
    Init(init::Args),
    /// Print the adapter of a language: a file in which you write one function, and get both modes
    #[command(after_help = "Example:\n  conform adapter go > port.go")]
    Adapter {
        /// The language of the port
        language: languages::Adapter,
    },
    List(list::Args),
    Doctor(doctor::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(conform completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of a file format
    #[command(after_help = "Example:\n  conform schema manifest > manifest.schema.json")]
    Schema {
        /// The kind of file
        format: FileFormat,
    },
}

#[derive(Clone, ValueEnum)]
enum FileFormat {
    Manifest,
    Vectors,
    Record,
    Baseline,
}

impl Global {
    fn suite(&self) -> Result<Suite> {
        let mut suite = Suite::load(self.config.as_deref())?;
        languages::complete_suite(&mut suite);
        Ok(suite)
    }

    fn session<'a>(&self, suite: &'a Suite, progress: &Progress) -> Session<'a> {
        Session::new(suite, Threads::new(self.jobs), progress.listener(), self.rebuild)
    }

    fn invocation(&self) -> Invocation {
        let mut words =
            vec![std::env::args_os().next().unwrap_or_else(|| "conform".into()).to_string_lossy().into_owned()];
        words.extend(self.config.iter().flat_map(|path| ["--config".to_owned(), path.to_string_lossy().into_owned()]));
        Invocation { words, run_flags: Vec::new() }
    }
}

pub fn run() -> Result<Status> {
    let Cli { global, command } = Cli::parse();
    if global.debug {
        let log = tracing_subscriber::fmt().with_max_level(tracing::Level::DEBUG).without_time().with_target(false);
        log.with_writer(|| console::DebugLog).init();
    }
    interrupt::catch()?;
    let status = dispatch(&global, command)?;
    console::check_printed().map(|()| status)
}

fn dispatch(global: &Global, command: Command) -> Result<Status> {
    match command {
        Command::Run(args) => run::run(global, &args),
        Command::Exec(args) => exec::run(global, &args),
        Command::Try(args) => try_input::run(global, &args),
        Command::Check(args) => check::run(global, &args),
        Command::Compare(args) => compare::run(global, &args),
        Command::Adapter { language } => {
            console::say(language.text());
            Ok(Status::Green)
        }
        Command::Vectors(args) => vectors::run(global, &args),
        Command::Fuzz(args) => fuzz::run(global, &args),
        Command::Report(args) => report::run(global, &args),
        Command::Init(args) => init::run(&args),
        Command::List(args) => list::run(global, &args),
        Command::Doctor(args) => doctor::run(global, &args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "conform", &mut script);
            console::say(&String::from_utf8(script)?);
            Ok(Status::Green)
        }
        Command::Schema { format } => {
            let schema = match format {
                FileFormat::Manifest => schemars::schema_for!(Manifest),
                FileFormat::Vectors => schemars::schema_for!(VectorFile),
                FileFormat::Record => schemars::schema_for!(Record),
                FileFormat::Baseline => schemars::schema_for!(Baseline),
            };
            console::say(&(serde_json::to_string_pretty(&schema)? + "\n"));
            Ok(Status::Green)
        }
    }
}
