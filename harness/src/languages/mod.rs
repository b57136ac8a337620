//! All that conform knows of particular languages: how a source file is built and started.

mod includes;
mod java;
mod traces;
mod versions;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};

pub use traces::{Trace, tells_of_stack_overflow};

pub use versions::version_command;

use crate::hash;
use crate::suite::{self, Program, ProgramId, Role, Suite, Words};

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

/// A command from the command line. It runs in the current folder, as if typed there.
pub fn from_command(command: &[String]) -> Result<Program> {
    let run = Words::try_from(command.to_vec()).map_err(anyhow::Error::msg)?;
    let id = ProgramId { role: Role::Solution, name: "solution".into() };
    Ok(Program { id, folder: std::env::current_dir()?, task_argument: Some(false), run, ..Program::default() })
}

/// A source file from the command line. Its build is kept in the state folder below `root`.
pub fn from_file(root: &Path, path: &Path) -> Result<Program> {
    ensure!(path.is_file(), "{} is not a file; to run a command, put it after --", path.display());
    let mut program = from_command(&[utf8(path)?.to_owned()])?;
    program.id.name = path.file_name().unwrap_or_default().to_string_lossy().into();
    complete(&mut program, root, path).map(|()| program)
}

/// Gives each program that has only a `source` its commands. One that cannot have any fails when it is needed.
pub fn complete_suite(suite: &mut Suite) {
    let root = suite.root.clone();
    for program in suite.programs_mut() {
        if let Some(source) = program.source.clone()
            && let Err(error) = complete(program, &root, &source)
        {
            program.unusable = Some(format!("{} cannot be built: {error:#}", program.name()));
            (program.run, program.sources) = (words([&source.to_string_lossy()]), vec![source]);
        }
    }
}

/// Sets how `program` is built and started, by the ending of `path`, which is relative to its folder.
fn complete(program: &mut Program, root: &Path, path: &Path) -> Result<()> {
    let source = program.folder.join(path);
    ensure!(source.is_file(), "{} is not a file", path.display());
    let guarded = if utf8(path)?.starts_with('-') { Path::new(".").join(path) } else { path.to_owned() };
    let file = utf8(&guarded)?;
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let id = hash::short(format!("{:?}", (&program.id, source.canonicalize()?)));
    let folder = suite::state(root, &format!("solutions/{id}"))?;
    let (binary, rule) = (folder.join("solution"), folder.join("solution.d"));
    let (out, listing) = (utf8(&binary)?, utf8(&rule)?);
    let compiled = |build| (Some(build), words([out]));
    let ((build, run), toolchain) = match ending.as_str() {
        "py" => ((None, words([python(), file])), "Python 3"),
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
        "java" => (java::commands(&source, &folder)?, "a JDK"),
        _ => bail!(
            "cannot tell how to run {file}: the known endings are .py .go .java .rs .c .cpp .js; put any other command after --"
        ),
    };
    (program.build, program.run) = (build, run);
    program.install.get_or_insert(format!("install {toolchain}"));
    // Go finds out by itself whether the packages that a file imports have changed, so it is asked every time.
    if ending != "go" || !includes::go_reads_other_files(&source) {
        program.sources.push(path.to_owned());
    }
    let here = program.folder.clone();
    program.files_read_by_build = Some(if ending == "java" {
        program.env.entry("LC_ALL".to_owned()).or_insert(java::LOCALE.to_owned());
        Box::new(move || java::sources_of_classes(&source, &folder.join("classes"), &here))
    } else {
        Box::new(move || includes::listed_in(&rule, &here).into_iter().chain([source.clone()]).collect())
    });
    Ok(())
}

/// `python3`, or the interpreter behind it if it is a script, as a version manager's is. Such a
/// script takes longer to start than Python does, and would be started for every case.
fn python() -> &'static str {
    static FOUND: LazyLock<Option<String>> = LazyLock::new(|| {
        let ask = from_command(&words(["python3", "-c", "import sys; print(sys.executable)"]).0).ok()?.for_task("");
        let mut start = [0; 2];
        File::open(ask.locate()?).ok()?.read_exact(&mut start).ok().filter(|()| start == *b"#!")?;
        let printed = String::from_utf8(ask.output().ok()?).ok()?;
        Some(printed.trim_end().to_owned()).filter(|path| Path::new(path).is_file())
    });
    FOUND.as_deref().unwrap_or("python3")
}
