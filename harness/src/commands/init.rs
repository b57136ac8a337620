use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console::say;
use crate::record::Status;
use crate::{files, text};

const STARTER: [(&str, &str); 5] = [
    ("conform.toml", include_str!("../../starter/conform.toml")),
    ("rle.py", include_str!("../../starter/rle.py")),
    ("rle.awk", include_str!("../../starter/rle.awk")),
    ("statements/rle.txt", include_str!("../../starter/statements/rle.txt")),
    ("vectors/rle.json", include_str!("../../starter/vectors/rle.json")),
];

/// Write a small working suite to start from. No file is overwritten
#[derive(clap::Args)]
#[command(after_help = "Example:\n  conform init demo && cd demo && conform run")]
pub struct Args {
    /// The folder, which is made if it is missing
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    for (name, _) in STARTER {
        let path = args.dir.join(name);
        ensure!(path.symlink_metadata().is_err(), "{} already exists, so nothing was written", path.display());
    }
    let drafts = STARTER
        .map(|(name, text)| files::Draft::new(&args.dir.join(name))?.fill(|out| Ok(out.write_all(text.as_bytes())?)));
    drafts.into_iter().collect::<Result<Vec<_>>>()?.into_iter().try_for_each(files::Draft::commit)?;
    let enter = if args.dir == Path::new(".") {
        String::new()
    } else {
        format!("cd {} && ", text::shell([args.dir.to_string_lossy()]))
    };
    say(&format!(
        "Wrote a suite that holds run-length encoders in Python and awk to the same bytes.\nNext: {}conform run\n",
        text::plain(enter)
    ));
    Ok(Status::Green)
}
