//! Makes a program out of one source file, by its ending, or out of a command. Builds go to the
//! suite's state folder, where they are cached like any other.

mod includes;
mod java;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::hash;
use crate::suite::{FileList, Program, ProgramId, Role, Suite, Words};

/// Variables that common compilers and build tools read. A change to one causes a build.
#[rustfmt::skip]
pub const COMPILER_VARIABLES: [&str; 14] = [
    "CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH", "RUSTFLAGS", "RUSTUP_TOOLCHAIN", "GOFLAGS", "GOARCH",
    "CGO_ENABLED", "JAVA_HOME", "CLASSPATH",
];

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
        id: ProgramId { role: Role::Solution, name: "solution".into() },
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
    let id = hash::of(path.canonicalize()?.as_os_str().as_encoded_bytes());
    let folder = suite.state(&format!("solutions/{}", &id[..12]))?;
    let (binary, rule) = (folder.join("solution"), folder.join("solution.d"));
    let (out, listing) = (utf8(&binary)?, utf8(&rule)?);
    let compiled = |build| (Some(build), words([out]));
    let ((build, run), toolchain) = match ending.as_str() {
        "py" => ((None, words([&python()?, file])), "Python 3"),
        "js" | "mjs" | "cjs" => ((None, words(["node", file])), "Node.js"),
        "go" => (compiled(words(["go", "build", "-o", out, file])), "Go"),
        "rs" => {
            let (name, emit) = ("--crate-name=solution", "--emit=link,dep-info");
            (compiled(words(["rustc", "-O", "--edition=2021", name, emit, "--out-dir", utf8(&folder)?, file])), "Rust")
        }
        "c" => (compiled(words(["cc", "-O2", "-MMD", "-MF", listing, "-o", out, file, "-lm"])), "a C compiler"),
        "cpp" | "cc" | "cxx" => {
            (compiled(words(["c++", "-O2", "-std=c++20", "-MMD", "-MF", listing, "-o", out, file])), "a C++ compiler")
        }
        "java" => (java::commands(path, &folder)?, "a JDK"),
        _ => bail!(
            "cannot tell how to run {file}: the known endings are .py .go .java .rs .c .cpp .js; put any other command after --"
        ),
    };
    // Go finds out by itself whether the packages that a file imports have changed.
    let is_in_go_module = ending == "go" && includes::go_reads_other_files(path);
    let sources = if is_in_go_module { Vec::new() } else { vec![path.to_owned()] };
    let (source, classes) = (path.to_owned(), folder.join("classes"));
    let files_read_by_build: FileList = if ending == "java" {
        Box::new(move || java::sources_of_classes(&source, &classes))
    } else {
        Box::new(move || includes::listed_in(&rule))
    };
    let env = (ending == "java").then(|| ("LC_ALL".to_owned(), java::LOCALE.to_owned())).into_iter().collect();
    let id = ProgramId { role: Role::Solution, name: path.file_name().unwrap_or_default().to_string_lossy().into() };
    Ok(Program {
        id,
        build,
        sources,
        env,
        files_read_by_build: Some(files_read_by_build),
        install: Some(format!("install {toolchain}")),
        ..from_command(&run.0)?
    })
}

/// `python3`, or the interpreter behind it if it is a script, as a version manager's is. Such a
/// script takes longer to start than Python does, and would be started for every case.
fn python() -> Result<String> {
    let ask = from_command(&words(["python3", "-c", "import sys; print(sys.executable)"]).0)?.for_task("");
    let mut start = [0; 2];
    let is_read =
        ask.locate().is_some_and(|path| File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok());
    let printed = (is_read && start == *b"#!").then(|| String::from_utf8(ask.output().ok()?).ok()).flatten();
    let interpreter = printed.as_deref().map(str::trim_end).filter(|path| Path::new(path).is_file());
    Ok(interpreter.unwrap_or("python3").to_owned())
}
