//! `go.mod`. Go works on a copy, so that it neither changes the user's nor writes a `go.sum` beside it.

use std::fs;

use anyhow::Result;
use regex::Regex;

use super::plan;
use crate::exec::languages::port::{Port, read_code};
use crate::exec::languages::{utf8, variable, words};
use crate::suite::Program;

/// The flags with which Go finds the modules, if it is to run in the port's folder.
pub fn flags(program: &mut Program, port: &Port) -> Result<Option<Vec<String>>> {
    let Some(from) = port.beside("go.mod") else { return Ok(port.is_solve.then(Vec::new)) };
    if !port.is_solve && !imports_a_module(&read_code(&port.source)?, &read_code(&from)?)? {
        return Ok(None);
    }
    let is_in_workspace = match variable(program, "GOWORK") {
        Some(file) => file != "off",
        None => port.folder().ancestors().any(|folder| folder.join("go.work").is_file()),
    };
    if is_in_workspace || port.beside("vendor/modules.txt").is_some() {
        return Ok(Some(Vec::new()));
    }
    let sums = port.folder().join("go.sum");
    let mut install = plan(port, &from, vec![sums.clone()], "")?;
    install.files = vec![("go.mod", fs::read(&from)?), ("go.sum", fs::read(&sums).unwrap_or_default())];
    let copy = format!("-modfile={}/go.mod", utf8(&install.folder)?);
    install.steps = vec![program.command(words(["go", "-C", utf8(port.folder())?, "mod", "download", &copy]).0)];
    install.advice = "install Go";
    program.dependencies = Some(install);
    // With no go.sum, the build must be free to complete the copies.
    Ok(Some([copy].into_iter().chain((!sums.is_file()).then(|| "-mod=mod".to_owned())).collect()))
}

/// Whether the code holds, in quotes, the path of a package in a module that go.mod names.
fn imports_a_module(code: &str, go_mod: &str) -> Result<bool> {
    let modules = Regex::new(r#"(?m)^\s*module\s+"?([^\s"]+)|(\S+)\s+v\d"#)?;
    let mut names = modules.captures_iter(go_mod).filter_map(|found| found.get(1).or(found.get(2)));
    Ok(names.any(|name| ['"', '/'].iter().any(|end| code.contains(&format!("\"{}{end}", name.as_str())))))
}
