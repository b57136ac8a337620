//! Warm starts: servers that run an ordinary program many times from one start of its runtime. They
//! speak the serve protocol, and their sources are in the `warm` folder beside this file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{java, utf8, words};
use crate::model::hash;
use crate::suite::{self, Program, ProgramId, Role, WarmStart, Words};
use crate::system::files;

pub const PYTHON: &[(&str, &str)] = &[
    ("warm.py", include_str!("warm/warm.py")),
    ("warm_case.py", include_str!("warm/warm_case.py")),
    ("warm_forker.py", include_str!("warm/warm_forker.py")),
    ("warm_program.py", include_str!("warm/warm_program.py")),
];

const JAVA: &[(&str, &str)] = &[
    ("Warm.java", include_str!("warm/Warm.java")),
    ("WarmCase.java", include_str!("warm/WarmCase.java")),
    ("WarmProgram.java", include_str!("warm/WarmProgram.java")),
    ("WarmRules.java", include_str!("warm/WarmRules.java")),
    ("WarmShims.java", include_str!("warm/WarmShims.java")),
];

pub const NODE: &[(&str, &str)] = &[
    ("warm.js", include_str!("warm/warm.js")),
    ("warm_case.js", include_str!("warm/warm_case.js")),
    ("package.json", "{}"),
];

/// Writes a server's files into a folder of their own below `root`, unless they are there, and returns their paths.
pub fn unpack(root: &Path, server: &[(&str, &str)]) -> Result<Vec<PathBuf>> {
    let folder =
        suite::state(root, &format!("warm/{}", hash::short(server.iter().map(|(_, text)| *text).collect::<String>())))?;
    let write = |(name, text): &(&str, &str)| {
        let path = folder.join(name);
        if path.exists() { Ok(path) } else { files::replace(&path, text.as_bytes()).map(|()| path) }
    };
    server.iter().map(write).collect()
}

fn id(name: &str) -> ProgramId {
    ProgramId { role: Role::WarmServer, name: name.into() }
}

/// The build of Java's server, which all Java programs share, and the folder of its classes.
pub fn java_build(root: &Path) -> Result<(Program, PathBuf)> {
    let sources = unpack(root, JAVA)?;
    let classes = sources[0].with_file_name("classes");
    let mut build = words(["javac", "-XDstringConcat=inline", "-encoding", "UTF-8", "-d", utf8(&classes)?]);
    build.0.extend(sources.iter().map(|source| source.to_string_lossy().into_owned()));
    let program = Program {
        id: id("Java's warm start"),
        folder: root.to_owned(),
        run: words(["java", "-cp", utf8(&classes)?]),
        build: Some(build),
        env: [("LC_ALL".to_owned(), java::LOCALE.to_owned())].into(),
        sources,
        ..Program::default()
    };
    Ok((program, classes))
}

/// The warm start of `program`. Its server, which `run` starts, has the program's folder, environment and stack.
pub fn of(program: &Program, mut run: Words, build: Option<Program>, imitates: bool) -> Box<WarmStart> {
    run.0.extend(program.takes_task_argument().then(|| "--with-task".to_owned()));
    let (folder, env, unset) = (program.folder.clone(), program.env.clone(), program.unset.clone());
    let server = Program {
        id: id("a warm start"),
        run,
        serve: true,
        folder,
        env,
        unset,
        stack: program.stack,
        ..Program::default()
    };
    Box::new(WarmStart::new(server, build, imitates))
}
