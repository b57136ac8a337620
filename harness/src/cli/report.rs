use std::path::{Path, PathBuf};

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
    let read = |path: &PathBuf| interrupt::check().and_then(|()| Ok((path.display().to_string(), read(path)?)));
    let records = args.records.iter().map(read).collect::<Result<Vec<_>>>();
    let in_the_way =
        args.outputs.record_file().filter(|path| is_of_another_run(path, records.as_deref().unwrap_or_default()));
    let kept: Vec<PathBuf> = args.records.iter().cloned().chain(in_the_way.map(Path::to_owned)).collect();
    args.outputs.remove_earlier(&kept)?;
    args.outputs.check(|| {
        // A record can be read with no suite at hand, but one that is here is kept safe all the same.
        let mut inputs = global.suite().map(|suite| Inputs::of_suite(&suite)).unwrap_or_default();
        args.records.iter().for_each(|path| inputs.add_file(path, "a record that is being read"));
        in_the_way.inspect(|path| inputs.add_file(path, "the record of another run or shard"));
        inputs
    })?;
    Ok(args.outputs.deliver(&record::merge(records?)?))
}

fn read(path: &Path) -> Result<Record> {
    format::read_json(path, RECORD_LIMIT)
}

/// Whether `path` holds a record that is no earlier result of this command. In the slip
/// `report --json s?.json`, the shell makes the first of the records the output.
fn is_of_another_run(path: &Path, records: &[(String, Record)]) -> bool {
    let Ok(old) = read(path) else { return false };
    let differs = |record: &Record| serde_json::to_vec(record).ok() != serde_json::to_vec(&old).ok();
    old.plan.shard.is_some() || records.iter().any(|(_, record)| record.plan.shard.is_none() && differs(record))
}
