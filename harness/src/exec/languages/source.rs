//! How one source file is built and started, by its ending. The flags are those that contest judges use.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};

use super::{from_command, includes, java, utf8, warm_start, words};
use crate::model::hash;
use crate::suite::{self, Program};

/// The stack of native code, and of the interpreters that recurse on it.
const STACK: u64 = 256 << 20;

const CHECK_PYTHON_SYNTAX: &str =
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// Sets how `program` is built and started. `path` is relative to its folder, and builds are kept below `root`.
pub fn complete(program: &mut Program, root: &Path, path: &Path) -> Result<()> {
    let source = program.folder.join(path);
    ensure!(source.is_file(), "{} is not a file", path.display());
    let guarded = if utf8(path)?.starts_with('-') { Path::new(".").join(path) } else { path.to_owned() };
    let file = utf8(&guarded)?;
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = suite::state(
        root,
        &format!("solutions/{}", hash::short(format!("{:?}", (&program.id, source.canonicalize()?)))),
    )?;
    let (binary, rule) = (folder.join("solution"), folder.join("solution.d"));
    let (out, listing) = (utf8(&binary)?, utf8(&rule)?);
    let (mut toolchain, mut warm, mut warm_build) = ("a C compiler", None, None);
    (program.stack, program.run) = (Some(STACK), words([out]));
    let build = match ending.as_str() {
        "py" => {
            warm = Some(words([python(), utf8(&warm_start::unpack(root, warm_start::PYTHON)?[0])?, file]));
            (toolchain, program.run) = ("Python 3", words([python(), file]));
            words([python(), "-IS", "-c", CHECK_PYTHON_SYNTAX, file])
        }
        "js" | "mjs" | "cjs" => {
            // Node counts its own stack, and crashes outright if that count is beyond the real one.
            let limit = format!(
                "--stack-size={}",
                crate::exec::process::machine::stack_size(Some(STACK)).unwrap_or(STACK) / 8 * 7 / 1024
            );
            warm = Some(words(["node", &limit, utf8(&warm_start::unpack(root, warm_start::NODE)?[0])?, file]));
            (toolchain, program.run) = ("Node.js", words(["node", &limit, file]));
            words(["node", "--check", file])
        }
        "go" => {
            (toolchain, program.stack) = ("Go", None);
            words(["go", "build", "-o", out, file])
        }
        "rs" => {
            let (name, emit, into) = ("--crate-name=solution", "--emit=link,dep-info", utf8(&folder)?);
            let rustc = |edition| words(["rustc", "-O", edition, name, emit, "--out-dir", into, file]);
            // Each edition refuses some programs that the other takes.
            (toolchain, program.second_build) = ("Rust", Some(rustc("--edition=2024")));
            rustc("--edition=2021")
        }
        "c" => words(["cc", "-O2", "-DONLINE_JUDGE", "-MMD", "-MF", listing, "-o", out, file, "-lm"]),
        "cpp" | "cc" | "cxx" => {
            toolchain = "a C++ compiler";
            words(["c++", "-O2", "-std=c++20", "-DONLINE_JUDGE", "-MMD", "-MF", listing, "-o", out, file])
        }
        "java" => {
            let (server, classes) = warm_start::java_build(root)?;
            warm_build = Some(server);
            let commands = java::commands(&source, &folder, &classes)?;
            program.env.entry("LC_ALL".to_owned()).or_insert(java::LOCALE.to_owned());
            (toolchain, program.stack, program.run, warm) = ("a JDK", None, commands.run, Some(commands.server));
            commands.build
        }
        _ => bail!(
            "cannot tell how to run {file}: the known endings are .py .go .java .rs .c .cpp .js; put any other command after --"
        ),
    };
    program.build = Some(build);
    program.install.get_or_insert(format!("install {toolchain}"));
    // Go finds out by itself whether the packages that a file imports have changed, so it is asked every time.
    if ending != "go" || !includes::go_reads_other_files(&source) {
        program.sources.push(path.to_owned());
    }
    let here = program.folder.clone();
    program.files_read_by_build = Some(if ending == "java" {
        Box::new(move || java::sources_of_classes(&source, &folder.join("classes"), &here))
    } else {
        Box::new(move || includes::listed_in(&rule, &here).into_iter().chain([source.clone()]).collect())
    });
    program.warm = warm.filter(|_| !program.serve).map(|run| warm_start::of(program, run, warm_build, ending != "py"));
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
