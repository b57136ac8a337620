use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console::say;
use crate::exec::languages::Adapter;
use crate::model::record::Status;
use crate::model::text;
use crate::system::files;

const VECTORS: (&str, &str) = ("vectors/rle.json", include_str!("../../starter/vectors/rle.json"));
const STARTER: [(&str, &str); 5] = [
    ("conform.toml", include_str!("../../starter/conform.toml")),
    ("rle.py", include_str!("../../starter/rle.py")),
    ("rle.awk", include_str!("../../starter/rle.awk")),
    ("statements/rle.txt", include_str!("../../starter/statements/rle.txt")),
    VECTORS,
];

/// Write a small working suite to start from. No file is overwritten
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  conform init demo && cd demo && conform run\n  conform init ports --lang python,go,java"
)]
pub struct Args {
    /// The folder, which is made if it is missing
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Start from a `solve` file in each of these languages. The first is the reference
    #[arg(long, value_name = "LANG", value_delimiter = ',')]
    lang: Vec<Adapter>,
}

pub fn run(args: &Args) -> Result<Status> {
    let (mut contents, what) = match args.lang.as_slice() {
        [] => (STARTER.to_vec(), "Python and awk".to_owned()),
        chosen => (vec![VECTORS], chosen.iter().map(|adapter| adapter.language()).collect::<Vec<_>>().join(", ")),
    };
    let mut manifest =
        args.lang.first().map(|first| include_str!("../../starter/ports.toml").replace("{first}", first.language()));
    for adapter in &args.lang {
        if let Some(manifest) =
            manifest.as_mut().filter(|_| contents.iter().all(|(name, _)| *name != adapter.file_name()))
        {
            *manifest += &format!("\n[impl.{}]\nsolve = \"{}\"\n", adapter.language(), adapter.file_name());
            contents.push((adapter.file_name(), adapter.starter()));
        }
    }
    contents.extend(manifest.as_deref().map(|manifest| ("conform.toml", manifest)));
    write_new_files(&args.dir, contents.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect())?;
    say(&format!(
        "Wrote a suite that holds run-length encoders in {what} to the same bytes.\nNext: {}conform run\n",
        enter(&args.dir)
    ));
    Ok(Status::Green)
}

/// Writes all the files, or none if one of them exists.
pub fn write_new_files(folder: &Path, contents: Vec<(String, Vec<u8>)>) -> Result<()> {
    for path in contents.iter().map(|(name, _)| folder.join(name)) {
        ensure!(path.symlink_metadata().is_err(), "{} already exists, so nothing was written", path.display());
    }
    let drafts = contents
        .iter()
        .map(|(name, bytes)| files::Draft::new(&folder.join(name))?.fill(|out| Ok(out.write_all(bytes)?)));
    drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(files::Draft::commit)
}

/// The start of a command that is to run in `folder`.
pub fn enter(folder: &Path) -> String {
    if folder == Path::new(".") {
        String::new()
    } else {
        text::plain(format!("cd {} && ", text::shell([folder.to_string_lossy()])))
    }
}
