use std::path::PathBuf;

use anyhow::Result;

use super::outputs::Outputs;
use crate::record::{self, Record, Status};

/// Render a saved run record again, or merge the records of shards. Exits as the run did
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  conform report run.json --html report.html\n  conform report shard-*.json --json merged.json"
)]
pub struct Args {
    /// Files written with --json
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub fn run(args: &Args) -> Result<Status> {
    args.outputs.check()?;
    let records = args.records.iter().map(|path| Ok((path.display().to_string(), Record::read(path)?)));
    Ok(args.outputs.deliver(&record::merge(records.collect::<Result<_>>()?)?, None))
}
