use anyhow::Result;

use super::Global;
use super::fuzz_flags::FuzzFlags;
use super::inputs::Inputs;
use crate::model::record::Status;

/// Hold the implementations against the reference on new and mutated inputs, and report each cause once
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  conform fuzz --time 1m
  conform fuzz --time 1m --update-baseline
  conform fuzz --seed 7 --cases 100000 --task my-task --save")]
pub struct Args {
    #[command(flatten)]
    flags: FuzzFlags,
}

pub fn run(global: &Global, Args { flags }: &Args) -> Result<Status> {
    flags.outputs.remove_earlier(&[])?;
    let mut suite = global.suite()?;
    flags.reference.iter().try_for_each(|name| suite.set_reference(name))?;
    flags.outputs.check(|| Inputs::of_suite(&suite))?;
    flags.fuzz(global, &suite, None)
}
