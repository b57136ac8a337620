//! How to ask a program's toolchain for its version.

use std::path::Path;

use crate::model::command::Command;
use crate::suite::Program;

/// Tools that can be asked for their version without a `version` key in the manifest.
#[rustfmt::skip]
const KNOWN_TOOLS: [&str; 20] = [
    "python", "python3", "pypy3", "go", "java", "javac", "cargo", "rustc", "node", "deno",
    "cc", "gcc", "c++", "g++", "clang", "clang++", "ruby", "perl", "php", "dotnet",
];

/// The manifest's `version`, or else a guess from the tool that builds or runs the program.
pub fn version_command(program: &Program) -> Option<Command> {
    let guess = || {
        let tools = program.build.iter().chain([&program.run]).map(|words| &words.0[0]);
        let name = |tool: &str| Path::new(tool).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let tool = tools.into_iter().find(|tool| KNOWN_TOOLS.contains(&name(tool).as_str()))?;
        Some(vec![tool.clone(), if name(tool) == "go" { "version" } else { "--version" }.to_owned()])
    };
    program.version.clone().map(|words| words.0).or_else(guess).map(|words| program.command(words))
}
