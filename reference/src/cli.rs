//! The command line.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

use clap::{Args, Parser, Subcommand};

use crate::experiments::Experiment;
use crate::generate::{self, Case, Recipe};
use crate::oracle::Oracle;
use crate::program::{Program, serve};
use crate::protocol::line;
use crate::tasks;
use crate::{manifest, pitfalls};

const USAGE: &str = "usage: gamedp TASK, or gamedp --serve";

/// Solves a two-player game task from stdin, and supplies a conformance suite for such solvers
#[derive(Parser)]
#[command(version, override_usage = "gamedp TASK\n       gamedp --serve\n       gamedp COMMAND ...")]
enum Command {
    /// Print a task's rules, input, limits and output
    Statement { task: String },
    /// Print inputs for golden vectors and for fuzzing
    #[command(subcommand)]
    Generate(Generate),
    /// Answer by a method that checks the solver's, or decline with exit 3
    Oracle {
        oracle: Oracle,
        #[command(flatten)]
        target: Target,
    },
    /// Answer as a solution with one named mistake would
    Pitfall {
        name: String,
        #[command(flatten)]
        target: Target,
    },
    /// Print a conform.toml for this suite, which lists the pitfalls too
    Manifest {
        /// How the manifest is to run this program
        #[arg(long, value_name = "PATH", default_value = "gamedp")]
        program: String,
    },
    /// Measure the solvers, or print what is needed to
    #[command(subcommand)]
    Experiment(Experiment),
}

#[derive(Args)]
struct Target {
    /// A task, to answer the case on stdin, or --serve, to answer many
    #[arg(value_name = "TASK|--serve", allow_hyphen_values = true)]
    task_or_serve: OsString,
}

#[derive(Subcommand)]
enum Generate {
    /// The names of the tasks, one a line
    Tasks,
    /// A task's golden cases, as JSON lines
    Cases(Seeded),
    /// A batch of fresh valid cases, as JSON lines
    Fuzz(Seeded),
    /// The bytes that a case's recipe stands for
    Recipe { task: String, recipe: String },
}

#[derive(Args)]
struct Seeded {
    task: String,
    /// Any text
    #[arg(default_value = generate::DEFAULT_SEED, allow_hyphen_values = true)]
    seed: String,
}

/// Returns the exit code.
pub fn run(arguments: Vec<OsString>) -> io::Result<u8> {
    // Solving takes the same arguments and gives the same errors in every language, so it does not go through clap.
    let is_command =
        |word: &str| Command::has_subcommand(word) || ["help", "--help", "-h", "--version", "-V"].contains(&word);
    match arguments.get(1..).unwrap_or_default() {
        [first, ..] if first.to_str().is_some_and(is_command) => execute(Command::parse_from(arguments)),
        [target] => answer(&Program::reference(), target),
        _ => Err(io::Error::other(USAGE)),
    }
}

/// Runs a program on its target, which is a task or `--serve`.
fn answer(program: &Program, target: &OsStr) -> io::Result<u8> {
    if target == "--serve" {
        serve(program, io::stdin().lock(), io::stdout().lock()).map(|()| 0)
    } else {
        program.run_once(target.as_encoded_bytes())
    }
}

fn execute(command: Command) -> io::Result<u8> {
    let output = match command {
        Command::Statement { task } => tasks::find(&task)?.statement.render().into(),
        Command::Generate(what) => generated(what)?,
        Command::Manifest { program } => manifest::render(&program).into(),
        Command::Oracle { oracle, target } => return answer(&oracle.program(), &target.task_or_serve),
        Command::Pitfall { name, target } => return answer(&pitfalls::find(&name)?.program(), &target.task_or_serve),
        Command::Experiment(experiment) => return experiment.run(&mut io::stdout()).map(|()| 0),
    };
    io::stdout().write_all(&output).map(|()| 0)
}

fn generated(what: Generate) -> io::Result<Vec<u8>> {
    match what {
        Generate::Tasks => Ok(tasks::ALL.iter().flat_map(|task| line(task.name).into_bytes()).collect()),
        Generate::Cases(Seeded { task, seed }) => json_lines(&generate::golden(tasks::find(&task)?, &seed)),
        Generate::Fuzz(Seeded { task, seed }) => json_lines(&generate::fuzz(tasks::find(&task)?, &seed)),
        Generate::Recipe { task, recipe } => {
            tasks::find(&task)?;
            Ok(recipe.parse::<Recipe>()?.bytes())
        }
    }
}

fn json_lines(cases: &[Case]) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for case in cases {
        serde_json::to_writer(&mut lines, case)?;
        lines.push(b'\n');
    }
    Ok(lines)
}
