//! How a Rust file is built: by rustc if it stands alone, and otherwise as a package of Cargo's.
//!
//! A `solve` file is the root of that package's library, and the adapter's `main` is its binary. The rest of the
//! adapter is a crate named `conform`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use toml::{Table, Value};

use super::dependencies::cargo;
use super::port::{Port, read_code};
use super::{Adapter, includes, unpack, utf8, words};
use crate::model::command::Command;
use crate::suite::{Program, Step, Words};

const ADAPTER_MANIFEST: &str = r#"
package = { name = "conform", version = "0.0.0", edition = "2024" }
lib = { path = "lib.rs" }
workspace = {}
"#;

/// Sets how `program` is started, and returns its build.
pub fn complete(program: &mut Program, port: &Port) -> Result<Words> {
    let from = cargo::manifest_for(port)?;
    if from.is_none() && !port.is_solve {
        let (name, emit, into) = ("--crate-name=solution", "--emit=link,dep-info", utf8(&port.build_folder)?);
        let rustc = |edition| words(["rustc", "-O", edition, name, emit, "--out-dir", into, port.file]);
        // Each edition refuses some programs that the other takes.
        program.second_build = Some(rustc("--edition=2024"));
        return Ok(rustc("--edition=2021"));
    }
    let mut package = cargo::package(port, from.as_deref())?;
    let main = if port.is_solve { add_adapter(&mut package, port)? } else { port.source.clone() };
    package.insert("bin".to_owned(), vec![table([("name", "solution"), ("path", utf8(&main)?)])].into());
    let folder = match &from {
        Some(from) => cargo::install(program, port, from, &package)?,
        None => port.write("Cargo.toml", &toml::to_string(&package)?).map(|_| port.build_folder.clone())?,
    };

    let (manifest, target) = (folder.join("Cargo.toml"), port.build_folder.join("target"));
    let (manifest_path, target_dir) = (utf8(&manifest)?, utf8(&target)?);
    let build =
        words(["cargo", "build", "--manifest-path", manifest_path, "--quiet", "--release", "--target-dir", target_dir]);
    program.before_build = Some(cleaning_before(program, &build));
    program.run = words([utf8(&target.join("release/solution"))?]);
    program.files_read_by_build = Some(Box::new(move || {
        let read = includes::listed_in(&target.join("release/solution.d"), &folder);
        let manifest_of = |file: &PathBuf| file.ancestors().map(|up| up.join("Cargo.toml")).find(|path| path.is_file());
        let manifests: Vec<PathBuf> = read.iter().filter_map(manifest_of).chain([manifest.clone()]).collect();
        [read, manifests].concat()
    }));
    Ok(build)
}

fn table<const N: usize>(entries: [(&str, &str); N]) -> Value {
    Table::from_iter(entries.map(|(key, text)| (key.to_owned(), text.into()))).into()
}

/// Makes the port the library of `package`, and returns the file that holds `main`.
fn add_adapter(package: &mut Table, port: &Port) -> Result<PathBuf> {
    let is_public = Regex::new(r"\bpub\s+(fn\s+solve\b|use\s[^;]*(\bsolve\b|\*))")?.is_match(&read_code(&port.source)?);
    ensure!(is_public, "{} has no function `pub fn solve(task: &str, input: &[u8])`", port.file);
    let (main, module) = Adapter::Rust.after_example().split_once("\nmod adapter").context("the adapter is damaged")?;
    let main = format!("use conform::adapter;\nuse conform_port::solve;\n{main}");
    let library = format!("pub use adapter::text;\npub mod adapter{module}");
    let [manifest, _, main] =
        unpack(port.root, [("Cargo.toml", ADAPTER_MANIFEST), ("lib.rs", &library), ("main.rs", &main)])?;
    let adapter = table([("path", utf8(manifest.parent().unwrap_or(&manifest))?)]);
    package["dependencies"].as_table_mut().context("[dependencies] is no table")?.insert("conform".to_owned(), adapter);
    package.insert("lib".to_owned(), table([("path", utf8(&port.source)?)]));
    Ok(main)
}

/// The step that must come before `build`, which starts with `cargo build --manifest-path FILE`.
pub fn cleaning_before(program: &Program, build: &Words) -> Step {
    let (mut clean, lock) = (program.command(build.0.clone()), Path::new(&build.0[3]).with_file_name("Cargo.lock"));
    clean.words[1] = "clean".to_owned();
    Box::new(move || clean_local_packages(clean.clone(), &lock))
}

/// Cargo goes by modification times, and would keep the old build of a file that was changed with its time kept.
fn clean_local_packages(mut clean: Command, lock: &Path) -> Result<()> {
    let Some(lock) = fs::read_to_string(lock).ok().and_then(|text| toml::from_str::<Table>(&text).ok()) else {
        return Ok(());
    };
    let packages = lock.get("package").and_then(Value::as_array).into_iter().flatten();
    let local = packages.filter(|one| one.get("source").is_none()).filter_map(|one| one.get("name")?.as_str());
    clean.words.extend(local.filter(|name| *name != "conform").map(|name| format!("--package={name}")));
    // The lock file may name a package that has gone since. Then everything is built anew.
    clean.output().map(drop).or_else(|_| {
        clean.words.retain(|word| !word.starts_with("--package="));
        clean.output().map(drop)
    })
}
