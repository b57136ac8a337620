//! conform: holds implementations of one algorithm, in any languages, to the same bytes.
//!
//! `workflows/pipeline` is the place to start reading: it takes cases to their verdicts, and failures to
//! a record. `cli` parses the flags, and alone prints.

mod check;
mod cli;
mod exec;
mod input;
mod model;
mod report;
mod suite;
mod system;
mod triage;
mod workflows;

use std::process::ExitCode;

use exec::process::launcher;
use model::record::Status;
use system::interrupt;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == launcher::ARGUMENT) {
        return launcher::main().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let status = cli::run().unwrap_or_else(|error| {
        cli::complain("error", &format!("{error:#}"));
        Status::Incomplete
    });
    launcher::dismiss_all();
    ExitCode::from(interrupt::exit_code().unwrap_or(status as u8))
}

/// The settings of every property test: the same cases each time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(42);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
