//! The reference for the game-DP tasks: solvers, oracles, case generators, pitfalls and experiments.

mod cli;
mod ends;
mod experiments;
mod generate;
mod manifest;
mod oracle;
mod pitfalls;
mod program;
mod protocol;
mod random;
mod score;
mod statement;
mod tasks;
#[cfg(test)]
mod tests;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let exit = cli::run(std::env::args_os().collect()).unwrap_or_else(|error| {
        if error.kind() != ErrorKind::BrokenPipe {
            // If stderr is closed too, only the exit code reports the error.
            let _ = writeln!(io::stderr(), "error: {error}");
        }
        2
    });
    ExitCode::from(exit)
}
