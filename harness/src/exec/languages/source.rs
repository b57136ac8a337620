//! How one source file is built and started, by its ending. The flags are those that contest judges use.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::port::Port;
use super::{adapter, go, includes, java, node, python, rust, utf8, words};
use crate::model::hash;
use crate::suite::{self, Program};

/// The stack of native code, and of the interpreters that recurse on it.
const STACK: u64 = 256 << 20;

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
    (program.stack, program.run) = (Some(STACK), words([out]));
    let port =
        &Port { root, file, source: source.canonicalize()?, build_folder: folder, is_solve: program.solve.is_some() };
    if port.is_solve {
        ensure!(!adapter::is_adapted(&source), "{file} holds a pasted adapter: give it as a `source`, or delete that");
        // The path is written into code, where a line break would end it.
        ensure!(!utf8(&port.source)?.contains(char::is_control), "the path of {file} holds a control character");
    }
    let (toolchain, build) = match ending.as_str() {
        "py" => ("Python 3", python::complete(program, port)?),
        "js" | "mjs" | "cjs" => ("Node.js", node::complete(program, port)?),
        "java" => ("a JDK", java::complete(program, port)?),
        "go" => ("Go", go::complete(program, port, &binary)?),
        "rs" => ("Rust", rust::complete(program, port)?),
        _ if port.is_solve => bail!("{file} cannot be a `solve` file: the known endings are .py .js .go .java .rs"),
        "c" => ("a C compiler", words(["cc", "-O2", "-DONLINE_JUDGE", "-MMD", "-MF", listing, "-o", out, file, "-lm"])),
        "cpp" | "cc" | "cxx" => (
            "a C++ compiler",
            words(["c++", "-O2", "-std=c++20", "-DONLINE_JUDGE", "-MMD", "-MF", listing, "-o", out, file]),
        ),
        _ => bail!(
            "cannot tell how to run {file}: the known endings are .py .go .java .rs .c .cpp .js; put any other command after --"
        ),
    };
    program.build = Some(build);
    program.install.get_or_insert(format!("install {toolchain}"));
    program.sources.push(path.to_owned());
    let here = program.folder.clone();
    program.files_read_by_build.get_or_insert(Box::new(move || includes::listed_in(&rule, &here)));
    Ok(())
}
