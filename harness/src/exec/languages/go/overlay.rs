//! Makes a program of the package in which a `solve` file lies, without touching its folder.
//!
//! Go's `-overlay` adds the adapter to the package, and hides the files that belong to other programs. A file
//! that must read otherwise, since its package is not `main` or it has a `main` of its own, keeps its name and lines.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::Regex;

use crate::exec::languages::port::{Port, read_code};
use crate::exec::languages::{Adapter, unpack, utf8};

/// The adapter's name in the user's package. Go sets variables in the order of their files' names, and the adapter
/// must divert stdout before any other can print.
pub const ADAPTER_NAME: &str = "0_conform.go";
/// Go refuses a package that holds such files and does not use cgo.
const C_ENDINGS: [&str; 5] = ["c", "cc", "cpp", "cxx", "m"];

static PACKAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^package\s+(\w+)").unwrap());
static DECLARED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^(?:func|type|var|const)\s+(\w+)").unwrap());
static MAIN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^func main\(").unwrap());

pub struct Overlay {
    /// The end of a `go build` command that runs in the port's folder.
    pub arguments: Vec<String>,
    /// The files that the package is built from, and those that decide which these are.
    pub files: Vec<PathBuf>,
}

pub fn write(port: &Port) -> Result<Overlay> {
    let beside: Vec<PathBuf> = fs::read_dir(port.folder())?.flatten().map(|entry| entry.path()).collect();
    let has_ending = |path: &Path, endings: &[&str]| endings.iter().any(|one| path.extension() == Some(one.as_ref()));
    let mut files: Vec<PathBuf> = beside.iter().filter(|path| has_ending(path, &["go"])).cloned().collect();
    let package = package_of(port, &files)?;
    let uses_c = package.values().any(|code| code.contains("import \"C\""));
    let is_hidden = |path: &&PathBuf| has_ending(path, &["go"]) || (!uses_c && has_ending(path, &C_ENDINGS));
    let mut replaced: BTreeMap<PathBuf, PathBuf> =
        beside.iter().filter(is_hidden).map(|path| (path.clone(), PathBuf::new())).collect();
    for (path, code) in &package {
        replaced.remove(path);
        let as_main = MAIN.replace(&PACKAGE.replace(code, "package main"), "func _(").into_owned();
        if as_main != *code {
            let name = format!("overlay/{}", path.file_name().unwrap_or_default().display());
            replaced.insert(path.clone(), port.write(&name, &format!("//line {}:1:1\n{as_main}", utf8(path)?))?);
        }
    }
    let adapter = port.folder().join(ADAPTER_NAME);
    let [text] = unpack(port.root, [(ADAPTER_NAME, &adapter_for(port, &package)?)])?;
    replaced.insert(adapter.clone(), text);
    let listed = serde_json::to_string(&BTreeMap::from([("Replace", &replaced)]))?;
    let overlay = port.write("overlay.json", &listed)?;

    let mut arguments = vec!["-buildvcs=false".to_owned(), format!("-overlay={}", utf8(&overlay)?)];
    if port.folder().ancestors().any(|folder| folder.join("go.mod").is_file()) {
        arguments.push(".".to_owned());
    } else {
        // Outside a module, Go builds only files that are named.
        for path in [&adapter].into_iter().chain(package.keys()) {
            arguments.push(utf8(path)?.to_owned());
        }
    }
    files.extend(replaced.into_values().chain([overlay]));
    Ok(Overlay { arguments, files })
}

fn declared(code: &str) -> HashSet<&str> {
    DECLARED.captures_iter(code).filter_map(|found| Some(found.get(1)?.as_str())).collect()
}

/// The port and the other files of its package, with their code. A file with another `solve` is another port.
/// One with `main` is another program, unless it declares something that the rest of the package uses and lacks.
fn package_of(port: &Port, go_files: &[PathBuf]) -> Result<BTreeMap<PathBuf, String>> {
    let name = |code: &str| PACKAGE.captures(code).map(|found| found[1].to_owned());
    let own = read_code(&port.source)?;
    let is_part = |(path, code): &(PathBuf, String)| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let is_ignored = file.starts_with(['.', '_']) || file.ends_with("_test.go") || code.contains("go:build ignore");
        !is_ignored && name(code) == name(&own) && !declared(code).contains("solve")
    };
    let others = go_files.iter().filter_map(|path| Some((path.clone(), read_code(path).ok()?))).filter(is_part);
    let (programs, mut package): (BTreeMap<_, _>, BTreeMap<_, _>) = others.partition(|(_, code)| MAIN.is_match(code));
    package.insert(port.source.clone(), own.clone());
    let all = package.values().cloned().collect::<Vec<_>>().join("\n");
    let used: HashSet<&str> = all.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let lacking = &used - &(&declared(&all) | &HashSet::from(["main", "init", "_"]));
    package.extend(programs.into_iter().find(|(_, code)| !declared(code).is_disjoint(&lacking)));
    Ok(package)
}

fn adapter_for(port: &Port, package: &BTreeMap<PathBuf, String>) -> Result<String> {
    let line = package[&port.source].lines().position(|line| declared(line).contains("solve"));
    let line = line.with_context(|| format!("{} has no function `solve(task string, input []byte)`", port.file))? + 1;
    let mut adapter = Adapter::Go.without_example();
    if package.values().any(|code| declared(code).contains("text")) {
        adapter = adapter.replace("func text(", "func _(");
    }
    // A `solve` of the wrong type is then reported at its own line.
    let check = "var _ func(string, []byte) ([]byte, error) = solve";
    Ok(format!("{adapter}\n//line {}:{line}\n{check}\n", utf8(&port.source)?))
}
