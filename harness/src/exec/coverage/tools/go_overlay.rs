//! Lets `go build -cover` work on a `solve` file, which is built with `-overlay`.
//!
//! Go hands its cover tool the names of the files on disk, whatever the overlay says. So the tool is started
//! through a script, which puts the overlay's files in their place.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::exec::languages::utf8;
use crate::model::text::shell;
use crate::system::files;

const SCRIPT: &str = r#"case $1 in */cover)
    for word; do
        shift
        case $word in
CASES        esac
        set -- "$@" "$word"
    done
esac
exec "$@"
"#;

/// Writes the script into `folder`. It returns the flag that makes Go use it, and the name on disk of each stand-in.
pub fn prepare(overlay: &Path, folder: &Path) -> Result<(String, HashMap<PathBuf, PathBuf>)> {
    let mut listed: HashMap<String, HashMap<PathBuf, PathBuf>> = serde_json::from_slice(&fs::read(overlay)?)?;
    let (mut cases, mut names) = (String::new(), HashMap::new());
    for (name, file) in listed.remove("Replace").into_iter().flatten().filter(|(_, file)| file.is_file()) {
        // Some versions of the tool follow a `//line` comment and others do not, so it gets the lines as they lie.
        let text = fs::read_to_string(file)?;
        let text = text.split_once('\n').filter(|_| text.starts_with("//line ")).map_or(&*text, |(_, rest)| rest);
        let stand_in = folder.join(name.file_name().context("the overlay names no file")?);
        files::replace(&stand_in, text.as_bytes())?;
        cases += &format!("        {}) word={} ;;\n", shell([utf8(&name)?]), shell([utf8(&stand_in)?]));
        names.insert(stand_in, name);
    }
    let script = folder.join("toolexec.sh");
    files::replace(&script, SCRIPT.replace("CASES", &cases).as_bytes())?;
    // Go splits this flag at spaces outside quotes, and knows no escapes.
    let quote = if utf8(&script)?.contains('"') { '\'' } else { '"' };
    Ok((format!("-toolexec=sh {quote}{}{quote}", utf8(&script)?), names))
}
