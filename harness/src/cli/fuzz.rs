use anyhow::Result;

use super::Global;
use super::fuzz_flags::FuzzFlags;
use super::inputs::Inputs;
use crate::check::excuses::since::Revision;
use crate::model::record::Status;

/// Hold the implementations against the reference on new and mutated inputs, and report each difference once
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  conform fuzz --time 1m
  conform fuzz --time 1m --since origin/main
  conform fuzz --seed 7 --cases 100000 --task my-task --save")]
pub struct Args {
    /// Excuse each failure that this Git revision, or the checkout in this folder, has too
    #[arg(long, value_name = "REV", conflicts_with = "update_baseline")]
    since: Option<String>,
    #[command(flatten)]
    flags: FuzzFlags,
}

pub fn run(global: &Global, Args { since, flags }: &Args) -> Result<Status> {
    flags.outputs.remove_earlier(&[])?;
    let mut suite = global.suite()?;
    flags.reference.iter().try_for_each(|name| suite.set_reference(name))?;
    flags.outputs.check(|| Inputs::of_suite(&suite))?;
    let since = since.as_ref().map(|name| Revision::open(&suite, name, flags.reference.as_deref())).transpose()?;
    flags.fuzz(global, &suite, None, since)
}
