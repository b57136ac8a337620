//! conform: holds implementations of one algorithm, in any languages, to the same bytes.
//!
//! `pipeline` is the place to start reading: it takes a run from its plan to its record. `commands`
//! parses the flags, and alone prints.

mod anatomy;
mod baseline;
mod build;
mod cases;
mod commands;
mod decimal;
mod diff;
mod events;
mod execute;
mod explain;
mod files;
mod format;
mod fuzz;
mod golden;
mod hash;
mod json;
mod judge;
mod languages;
mod lock;
mod names;
mod parallel;
mod pattern;
mod pipeline;
mod plan;
mod process;
mod record;
mod report;
mod runner;
mod session;
mod suite;
mod text;
mod vectors;
mod walk;
mod watch;

use std::process::ExitCode;

use process::{interrupt, launcher};
use record::Status;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == launcher::ARGUMENT) {
        return launcher::main().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let status = commands::run().unwrap_or_else(|error| {
        commands::complain("error", &format!("{error:#}"));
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
