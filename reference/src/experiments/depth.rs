//! Shows that memoized recursion can run out of stack where the table cannot.
//!
//! A stack overflow ends a Rust process, so the recursion runs in a child.

use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::{env, thread};

use clap::Args;
use clap::builder::RangedU64ValueParser;
use signal_hook::low_level::signal_name;

use crate::ends::Table;
use crate::random::Random;
use crate::tasks::{crossover, memo_vs_table};

const SEED: u64 = 42;

#[derive(Args)]
pub struct Setup {
    /// The number of coins. The table takes 4 N^2 bytes
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=30_000))]
    n: usize,
    /// The recursion's stack in KiB, or 0 for the main thread's
    #[arg(default_value_t = 0)]
    stack_kb: u32,
}

impl Setup {
    fn row(&self) -> Vec<i64> {
        crossover::row(SEED, self.n, Random::draw)
    }

    pub fn report(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "bottom-up ok {}", Table::new(&self.row()).lead())?;
        out.flush()?;
        let arguments = ["experiment", "top-down", &self.n.to_string(), &self.stack_kb.to_string()];
        let child = Command::new(env::current_exe()?).args(arguments).output()?;
        match child.status.signal() {
            Some(signal) => writeln!(out, "top-down failed {}", signal_name(signal).unwrap_or("SIGNAL")),
            None if child.status.success() => write!(out, "top-down ok {}", String::from_utf8_lossy(&child.stdout)),
            None => Err(io::Error::other(format!("top-down: {}", String::from_utf8_lossy(&child.stderr).trim_end()))),
        }
    }

    pub fn top_down(&self) -> io::Result<i64> {
        let row = self.row();
        let solve = move || memo_vs_table::top_down(&row);
        if self.stack_kb == 0 {
            return Ok(solve());
        }
        let solver = thread::Builder::new().stack_size(self.stack_kb as usize * 1024).spawn(solve)?;
        solver.join().map_err(|_| io::Error::other("the recursion panicked"))
    }
}
