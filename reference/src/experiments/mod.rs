//! Measurements that cannot be part of a task's output, as they differ between languages and machines.

mod crossover;
mod depth;

use std::io::{self, Write};
use std::num::NonZeroUsize;

use clap::Subcommand;
use clap::builder::RangedU64ValueParser;

use crate::{generate, tasks};

#[derive(Subcommand)]
pub enum Experiment {
    /// Print N and the mean nanoseconds of plain recursion and of the table, for each size
    Crossover {
        seed: u64,
        #[arg(value_name = "N", required = true, value_parser = RangedU64ValueParser::<usize>::new().range(1..=32))]
        sizes: Vec<usize>,
    },
    /// Solve a long row from the bottom up, and report whether the stack survives solving it from the top down
    Depth(depth::Setup),
    /// The part of `depth` that may crash
    #[command(hide = true)]
    TopDown(depth::Setup),
    /// Print each task with its time and its space complexity, separated by tabs
    Costs,
    /// Print a worst-case input whose sizes are the largest allowed, divided by DIVISOR
    Input { task: String, divisor: NonZeroUsize },
}

impl Experiment {
    pub fn run(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Experiment::Crossover { seed, sizes } => {
                sizes.into_iter().try_for_each(|n| crossover::report(seed, n, out))
            }
            Experiment::Depth(setup) => setup.report(out),
            Experiment::TopDown(setup) => writeln!(out, "{}", setup.top_down()?),
            Experiment::Costs => {
                tasks::ALL.iter().try_for_each(|task| writeln!(out, "{}\t{}\t{}", task.name, task.time, task.space))
            }
            Experiment::Input { task, divisor } => out.write_all(&generate::worst(tasks::find(task)?, divisor.get())),
        }
    }
}
