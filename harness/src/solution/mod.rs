//! Makes a program out of one source file, by its ending, or out of a command. Builds go to the
//! suite's state folder, where they are cached like any other.

mod java;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files;
use crate::suite::{Program, Suite, Words};
use crate::vectors::Digest;

fn words<const N: usize>(words: [&str; N]) -> Words {
    Words(words.map(str::to_owned).into())
}

fn utf8(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("{}: the path is not UTF-8", path.display()))
}

/// It runs in the current folder, as if typed there.
pub fn from_command(command: &[String]) -> Result<Program> {
    let run = Words::try_from(command.to_vec()).map_err(anyhow::Error::msg)?;
    Ok(Program {
        name: "solution".to_owned(),
        folder: std::env::current_dir()?,
        stand_alone: true,
        run,
        ..Program::default()
    })
}

pub fn from_file(suite: &Suite, path: &Path) -> Result<Program> {
    ensure!(path.is_file(), "{} is not a file; to run a command, put it after --", path.display());
    let guarded = if utf8(path)?.starts_with('-') { Path::new(".").join(path) } else { path.to_owned() };
    let file = utf8(&guarded)?;
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = || {
        suite.state(&format!(
            "solutions/{}",
            &Digest::of(path.canonicalize()?.as_os_str().as_encoded_bytes()).sha256[..12]
        ))
    };
    let binary = || Ok::<_, anyhow::Error>(utf8(&folder()?.join("solution"))?.to_owned());
    let compiled = |build: &dyn Fn(&str) -> Words| binary().map(|binary| (Some(build(&binary)), words([&binary])));
    let ((build, run), toolchain, includes): (_, _, &[&str]) = match ending.as_str() {
        "py" => ((None, words(["python3", file])), "Python 3", &[]),
        "js" | "mjs" | "cjs" => ((None, words(["node", file])), "Node.js", &[]),
        "go" => (compiled(&|out| words(["go", "build", "-o", out, file]))?, "Go", &[]),
        "rs" => (
            compiled(&|out| words(["rustc", "-O", "--edition=2021", "--crate-name=solution", "-o", out, file]))?,
            "Rust",
            &["rs"],
        ),
        "c" => (compiled(&|out| words(["cc", "-O2", "-o", out, file, "-lm"]))?, "a C compiler", &["h"]),
        "cpp" | "cc" | "cxx" => {
            (compiled(&|out| words(["c++", "-O2", "-std=c++20", "-o", out, file]))?, "a C++ compiler", &["h", "hpp"])
        }
        "java" => (java::commands(path, &folder()?)?, "a JDK", &[]),
        _ => bail!(
            "cannot tell how to run {file}: the known endings are .py .go .java .rs .c .cpp .js; put any other command after --"
        ),
    };
    let mut sources = vec![path.to_owned()];
    sources.extend(neighbours(path, includes));
    // Java 17 cannot open files under a non-ASCII path in any other kind of locale.
    let env = (ending == "java").then(|| ("LC_ALL".to_owned(), "C.UTF-8".to_owned())).into_iter().collect();
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Program { name, build, sources, env, install: Some(format!("install {toolchain}")), ..from_command(&run.0)? })
}

/// The files beside `path` that it may include.
fn neighbours(path: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let has_ending = |other: &PathBuf| other.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending));
    files::list(folder).unwrap_or_default().into_iter().filter(has_ending).collect()
}
