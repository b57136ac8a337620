use std::path::PathBuf;

use anyhow::Result;
use bytesize::ByteSize;

use super::Global;
use super::inputs::Inputs;
use super::outputs::Outputs;
use crate::model::record::{self, Record, Status};
use crate::system::{format, interrupt};

const RECORD_LIMIT: ByteSize = ByteSize::gib(1);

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

pub fn run(global: &Global, args: &Args) -> Result<Status> {
    args.outputs.remove_earlier(&args.records)?;
    args.outputs.check(|| {
        // A record can be read with no suite at hand, but one that is here is kept safe all the same.
        let mut inputs = global.suite().map(|suite| Inputs::of_suite(&suite)).unwrap_or_default();
        args.records.iter().for_each(|path| inputs.add_file(path, "a record that is being read"));
        inputs
    })?;
    let records = args.records.iter().map(|path| {
        interrupt::check()
            .and_then(|()| Ok((path.display().to_string(), format::read_json::<Record>(path, RECORD_LIMIT)?)))
    });
    Ok(args.outputs.deliver(&record::merge(records.collect::<Result<_>>()?)?))
}
