//! GCC's `--coverage`, for C and C++.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{build_apart, files_ending, output};
use crate::exec::coverage::Lines;
use crate::exec::languages::utf8;
use crate::suite::Program;

const ADVICE: &str = "it needs the gcov of the GCC that compiles it; install GCC 9 or later";

#[derive(Deserialize)]
struct Report {
    files: Vec<File>,
}

#[derive(Deserialize)]
struct File {
    file: PathBuf,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    line_number: u32,
    count: u64,
}

pub fn instrument(program: &Program, new: &mut Program) -> Result<()> {
    ensure!(program.command(vec!["gcov".to_owned()]).locate().is_some(), ADVICE);
    build_apart(program, new, &["--coverage"])
}

pub fn read(program: &Program, folder: &Path) -> Result<Lines> {
    let mut lines = Lines::default();
    for counters in files_ending(folder, "gcda") {
        // gcov looks for the compiler's notes beside the counters.
        let notes = counters.with_extension("gcno");
        std::fs::copy(Path::new(&program.run.0[0]).with_file_name(notes.file_name().unwrap_or_default()), &notes)?;
        let json = output(program, &["gcov", "--json-format", "--stdout", utf8(&counters)?]).context(ADVICE)?;
        for file in serde_json::from_str::<Report>(&json).context(ADVICE)?.files {
            lines.add(file.file, file.lines.iter().map(|line| (line.line_number, line.count)));
        }
    }
    Ok(lines)
}
